"""A metric of one confusion table is drawn far more often than any other, so its formulas skip the interpreter."""

from collections.abc import Callable, Mapping, Sequence
from math import nan
from typing import Any, NamedTuple

from grader.expressions.evaluate import Compiled
from grader.expressions.grammar import Tree
from grader.solver.cells import MISREADINGS
from grader.solver.interpreter import as_formula
from grader.solver.quantity import Formula, Quantity, Route
from grader.solver.registry import Functions
from grader.values import Table

Arguments = Sequence[Any]


class Direct(NamedTuple):
    """A formula whose inputs are the metric's arguments, and other metrics of those."""

    formula: Formula
    makers: list[tuple[str, Callable[..., Quantity]]]  # each takes all the arguments
    keeps_counts: bool

    def route(self, arguments: Arguments) -> Route:
        inputs = {}
        for name, make in self.makers:
            inputs[name] = make(*arguments)
        return Route(self.formula, inputs)

    def quantity(self, arguments: Arguments) -> Quantity:
        route = self.route(arguments)
        quantity = Quantity(route.result(), route)
        quantity.is_count = self.keeps_counts and route.has_only_counts()
        return quantity


def _maker(node: Tree, of: Sequence[str], functions: Functions) -> Callable[..., Quantity]:
    places = [of.index(part[1]) for part in ([node] if node[0] == "name" else node[2:])]
    if node[0] == "name":
        return lambda *arguments: arguments[places[0]]
    compute = functions[node[1]].compute
    if places == [*range(len(of))]:
        return compute
    return lambda *arguments: compute(*[arguments[place] for place in places])


def direct(tree: Tree, of: Sequence[str], functions: Functions) -> Direct | None:
    """Of a formula that can be written in cells. None if it passes on anything but its own arguments."""
    formula, inputs, keeps_counts = as_formula(tree)
    if any(part[0] != "name" for node in inputs.values() if node[0] == "call" for part in node[2:]):
        return None
    return Direct(
        formula, [(name, _maker(node, of, functions)) for name, node in inputs.items()], keeps_counts
    )


def further_names(count: int) -> list[str]:
    return [f"#{place}" for place in range(count)]


def estimates(
    formulas: Mapping[str, Compiled], misreadings: Sequence[str], table: Table, *further: Quantity
) -> dict[str, float]:
    """The right value, under "", and each mistake's."""
    given = (
        dict(zip(further_names(len(further)), [it.approximate for it in further], strict=True))
        if further
        else {}
    )
    found = {}
    for misreading in ("", *misreadings):
        tp, fp, fn, tn = MISREADINGS[misreading](table) if misreading else table
        values = {"TP": tp, "FP": fp, "FN": fn, "TN": tn, **given}
        for name, formula in [(misreading, formulas[""])] if misreading else formulas.items():
            try:
                found[name] = formula(values)
            except ArithmeticError:
                found[name] = nan
    return found
