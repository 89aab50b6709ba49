"""Trees to functions, in any arithmetic: portable decimals here, sympy in the solver."""

import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache, partial, reduce
from typing import Any

from grader import limits
from grader.expressions.decimals import CONTEXT, settle
from grader.expressions.grammar import Tree, operands

Arithmetic = Mapping[str, Callable[..., Any]]
"""What each operator and function means; `num` makes a number from its digits."""

Compiled = Callable[[Mapping[str, Any]], Any]

MATH_FUNCTIONS = {"sqrt": 1, "exp": 1, "ln": 1, "log2": 1, "abs": 1, "min": None, "max": None}
"""The functions that every arithmetic has, and how many arguments they take (None: two or more)."""

COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    if abs(exponent) > limits.EXPONENT:
        raise OverflowError
    if not base and exponent < 0:
        raise ZeroDivisionError
    return CONTEXT.power(base, exponent)


def _divide(top: Decimal, bottom: Decimal) -> Decimal:
    if bottom.adjusted() < -70:  # rounding noise, as in 1 - 3 * (1/3)
        raise ZeroDivisionError
    return CONTEXT.divide(top, bottom)


def _exp(value: Decimal) -> Decimal:
    if value.copy_abs() > limits.EXPONENT:
        raise OverflowError
    return CONTEXT.exp(value)


@lru_cache(maxsize=8192)
def _ln(value: Decimal) -> Decimal:
    if value <= 0:
        raise ArithmeticError
    return CONTEXT.ln(value)


def _settled(compare: Callable[[Decimal, Decimal], bool]) -> Callable[[Decimal, Decimal], bool]:
    return lambda left, right: compare(settle(left), settle(right))


DECIMALS: Arithmetic = {
    "num": Decimal,
    "+": CONTEXT.add,
    "-": CONTEXT.subtract,
    "*": CONTEXT.multiply,
    "/": _divide,
    "^": _power,
    "neg": CONTEXT.minus,
    "sqrt": CONTEXT.sqrt,
    "exp": _exp,
    "ln": _ln,
    "log2": lambda value: CONTEXT.divide(_ln(value), _ln(Decimal(2))),
    "abs": CONTEXT.abs,
    "min": min,
    "max": max,
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
    **{sign: _settled(compare) for sign, compare in COMPARE.items()},
}


def compile_tree(tree: Tree, arithmetic: Arithmetic = DECIMALS) -> Compiled:
    """A function from named values to the tree's value. It raises ArithmeticError where that is undefined."""
    kind = tree[0]
    if kind == "num":
        constant = arithmetic["num"](tree[1])
        return lambda values: constant
    if kind == "name":
        return operator.itemgetter(tree[1])
    apply = arithmetic[tree[1] if kind == "call" else kind]
    parts = [compile_tree(child, arithmetic) for child in operands(tree)]
    if len(parts) == 1:
        (only,) = parts
        return lambda values: apply(only(values))
    if len(parts) == 2:
        left, right = parts
        if tree[-2][0] == tree[-1][0] == "name":  # calls saved on every evaluation
            one, other = tree[-2][1], tree[-1][1]
            return lambda values: apply(values[one], values[other])
        if tree[-2][0] == "num":
            first = left({})
            return lambda values: apply(first, right(values))
        if tree[-1][0] == "num":
            second = right({})
            return lambda values: apply(left(values), second)
        return lambda values: apply(left(values), right(values))
    if tree[:2] in (("call", "if"), ("call", "median")):
        return lambda values: apply(*[part(values) for part in parts])
    combine = arithmetic["sum"] if kind == "+" and "sum" in arithmetic else partial(reduce, apply)
    return lambda values: combine([part(values) for part in parts])
