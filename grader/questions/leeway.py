"""Marking rules 1 and 2 for one value: the places to ask for and to keep, and the numbers that are then right."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from grader.expressions.decimals import CONTEXT, UNITS, interval, places_of, show
from grader.questions.accepted import Range
from grader.questions.early_rounding import MOST_DIGITS, by_any_part, by_habit

if TYPE_CHECKING:
    from grader.solver.quantity import Quantity

USUAL_PLACES = 2
SPARE_PLACES = 2
"""A sheet tells students to keep this many more places on the way than it asks for."""

_HUNDREDTH = Decimal("0.01")
_NEARLY_ONE = Decimal("0.999")
_MOST_LEVELS = 3
_MOST_STRAY_ON_A_FIRST_SHEET = 5  # units in the last place
_SAME = 1e-10


def stored(results: Iterable[float | None]) -> list[str]:
    """Rising, and to as many places as floats keep."""
    kept = sorted([result for result in results if result is not None and abs(result) < 1e15])
    return [*dict.fromkeys([f"{result:.9f}".rstrip("0").rstrip(".") for result in kept])]


def closeness(value: Decimal) -> Decimal:
    """How far off an answer may be and still be close. Beside a tiny value, 0.01 is no small gap."""
    size = value.copy_abs()
    return min(_HUNDREDTH * max(size, UNITS[0]), size / (10 if size < _HUNDREDTH else 2)) or _HUNDREDTH


def most_stray(value: Decimal) -> Decimal:
    """How far early rounding may lead and still be right. Just short of 1, what counts is the gap to 1."""
    if _NEARLY_ONE < value < 1:
        return (1 - value) / 2
    if 0 < value.copy_abs() < _HUNDREDTH:
        return closeness(value)
    return min(2 * closeness(value), value.copy_abs() / 5) or 2 * _HUNDREDTH


def slack(value: Decimal, places: int) -> Decimal:
    """How far any route may stray with the places that the sheet says to keep."""
    return (
        UNITS[places]
        / 4
        * (min(max(value.copy_abs(), UNITS[0]), Decimal(10)) if places > USUAL_PLACES else 1)
    )


def widened(value: Decimal, places: int, has_steps: bool = True) -> Range:
    """One division is seldom reached in a longer way. There, 0.79 is no way to write exactly 0.8."""
    margin = slack(value, places)
    if not has_steps and places <= USUAL_PLACES:
        margin = margin / 10 if places_of(value) > places else Decimal(0)
    return Range(
        interval(CONTEXT.subtract(value, margin), places)[0], interval(CONTEXT.add(value, margin), places)[1]
    )


def _others(quantity: Quantity, results: Iterable[float | None]) -> list[float]:
    value = quantity.approximate
    noise = _SAME * max(abs(value), 1)
    return [item for item in results if item is not None and abs(item - value) > noise]


def is_steady(quantity: Quantity, first: int) -> bool:
    """Whether rounding early strays so little that more places on the way need not be tried."""
    if quantity.all_untraced:
        return False
    for digits in (first, first + 1):
        most = 4 * 10**-digits
        for result in by_habit(quantity, digits):
            if result is None or not abs(result - quantity.approximate) < most:
                return False
    return True


def places_to_keep(quantity: Quantity, places: int) -> int:
    """More than usual where a formula is touchy. Half of the slack is left for routes that we do not know."""
    assert quantity.value is not None
    most, keep = float(slack(quantity.value, places)) / 2, places + SPARE_PLACES
    keep += len(str(quantity.all_untraced).lstrip("0"))
    while keep < MOST_DIGITS:
        results = by_habit(quantity, keep)
        if None not in results and all(
            abs(it - quantity.approximate) <= most for it in _others(quantity, results)
        ):
            break
        keep += 1
    return keep


def with_results(near: Range, quantity: Quantity, places: int, keep: int) -> Range:
    """`near`, stretched to hold what our own routes give with the places that the sheet says to keep."""
    results = stored(_others(quantity, by_habit(quantity, keep))) if keep < MOST_DIGITS else []
    ends = [end for result in results[:1] + results[-1:] for end in interval(Decimal(result), places)]
    return Range(min(near.low, *ends, near.low), max(near.high, *ends, near.high))


def _worth_storing(results: list[float], low: float, high: float) -> list[str]:
    """Of those that are right anyway, from `low` to `high`, only the outermost can round to anything new."""
    results.sort()
    del results[bisect_left(results, low) + 1 : max(bisect_right(results, high) - 1, 0)]
    return stored(results) if results else []


def early_rounding(quantity: Quantity, near: Range, first: int, keep: int, has_steps: bool) -> dict[str, Any]:
    """The fields of a `Number` that hold the results of keeping from `first` places up to `keep`."""
    assert quantity.value is not None
    levels, ends = range(first, min(keep, first + _MOST_LEVELS, MOST_DIGITS)), [*map(float, near)]
    usual, others = set(), set()
    for digits in levels:
        usual |= by_habit(quantity, digits, usual=True)
        others |= by_habit(quantity, digits)
    if has_steps and levels:
        most, value = 8 * float(closeness(quantity.value)), quantity.approximate
        others |= {it for it in by_any_part(quantity, first) if abs(it - value) <= most}
    rough = _worth_storing(_others(quantity, usual), *ends)
    mixed = [] if others == usual else _worth_storing(_others(quantity, others), *ends)
    return {"rough": rough, "mixed": [it for it in mixed if it not in rough]}


def allowed_without_spare_places(quantity: Quantity, places: int, keep: int) -> list[str]:
    """On a sheet that told students to keep only `keep` places on the way, all that this leads to is right."""
    most = _MOST_STRAY_ON_A_FIRST_SHEET * 10**-places + _SAME
    levels = range(keep, min(keep + _MOST_LEVELS, MOST_DIGITS))
    results = (
        it for digits in levels for it in (*by_habit(quantity, digits), *by_any_part(quantity, digits))
    )
    return stored(it for it in _others(quantity, results) if abs(it - quantity.approximate) <= most)


def ends_of(near: Range) -> dict[str, str]:
    return {"low": show(near.low), "high": show(near.high)}
