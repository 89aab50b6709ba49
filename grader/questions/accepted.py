"""The numbers that a question accepts. The marker, the fairness search, paper keys and LMS exports all ask here."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import NamedTuple

from grader.expressions.decimals import CONTEXT, UNITS, interval, is_rounding_of, places_of, shortenings, show

_SPARE_PLACES = 4  # a platform's bounds are rounded outward, this far past the places asked
_LONGEST_EXACT = 15


def _outward(low: Decimal, high: Decimal, places: int) -> tuple[Decimal, Decimal]:
    unit = UNITS[places]
    return low.quantize(unit, ROUND_FLOOR, CONTEXT), high.quantize(unit, ROUND_CEILING, CONTEXT)


class Range(NamedTuple):
    low: Decimal
    high: Decimal

    def holds(self, value: Decimal) -> bool:
        return self.low <= value <= self.high

    def meets(self, other: "Range") -> bool:
        return other.low <= self.high and self.low <= other.high

    def outward(self, places: int, spare: int = _SPARE_PLACES) -> "Range":
        return Range(*_outward(self.low, self.high, places + spare))


def is_within(value: Decimal, ranges: Iterable[Range]) -> bool:
    for low, high in ranges:  # noqa: SIM110 (a generator takes twice as long)
        if low <= value <= high:
            return True
    return False


def around(value: Decimal, places: int) -> Range:
    """Marking rule 1, for a platform."""
    return Range(*interval(value, places)).outward(places)


def reach(results: Sequence[Decimal], places: int) -> Range:
    """The lowest and highest that these results become when rounded or cut to `places` or more."""
    low, high = min(results), max(results)
    return Range(min(low, *shortenings(low, places)), max(high, *shortenings(high, places)))


def merged(ranges: Iterable[tuple[Decimal, Decimal]]) -> list[Range]:
    joined: list[Range] = []
    for low, high in sorted(ranges):
        if not joined or joined[-1].high < low:
            joined.append(Range(low, high))
        elif joined[-1].high < high:
            joined[-1] = Range(joined[-1].low, high)
    return joined


def spellings(results: Iterable[Decimal], fewest: int, places: int) -> list[tuple[Decimal, Decimal]]:
    """These results rounded or cut to `fewest` places or more. Two past `places`, one sliver holds the rest."""
    spans: list[tuple[Decimal, Decimal]] = []
    for result in results:
        for digits in range(fewest, places + 2):
            one, other = shortenings(result, digits)
            spans += [(one, one)] if one == other else [(one, one), (other, other)]
        spans.append(_outward(result, result, places + 2))
    return spans


class Exactly(NamedTuple):
    """Values that no rounding of is right."""

    values: Sequence[str]
    places: int

    def holds(self, number: Decimal) -> bool:
        return number in map(Decimal, self.values)

    def ranges(self) -> list[Range]:
        """Nobody can type 1/3 exactly as a decimal, so on a platform that is rounded after all."""
        return [
            Range(value, value) if places_of(value) <= _LONGEST_EXACT else around(value, self.places)
            for value in map(Decimal, self.values)
        ]


class Window(NamedTuple):
    """From `low` to `high` (rule 1), and each `early` result rounded or cut to `places` or more (rule 2)."""

    low: str
    high: str
    early: Sequence[str]  # rising
    places: int
    also: Sequence[Range] = ()  # what early rounding gives, and no wrong method does

    @property
    def near(self) -> Range:
        return Range(Decimal(self.low), Decimal(self.high))

    def is_early(self, number: Decimal) -> bool:
        return bool(self.early) and is_rounding_of(number, list(map(Decimal, self.early)), self.places)

    def ranges(self) -> list[Range]:
        early = spellings(map(Decimal, self.early), self.places, self.places)
        return merged([self.near.outward(self.places), *early, *self.also])

    def listed(self, shift: int = 0) -> str:
        """Rule 1 as a range, then the answers outside it that rounding early gives. A `shift` of 2 is in percent."""
        near, unit = self.near, UNITS[self.places + 2]
        ends = near.low.quantize(unit, ROUND_CEILING, CONTEXT), near.high.quantize(unit, ROUND_FLOOR, CONTEXT)
        others = (
            f"{low.scaleb(shift, CONTEXT):f}"
            for low, high in self.ranges()
            if low == high and places_of(low) <= self.places and not near.holds(low)
        )
        return "; ".join([" … ".join(show(end.scaleb(shift, CONTEXT)) for end in ends), *others])
