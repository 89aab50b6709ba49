"""An exercise's texts with one variant's numbers put in."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Any

from grader.errors import InputError
from grader.expressions.decimals import CONTEXT, is_whole, places_of, rounded, show
from grader.expressions.grammar import Tree
from grader.language import Text, catalog, languages, local_numbers, pick, plural, say
from grader.marking.model import Block
from grader.solver.exhibits import DEFAULT_VIEWS, VIEWS
from grader.solver.interpreter import Interpreter
from grader.solver.quantity import Quantity
from grader.solver.registry import FUNCTIONS, TYPE_NAMES, SolverError, defined
from grader.specs.model import Ask, Exercise, Slot, Template

_LONGEST_DECIMAL = 8
_NO_BREAK = "\u00a0"


def _digits(value: Decimal, lang: str, in_math: bool) -> str:
    digits = show(value)
    if abs(value) >= 10_000:
        whole, point, places = digits.partition(".")
        digits = f"{int(whole):,}".replace(",", r"\," if in_math else _NO_BREAK) + point + places
    return local_numbers(digits, lang, in_math)


def _number(quantity: Quantity, slot: Slot, lang: str) -> str:
    value = defined(quantity)
    if slot.view == "percent":
        share = rounded(value.scaleb(2, CONTEXT), _LONGEST_DECIMAL - 2)
        return _digits(share, lang, slot.in_math) + (r"\%" if slot.in_math else "%")
    is_long = places_of(value) > _LONGEST_DECIMAL and quantity.route is not None
    if (
        (is_long or slot.view == "fraction")
        and (exact := quantity.exact) is not None
        and exact.is_Rational
        and exact.q > 1
    ):
        return rf"\frac{{{exact.p}}}{{{exact.q}}}" if slot.in_math else f"{exact.p}/{exact.q}"
    digits = _digits(rounded(value, _LONGEST_DECIMAL) if is_long else value, lang, slot.in_math)
    if "," not in slot.view:
        return digits
    forms = [form.strip() for form in slot.view.split(",")]
    fractional = forms[min(catalog(lang)["language.fraction_form"], len(forms) - 1)]
    return f"{digits} {plural(lang, int(value), forms) if is_whole(value) else fractional}"


def _filled(slot: Slot, solver: Interpreter, lang: str) -> str | Block:
    first = solver.value(slot.values[0])
    view = slot.view or DEFAULT_VIEWS.get(type(first), "")
    if view in VIEWS:
        takes, draw = VIEWS[view]
        if len(slot.values) > len(takes):
            raise SolverError(f"The view '{view}' takes at most {len(takes)} values.")
        return draw(
            *(
                solver.expect(tree, kind, f"The view '{view}'")
                for tree, kind in zip(slot.values, takes, strict=False)
            )
        )
    if isinstance(first, dict):
        return pick(first, lang)
    if not isinstance(first, Quantity) or len(slot.values) > 1:
        raise SolverError(
            f"A text cannot show {TYPE_NAMES[type(first)]} this way; give it a view, as in << s | roc >>."
        )
    return _number(first, slot, lang)


def blocks(template: Template, exercise: Exercise, solver: Interpreter, lang: str) -> list[Block]:
    lang = lang if lang in template else "en" if "en" in template else next(iter(template))
    pieces: list[Any] = [""]
    for part in template[lang]:
        try:
            piece = (
                part
                if isinstance(part, str)
                else _filled(part, solver, lang if lang in languages() else "en")
            )
        except SolverError as error:
            assert isinstance(part, Slot)
            raise InputError(str(error), exercise.source.file, part.line) from None
        if isinstance(piece, str):
            pieces[-1] += piece
        else:
            pieces += [piece, ""]
    return [
        {"kind": "markdown", "text": piece.strip()} if isinstance(piece, str) else piece
        for piece in pieces
        if not isinstance(piece, str) or piece.strip(" .\n")
    ]


def inline(template: Template, exercise: Exercise, solver: Interpreter) -> Text:
    """A prompt, an option or an explanation: words and numbers only."""
    text = {}
    for lang, parts in template.items():
        filled = blocks(template, exercise, solver, lang)
        if any(block["kind"] != "markdown" for block in filled):
            line = next(part.line for part in parts if isinstance(part, Slot))
            raise InputError(
                "Tables and figures go in 'text:', not in a question.", exercise.source.file, line
            )
        text[lang] = filled[0]["text"] if filled else ""
    return text


def numbers_in(statement: list[Block]) -> set[int]:
    """The whole numbers that the words of a statement give."""
    prose = " ".join(block["text"] for block in statement if block["kind"] == "markdown")
    prose = re.sub(r"(?<=\d)[\u00a0 ,](?=\d{3}\b)", "", prose)
    return {int(number) for number in re.findall(r"(?<![\w.,/])\d{1,15}(?![.,/]\d|\w| ?%)", prose)}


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
    name = _data_name(tree)
    return f" ({name.replace('_', ' ')})" if list(kinds.values()).count(kinds.get(name, str)) > 1 else ""


def _described(call: Tree, solver: Interpreter, lang: str) -> str:
    """A metric's name with its settings, such as "F-beta with β = 2 at threshold 0.5"."""
    words = say(lang, f"metric.{call[1]}") if f"metric.{call[1]}" in catalog("en") else ""
    while call[0] == "call":
        # A setting that has to be worked out is part of the task, and stays unsaid.
        if f"setting.{call[1]}" in catalog("en") and call[-1][0] != "call":
            setting = _number(solver.value(call[-1]), Slot((), "", False, 0), lang)
            if call[1] == "one_vs_rest":
                setting = pick(solver.value(("call", "class_name", *call[2:])), lang)
            words += " " + say(lang, f"setting.{call[1]}", value=setting)
        call = call[2]
    return words


def prompt(ask: Ask, exercise: Exercise, solver: Interpreter) -> Text:
    if ask.prompt:
        return inline(ask.prompt, exercise, solver)
    tree = ask.tree
    if not tree or tree[0] != "call" or tree[1] not in FUNCTIONS or f"metric.{tree[1]}" not in catalog("en"):
        return {"en": ask.id.replace("_", " ")}
    which = _which(tree, exercise, solver)
    return {lang: _described(tree, solver, lang) + which for lang in languages()}
