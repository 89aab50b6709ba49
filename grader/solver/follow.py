"""Marking rule 5: formulas that lead from earlier answers to this one."""

from collections.abc import Hashable, Mapping
from decimal import Decimal
from typing import Any

from grader.expressions.decimals import show
from grader.expressions.grammar import Tree, substitute
from grader.solver.areas import PR_RULES, TRAPEZOID
from grader.solver.quantity import Quantity, Route

Asked = Mapping[Hashable, str | Tree]
"""The ids of earlier questions, or formulas over them, by the identity of what they give."""


def _through(route: Route, asked: Asked) -> Tree | None:
    found = {name: _input(part, asked) for name, part in route.inputs.items()}
    if not any(found.values()):
        return None
    known = {
        name: found[name] or ("num", show(part.value or Decimal(0))) for name, part in route.inputs.items()
    }
    return substitute(route.formula.tree, known)


def _input(part: Quantity, asked: Asked) -> Tree | None:
    if (part.identity or part) in asked and (part.identity or part.route):
        source = asked[part.identity or part]
        tree: Tree | None = ("name", source) if isinstance(source, str) else source
    elif part.identity is None:
        return None
    else:
        tree = next(filter(None, (_through(route, asked) for route in part.routes)), None)
    # `step` marks where a student may have rounded.
    return ("call", "step", tree) if tree and not part.is_count else tree


def formulas(quantity: Quantity, asked: Asked) -> list[Tree]:
    if not asked:
        return []
    return list(dict.fromkeys(filter(None, (_through(route, asked) for route in quantity.routes))))


def area_from_curve(quantity: Quantity, asked: Asked) -> dict[str, Any] | None:
    """How to take this area under the student's own curve, if that curve was asked for."""
    rule = PR_RULES.get(quantity.metric)
    if not (rule or quantity.metric == "roc_auc") or not isinstance(quantity.identity, tuple):
        return None
    curve = asked.get(("pr" if rule else "roc", quantity.identity[1]))
    piece, start = rule or (TRAPEZOID, 0)
    return {"curve": curve, "piece": piece.tree, "start": start} if curve else None
