"""Our marking rules for platforms that only compare one number with ranges, or offer a choice."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from fractions import Fraction
from itertools import permutations, product
from random import Random
from typing import NamedTuple

from grader.errors import InputError
from grader.expressions.decimals import CONTEXT, UNITS, cut, interval, places_of, rounded, settle
from grader.language import say
from grader.lms.export import listed
from grader.marking.mark import hint
from grader.marking.model import Question
from grader.marking.tables import CELLS, read_cells, unmet

_SPARE_PLACES = 4  # bounds are rounded outward, this far past the places asked
_LONGEST_EXACT = 15
_MOST_ROWS = 20
_WRONG_TABLES = 5


class Range(NamedTuple):
    low: Decimal
    high: Decimal

    def holds(self, value: Decimal) -> bool:
        return self.low <= value <= self.high


def _outward(low: Decimal, high: Decimal, places: int) -> Range:
    unit = UNITS[places + _SPARE_PLACES]
    return Range(low.quantize(unit, ROUND_FLOOR, CONTEXT), high.quantize(unit, ROUND_CEILING, CONTEXT))


def around(value: Decimal, places: int) -> Range:
    """Marking rule 1."""
    return _outward(*interval(value, places), places)


def _merged(ranges: list[Range]) -> list[Range]:
    merged: list[Range] = []
    for item in sorted(ranges):
        if merged and item.low <= merged[-1].high:
            merged[-1] = Range(merged[-1].low, max(merged[-1].high, item.high))
        else:
            merged.append(item)
    return merged


def _shortenings(result: Decimal, places: int) -> Iterator[Range]:
    """Marking rule 2: `result` rounded or cut. From two more places on, one sliver holds them all."""
    for digits, shorten in product((places, places + 1), (rounded, cut)):
        yield Range(*[shorten(result, digits)] * 2)
    yield _outward(result, result, places + 2 - _SPARE_PLACES)


def _exactly(value: Decimal, places: int) -> Range:
    """Nobody can type 1/3 exactly as a decimal."""
    return Range(value, value) if places_of(value) <= _LONGEST_EXACT else around(value, places)


def accepted(question: Question) -> list[Range]:
    """The decimals that are right, for a number or a count that has a value."""
    if question.kind == "count" or question.any_of:
        return [_exactly(Decimal(value), question.places) for value in question.any_of or [question.answer]]
    early = (item for result in question.early for item in _shortenings(Decimal(result), question.places))
    return _merged([_outward(Decimal(question.low), Decimal(question.high), question.places), *early])


def _mistake_range(question: Question, entry: list[str]) -> Range:
    value, lowest, highest = map(Decimal, entry)
    if question.kind == "count" or question.any_of:
        return _exactly(value, question.places)
    low, high = interval(value, question.places)
    return _outward(min(low, lowest), max(high, highest), question.places)


def hints(question: Question, right: list[Range], lang: str) -> Iterator[tuple[Range, str]]:
    """Wrong decimals that have a hint. Mistakes whose ranges meet share one, which offers them all."""
    ranges = {
        name: _mistake_range(question, entry)
        for name, entry in question.mistakes.items()
        if not any(item.holds(Decimal(entry[0])) for item in right)
    }
    for span in _merged(list(ranges.values())):
        texts = [
            *dict.fromkeys(hint(question, name, lang) for name in ranges if span.holds(ranges[name].low))
        ]
        numbered = (f"({number}) {text}" for number, text in enumerate(texts, 1))
        yield (
            span,
            texts[0] if len(texts) == 1 else " ".join([say(lang, "feedback.possibilities"), *numbered]),
        )
    if question.kind != "number" or question.any_of or question.value is None:
        return
    value = Decimal(question.value)
    if Decimal("0.02") <= abs(value) <= 1:
        percent = (bound.scaleb(2, CONTEXT) for bound in around(value, question.places))
        yield Range(*percent), say(lang, "lms.percent")
    for short in sorted({shorten(value, max(question.places - 1, 0)) for shorten in (rounded, cut)}):
        if short and not any(item.holds(short) for item in right):
            yield Range(short, short), say(lang, "hint.too_few_digits")


class Cell(NamedTuple):
    """One coordinate in a curve's table."""

    exact: str
    is_asked: bool

    @property
    def value(self) -> Decimal:
        return settle(CONTEXT.divide(*Fraction(self.exact).as_integer_ratio()))


def curve_table(question: Question) -> dict[int, list[Cell]]:
    """A curve's points by the rank of their threshold. What every curve has is given, and so earns nothing."""
    is_roc = question.curve == "roc"
    points = question.path[1:] if is_roc else question.path
    last = len(points)
    count = min(last, _MOST_ROWS)
    table = {}
    for rank in (-(-row * last // count) for row in range(1, count + 1)):
        x, y = points[rank - 1]
        is_asked = rank < last or last == 1
        table[rank] = [Cell(x, is_asked), Cell(y, is_asked or not is_roc)]
    return table


def blank_count(question: Question) -> int:
    if question.kind != "curve":
        return 1
    return sum(cell.is_asked for cells in curve_table(question).values() for cell in cells)


def _wrong_tables(question: Question, example: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Rearrangements come first: among them the right table does not stand out."""
    chance = Random(question.answer)
    rearranged = sorted(set(permutations(example)))
    nearby = sorted(set(product(*((cell // 2, cell, cell + 1, 3 * cell + 1) for cell in example))))
    wrong: dict[tuple[int, ...], None] = {}
    for tables in (rearranged, nearby):
        for table in chance.sample(tables, len(tables)):
            if len(wrong) < _WRONG_TABLES and unmet(
                question, dict(zip(CELLS, map(Decimal, table), strict=True))
            ):
                wrong[table] = None
    return list(wrong)


def table_as_choice(question: Question) -> Question:
    """ "Build a table such that..." becomes a choice between the key's example and tables that fail."""
    example = tuple(int(read_cells(question.answer)[cell]) for cell in CELLS)
    tables = [example, *_wrong_tables(question, example)]
    if len(tables) == 1:
        raise InputError(
            f"{question.id}: this platform cannot test a table, and no wrong tables were found to offer as choices. "
            "Tighten 'such_that', or export to a platform that runs the marker."
        )
    Random(question.answer).shuffle(tables)
    options = [
        {"text": {"en": ", ".join(map("{}={}".format, CELLS, table))}, "right": table == example}
        for table in tables
    ]
    return replace(question, kind="choice", options=options)


def losses(questions: list[Question], platform: str) -> list[str]:
    """What any platform without our marker does differently, question by question."""
    changes: dict[str, Callable[[Question], object]] = {
        "no credit for following through from a wrong earlier answer": lambda item: (
            item.follow or item.follow_curve
        ),
        "asked as a table of points, with credit for each coordinate": lambda item: item.kind == "curve",
        f"only {_MOST_ROWS} of the points are asked": lambda item: (
            len(item.path) - (item.curve == "roc") > _MOST_ROWS
        ),
        "asked as a choice among tables, which is easier than building one": lambda item: (
            item.kind == "table"
        ),
    }
    found = {
        change: listed(item.id for item in questions if applies(item)) for change, applies in changes.items()
    }
    return [
        f"{platform} reads only decimals with a point; the statements say so.",
        *(f"{ids}: {change}." for change, ids in found.items() if ids),
    ]
