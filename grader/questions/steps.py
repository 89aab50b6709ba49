"""Whether a value is one division, or is built in several steps that a student may round between."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from grader.expressions.grammar import Tree, operands, operation

if TYPE_CHECKING:
    from grader.solver.quantity import Formula, Quantity, Route

_HARMLESS = ("+", "-", "neg", "abs", "min", "max")  # they neither add places nor scale an error


_Work = tuple[int, bool]
"""The number of steps, up to two, and whether the value is whole."""


def _of_tree(tree: Tree, inputs: dict[str, _Work]) -> _Work:
    if tree[0] in ("num", "name"):
        return inputs[tree[1]] if tree[0] == "name" else (0, tree[1].isdigit())
    parts = [_of_tree(part, inputs) for part in operands(tree)]
    steps, wholes = map(sum, zip(*parts, strict=True))
    sign = operation(tree)
    is_harmless = (
        sign in _HARMLESS
        or (sign == "*" and not steps and wholes >= len(parts) - 1)
        or (sign == "^" and wholes == 2)
    )
    return min(steps + (not is_harmless), 2), is_harmless and wholes == len(parts)


@lru_cache(maxsize=1024)
def _of_formula(formula: Formula, *inputs: tuple[str, _Work]) -> tuple[_Work, bool]:
    """And whether it has values on the way."""
    work = _of_tree(formula.tree, dict(inputs))
    return work, work[0] > 1 or formula.tree[0] != "/" or not all(is_whole for _, (_, is_whole) in inputs)


def _of_route(route: Route) -> tuple[_Work, bool]:
    inputs = []
    for name, part in route.inputs.items():
        inputs.append((name, _work(part)))
    return _of_formula(route.formula, *inputs)


def _work(quantity: Quantity, is_input: bool = True) -> _Work:
    route, value = quantity.route, quantity.approximate
    is_whole = quantity.is_count or (is_input and value > 1 and value.is_integer())
    if quantity.has_steps and not is_whole:
        return 2, False
    if is_whole or not route:
        return 0, value.is_integer()
    if "work" not in quantity.memo:
        quantity.memo["work"] = _of_route(route)[0]
    work: _Work = quantity.memo["work"]
    return work


def has_values_on_the_way(route: Route) -> bool:
    """Whether anything but the result can have decimal places. False for one division of whole numbers."""
    return _of_route(route)[1]


def has_several_steps(quantity: Quantity) -> bool:
    return _work(quantity, is_input=False)[0] > 1
