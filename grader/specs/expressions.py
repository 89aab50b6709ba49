"""A spec's expression as teachers type it, and what to tell them when it makes no sense."""

import re
from collections.abc import Iterable

from grader.errors import closest, did_you_mean
from grader.expressions.grammar import Tree, operands, parse
from grader.solver.interpreter import TRUTH, arity, function_names

_SIGNS = {"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "·": "*", "−": "-", "&&": " and ", "||": " or "}
_TOKEN = re.compile(r"""\"[^"]*"|'[^']*'|[≥≤≠×·−]|&&|\|\||(?i:\b(?:and|or|not)\b)""")
_ARGUMENTS = ("no arguments", "one argument", "two arguments", "three arguments", "four arguments")
_PR_AREAS = "one of pr_auc_from_origin, pr_auc_trapezoid, average_precision and pr_auc_interpolated"
# By spelling alone, the nearest to `sensitivity` would be `specificity`.
_OTHER_NAMES = {
    "sensitivity": "'recall'",
    "tpr": "'recall'",
    "tnr": "'specificity'",
    "ppv": "'precision'",
    "auc": "'roc_auc'",
    "pr_auc": _PR_AREAS,
    "auc_pr": _PR_AREAS,
}


def _plain_sign(token: re.Match[str]) -> str:
    return token[0] if token[0][0] in "\"'" else _SIGNS.get(token[0], token[0].lower())


def _lowered(tree: Tree) -> Tree:
    if tree[0] == "name":
        return ("name", tree[1].lower()) if tree[1].lower() in TRUTH else tree
    children = operands(tree)
    head = ("call", tree[1].lower()) if tree[0] == "call" else tree[: len(tree) - len(children)]
    return (*head, *map(_lowered, children))


def parse_typed(text: str) -> Tree:
    """Functions and words in any case, and signs as a word processor writes them."""
    return _lowered(parse(_TOKEN.sub(_plain_sign, text.strip())))


def decimal_advice(text: str) -> str:
    return " Write decimals with a point." if re.search(r"\d,\d", text) else ""


def unknown_name(name: str, known: Iterable[str]) -> str:
    function = name.rpartition(".")[2].lower()
    if function in function_names():
        return f"Unknown name '{name}'. A function needs its data in brackets, as in {function}(model)."
    return f"Unknown name '{name}': it must be given above.{did_you_mean(name, known)}"


def call_problem(call: Tree) -> str | None:
    name, got = call[1], len(call) - 2
    if name not in (functions := function_names()):
        other = _OTHER_NAMES.get(closest(name, [*_OTHER_NAMES, *functions]) or "")
        return f"Unknown function '{name}'.{f' Did you mean {other}?' if other else did_you_mean(name, functions)}"
    wanted = arity(name)
    if got == wanted or (wanted is None and got >= 2):
        return None
    return f"{name}() takes {_ARGUMENTS[wanted] if wanted else 'two or more arguments'}, not {got}."
