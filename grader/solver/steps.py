"""Worked steps: the formula, the numbers put in, the exact value and its decimal."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import sympy

from grader.expressions import printing
from grader.expressions.decimals import cut, rounded, show
from grader.expressions.grammar import Tree, substitute
from grader.solver.quantity import Formula, Quantity

_GREEK = {"beta": (r"\beta", "β"), "kappa": (r"\kappa", "κ")}
MOST_INPUTS = 12  # a longer sum is summarised
_MOST_EXACT_CHARS = 60
_SHORT_DECIMAL = 4


def exact_text(value: sympy.Expr | None) -> str:
    """An exact value in the spelling that both sympy and our own grammar read."""
    if value is None:
        return "undefined"
    if value.is_Rational:
        return str(value.p) if value.q == 1 else f"{value.p}/{value.q}"
    return _irrational_text(value)


@lru_cache(maxsize=1024)
def _irrational_text(value: sympy.Expr) -> str:
    return str(value).replace("log(", "ln(")


def _tree_of(value: sympy.Expr) -> Tree:
    if value.could_extract_minus_sign() and not value.is_Add:
        return ("neg", _tree_of(-value))
    if value.is_Integer:
        return ("num", str(value.p))
    if value.is_Rational:
        return ("/", ("num", str(value.p)), ("num", str(value.q)))
    if value.is_Add:
        first, *rest = sorted(value.as_ordered_terms(), key=lambda term: term.could_extract_minus_sign())
        tree = _tree_of(first)
        for term in rest:
            tree = (
                ("-", tree, _tree_of(-term))
                if term.could_extract_minus_sign()
                else ("+", tree, _tree_of(term))
            )
        return tree
    if isinstance(value, sympy.log):
        return ("call", "ln", _tree_of(value.args[0]))
    top, bottom = sympy.fraction(value)
    if bottom != 1:
        return ("/", _tree_of(top), _tree_of(bottom))
    if value.is_Pow:
        base = _tree_of(value.base)
        return ("call", "sqrt", base) if value.exp == sympy.S.Half else ("^", base, _tree_of(value.exp))
    return ("*", *map(_tree_of, value.args)) if value.is_Mul else ("num", str(value.evalf(8)))


def _decimal_tree(quantity: Quantity, places: int) -> Tree:
    assert quantity.value is not None
    digits = ("num", show(rounded(quantity.value, places).copy_abs()))
    return ("neg", digits) if quantity.value < 0 else digits


def _number_tree(quantity: Quantity) -> Tree | None:
    """A value as a solution writes it, or None where its exact form is too long to read."""
    if quantity.value is None:
        return None
    if quantity.route is None:
        return _decimal_tree(quantity, 30)
    return _tree_of(quantity.exact) if len(exact_text(quantity.exact)) <= _MOST_EXACT_CHARS else None


@lru_cache(maxsize=1024)
def _symbol(symbol: str) -> tuple[str, str]:
    """`F_beta`, `F1` or `TP` in LaTeX and in plain text."""
    parts = [part for part in re.split(r"_|(?<=[A-Za-z])(?=\d+$)", symbol, maxsplit=1) if part]
    spelt = [
        _GREEK.get(part) or (rf"\mathrm{{{part}}}" if len(part) > 1 and not part.isdigit() else part, part)
        for part in parts
    ]
    if len(spelt) == 1:
        return spelt[0]
    (base, plain_base), (index, plain_index) = spelt
    joint = "" if plain_index.isdigit() or parts[1] in _GREEK else "_"
    return f"{base}_{{{index}}}", plain_base + joint + plain_index


def _both(tree: Tree) -> tuple[str, str]:
    return printing.latex(tree, lambda name: _symbol(name)[0]), printing.plain(
        tree, lambda name: _symbol(name)[1]
    )


@lru_cache(maxsize=1024)
def _general_form(formula: Formula) -> tuple[str, str]:
    return _both(formula.tree)


def _line(quantity: Quantity, symbol: str, places: int) -> dict[str, Any]:
    terms = [_symbol(symbol)] if symbol else []
    if (route := quantity.route) and len(route.inputs) <= MOST_INPUTS:
        # A piece of an area and a spec's own arithmetic have no formula worth naming.
        if quantity.metric and quantity.identity:
            terms.append(_general_form(route.formula))
        numbers = {name: _number_tree(part) for name, part in route.inputs.items()}
        if all(numbers.values()):
            terms.append(
                _both(substitute(route.formula.tree, {name: tree for name, tree in numbers.items() if tree}))
            )
    if exact := _number_tree(quantity):
        terms.append(_both(exact))
    terms = list({plain: (latex, plain) for latex, plain in terms}.values())
    latex, plain = (" = ".join(side) for side in zip(*terms, strict=True)) if terms else ("", "")
    if (value := quantity.value) is not None:
        digits = max(places + 1, _SHORT_DECIMAL)
        is_exact = cut(value, digits) == value
        decimal = show(value if is_exact else rounded(value, places + 1))
        if not terms or terms[-1][1] != decimal:
            latex += (" = " if is_exact else r" \approx ") + decimal
            plain += (" = " if is_exact else " ≈ ") + decimal
    return {
        "kind": "step",
        "metric": quantity.metric,
        "latex": latex,
        "plain": plain,
        "undefined": value is None,
    }


def steps(quantity: Quantity, places: int, done: set[Any]) -> Iterator[dict[str, Any]]:
    """The steps to `quantity`. Those in `done` were shown for an earlier part; new ones are added to it."""

    def visit(node: Quantity, symbol: str) -> Iterator[dict[str, Any]]:
        if node.route and len(node.route.inputs) <= MOST_INPUTS:
            for name, part in node.route.inputs.items():
                if part.route and (part.metric or part.identity) and (part.identity or part) not in done:
                    yield from visit(part, name if part.symbol == "S" else part.symbol)
        done.add(node.identity or node)
        key = ("line", symbol, places)
        if key not in node.memo:
            node.memo[key] = _line(node, symbol, places)
        yield node.memo[key]

    return visit(quantity, quantity.symbol)
