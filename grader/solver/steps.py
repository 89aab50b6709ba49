"""Worked steps: the formula, the numbers put in, the exact value and its decimal."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from grader.blocks import Block, Step
from grader.expressions import printing
from grader.expressions.decimals import rounded
from grader.expressions.grammar import Tree, names, operands, rewrite, substitute
from grader.language import Text, catalog
from grader.solver import numerals
from grader.solver.grids import words
from grader.solver.list_tables import Labels, label_of, list_steps
from grader.solver.numerals import SHAPES, Term, as_decimal, as_fraction, decimal, digits, places_to_show
from grader.solver.quantity import AND_SO_ON, Formula, Quantity, Route
from grader.solver.registry import defined
from grader.solver.series import Series

_GREEK = {"beta": (r"\beta", "β"), "kappa": (r"\kappa", "κ")}
_SPELT_OUT = "'"  # before a spec's own name, which is words and no symbol
_ZERO = ("num", "0")
_PICKS = ("max", "min", "item")  # the table shows how the item was worked out
MOST_TERMS = 12  # a longer sum is summarised
_MOST_OVER_A_BAR = 5
_MOST_SPARE_PLACES = 8


@lru_cache(maxsize=1024)
def _symbol(symbol: str) -> tuple[str, str]:
    """`F_beta`, `F1`, `TP`, `P(2)` or `LR+` in LaTeX and in plain text."""
    if symbol == AND_SO_ON:
        return r"\ldots", "..."
    if symbol.startswith(_SPELT_OUT):
        words = symbol[1:].replace("_", " ")
        return rf"\text{{{words}}}", words
    if f"symbol.{symbol}" in catalog("en"):  # each language spells it in its own way
        return rf"\mathrm{{{symbol}}}", symbol
    if len(symbol) > 1 and (mark := re.search(r"\(\d+\)$|[+-]$", symbol)):
        latex, plain = _symbol(symbol[: mark.start()])
        return f"{latex}^{{{mark[0]}}}", plain + mark[0]
    parts = [part for part in re.split(r"_|(?<=[A-Za-z])(?=\d)", symbol, maxsplit=2) if part]
    (base, plain_base), *indices = (
        _GREEK.get(part) or (rf"\mathrm{{{part}}}" if len(part) > 1 and not part.isdigit() else part, part)
        for part in parts
    )
    if not indices:
        return base, plain_base
    index, plain_index = zip(*indices, strict=True)
    joint = "" if plain_index[0].isdigit() or parts[1] in _GREEK else "_"
    return f"{base}_{{{','.join(index)}}}", plain_base + joint + "_".join(plain_index)


def _function(name: str) -> tuple[str, str]:
    return _symbol(name.capitalize() if f"symbol.{name.capitalize()}" in catalog("en") else _SPELT_OUT + name)


_in_latex = printing.Writer(lambda name: _symbol(name)[0], lambda name: _function(name)[0], True).whole
_in_plain = printing.Writer(lambda name: _symbol(name)[1], lambda name: _function(name)[1], False).whole


@lru_cache(maxsize=4096)
def _both(tree: Tree) -> tuple[str, str]:
    # No line can break above a fraction bar, so a long mean goes without one.
    is_long_mean = tree[0] == "/" and tree[1][0] == "+" and len(tree[1]) - 1 > _MOST_OVER_A_BAR
    latex = (
        f"({_in_latex(tree[1])}) / {_in_latex(tree[2])}"
        if is_long_mean and not operands(tree[2])
        else _in_latex(tree)
    )
    return latex, _in_plain(tree)


@lru_cache(maxsize=256)
def _shortened(formula: Formula) -> tuple[Tree, list[str]]:
    """A formula with each long sum cut to its first two terms and its last, and the inputs that are left."""

    def shorten(node: Tree) -> Tree | None:
        is_long = node[0] == "+" and len(node) - 1 > MOST_TERMS
        return (*node[:3], ("name", AND_SO_ON), node[-1]) if is_long else None

    tree = rewrite(formula.tree, shorten)
    return tree, [name for name in names(tree) if name != AND_SO_ON]


def _in_symbols(
    quantity: Quantity, route: Route, numbers: dict[str, Tree], named: Mapping[Quantity, str]
) -> Tree | None:
    """The general formula. A spec's own arithmetic has one if its inputs have symbols that tell them apart."""
    tree, inputs = _shortened(route.formula)
    if quantity.general or (quantity.metric and not quantity.identity):
        return quantity.general  # a piece of an area has none, and is plain from the figure
    values, symbols = {}, set()
    for name in inputs:
        if name[0] == "#" or not quantity.metric:
            part = route.inputs[name]
            word = part.symbol or (part in named and _SPELT_OUT + named[part])
            symbol = ("name", word) if word else part.general
            if symbol in symbols or not (value := symbol or numbers.get(name)):
                return None
            values[name] = value
            if symbol:
                symbols.add(symbol)
    return substitute(tree, values) if symbols or quantity.metric else None


def _as_a_shape(tree: Tree) -> Tree:
    """A piece of an area without the zeros of its corners: half of base times height, for a triangle."""

    def drop_zero(node: Tree) -> Tree | None:
        if node[0] in ("+", "-") and len(node) == 3 and (node[2] == _ZERO or node[:2] == ("+", _ZERO)):
            kept: Tree = node[1] if node[2] == _ZERO else node[2]
            return kept
        return None

    match tree := rewrite(tree, drop_zero):
        case ("/", ("*", width, height), ("num", "2") as two) if height[0] == "+":
            return ("*", width, ("/", height, two))
        case ("/", ("*", width, height), ("num", "2") as two):
            return ("*", ("/", ("num", "1"), two), width, height)
    return tree


def _numbers(
    quantity: Quantity, route: Route, places: int, is_fraction_work: bool
) -> tuple[str, dict[str, Tree]]:
    """The inputs that are defined, and ≈ if some are rounded: to places enough to give the result that is shown."""
    tree, inputs = _shortened(route.formula)
    parts = {name: route.inputs[name] for name in inputs if route.inputs[name].value is not None}
    whole = {
        name: (is_fraction_work and as_fraction(part)) or as_decimal(part) for name, part in parts.items()
    }
    numbers = {name: number for name, number in whole.items() if number}
    if len(numbers) == len(parts):
        return "=", numbers
    for kept in range(places + 2, places + _MOST_SPARE_PLACES):
        values = {name: defined(part) for name, part in parts.items()}
        numbers = {
            name: whole[name] or digits(rounded(it, places_to_show(it, kept))) for name, it in values.items()
        }
        result = numerals.value_of(substitute(tree, numbers))
        if result is None or quantity.value is None or abs(result - quantity.value).scaleb(places + 1) < 1:
            break
    return "≈", numbers


def _working(quantity: Quantity, route: Route, places: int, named: Mapping[Quantity, str]) -> Iterator[Term]:
    """The formula, the numbers put into it, and the way from those to one number."""
    tree, inputs = _shortened(route.formula)
    is_fraction_work = numerals.is_fraction_work(quantity)
    sign, numbers = _numbers(quantity, route, places, is_fraction_work)
    is_complete = len(numbers) == len(inputs)
    if (is_complete or quantity.metric) and (general := _in_symbols(quantity, route, numbers, named)):
        yield "=", general
    if is_complete and not (quantity.general and quantity.general[1] in _PICKS):
        filled = substitute(tree, numbers)
        yield sign, _as_a_shape(filled) if quantity.metric in SHAPES else filled
        if quantity.metric not in SHAPES and not is_fraction_work:
            stages = numerals.stages(filled, places + 3)
            # An exact result is reached by exact links alone.
            yield from takewhile(lambda term: term[0] == "=", stages) if as_fraction(quantity) else stages


def _without_repeats(terms: Iterable[Term]) -> list[tuple[str, str, str]]:
    signed: dict[str, tuple[str, str]] = {}
    for sign, tree in terms:
        latex, plain = (tree[1], tree[1]) if tree[0] == "num" else _both(tree)
        signed.setdefault(plain, (sign, latex))
    return [(sign, latex, plain) for plain, (sign, latex) in signed.items()]


def _joined(terms: list[tuple[str, str, str]]) -> tuple[str, str]:
    """Terms as (sign before it, LaTeX, plain text). The first one's sign is dropped."""
    (_, latex, plain), *rest = terms or [("", "", "")]
    for sign, in_latex, in_plain in rest:
        latex += rf" \approx {in_latex}" if sign == "≈" else f" {sign} {in_latex}"
        plain += f" {sign} {in_plain}"
    return latex, plain


def _line(
    quantity: Quantity,
    symbol: str,
    places: int,
    is_last: bool,
    is_passed_on: bool,
    named: Mapping[Quantity, str],
) -> Step:
    terms: list[Term] = [("=", ("name", symbol))] if symbol else []
    if quantity.route:
        terms += _working(quantity, quantity.route, places, named)
    is_rough = any(sign == "≈" for sign, _ in terms)
    if fraction := as_fraction(quantity):
        terms.append(("=", fraction))
    if quantity.value is not None:
        short = as_decimal(quantity) if not quantity.route or not fraction else None
        sign, number = ("=", short) if short else decimal(quantity.value, places, is_passed_on)
        terms.append(("≈" if is_rough else sign, number))
    chain = _without_repeats(terms)
    symbols = set(names(terms[1][1])) - {AND_SO_ON} if is_last and symbol and len(chain) > 2 else set()
    formula = _joined(chain[:2])[1] if symbols and "S1" not in symbols else ""  # a sum of pieces is no hint
    name, meaning = quantity.words or ({}, {})
    label = (is_last and meaning) or name
    return Step(*_joined(chain), quantity.metric, is_last, quantity.value is None, formula, label)


def _about_a_list(quantity: Quantity, labels: Labels) -> Text:
    """The label of a sum, a mean or an item that has none of its own."""
    if quantity.metric or not (quantity.general and (series := quantity.taken_from)):
        return {}
    what = words(f"step.{quantity.general[1]}")
    return words("step.of_list", name=name, what=what) if (name := label_of(series, labels)) else what


class _Steps(NamedTuple):
    goal: Quantity | Series
    places: int
    done: set[Any]
    is_asked: bool
    labels: Labels
    named: Mapping[Quantity, str]

    def if_new(self, part: Quantity) -> Iterator[Block]:
        is_new = part.route and (part.metric or part.identity) and (part.identity or part) not in self.done
        return self.visit(part, part.symbol) if is_new else iter(())

    def visit(self, node: Quantity, symbol: str) -> Iterator[Block]:
        if node.taken_from:
            yield from list_steps(node.taken_from, self.done, self.labels, self.if_new)
        for name in _shortened(node.route.formula)[1] if node.route else ():
            assert node.route
            if (part := node.route.inputs[name]).route:
                is_a_piece = part.symbol == "S" and not part.identity  # numbered within its sum
                yield from self.visit(part, name) if is_a_piece else self.if_new(part)
        self.done.add(node.identity or node)
        is_goal = node is self.goal
        key = (symbol, self.places, self.is_asked and is_goal, not is_goal)
        if self.named and not node.metric:
            step = _line(node, *key, self.named)
        else:
            step = node.memo.get(key) or node.memo.setdefault(key, _line(node, *key, {}))
        if is_goal or " " in step.plain:  # a given -0.4 is no step
            label = self.labels.get(node) or _about_a_list(node, self.labels)
            yield step.under(label) if label else step


def steps(
    quantity: Quantity | Series,
    places: int,
    done: set[Any],
    is_asked: bool = True,
    labels: Labels | None = None,
    named: Mapping[Quantity, str] | None = None,
) -> Iterator[Block]:
    """The steps to `quantity`. Those in `done` were shown for an earlier part; new ones are added to it.

    A step is headed by its entry in `labels`, or else by its metric's name, or meaning if it `is_asked`.
    A spec's own formula is first written in the words of `named`.
    """
    writer = _Steps(quantity, places, done, is_asked, labels or {}, named or {})
    if isinstance(quantity, Series):
        return list_steps(quantity, done, writer.labels, writer.if_new)
    return writer.visit(quantity, quantity.symbol)


def _told_apart(one: Decimal, other: Decimal, places: int) -> tuple[Term, str, Term]:
    """Two values with as many places as tell them apart, and the sign between them."""
    places = next(
        (n for n in range(places, 28) if one == other or rounded(one, n + 1) != rounded(other, n + 1)), 28
    )
    return decimal(one, places), "=" if one == other else "<" if one < other else ">", decimal(other, places)


def compared(left: Quantity, right: Quantity, places: int) -> list[str]:
    """`0.9`, `<` and `0.95`."""
    (_, first), relation, (_, second) = _told_apart(defined(left), defined(right), places)
    return [printing.plain(first), relation, printing.plain(second)]


def comparison(left: Quantity, right: Quantity, places: int) -> Step:
    """`Accuracy = 0.9 < 0.95 = Baseline`."""
    (left_sign, first), relation, (right_sign, second) = _told_apart(defined(left), defined(right), places)
    terms = [(left_sign, first), (relation, second)]
    if left.symbol != right.symbol:
        terms = [("=", ("name", left.symbol))] * bool(left.symbol) + terms
        terms += [(right_sign, ("name", right.symbol))] * bool(right.symbol)
    return Step(*_joined([(sign, *_both(tree)) for sign, tree in terms]), "comparison", True)
