"""Marking rule 5: formulas that lead from earlier answers to this one."""

from collections.abc import Callable, Hashable, Mapping
from decimal import Decimal
from typing import Any

from grader.expressions.decimals import show
from grader.expressions.evaluate import COMPARE
from grader.expressions.grammar import Tree, names, substitute, truth
from grader.solver.areas import PR_RULES, TRAPEZOID
from grader.solver.interpreter import Interpreter
from grader.solver.itemwise import as_number
from grader.solver.quantity import MOST_CASES, Quantity, Route, shared_formula, sum_route
from grader.solver.registry import SolverError, UndefinedError

Asked = Mapping[Hashable, str | Tree]
"""The ids of earlier questions, or formulas over them, by the identity of what they give."""


_UNDOING = {"+": "-", "-": "+", "*": "/", "/": "*"}


def _constant(part: Quantity) -> Tree:
    return ("num", show(part.value or Decimal(0)))


def _through(route: Route, asked: Asked) -> Tree | None:
    found = {}
    for name, part in route.inputs.items():
        if (part.identity is not None or part.route) and (tree := _input(part, asked)):
            found[name] = tree
    if not found:
        return None
    known = {name: found.get(name) or _constant(part) for name, part in route.inputs.items()}
    return substitute(route.formula.tree, known)


def _routes(quantity: Quantity) -> list[Route]:
    """A slip may put other items in the middle, so a median follows from them all."""
    series = quantity.taken_from
    if not (series and quantity.general and quantity.general[1] == "median"):
        return quantity.routes
    inputs = sum_route([*map(as_number, series.items)]).inputs
    median = shared_formula(("call", "median", *(("name", name) for name in inputs)))
    return [Route(median, inputs)] * (len(series.items) <= MOST_CASES) + quantity.routes


def _input(part: Quantity, asked: Asked) -> Tree | None:
    tree: Tree | None = None
    if (source := asked.get(part.identity or part)) and (part.identity or part.route):
        tree = ("name", source) if isinstance(source, str) else source
    elif part.identity is not None and (part.route or part.all_routes or part.taken_from):
        for route in _routes(part):
            if tree := _through(route, asked):
                break
    # `step` marks where a student may have rounded.
    return ("call", "step", tree) if tree and not part.is_count else tree


def formulas(quantity: Quantity, asked: Asked) -> list[Tree]:
    if not asked:
        return []
    return list(dict.fromkeys(filter(None, (_through(route, asked) for route in _routes(quantity)))))


def rounded_formulas(function: str, unrounded: Quantity, asked: Asked) -> list[Tree]:
    trees = filter(None, (_input(unrounded, asked), *formulas(unrounded, asked)))
    return [("call", function, tree) for tree in dict.fromkeys(trees)]


def first_formula(quantity: Any, asked: Asked) -> Tree | None:
    return _through(quantity.route, asked) if isinstance(quantity, Quantity) and quantity.route else None


def _solved_for(name: str, tree: Tree, result: Tree) -> Tree | None:
    """What `name` must be for `tree` to give `result`, where it stands there once, in plain arithmetic."""
    if tree == ("name", name):
        return result
    if tree[0] not in _UNDOING or len(tree) != 3:
        return None
    sign, left, right = tree
    if name not in names(right):
        return _solved_for(name, left, (_UNDOING[sign], result, right))
    if name in names(left):
        return None
    return _solved_for(name, right, (sign, left, result) if sign in "-/" else (_UNDOING[sign], result, left))


def with_other_signs(answer: Quantity, question_id: str) -> dict[Hashable, Tree]:
    """A student who has an item of |y - p| has that of y - p too, and with either that of p - y."""
    part = answer
    tree: Tree = ("name", question_id)
    if answer.route and answer.route.formula.tree[:2] == ("call", "abs") and len(answer.route.inputs) == 1:
        (part,) = answer.route.inputs.values()
        tree = ("neg", tree) if part.approximate < 0 else tree
    found = {part.identity: tree} if part is not answer and part.identity else {}
    match part.identity:
        case (("-", ("name", "_0"), ("name", "_1")) as difference, left, right):
            found[difference, right, left] = ("neg", tree)
    return found


def implied(answer: Quantity, question_id: str, asked: Asked) -> dict[Hashable, Tree]:
    """The one value behind an answer that had to be worked out, such as the FPR behind a count of false alarms."""
    found = _behind(answer, question_id, lambda part: bool(part.metric and part.identity))
    return {identity: tree for identity, tree in found.items() if identity not in asked}


def running_total(answer: Quantity, question_id: str) -> dict[Hashable, Tree]:
    """The one behind an answer, such as the responders so far behind a gain."""
    return _behind(
        answer, question_id, lambda it: isinstance(it.identity, tuple) and it.identity[0] == "cumsum"
    )


def _behind(
    answer: Quantity, question_id: str, is_wanted: Callable[[Quantity], bool]
) -> dict[Hashable, Tree]:
    inputs = answer.route.inputs if answer.route else {}
    unknown = [name for name, part in inputs.items() if is_wanted(part)]
    if not answer.route or len(unknown) != 1:
        return {}
    part = inputs[unknown[0]]
    tree = _solved_for(unknown[0], answer.route.formula.tree, ("name", question_id))
    if not tree:
        return {}
    tree = substitute(tree, {name: _constant(other) for name, other in inputs.items()})
    return {part.identity: ("call", "whole", tree) if part.is_count else tree}


def condition(tree: Tree, solver: Interpreter, asked: Asked) -> Tree:
    """A condition on the data as one on earlier answers. What does not rest on those is simply true or false."""
    if tree[0] == "name" and tree[1] in solver.definitions and tree[1] not in solver.data:
        return condition(solver.definitions[tree[1]], solver, asked)
    if tree[0] in ("and", "or", "not"):
        return (tree[0], *(condition(part, solver, asked) for part in tree[1:]))
    try:
        holds = solver.value(tree)
    except (UndefinedError, SolverError):  # in a branch that these data never reach
        holds = False
    else:
        sides = [solver.value(side) for side in tree[1:]] if tree[0] in COMPARE else []
        if sides and all(isinstance(side, Quantity) for side in sides):
            return (tree[0], *(_input(side, asked) or _constant(side) for side in sides))
    return truth(holds)


def area_from_curve(quantity: Quantity, asked: Asked) -> dict[str, Any] | None:
    """How to take this area under the student's own curve, if that curve was asked for.

    With no `start`, which is the height at 0, the curve may lie anywhere.
    """
    if quantity.metric == "area" and isinstance(quantity.identity, tuple) and quantity.identity[1] in asked:
        return {"curve": asked[quantity.identity[1]], "piece": TRAPEZOID.tree, "start": None}
    rule = PR_RULES.get(quantity.metric)
    if not (rule or quantity.metric == "roc_auc") or not isinstance(quantity.identity, tuple):
        return None
    curve = asked.get(("pr" if rule else "roc", quantity.identity[1]))
    piece, start = rule or (TRAPEZOID, 0)
    return {"curve": curve, "piece": piece.tree, "start": start} if curve else None
