"""A number together with the ways it is worked out.

Exact value, worked steps, early rounding and follow-through are all read off this one structure.
"""

import operator
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import sympy

from grader import limits
from grader.expressions.decimals import settle
from grader.expressions.evaluate import Arithmetic, Compiled, compile_tree
from grader.expressions.grammar import Tree, names, parse

Bounds = tuple[int | None, int | None]
ANY: Bounds = (None, None)
RATE: Bounds = (0, 1)
SIGNED: Bounds = (-1, 1)
NOT_NEGATIVE: Bounds = (0, None)


def rational(digits: str | Decimal) -> sympy.Rational:
    return sympy.Rational(*Decimal(digits).as_integer_ratio())


SYMPY: Arithmetic = {
    "num": rational,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "sqrt": sympy.sqrt,
    "ln": sympy.log,
    "log2": lambda value: sympy.log(value, 2),
    "abs": abs,
    "min": min,
    "max": max,
}


class Formula:
    """An expression over named inputs, parsed and compiled on first use."""

    def __init__(self, source: str | Tree):
        self.source = source

    @cached_property
    def tree(self) -> Tree:
        return parse(self.source) if isinstance(self.source, str) else self.source

    @cached_property
    def names(self) -> list[str]:
        return names(self.tree)

    @cached_property
    def in_decimals(self) -> Compiled:
        return compile_tree(self.tree)

    @cached_property
    def in_sympy(self) -> Compiled:
        return compile_tree(self.tree, SYMPY)


class Route(NamedTuple):
    formula: Formula
    inputs: dict[str, "Quantity"]

    def result(self) -> Decimal | None:
        values = {}
        for name, quantity in self.inputs.items():
            if quantity.unsettled is None:
                return None
            values[name] = quantity.unsettled
        try:
            result: Decimal = self.formula.in_decimals(values)
        except ArithmeticError:
            return None
        return result if abs(result) <= limits.MAGNITUDE else None


@dataclass(eq=False)
class Quantity:
    unsettled: Decimal | None  # None: undefined, which is never passed off as 0 or nan
    route: Route | None = None  # None: read off the data
    all_routes: Callable[[], Iterable[Route]] = tuple
    identity: Hashable = None  # equal for the same quantity, wherever it is asked for or used
    metric: str = ""
    symbol: str = ""
    is_count: bool = False
    bounds: Bounds = ANY
    memo: dict[Hashable, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.value = None if self.unsettled is None else settle(self.unsettled)

    @cached_property
    def routes(self) -> list[Route]:
        """Every honest way to this value that is defined here."""
        return [route for route in self.all_routes() if route.result() is not None]

    @cached_property
    def exact(self) -> sympy.Expr | None:
        if self.unsettled is None:
            return None
        if self.route is None:
            return rational(self.unsettled)
        return self.route.formula.in_sympy({name: part.exact for name, part in self.route.inputs.items()})


def worked_out(routes: Callable[[], Iterable[Route]], **details: Any) -> Quantity:
    """The quantity that the first defined route gives; later routes are only built when needed."""
    first = None
    for route in routes():
        if (result := route.result()) is not None:
            return Quantity(result, route, routes, **details)
        first = first or route
    return Quantity(None, first, **details)


def from_formula(formula: Formula, inputs: dict[str, Quantity], **details: Any) -> Quantity:
    return worked_out(lambda: [Route(formula, inputs)], **details)


def constant(value: Decimal | int | str, **details: Any) -> Quantity:
    return Quantity(Decimal(value), **details)


_RATIO = Formula("top/bottom")


@lru_cache(maxsize=4096)
def ratio(top: int, bottom: int) -> Quantity:
    """A fraction that needs no step of its own, such as a coordinate."""
    return from_formula(_RATIO, {"top": constant(top), "bottom": constant(bottom)})


@lru_cache(maxsize=256)
def _sum_formula(size: int) -> Formula:
    terms = [("name", f"S{number + 1}") for number in range(size)]
    return Formula(("+", *terms) if size > 1 else terms[0] if terms else ("num", "0"))


def sum_route(terms: list[Quantity]) -> Route:
    return Route(_sum_formula(len(terms)), {f"S{number + 1}": term for number, term in enumerate(terms)})
