"""Portable numbers: decimals worked to 80 digits and compared at 30 places.

That is far finer than the gap between any two fractions that counts up to 10^12 can make, so
equal fractions compare equal and different ones do not, with no sympy and no floats.
"""

from collections.abc import Iterable
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal

from grader import limits

CONTEXT = Context(prec=80, Emax=200, Emin=-200)
COMPARED_PLACES = 30
UNITS = [Decimal(1).scaleb(-places) for places in range(COMPARED_PLACES + 11)]
"""One unit in the last place, by number of places."""

_HALVES = [unit / 2 for unit in UNITS]


def settle(value: Decimal) -> Decimal:
    """`value` without the noise in its last digits: 3 * (1/3) becomes 1."""
    return value.quantize(UNITS[COMPARED_PLACES], ROUND_HALF_EVEN, CONTEXT)


def rounded(value: Decimal, places: int) -> Decimal:
    return value.quantize(UNITS[places], ROUND_HALF_UP, CONTEXT)


def cut(value: Decimal, places: int) -> Decimal:
    return value.quantize(UNITS[places], ROUND_DOWN, CONTEXT)


def shortenings(value: Decimal, places: int) -> tuple[Decimal, Decimal]:
    unit = UNITS[places]
    return value.quantize(unit, ROUND_HALF_UP, CONTEXT), value.quantize(unit, ROUND_DOWN, CONTEXT)


def distance(one: Decimal, other: Decimal) -> Decimal:
    return CONTEXT.subtract(one, other).copy_abs()


def interval(value: Decimal, places: int) -> tuple[Decimal, Decimal]:
    """Marking rule 1: half a unit each way, stretched to hold the value cut to `places`."""
    half, shortened = _HALVES[places], cut(value, places)
    return min(CONTEXT.subtract(value, half), shortened), max(CONTEXT.add(value, half), shortened)


def is_whole(value: Decimal) -> bool:
    return value == value.to_integral_value()


def places_of(value: Decimal) -> int:
    """How many places `value` needs: 0.50 needs one."""
    return len(show(value).partition(".")[2])


def places_for(value: Decimal, places: int) -> int:
    """Marking rule 4: places rise until a small value shows two digits, and one short of 1 stays so."""
    size = value.copy_abs()
    while (
        size
        and places < limits.PLACES
        and ((size < 1 and size.scaleb(places, CONTEXT) < 10) or size < rounded(size, places) == 1)
    ):
        places += 1
    return places


def is_rounding_of(typed: Decimal, results: Iterable[Decimal], places: int) -> bool:
    """Whether `typed` is one of `results`, rounded or cut to `places` or more."""
    places = min(places, COMPARED_PLACES)
    low, high, written = CONTEXT.subtract(typed, UNITS[places]), CONTEXT.add(typed, UNITS[places]), None
    for result in results:
        if low <= result <= high:  # few are, and the rest costs far more
            if typed in shortenings(result, places):
                return True
            written = written or min(places_of(typed), COMPARED_PLACES)
            if written > places and typed in shortenings(result, written):
                return True
    return False


def show(value: Decimal) -> str:
    """Plain digits, with no exponent, no trailing zeros and no minus on zero."""
    return format(value.normalize(CONTEXT), "f") if value else "0"
