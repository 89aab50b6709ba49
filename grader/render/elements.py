"""The key's blocks, put into one language as the five things that every format can write. Portable."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain, groupby
from typing import Any, NamedTuple

from grader import blocks, curves
from grader.key import pictures
from grader.language import Text, catalog, local_numbers, pick, say
from grader.render.latex import as_plain

TICK, CROSS, HALF, GAP = "✓", "✗", "½", "…"
_ROW_CHARS = 84
_LONG_FORMULA = 50
_OPENS, _CLOSES = re.compile(r"\\(?:left|begin)\b"), re.compile(r"\\(?:right|end)\b")
_RELATION, _SIGN = re.compile(r" (?=(?:[=<>]|\\approx) )"), re.compile(r"(?= [-+] )")


class Prose(NamedTuple):
    markdown: str
    is_caption: bool = False
    shape: str = "prose"  # tells a template which of the five it is


class Note(NamedTuple):
    """Words with no markup."""

    text: str
    shape: str = "note"


class Step(NamedTuple):
    label: str
    latex: str
    plain: str
    remark: str
    formula: str  # in plain text, with none of this variant's numbers
    shape: str = "step"


class Table(NamedTuple):
    rows: list[list[str]]  # the header row first
    style: str = "grid"
    shape: str = "table"


class Figure(NamedTuple):
    block: blocks.Block
    shape: str = "figure"


@dataclass(repr=False)
class EmptyGrid(blocks.Block, kind="empty_grid"):
    """For a student to draw a curve on. No key holds it."""

    curve: str
    positives: int = 0  # 0 where the statement does not list the objects
    negatives: int = 0
    names: Sequence[Text] = ()  # these three as in a `TypedPath`
    axes: Sequence[Sequence[Any]] = ()
    stops: Sequence[str] = ()


Element = Prose | Note | Step | Table | Figure


def confusion_rows(block: blocks.Confusion, lang: str) -> list[list[str]]:
    """The labelled table in the orientation that the block asks for. A solution names the cells too."""
    names = ("TP = ", "FP = ", "FN = ", "TN = ") if block.worked else ("",) * 4
    tp, fp, fn, tn = (f"{name}{count}" for name, count in zip(names, block.cells, strict=True))
    truth = [say(lang, "table.actual_positive"), say(lang, "table.actual_negative")]
    predicted = [say(lang, "table.predicted_positive"), say(lang, "table.predicted_negative")]
    if block.rows == "truth":
        return [["", *predicted], [truth[0], tp, fn], [truth[1], fp, tn]]
    return [["", *truth], [predicted[0], tp, fp], [predicted[1], fn, tn]]


def _cell(content: object, lang: str) -> str:
    return pick(content, lang) if isinstance(content, dict) else local_numbers(str(content), lang)


def _in_even_tables(cells: Sequence[Sequence[object]], lang: str) -> Iterator[Table]:
    """Rows with their headings, as tables of even length, each short enough for a page."""
    rows = [[_cell(cell, lang) for cell in row] for row in cells]
    size = len(rows[0]) - 1
    most = max(_ROW_CHARS // (max([4, *map(len, chain.from_iterable(row[1:] for row in rows))]) + 3), 1)
    tables = -(-size // most)
    for number in range(tables):
        start, end = (1 - (-size * edge // tables) for edge in (number, number + 1))
        yield Table([[row[0], *row[start:end]] for row in rows], "scores")


def score_tables(block: blocks.ScoreList | blocks.ScoreLine, lang: str) -> Iterator[Table]:
    thing, score, truth = (
        block.nouns.get(key) or {lang: say(lang, key)}
        for key in ("table.object", "table.score", "table.label")
    )
    numbers = range(1, len(block.values) + 1)
    names = {label: blocks.class_name(block, label) for label in set(block.labels)}
    classes = [names[label] for label in block.labels]
    return _in_even_tables([[thing, *numbers], [score, *block.values], [truth, *classes]], lang)


def score_range(block: blocks.ScoreLine) -> tuple[float, float]:
    """The ends of the line that the scores are drawn on."""
    values = [float(value) for value in (*block.values, block.threshold) if value is not None]
    low, high = min(values), max(values)
    return (0, 1) if low >= 0 and high <= 1 else (low, high) if low < high else (low - 1, high + 1)


def is_crowded(block: blocks.ScoreLine) -> bool:
    """Whether the scores' labels, set above and below the line in turn, would run into each other."""
    low, high = score_range(block)
    room = (high - low) * 0.022 * max(map(len, block.values))
    for side in (0, 1):
        lane = sorted(
            {float(v) for v, label in zip(block.values, block.labels, strict=True) if label == side}
        )
        if any(later - value < room for value, later in zip(lane, lane[2:], strict=False)):
            return True
    return False


def _score_line(block: blocks.ScoreLine, lang: str) -> list[Element]:
    is_the_data = not block.worked
    return [Figure(block), *(score_tables(block, lang) if is_the_data and is_crowded(block) else ())]


@lru_cache(maxsize=4096)
def share(top: int, bottom: int) -> str:
    return str(Fraction(top, bottom)) if bottom else "—"


def _pairs(block: blocks.Pairs, lang: str) -> Iterator[Element]:
    ordered, tied, total = block.pairs
    if not total:
        yield Note(say(lang, "pairs.none"))
        return
    positives, negatives = block.sizes
    counts = {"ordered": ordered, "tied": tied, "reversed": total - ordered - tied}
    yield Note(say(lang, "pairs.count", positives=positives, negatives=negatives, total=total, **counts))
    if block.positives:
        columns = list(map(Decimal, block.negatives))
        rows = [[say(lang, "pairs.corner"), *(local_numbers(value, lang) for value in block.negatives)]]
        for value in block.positives:
            score = Decimal(value)
            marks = (TICK if score > other else CROSS if score < other else HALF for other in columns)
            rows.append([local_numbers(value, lang), *marks])
        yield Table(rows, "pairs")


def _thresholds(block: blocks.Thresholds, lang: str) -> Iterator[Element]:
    positives, negatives = block.counts[-1]
    is_roc = block.curve == "roc"
    names = ["FPR", "TPR"] if is_roc else [say(lang, "thresholds.recall"), say(lang, "thresholds.precision")]
    rows = [[say(lang, "table.place" if block.by_place else "table.threshold"), "TP", "FP", *names]]
    for value, (tp, fp), point in zip(block.values, block.counts, block.points(share), strict=True):
        rows.append([local_numbers(value, lang), str(tp), str(fp), *point])
    key = f"{'runs' if block.by_place else 'thresholds'}.{block.curve}"
    words = say(lang, key, positives=positives, negatives=negatives)
    if skipped := block.skipped:
        rows.insert(len(rows) // 2 + 1, [GAP] * len(rows[0]))
        words += " " + say(lang, "thresholds.skipped", count=skipped)
    yield Note(words)
    yield Table(rows, "thresholds")


def _curve(block: blocks.CurveFigure, lang: str) -> list[Element]:
    if not curves.is_defined(block.curve, block.counts):
        return []
    rule = f"area.{block.area}"
    return [Figure(block), Prose(say(lang, rule))] if rule in catalog("en") else [Figure(block)]


@cache
def _symbols() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Symbols that are English words, as LaTeX and plain text spell them. A word comes before its beginning."""
    words = sorted((key[7:] for key in catalog("en") if key.startswith("symbol.")), reverse=True)
    alone = "|".join(f"{word}(?<![A-Za-z]{word})" for word in words)  # looking back first would be far slower
    return re.compile(rf"\\mathrm\{{({'|'.join(words)})\}}"), re.compile(f"({alone})(?![A-Za-z])")


@lru_cache(maxsize=4096)
def _step(
    latex: str, plain: str, formula: str, metric: str, is_last: bool, is_undefined: bool, lang: str
) -> Step:
    in_latex, in_plain = _symbols()
    # The question has already named the metric of the last step, so that step says what it means.
    key = f"{'meaning' if is_last else 'metric'}.{metric}"
    latex = in_latex.sub(lambda word: "{" + say(lang, f"symbol.{word[1]}") + "}", latex)

    def in_words(text: str) -> str:
        return local_numbers(in_plain.sub(lambda word: as_plain(say(lang, f"symbol.{word[1]}")), text), lang)

    return Step(
        say(lang, key) if key in catalog("en") else "",
        local_numbers(latex, lang, latex=True),
        in_words(plain),
        say(lang, "step.undefined") if is_undefined else "",
        formula and in_words(formula),
    )


def _steps(block: blocks.Step, lang: str) -> list[Element]:
    step = _step(block.latex, block.plain, block.formula, block.metric, block.last, block.undefined, lang)
    return [step._replace(label=pick(block.label, lang)) if block.label else step]


@lru_cache(maxsize=1024)
def _deepening(latex: str) -> int:
    """How many more brackets it opens than it closes."""
    return latex.count("{") + len(_OPENS.findall(latex)) - latex.count("}") - len(_CLOSES.findall(latex))


@lru_cache(maxsize=4096)
def breakable(latex: str) -> tuple[str, ...]:
    """A step in the parts between which a line may break: at relations, and at the signs of a long sum."""
    parts: list[str] = []
    pending, depth = "", 0
    for term in _RELATION.split(latex):
        pending += " " * bool(pending)
        for piece in _SIGN.split(term) if len(term) > _LONG_FORMULA else [term]:
            pending += piece
            if not (depth := depth + _deepening(piece)):
                parts.append(("{}" if parts else "") + pending)
                pending = ""
    return (*parts, pending) if pending else tuple(parts)


def _prose(block: blocks.Markdown, lang: str) -> list[Element]:
    return [Prose(block.text if isinstance(block.text, str) else pick(block.text, lang), block.is_caption)]


def _grid(block: blocks.Grid, lang: str) -> list[Element]:
    table = Table([[_cell(cell, lang) for cell in row] for row in block.rows])
    skipped = block.skipped
    return [table, Note(say(lang, "thresholds.skipped", count=skipped))] if skipped else [table]


def _confusion(block: blocks.Confusion, lang: str) -> list[Element]:
    return [Figure(block) if block.figure else Table(confusion_rows(block, lang), "confusion")]


_WRITERS: dict[type, Callable[[Any, str], Iterable[Element]]] = {
    blocks.Markdown: _prose,
    blocks.Words: lambda block, _: [Note(block.text)],
    blocks.Step: _steps,
    blocks.Outcome: lambda *_: [],  # it stands in the answer's line
    blocks.Grid: _grid,
    blocks.Rows: lambda block, lang: _in_even_tables(block.rows, lang),
    blocks.Confusion: _confusion,
    blocks.ScoreList: score_tables,
    blocks.ScoreLine: _score_line,
    blocks.Pairs: _pairs,
    blocks.Thresholds: _thresholds,
    blocks.CurveFigure: _curve,
    blocks.Plot: lambda block, _: [Figure(block)],
    blocks.EqualF: lambda block, _: [Figure(block)],
}


def _without_repeats(some: list[blocks.Block]) -> list[blocks.Block]:
    """A curve is drawn once, if the same steps go on to shade it."""
    shaded = [block.points for block in some if isinstance(block, blocks.Plot) and block.is_shaded]
    if not shaded:
        return some
    return [it for it in some if not isinstance(it, blocks.Plot) or it.is_shaded or it.points not in shaded]


def elements(some: Iterable[blocks.Block], lang: str) -> list[Element]:
    """Steps in a row that have the same label share it."""
    found: list[Element] = []
    last_label = ""
    for block in _without_repeats([*some]):
        for element in _WRITERS[type(block)](block, lang):
            if isinstance(element, Step):
                found.append(Step("", *element[1:]) if element.label == last_label else element)
                last_label = element.label
            else:
                found.append(element)
                last_label = ""
    return found


def _has_figure(block: blocks.Block) -> bool:
    is_drawn = isinstance(block, blocks.Confusion) and block.figure
    return is_drawn or isinstance(block, blocks.ScoreLine | blocks.CurveFigure | blocks.Plot | blocks.EqualF)


def without_figures(some: Iterable[blocks.Block]) -> Iterator[blocks.Block]:
    """A teacher's picture leaves its alt text."""
    for block in some:
        if isinstance(block, blocks.Markdown) and isinstance(block.text, dict):
            words = {lang: pictures.REFERENCE.sub(r"(\g<alt>)", text) for lang, text in block.text.items()}
            yield replace(block, text=words)
        elif not _has_figure(block):
            yield block


def grouped(some: Iterable[Element]) -> list[tuple[bool, list[Element]]]:
    """In groups, with True for tables and figures in a row, which stand side by side."""
    groups = groupby(some, lambda element: isinstance(element, (Table, Figure)))
    return [(side_by_side, list(group)) for side_by_side, group in groups]
