"""Ranges of numbers as the first digits of their decimals, for a platform that only matches text.

The first prefix that fits decides, so 0.61 to 0.69 can be "0.60… earns nothing, and any other 0.6… is right".
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from grader.expressions.decimals import COMPARED_PLACES, CONTEXT

FINEST = COMPARED_PLACES + 4
TENS = [10**power for power in range(FINEST + 3)]

Layer = tuple[int, int, float]
"""Its ends, in units of the `FINEST` place, and the percentage that it earns. It hides the layers before it."""

Digits = tuple[int, int, float]
"""How many there are after the point, the number with its point left out, and the percentage that it earns."""


def layer(low: Decimal, high: Decimal, percent: float) -> Layer:
    return int(low.scaleb(FINEST, CONTEXT)), int(high.scaleb(FINEST, CONTEXT)), percent


def _steps(layers: Sequence[Layer], step: int) -> tuple[list[int], list[float]]:
    """Where the mark changes, in steps of the last digit; and what is earned below each such edge, and above all.

    A step that is only partly in a layer gets the worse mark.
    """
    edges: list[int] = []
    earned = [0.0]
    for low, high, percent in layers:
        if percent:
            start, end = -(-low // step), (high + step // 100) // step  # one that ends in 99 fills its step
        else:
            start, end = low // step, high // step + 1
        if start < end:
            first, last = bisect_left(edges, start), bisect_right(edges, end)
            edges[first:last] = start, end
            earned[first : last + 1] = earned[first], percent, earned[last]
    for place in range(len(edges) - 1, -1, -1):
        if earned[place] == earned[place + 1]:
            del edges[place], earned[place + 1]
    return edges, earned


@lru_cache(maxsize=4096)
def _tenths(
    halves: tuple[int, ...], earned: tuple[float, ...], otherwise: float
) -> tuple[float, float, list[tuple[int, float | None]]]:
    """What a prefix should earn, what its next digit 0 earns, and each next digit that earns something else.

    An edge is told in halves of the next digit: an odd one lies inside that digit, which then earns None.
    """
    tenths = [earned[0]] * 10
    for half, percent in zip(halves, earned[1:], strict=True):
        tenths[(half + 1) // 2 :] = [percent] * (10 - (half + 1) // 2)
    commonest = max(sorted(set(tenths)), key=tenths.count)
    usual = commonest if tenths.count(commonest) > tenths.count(otherwise) + 1 else otherwise
    marks = [None if 2 * tenth + 1 in halves else percent for tenth, percent in enumerate(tenths)]
    return usual, tenths[0], [(tenth, percent) for tenth, percent in enumerate(marks) if percent != usual]


class Cover:
    """Numbers that count only as they stand, and prefixes in the order to try them."""

    def __init__(self, layers: Sequence[Layer], point: int, depth: int, most: int):
        """No end is negative, and each has `point` places. Ranges are followed for `depth`, single values `most`."""
        self.exact: list[Digits] = []
        self.prefixes: list[Digits] = []
        self._depth = depth
        self._edges, self._earned = _steps(layers, TENS[point - depth])
        self._add_tops(layers, point, max(most, depth))
        self._add_wholes()
        self.prefixes.sort(key=lambda prefix: (-prefix[0], prefix[2]))

    def _add_tops(self, layers: Sequence[Layer], point: int, most: int) -> None:
        """A prefix also holds larger numbers, so each layer's top is spelled out: 0.5, 0.50 and so on."""
        depth = self._depth
        for place, (low, high, percent) in enumerate(layers, 1):
            digits = depth
            while low == high and high % TENS[point - digits]:
                digits += 1
            number = high // TENS[point - digits]
            top = number * TENS[point - digits]
            if not percent or top < low or digits > most:
                continue
            if percent < layers[-1][2] and any(start <= top <= end for start, end, _ in layers[place:]):
                continue
            if digits > depth or self._earned[bisect_right(self._edges, number)] != percent:
                self.exact.append((digits, number, percent))
                while digits and not number % 10:
                    digits, number = digits - 1, number // 10
                    self.exact.append((digits, number, percent))

    def _add_wholes(self) -> None:
        edges, earned, one, unseen = self._edges, self._earned, TENS[self._depth], 0
        for place in range(1, len(edges)):
            last = (edges[place] - 1) // one
            for whole in range(max(edges[place - 1] // one, unseen), last + 1) if earned[place] else ():
                first, unseen = bisect_right(edges, whole * one), whole + 1
                if earned[first]:
                    self.exact.append((0, whole, earned[first]))
                if first == bisect_left(edges, (whole + 1) * one):
                    self.prefixes.append((0, whole, earned[first]))
                else:
                    self._split(0, whole, 0)

    def _split(self, digits: int, number: int, otherwise: float) -> None:
        edges, size = self._edges, TENS[self._depth - digits - 1]
        start = number * size * 10
        first, last = bisect_right(edges, start), bisect_left(edges, start + size * 10)
        halves = [(edge - start) // size - (start - edge) // size for edge in edges[first:last]]
        usual, at_zero, others = _tenths(tuple(halves), tuple(self._earned[first : last + 1]), otherwise)
        if usual != otherwise:
            self.prefixes.append((digits, number, usual))
        if digits and at_zero != usual:  # 0.670… does not fit 0.67
            self.exact.append((digits, number, at_zero))
        for tenth, percent in others:
            if percent is None:
                self._split(digits + 1, number * 10 + tenth, usual)
            else:
                self.prefixes.append((digits + 1, number * 10 + tenth, percent))
