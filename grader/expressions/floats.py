"""Quick arithmetic, for trying many ways to one value. No answer is worked out in it."""

import math
import operator
from bisect import bisect_left
from collections.abc import Callable, Sequence

from grader.expressions.evaluate import Arithmetic


def _real(function: Callable[..., float]) -> Callable[..., float]:
    def apply(*values: float) -> float:
        try:
            return function(*values)
        except ValueError:
            raise ArithmeticError from None

    return apply


FLOATS: Arithmetic = {
    "num": float,
    "+": operator.add,
    "sum": math.fsum,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _real(math.pow),
    "neg": operator.neg,
    "sqrt": _real(math.sqrt),
    "exp": math.exp,
    "ln": _real(math.log),
    "log2": _real(math.log2),
    "abs": abs,
    "min": min,
    "max": max,
}


def is_near(number: float, rising: Sequence[float], margin: float) -> bool:
    """To any of these."""
    place = bisect_left(rising, number - margin)
    return place < len(rising) and rising[place] <= number + margin
