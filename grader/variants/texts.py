"""An exercise's texts with one variant's numbers put in."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from grader.blocks import Block, Confusion, Markdown, ScoreList
from grader.errors import InputError
from grader.expressions.decimals import CONTEXT, is_whole, places_of, rounded, show
from grader.expressions.grammar import Tree
from grader.givens.registry import DEFAULT_VIEWS, VIEWS
from grader.language import Text, catalog, languages, local_numbers, pick, plural, say
from grader.solver.grids import words
from grader.solver.interpreter import Interpreter
from grader.solver.list_tables import heading, label_of
from grader.solver.own_curves import Unnamed
from grader.solver.quantity import Quantity
from grader.solver.registry import TYPE_NAMES, SolverError, defined
from grader.solver.series import Series
from grader.specs.model import Ask, Exercise, Slot, Template
from grader.specs.on_sheet import settings_of
from grader.specs.prose import MARK, as_written, caption_in, counts_in, trimmed
from grader.specs.templates import LIST_VIEWS, NUMBER_VIEWS
from grader.values import AnyOf
from grader.variants import list_views, units

_LONGEST_DECIMAL = 8
_NO_BREAK = "\u00a0"


def _digits(value: Decimal, lang: str, in_math: bool) -> str:
    digits = show(value)
    if len(digits) > 4 and abs(value) >= 10_000:
        whole, point, places = digits.partition(".")
        digits = f"{int(whole):,}".replace(",", r"\," if in_math else _NO_BREAK) + point + places
    return local_numbers(digits, lang, in_math)


def _number(quantity: Quantity, slot: Slot, lang: str) -> str:
    value = defined(quantity)
    if slot.view == "percent":
        share = rounded(value.scaleb(2, CONTEXT), _LONGEST_DECIMAL - 2)
        return _digits(share, lang, slot.in_math) + (r"\%" if slot.in_math else "%")
    if slot.view == "money" and places_of(value) == 1:  # it never rounds, since the key would not
        return _digits(value, lang, slot.in_math) + "0"
    is_long = bool(quantity.route or quantity.untraced) and places_of(value) > _LONGEST_DECIMAL
    if (is_long or slot.view == "fraction") and isinstance(exact := quantity.exact, Fraction) and exact % 1:
        return rf"\frac{{{exact.numerator}}}{{{exact.denominator}}}" if slot.in_math else str(exact)
    digits = _digits(rounded(value, _LONGEST_DECIMAL) if is_long else value, lang, slot.in_math)
    if "," not in slot.view:
        return digits
    forms = [form.strip() for form in slot.view.split(",")]
    fractional = forms[min(catalog(lang)["language.fraction_form"], len(forms) - 1)]
    return f"{digits} {plural(lang, int(value), forms) if is_whole(value) else fractional}"


def _label(label: Template, exercise: Exercise, solver: Interpreter) -> Text:
    """It may show its own list, which must not ask for the label again."""
    return label.fixed or inline(label, replace(exercise, labels={}, asks=[]), solver)


def _lists(slot: Slot, exercise: Exercise, solver: Interpreter, lang: str) -> str | Block:
    lists = [solver.expect(tree, Series, "A table of lists") for tree in slot.values]
    if slot.view == "inline" or slot.in_math:
        items = (item for series in lists for item in series.items)
        cells = (list_views.cell(item, lambda number: _number(number, slot, lang)) for item in items)
        mark = say(lang, "list.separator")
        return mark.join(cell if isinstance(cell, str) else pick(cell, lang) for cell in cells)

    def title(tree: Tree, series: Series) -> Text:
        if tree[0] == "name" and (label := exercise.labels.get(tree[1])):
            return _label(label, exercise, solver)
        return label_of(series, exercise.nouns) or {
            code: heading(series.symbol, code) for code in languages()
        }

    noun = exercise.nouns.get("table.object") or words("table.object")
    titles = [*map(title, slot.values, lists)]
    return list_views.table(lists, titles, noun, slot.view, lambda number: _number(number, slot, "en"))


def with_axis_names(block: Block, exercise: Exercise, solver: Interpreter) -> Block:
    if not isinstance(block, Unnamed):
        return block
    return block.named(solver, exercise.all_labels, lambda label: _label(label, exercise, solver))


def _filled(slot: Slot, exercise: Exercise, solver: Interpreter, lang: str) -> str | Block:
    first = solver.value(slot.values[0])
    if type(first) is Quantity and not slot.view and len(slot.values) == 1:
        return _number(first, slot, lang)
    view = slot.view or DEFAULT_VIEWS.get(type(first), "")
    if view in LIST_VIEWS or (isinstance(first, Series) and view in ("list", "", *NUMBER_VIEWS)):
        return _lists(slot, exercise, solver, lang)
    if view in VIEWS:
        takes, draw = VIEWS[view]
        if len(slot.values) > len(takes):
            raise SolverError(f"The view '{view}' takes at most {len(takes)} values.")
        kinds = zip(slot.values, takes, strict=False)
        block = draw(*(solver.expect(tree, kind, f"The view '{view}'") for tree, kind in kinds))
        return with_axis_names(block, exercise, solver)
    if isinstance(first, dict):
        return pick(first, lang)
    if isinstance(first, AnyOf):
        first = solver.expect(slot.values[0], Quantity)
    if not isinstance(first, Quantity) or len(slot.values) > 1:
        raise SolverError(
            f"A text cannot show {TYPE_NAMES[type(first)]} this way; give it a view, as in << s | roc >>."
        )
    return _number(first, slot, lang)


def _pieces(parts: list[str | Slot], exercise: Exercise, solver: Interpreter, lang: str) -> list[str | Block]:
    """One for each part."""
    pieces, lang = [], lang if lang in languages() else "en"
    for part in parts:
        try:
            pieces.append(part if isinstance(part, str) else _filled(part, exercise, solver, lang))
        except SolverError as error:
            assert isinstance(part, Slot)
            raise InputError(str(error), exercise.source.file, part.line) from None
    return pieces


@lru_cache(maxsize=2048)
def _joined(pieces: tuple[str, ...], in_math: tuple[bool | None, ...]) -> str:
    return trimmed(units.joined(pieces, in_math))


def _words(parts: list[str | Slot], pieces: list[Any]) -> str:
    if len(pieces) < 2:
        return trimmed("".join(pieces))
    return _joined(tuple(pieces), tuple([None if isinstance(part, str) else part.in_math for part in parts]))


def inline(template: Template, exercise: Exercise, solver: Interpreter) -> Text:
    """A prompt, an option or an explanation: words and numbers only."""
    if template.fixed:
        return template.fixed
    text = {}
    for lang, parts in template.items():
        pieces = _pieces(parts, exercise, solver, lang)
        if not all(isinstance(piece, str) for piece in pieces):
            line = next(part.line for part in parts if isinstance(part, Slot))
            raise InputError(
                "Tables and figures go in 'text:', not in a question.", exercise.source.file, line
            )
        text[lang] = _words(parts, pieces)
    return text


def _caption(parts: list[str | Slot], pieces: list[Any]) -> str:
    """What the words just before a table call it."""
    caption = caption_in(as_written(parts))
    for part, piece in zip(parts[::-1], pieces[::-1], strict=True):
        if isinstance(part, Slot) and MARK in caption:
            caption = piece.join(caption.rsplit(MARK, 1))
    return caption


class Statement:
    """An exercise's text on one variant's data, and what the solution and the key need to know of it."""

    def __init__(self, exercise: Exercise, solver: Interpreter, text: Template | None = None):
        """`text` is another of its texts, such as an explanation."""
        self.exercise, self.solver = exercise, solver
        self._captions: dict[str, list[tuple[Any, str]]] = {}  # of each table, by language
        self.blocks = {lang: self._blocks(parts, lang) for lang, parts in (text or exercise.text).items()}

    def _blocks(self, parts: list[str | Slot], lang: str) -> list[Block]:
        pieces, start = _pieces(parts, self.exercise, self.solver, lang), 0
        blocks: list[Block] = []
        captions = self._captions[lang] = []
        for place, (part, piece) in enumerate(zip(parts, pieces, strict=True)):
            if not isinstance(piece, str) and isinstance(part, Slot):
                if before := _words(parts[start:place], pieces[start:place]):
                    blocks.append(Markdown(before))
                blocks.append(piece.with_nouns(self.exercise.nouns))
                if isinstance(piece, (Confusion, ScoreList)):
                    caption = _caption(parts[start:place], pieces[start:place])
                    captions.append((self.solver.value(part.values[0]), caption))
                start = place + 1
        after = _words(parts[start:], pieces[start:])
        return [*blocks, Markdown(after)] if after else blocks

    def caption_of(self, data: Any) -> Text:
        """The "Model A" of a statement with several tables, which says "Model A:" just before that of `data`."""
        caption = {}
        for lang, captions in self._captions.items():
            found = [text for shown, text in captions if shown == data]
            if len(captions) < 2 or len(found) != 1 or not found[0]:
                return {}
            caption[lang] = found[0]
        return caption

    def counts(self) -> set[int]:
        """The whole numbers that it gives, in its words or its slots."""
        counts = set(self.exercise.counts_in_words)
        lang, parts = next(iter(self.exercise.text.items()))
        for slot in (
            part for part in parts if isinstance(part, Slot) and part.view not in (*VIEWS, "percent")
        ):
            value = self.solver.value(slot.values[0])
            if isinstance(value, dict):
                counts |= counts_in(pick(value, lang))
            elif isinstance(value, Quantity) and slot.stands_alone and is_whole(number := defined(value)):
                counts.add(abs(int(number)))
        return counts


def _data_name(tree: Tree) -> str:
    while tree[0] == "call":
        tree = tree[2]
    return str(tree[1]) if tree[0] == "name" else ""


@lru_cache(maxsize=64)
def _data_asked_about(exercise: Exercise) -> set[str]:
    return {_data_name(ask.tree) for ask in exercise.asks if ask.tree and ask.tree[0] == "call"} - {""}


def _which(tree: Tree, exercise: Exercise, solver: Interpreter) -> str:
    """The name of the data, where the questions are about several tables or several score lists."""
    kinds = {name: type(solver.value(("name", name))) for name in _data_asked_about(exercise)}
    if kinds.get(name := _data_name(tree)) in (Series, Quantity):
        return ""
    return f" ({name.replace('_', ' ')})" if list(kinds.values()).count(kinds.get(name, str)) > 1 else ""


def _described(name: str, call: Tree, solver: Interpreter, lang: str) -> str:
    """A metric's name with its settings, such as "F-beta with β = 2 at threshold 0.5"."""
    for inner in settings_of(call):
        if not isinstance(value := solver.value(inner[-1]), Quantity):
            continue
        setting = _number(value, Slot((), "", False, 0), lang)
        if inner[1] == "one_vs_rest":
            setting = pick(solver.value(("call", "class_name", *inner[2:])), lang)
        name += " " + say(lang, f"setting.{inner[1]}", value=setting)
    return name


def prompt(ask: Ask, exercise: Exercise, solver: Interpreter) -> Text:
    if ask.prompt:
        return inline(ask.prompt, exercise, solver)
    tree = ask.tree
    if not tree or not (function := solver.function(tree)) or not (name := function.words("metric")):
        return {"en": ask.id.replace("_", " ")}
    which = _which(tree, exercise, solver)
    return {lang: _described(pick(name, lang), tree, solver, lang) + which for lang in languages()}
