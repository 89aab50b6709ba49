"""How a solution writes a number: as a fraction where a student would keep one, and else as a decimal."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from grader.expressions.decimals import cut, is_whole, rounded, show
from grader.expressions.evaluate import compile_tree
from grader.expressions.grammar import Tree, walk
from grader.solver.exact import Exact, exact_text
from grader.solver.quantity import Formula, Quantity, Route
from grader.solver.registry import defined

SHAPES = ("triangle", "rectangle", "trapezoid")
_MOST_EXACT_CHARS = 36
_SHORT_DECIMAL, _LONGEST_DECIMAL = 4, 8
# The largest denominators: to multiply by in one's head, to give beside a decimal, and to read at all.
_HANDY, _NEAT, _READABLE = 15, 99, 999
_LEVELS = {"+": "sum", "-": "sum", "*": "product"}

Term = tuple[str, Tree]
"""One link of a chain of equalities: `=` or `≈`, and what follows it."""


def _tree_of(value: Exact) -> Tree:
    if isinstance(value, Fraction) or value.is_Rational:
        top, bottom = value.numerator, value.denominator
        size: Tree = ("num", str(abs(top)))
        size = size if bottom == 1 else ("/", size, ("num", str(bottom)))
        return ("neg", size) if top < 0 else size
    import sympy

    if value.could_extract_minus_sign() and not value.is_Add:
        return ("neg", _tree_of(-value))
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
    if isinstance(value, sympy.exp) or value is sympy.E:
        return ("call", "exp", _tree_of(value.as_base_exp()[1]))
    top, bottom = sympy.fraction(value)
    if bottom != 1:
        return ("/", _tree_of(top), _tree_of(bottom))
    if value.is_Pow:
        base = _tree_of(value.base)
        return ("call", "sqrt", base) if value.exp == sympy.S.Half else ("^", base, _tree_of(value.exp))
    return ("*", *map(_tree_of, value.args)) if value.is_Mul else ("num", str(value.evalf(8)))


def digits(value: Decimal) -> Tree:
    size = ("num", show(value.copy_abs()))
    return ("neg", size) if value < 0 else size


def places_to_show(value: Decimal, places: int) -> int:
    """A small value on the way keeps three digits."""
    return min(max(places, 2 - value.adjusted()), 28) if value else places


def decimal(value: Decimal, places: int, is_passed_on: bool = False) -> Term:
    """One more place than the answer needs, so that its rounding can be seen; two for use in a later step."""
    places = places_to_show(value, places + 2) - 1 if is_passed_on else places
    if cut(value, max(places + 1, _SHORT_DECIMAL)) == value:
        return "=", digits(value)
    # 0.50467 shown as 0.505 would seem to round to 0.51.
    shown = next(
        n
        for n in range(places + 1, 32)
        if is_passed_on or rounded(rounded(value, n), places) == rounded(value, places)
    )
    size = ("num", format(rounded(value, shown).copy_abs(), "f"))
    return "≈", ("neg", size) if value < 0 else size


def as_decimal(quantity: Quantity) -> Tree | None:
    """A given number, or one whose decimal is short enough to be used whole."""
    if "decimal" not in quantity.memo:
        value, route = quantity.value, quantity.route
        longest = _SHORT_DECIMAL if route and _divides(route.formula) else _LONGEST_DECIMAL
        is_long = value is None or ((route or quantity.untraced) and cut(value, longest) != value)
        quantity.memo["decimal"] = None if is_long else digits(defined(quantity))
    tree: Tree | None = quantity.memo["decimal"]
    return tree


@lru_cache(maxsize=1024)
def _divides(formula: Formula) -> bool:
    return any(node[0] == "/" for node in walk(formula.tree))


@lru_cache(maxsize=1024)
def _holds_decimals(formula: Formula) -> bool:
    return any(node[0] == "num" and not is_whole(Decimal(node[1])) for node in walk(formula.tree))


def _denominator(quantity: Quantity) -> int:
    """1 for a root or a logarithm, whose size is told by its length."""
    return int(getattr(quantity.exact, "denominator", 1))


def _is_readable(quantity: Quantity) -> bool:
    if (exact := quantity.exact) is None or _denominator(quantity) > _READABLE:
        return False
    text = exact_text(exact)
    if "ln" in text or "sqrt" in text or "exp" in text:
        is_short = len(text) <= _MOST_EXACT_CHARS and text.count("ln") + text.count("exp") <= 2
        is_short &= not re.search(r"/\(?(\d+\*)?ln", text)  # a logarithm to another base
        return is_short and all(int(number) <= _NEAT for number in re.findall(r"\d+", text))
    return len(text) <= _MOST_EXACT_CHARS


def _broken(route: Route) -> list[Quantity]:
    """The inputs that are not whole."""
    return [part for part in route.inputs.values() if part.value is not None and not is_whole(part.value)]


def is_fraction_work(quantity: Quantity) -> bool:
    """Whether the inputs go into the formula as fractions."""
    if "fraction work" not in quantity.memo:
        broken = _broken(quantity.route) if quantity.route else []
        quantity.memo["fraction work"] = (
            bool(broken) and _is_readable(quantity) and _suits_fractions(quantity, broken)
        )
    is_so: bool = quantity.memo["fraction work"]
    return is_so


def _suits_fractions(quantity: Quantity, broken: list[Quantity]) -> bool:
    assert quantity.route
    if quantity.metric in SHAPES:  # the table of thresholds gives their corners so
        return all(map(as_fraction, broken))
    endless = [part for part in broken if not as_decimal(part)]
    if not endless or not all(map(as_fraction, endless)):
        return False
    is_easy = len(broken) == 1 or quantity.route.formula.tree[0] == "+"
    are_handy = all(_denominator(part) <= _HANDY for part in broken if as_fraction(part))
    return is_easy or (are_handy and _denominator(quantity) <= _NEAT)


def as_fraction(quantity: Quantity) -> Tree | None:
    """The exact form that the quantity's own step ends in, if that is no decimal."""
    if "fraction" not in quantity.memo:
        quantity.memo["fraction"] = _tree_of(quantity.exact) if _ends_in_a_fraction(quantity) else None
    tree: Tree | None = quantity.memo["fraction"]
    return tree


def _ends_in_a_fraction(quantity: Quantity) -> bool:
    route = quantity.route
    if not route or quantity.value is None or is_whole(quantity.value) or not _is_readable(quantity):
        return False
    if is_fraction_work(quantity):
        return True
    is_from_counts = not _broken(route) and not _holds_decimals(route.formula)
    if as_decimal(quantity):
        return is_from_counts and _denominator(quantity) <= _NEAT
    is_from_decimals = all(map(as_decimal, route.inputs.values()))
    return is_from_counts or (is_from_decimals and 1 < _denominator(quantity) <= _HANDY)


def keeps_its_fraction(quantity: Quantity) -> bool:
    """Whether the answer gives its exact form too: one who starts from counts may never leave fractions."""
    route = quantity.route
    if not route or not _is_readable(quantity):
        return False
    is_plainer_as_a_decimal = as_decimal(quantity) and _denominator(quantity) > _NEAT
    return bool(as_fraction(quantity)) or (not is_plainer_as_a_decimal and _rests_on_counts(quantity))


def _rests_on_counts(quantity: Quantity) -> bool:
    if not (route := quantity.route):
        return quantity.value is not None and is_whole(quantity.value)
    return not _holds_decimals(route.formula) and all(map(_rests_on_counts, route.inputs.values()))


def _is_number(tree: Tree) -> bool:
    return bool((tree[1] if tree[0] == "neg" else tree)[0] == "num")


def _is_wrapper(tree: Tree) -> bool:
    return bool(tree[1][0] != "num" if tree[0] == "neg" else tree[0] == "call" and len(tree) == 3)


@lru_cache(maxsize=8192)
def value_of(tree: Tree) -> Decimal | None:
    """Of a formula with the numbers put in; None where it has no value, or a sum is cut short."""
    try:
        value: Decimal = compile_tree(tree)({})
    except (ArithmeticError, KeyError):
        return None
    return value


def _as_one_number(node: Tree, places: int, rough: list[Tree]) -> Tree:
    """It is noted in `rough` if that rounds it."""
    if _is_number(node) or (value := value_of(node)) is None or abs(value) > 10**15:
        return node
    short = rounded(value, min(max(places, places - 2 - value.adjusted()), 30))
    if short != rounded(value, 30):
        rough.append(node)
    return digits(short)


def _reduced(node: Tree, is_partly: bool, number: Callable[[Tree], Tree]) -> Tree:
    """What stands under a root, a logarithm or a minus: as one number, or each of its operands as one."""
    if _is_wrapper(node):
        return (*node[:-1], _reduced(node[-1], is_partly, number))
    if not is_partly or _is_number(node):
        return number(node)
    if node[0] not in _LEVELS:
        return node
    _, first, *rest = node  # a + b + c is read as (a + b) + c
    is_chain = _LEVELS.get(first[0]) == _LEVELS[node[0]]
    return (node[0], _reduced(first, True, number) if is_chain else number(first), *map(number, rest))


def _attempts(filled: Tree, number: Callable[[Tree], Tree]) -> Iterator[Tree]:
    if filled[0] != "/":
        if _is_wrapper(filled) or filled[0] in _LEVELS:
            yield _reduced(filled, not _is_wrapper(filled), number)
        return
    _, top, bottom = filled
    for is_partly in (True, False):
        if top[0] == bottom[0] == "num":
            return
        top, bottom = _reduced(top, is_partly, number), _reduced(bottom, is_partly, number)
        yield ("/", top, bottom)
    yield ("/", number(top), number(bottom))


def stages(filled: Tree, places: int) -> Iterator[Term]:
    """From a formula in decimals toward its value: (207 - 1107)/sqrt(64 * 90), -900/sqrt(5760), and so on."""
    rough: list[Tree] = []
    for tree in _attempts(filled, lambda node: _as_one_number(node, places, rough)):
        if tree != filled:
            yield "≈" if rough else "=", (filled := tree)
        rough.clear()
