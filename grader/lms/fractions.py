"""The fractions that students get for a value. A platform that only matches text needs each one listed."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import permutations

from grader.blocks import Step
from grader.key.model import Problem

_DENOMINATOR = re.compile(r"/([1-9]\d*)(?![\d.])")
_FRACTION = re.compile(r"-?\d+(/\d+|\.\d+)?")
_MULTIPLES = 10
_LARGEST_MULTIPLE = 1_000
_MOST_SUMMED = 8
_MOST_LISTED = 30


def denominators(problem: Problem) -> list[int]:
    """Those of the worked solutions, then their sums.

    F1's is the sum of those of precision and recall; in F2's and F0.5's one of them counts four times.
    """
    steps = (block.plain for part in problem.parts for block in part.solution if isinstance(block, Step))
    seen = [*dict.fromkeys(map(int, _DENOMINATOR.findall(" ".join(steps))))]
    pairs = [*permutations(seen[:_MOST_SUMMED], 2)]
    sums = [weight * one + other for weight in (1, 4) for one, other in pairs]
    return [*dict.fromkeys([*seen, 100, *sums, *(2 * one for one in seen)])]


@lru_cache(maxsize=4096)
def fraction_of(exact: str) -> Fraction | None:
    """None for a root or a logarithm."""
    return Fraction(exact) if _FRACTION.fullmatch(exact) else None


def spellings(value: Fraction, likely: Iterable[int]) -> list[str]:
    """In lowest terms, as its first multiples, and over each likely denominator that can hold it."""
    top, bottom = value.as_integer_ratio()
    multiples = range(1, min(_MULTIPLES, _LARGEST_MULTIPLE // bottom) + 1)
    factors = dict.fromkeys([1, *multiples, *[other // bottom for other in likely if not other % bottom]])
    listed = [f"{top * factor}/{bottom * factor}" for factor in factors]
    return [*listed[:_MOST_LISTED], f"{top} / {bottom}"]
