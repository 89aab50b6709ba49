"""The key's blocks, put into one language as the five things that every format can write. Portable."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from grader.language import catalog, local_numbers, pick, say
from grader.marking.model import Block
from grader.render.latex import as_plain

TICK, CROSS, HALF, GAP = "✓", "✗", "½", "…"
_ROW_CHARS = 84
_LONG_FORMULA = 50


class Prose(NamedTuple):
    markdown: str


class Note(NamedTuple):
    """Our own words, with no markup."""

    text: str


class Step(NamedTuple):
    label: str
    latex: str
    plain: str
    remark: str


class Table(NamedTuple):
    rows: list[list[str]]  # the header row first
    style: str = "grid"


class Figure(NamedTuple):
    block: Block


Element = Prose | Note | Step | Table | Figure


def confusion_rows(block: Block, lang: str) -> list[list[str]]:
    """The labelled table in the orientation that the block asks for. A solution names the cells too."""
    names = ("TP = ", "FP = ", "FN = ", "TN = ") if block.get("worked") else ("",) * 4
    tp, fp, fn, tn = (f"{name}{count}" for name, count in zip(names, block["cells"], strict=True))
    truth = [say(lang, "table.actual_positive"), say(lang, "table.actual_negative")]
    predicted = [say(lang, "table.predicted_positive"), say(lang, "table.predicted_negative")]
    if block["rows"] == "truth":
        return [["", *predicted], [truth[0], tp, fn], [truth[1], fp, tn]]
    return [["", *truth], [predicted[0], tp, fp], [predicted[1], fn, tn]]


def score_tables(block: Block, lang: str) -> Iterator[Table]:
    """The objects, scores and classes as tables of even length, each short enough for a page."""
    size = len(block["values"])
    most = max(_ROW_CHARS // (max(4, *map(len, block["values"]), 0) + 3), 1)
    tables = -(-size // most)
    for number in range(tables):
        places = range(-(-size * number // tables), -(-size * (number + 1) // tables))
        rows = [
            [say(lang, "table.object"), *(str(place + 1) for place in places)],
            [say(lang, "table.score"), *(local_numbers(block["values"][place], lang) for place in places)],
            [say(lang, "table.label"), *(str(block["labels"][place]) for place in places)],
        ]
        yield Table(rows, "scores")


def score_range(block: Block) -> tuple[float, float]:
    """The ends of the line that the scores are drawn on."""
    values = [float(value) for value in (*block["values"], block["threshold"]) if value is not None]
    low, high = min(values), max(values)
    return (0, 1) if low >= 0 and high <= 1 else (low, high) if low < high else (low - 1, high + 1)


def is_crowded(block: Block) -> bool:
    """Whether the scores' labels, set above and below the line in turn, would run into each other."""
    low, high = score_range(block)
    room = (high - low) * 0.022 * max(map(len, block["values"]))
    for side in (0, 1):
        lane = sorted(
            {float(v) for v, label in zip(block["values"], block["labels"], strict=True) if label == side}
        )
        if any(later - value < room for value, later in zip(lane, lane[2:], strict=False)):
            return True
    return False


def _score_line(block: Block, lang: str) -> list[Element]:
    is_the_data = not block.get("worked")
    return [Figure(block), *(score_tables(block, lang) if is_the_data and is_crowded(block) else ())]


@lru_cache(maxsize=4096)
def share(top: int, bottom: int) -> str:
    return str(Fraction(top, bottom)) if bottom else "—"


def _pairs(block: Block, lang: str) -> Iterator[Element]:
    ordered, tied, total = block["pairs"]
    if not total:
        yield Note(say(lang, "pairs.none"))
        return
    positives, negatives = block["sizes"]
    counts = {"ordered": ordered, "tied": tied, "reversed": total - ordered - tied}
    yield Note(say(lang, "pairs.count", positives=positives, negatives=negatives, total=total, **counts))
    if block["positives"]:
        columns = list(map(Decimal, block["negatives"]))
        rows = [[say(lang, "pairs.corner"), *(local_numbers(value, lang) for value in block["negatives"])]]
        for value in block["positives"]:
            score = Decimal(value)
            marks = (TICK if score > other else CROSS if score < other else HALF for other in columns)
            rows.append([local_numbers(value, lang), *marks])
        yield Table(rows, "pairs")


def _thresholds(block: Block, lang: str) -> Iterator[Element]:
    positives, negatives = block["counts"][-1]
    is_roc = block["curve"] == "roc"
    names = ["FPR", "TPR"] if is_roc else [say(lang, "thresholds.recall"), say(lang, "thresholds.precision")]
    rows = [[say(lang, "table.threshold"), "TP", "FP", *names]]
    for value, (tp, fp) in zip(block["values"], block["counts"], strict=True):
        recall = share(tp, positives)
        point = (share(fp, negatives), recall) if is_roc else (recall, share(tp, tp + fp))
        rows.append([local_numbers(value, lang), str(tp), str(fp), *point])
    words = say(lang, f"thresholds.{block['curve']}", positives=positives, negatives=negatives)
    if skipped := block.get("skipped"):
        rows.insert(len(rows) // 2 + 1, [GAP] * len(rows[0]))
        words += " " + say(lang, "thresholds.skipped", count=skipped)
    yield Note(words)
    yield Table(rows, "thresholds")


def _curve(block: Block, lang: str) -> list[Element]:
    positives, negatives = block["counts"][-1]
    if not positives or (block["kind"] == "roc" and not negatives):
        return []
    rule = f"area.{block['area']}"
    return [Figure(block), Prose(say(lang, rule))] if rule in catalog("en") else [Figure(block)]


@cache
def _symbols() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Symbols that are English words, as LaTeX and plain text spell them."""
    words = "|".join(key.removeprefix("symbol.") for key in catalog("en") if key.startswith("symbol."))
    return re.compile(rf"\\mathrm\{{({words})\}}"), re.compile(rf"(?<![A-Za-z])({words})(?![A-Za-z])")


@lru_cache(maxsize=4096)
def _step(latex: str, plain: str, metric: str, is_last: bool, is_undefined: bool, lang: str) -> Step:
    in_latex, in_plain = _symbols()
    # The question has already named the metric of the last step, so that step says what it means.
    key = f"{'meaning' if is_last else 'metric'}.{metric}"
    latex = in_latex.sub(lambda word: "{" + say(lang, f"symbol.{word[1]}") + "}", latex)
    plain = in_plain.sub(lambda word: as_plain(say(lang, f"symbol.{word[1]}")), plain)
    return Step(
        say(lang, key) if key in catalog("en") else "",
        local_numbers(latex, lang, latex=True),
        local_numbers(plain, lang),
        say(lang, "step.undefined") if is_undefined else "",
    )


def _steps(block: Block, lang: str) -> list[Element]:
    return [_step(block["latex"], block["plain"], block["metric"], block["last"], block["undefined"], lang)]


@lru_cache(maxsize=4096)
def breakable(latex: str) -> tuple[str, ...]:
    """A step in the parts between which a line may break: at relations, and at the pluses of a long sum."""
    parts: list[str] = []
    for term in re.split(r" (?=(?:[=<>]|\\approx) )", latex):
        pending = ""
        for piece in re.split(r"(?= \+ )", term) if len(term) > _LONG_FORMULA else [term]:
            pending += piece
            if pending.count("{") + pending.count(r"\left") == pending.count("}") + pending.count(r"\right"):
                parts.append(("{}" if parts else "") + pending)
                pending = ""
    return tuple(parts)


def _prose(block: Block, lang: str) -> list[Element]:
    return [Prose(block["text"] if isinstance(block["text"], str) else pick(block["text"], lang))]


def _grid(block: Block, lang: str) -> list[Element]:
    def cell(content: object) -> str:
        return pick(content, lang) if isinstance(content, dict) else local_numbers(str(content), lang)

    table = Table([list(map(cell, row)) for row in block["rows"]])
    skipped = block.get("skipped")
    return [table, Note(say(lang, "thresholds.skipped", count=skipped))] if skipped else [table]


def _confusion(block: Block, lang: str) -> list[Element]:
    return [Figure(block) if block["figure"] else Table(confusion_rows(block, lang), "confusion")]


KINDS: dict[str, Callable[[Block, str], Iterable[Element]]] = {
    "markdown": _prose,
    "step": _steps,
    "grid": _grid,
    "confusion": _confusion,
    "scores": score_tables,
    "score_line": _score_line,
    "pairs": _pairs,
    "thresholds": _thresholds,
    "roc": _curve,
    "pr": _curve,
    "equal_f": lambda block, _: [Figure(block)],
}


def elements(blocks: Iterable[Block], lang: str) -> list[Element]:
    """Steps in a row that have the same label share it."""
    found: list[Element] = []
    last_label = ""
    for block in blocks:
        for element in KINDS[block["kind"]](block, lang):
            label = element.label if isinstance(element, Step) else ""
            found.append(
                element._replace(label="") if isinstance(element, Step) and label == last_label else element
            )
            last_label = label
    return found


def grouped(blocks: Iterable[Block], lang: str) -> Iterator[tuple[bool, Iterator[Element]]]:
    """The elements in groups, with True for tables and figures in a row, which stand side by side."""
    return groupby(elements(blocks, lang), lambda item: isinstance(item, Table | Figure))
