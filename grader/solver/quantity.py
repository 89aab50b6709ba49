"""A number together with the ways it is worked out.

Exact value, worked steps, early rounding and follow-through are all read off this one structure.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, fields
from decimal import Decimal, Overflow
from functools import cached_property, lru_cache, reduce
from math import nan
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from grader import limits
from grader.expressions.decimals import CONTEXT, cut, rounded, settle, show
from grader.expressions.evaluate import Compiled, compile_tree
from grader.expressions.floats import FLOATS
from grader.expressions.grammar import Tree, names, parse
from grader.language import Text
from grader.solver.exact import EXACT, Exact, exact_text, rational

if TYPE_CHECKING:
    from grader.solver.series import Series

Bounds = tuple[int | None, int | None]
ANY: Bounds = (None, None)
RATE: Bounds = (0, 1)
NOT_NEGATIVE: Bounds = (0, None)

MOST_TRACED = 200
"""Nobody adds more terms by hand, so no rounding on the way is traced through them."""

MOST_CASES = 100  # places or thresholds at which a student's own choice is followed through

USUAL_ROUTES = 2

AND_SO_ON = "…"
_LEAST, _LARGEST = Decimal(-limits.MAGNITUDE), Decimal(limits.MAGNITUDE)
_SHORT_DECIMAL, _ROUGH_PLACES = 8, 15
_is_count = attrgetter("is_count")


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
    def in_floats(self) -> Compiled:
        return compile_tree(self.tree, FLOATS)

    @cached_property
    def exactly(self) -> Compiled:
        return compile_tree(self.tree, EXACT)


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
        return result if _LEAST <= result <= _LARGEST else None

    def has_only_counts(self) -> bool:
        return all(map(_is_count, self.inputs.values()))

    def is_too_large(self) -> bool:
        """Whether it is the limit on size that leaves this route with no result."""
        values = {name: part.unsettled for name, part in self.inputs.items()}
        try:
            return None not in values.values() and abs(self.formula.in_decimals(values)) > _LARGEST
        except ArithmeticError as error:
            return isinstance(error, OverflowError | Overflow)

    def exact(self) -> Exact | None:
        if AND_SO_ON in self.inputs and self.inputs[AND_SO_ON].exact is None:
            return None
        values = {}
        for name, part in self.inputs.items():
            if (value := part.exact) is None:
                return None
            values[name] = value
        return self.formula.exactly(values)


@dataclass(eq=False, slots=True)
class Quantity:
    unsettled: Decimal | None  # None: undefined, which is never passed off as 0 or nan
    route: Route | None = None  # None: read off the data
    all_routes: Callable[[], Iterable[Route]] | None = None  # None: there is only `route`
    identity: Hashable = None  # equal for the same quantity, wherever it is asked for or used
    metric: str = ""
    symbol: str = ""
    is_count: bool = False
    bounds: Bounds = ANY
    has_steps: bool = False  # it is usually built in several steps, though `route` is one division
    untraced: int = 0  # values on the way that no route shows, and that a student may round
    usual_routes: int = USUAL_ROUTES  # the first of `routes`; few students take the others
    miscounts: Callable[[], Iterable[float]] | None = None  # what it becomes if one pair or one rank is off
    rivals: Callable[[], Iterable[float]] | None = None  # what wrong methods that have no name give
    cases: "Callable[[], Cases] | None" = None
    taken_from: "Series | None" = None  # the list that it is the sum of, or an item of
    general: Tree | None = None  # its formula, where `route` only adds up or picks items
    words: tuple[Text, Text] | None = None  # a name and a meaning that the language files do not have
    memo: dict[Hashable, Any] = field(default_factory=dict)
    value: Decimal | None = field(init=False)
    approximate: float = field(init=False)

    def __post_init__(self) -> None:
        if self.unsettled is None:
            self.value, self.approximate = None, nan
        else:
            self.value = value = settle(self.unsettled)
            self.approximate = float(value)

    def copy(self) -> "Quantity":
        """With the same `memo`. It takes a third of the time of `dataclasses.replace`."""
        return Quantity(*_arguments(self))

    @property
    def routes(self) -> list[Route]:
        """Every honest way to this value that is defined here."""
        if not self.all_routes:
            return [self.route] if self.route and self.value is not None else []
        if "routes" not in self.memo:
            known = self.route.formula if self.route and self.value is not None else None
            routes = self.all_routes()
            self.memo["routes"] = [it for it in routes if it.formula is known or it.result() is not None]
        found: list[Route] = self.memo["routes"]
        return found

    @property
    def exact(self) -> Exact | None:
        """None where it is undefined, or rests on values that are `untraced`."""
        if "exact" not in self.memo and self.unsettled is not None and (self.route or not self.untraced):
            self.memo["exact"] = self.route.exact() if self.route else rational(self.unsettled)
        return self.memo.get("exact")

    @property
    def exact_text(self) -> str:
        if self.value is None:
            return "undefined"
        return show(rounded(self.value, _ROUGH_PLACES)) if self.exact is None else exact_text(self.exact)

    @property
    def all_untraced(self) -> int:
        if not self.route:
            return self.untraced
        if "untraced" not in self.memo:
            behind = [part.all_untraced for part in self.route.inputs.values() if part.route or part.untraced]
            self.memo["untraced"] = max(self.untraced, sum(behind))
        count: int = self.memo["untraced"]
        return count


_arguments = attrgetter(*(item.name for item in fields(Quantity) if item.init))


class Cases(NamedTuple):
    """A value that depends on what was chosen: the right choice, and the value under each."""

    chosen: Hashable
    values: dict[str, Quantity]


def worked_out(routes: Callable[[], Iterable[Route]], **details: Any) -> Quantity:
    """The quantity that the first defined route gives; later routes are only built when needed."""
    first = None
    for route in routes():
        if (result := route.result()) is not None:
            return Quantity(result, route, routes, **details)
        first = first or route
    return Quantity(None, first, **details)


def from_formula(formula: Formula, inputs: dict[str, Quantity], **details: Any) -> Quantity:
    route = Route(formula, inputs)
    return Quantity(route.result(), route, **details)


def constant(value: Decimal | int | str, **details: Any) -> Quantity:
    return Quantity(Decimal(value), **details)


_RATIO = Formula("top/bottom")


@lru_cache(maxsize=4096)
def ratio(top: int, bottom: int) -> Quantity:
    """A fraction that needs no step of its own, such as a coordinate."""
    return from_formula(_RATIO, {"top": constant(top), "bottom": constant(bottom)})


shared_formula = lru_cache(maxsize=1024)(Formula)


def without_working(number: Decimal | None, untraced: int = 1, is_count: bool = False) -> Quantity:
    """A short decimal is as good as data."""
    quantity = Quantity(number, is_count=is_count)
    if quantity.value is not None and cut(quantity.value, _SHORT_DECIMAL) != quantity.value:
        quantity.untraced, quantity.has_steps = untraced, True
    return quantity


def _added(inputs: dict[str, Quantity]) -> Route:
    terms = [("name", name) for name in inputs]
    return Route(shared_formula(("+", *terms) if terms[1:] else terms[0] if terms else ("num", "0")), inputs)


def long_sum_route(first: list[Quantity], rest: Quantity, last: Quantity, size: int) -> Route:
    """A solution writes out only the first two terms and the last."""
    return _added({"S1": first[0], "S2": first[1], AND_SO_ON: rest, f"S{size}": last})


def sum_route(terms: list[Quantity]) -> Route:
    if len(terms) <= MOST_TRACED:
        return _added({f"S{number}": term for number, term in enumerate(terms, 1)})
    values = [value for term in terms[2:-1] if (value := term.unsettled) is not None]
    total = reduce(CONTEXT.add, values) if len(values) == len(terms) - 3 else None
    return long_sum_route(terms, without_working(total, len(values)), terms[-1], len(terms))
