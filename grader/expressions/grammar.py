"""Text to trees.

A tree is nested tuples, so it hashes and goes into JSON as it is:
`("num", "0.5")`, `("name", "beta")`, `("text", "fp")`, `("call", "f1", *arguments)` or
`(operator, *operands)`. Square brackets are calls of `list`, `range` and `item`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from grader import limits

if TYPE_CHECKING:
    from lark import Lark

Tree = tuple[Any, ...]

LEAVES = ("num", "name", "text")
OF_A_LIST = {"max": "highest", "min": "lowest"}
"""What these are with one argument, so that no name stands for two functions."""

_GRAMMAR = r"""
?start: either
?either: both | either OR both -> binary
?both: negation | both AND negation -> binary
?negation: comparison | "not" negation -> invert
?comparison: sum | sum (COMPARE sum)+ -> compare
?sum: product | sum (PLUS | MINUS) product -> binary
?product: signed | product (TIMES | OVER) signed -> binary
?signed: power | (PLUS | MINUS) signed -> sign
?power: share | share POWER signed -> binary
?share: indexed | indexed "%" -> percent
?indexed: atom | indexed "[" elements "]" -> item
?atom: NUMBER -> number | NAME -> name | STRING -> text | "(" either ")"
     | NAME "(" either ("," either)* ")" -> call | "[" elements "]"
elements: element ("," element)*
?element: either | either ".." either -> span
OR: "or"
AND: "and"
PLUS: "+"
MINUS: "-"
TIMES: "*"
OVER: "/"
POWER: "^" | "**"
COMPARE: /[<>=!]=|[<>=]/
NUMBER: /([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?/
NAME: /[^\W\d]\w*(\.[^\W\d]\w*)?/
STRING: /"[^"]*"|'[^']*'/
%ignore /\s+/
"""


class ExpressionError(ValueError):
    """`reason` names a message under `unreadable.`; `near` is the text where reading stopped."""

    def __init__(self, reason: str, near: str = ""):
        super().__init__(reason, near)
        self.reason, self.near = reason, near


def number(digits: str) -> Tree:
    mantissa, _, exponent = digits.lower().partition("e")
    if len(mantissa) > limits.NUMBER_DIGITS or len(exponent) > 4 or abs(int(exponent or 0)) > limits.EXPONENT:
        raise ExpressionError("too_large")
    if Decimal(digits) > limits.MAGNITUDE:
        raise ExpressionError("too_large")
    return ("num", digits)


class _Builder:
    def number(self, parts: list[Any]) -> Tree:
        return number(str(parts[0]))

    def name(self, parts: list[Any]) -> Tree:
        return ("name", str(parts[0]))

    def text(self, parts: list[Any]) -> Tree:
        return ("text", str(parts[0])[1:-1])

    def call(self, parts: list[Any]) -> Tree:
        name, arguments = str(parts[0]), parts[1:]
        if len(arguments) == 1:
            return ("call", OF_A_LIST.get(name.lower(), name), *arguments)
        if name.lower() in ("sum", "mean", "median"):
            return ("call", name, ("call", "list", *arguments))
        return ("call", name, *arguments)

    def span(self, parts: list[Any]) -> Tree:
        return ("call", "range", *parts)

    def elements(self, parts: list[Any]) -> Tree:
        is_a_range = len(parts) == 1 and parts[0][:2] == ("call", "range")
        return tuple(parts[0]) if is_a_range else ("call", "list", *parts)

    def item(self, parts: list[Any]) -> Tree:
        whole, places = parts
        return ("call", "item", whole, places[2] if places[1] == "list" and len(places) == 3 else places)

    def binary(self, parts: list[Any]) -> Tree:
        return (str(parts[1]).replace("**", "^"), parts[0], parts[2])

    def sign(self, parts: list[Any]) -> Tree:
        return ("neg", parts[1]) if parts[0] == "-" else tuple(parts[1])

    def invert(self, parts: list[Any]) -> Tree:
        return ("not", parts[0])

    def percent(self, parts: list[Any]) -> Tree:
        return ("/", parts[0], ("num", "100"))

    def compare(self, parts: list[Any]) -> Tree:
        links = [
            ("==" if parts[at] == "=" else str(parts[at]), parts[at - 1], parts[at + 1])
            for at in range(1, len(parts), 2)
        ]
        return links[0] if len(links) == 1 else ("and", *links)


@cache
def _parser() -> "Lark":
    from lark import Lark  # slow to start, and most answers are plain numbers

    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())


@lru_cache(maxsize=4096)
def parse(source: str) -> Tree:
    if len(source) > limits.EXPRESSION_CHARS:
        raise ExpressionError("too_long")
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", source):  # as most of a spec's expressions are
        return number(source)
    from lark import UnexpectedInput

    _check_brackets(source)
    try:
        tree: Any = _parser().parse(source)
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise ExpressionError("unfinished") from None
        raise ExpressionError("syntax", source[error.pos_in_stream or 0 :][:20]) from None
    if depth(tree) > limits.EXPRESSION_DEPTH:
        raise ExpressionError("too_deep")
    return tuple(tree)


def _check_brackets(source: str) -> None:
    level = 0
    for bracket in re.findall(r"[()\[\]]", source):
        level += 1 if bracket in "([" else -1
        if level > limits.NESTING:
            raise ExpressionError("too_deep")
    if level:
        raise ExpressionError("brackets")


def operands(tree: Tree) -> Tree:
    return () if tree[0] in LEAVES else tree[2:] if tree[0] == "call" else tree[1:]


def operation(tree: Tree) -> str:
    """Its sign, or the name of the function that it calls."""
    name: str = tree[1] if tree[0] == "call" else tree[0]
    return name


def with_operands(tree: Tree, parts: Iterable[Tree]) -> Tree:
    return tree if tree[0] in LEAVES else (*tree[: 2 if tree[0] == "call" else 1], *parts)


def truth(holds: bool) -> Tree:
    """True or false, for an arithmetic that has only numbers."""
    return ("==" if holds else "!=", ("num", "0"), ("num", "0"))


def as_tree(node: Any) -> Any:
    """A tree that has been through JSON, where its tuples became lists."""
    return tuple(map(as_tree, node)) if isinstance(node, list | tuple) else node


def depth(tree: Tree) -> int:
    level, count = [tree], 0
    while level:
        level, count = [child for node in level for child in operands(node)], count + 1
    return count


def walk(tree: Tree) -> Iterator[Tree]:
    """Every node, operands first."""
    for child in operands(tree):
        yield from walk(child)
    yield tree


def reached(tree: Tree, definitions: Mapping[str, Tree], stop_at: Iterable[str] = ()) -> Iterator[Tree]:
    """Every node that `tree` depends on, through the definitions of its names too."""
    return _reached(tree, definitions, set(stop_at))


def _reached(tree: Tree, definitions: Mapping[str, Tree], seen: set[str]) -> Iterator[Tree]:
    for node in walk(tree):
        if node[0] == "name" and node[1] in definitions and node[1] not in seen:
            seen.add(node[1])
            yield from _reached(definitions[node[1]], definitions, seen)
        yield node


def names(tree: Tree) -> list[str]:
    found: dict[str, None] = {}
    pending = [tree]
    while pending:
        node = pending.pop()
        if node[0] == "name":
            found[node[1]] = None
        else:
            pending += operands(node)[::-1]
    return [*found]


def rewrite(tree: Tree, replace: Callable[[Tree], Tree | None]) -> Tree:
    """`tree` with the outermost nodes for which `replace` has a replacement swapped for it."""
    if (replacement := replace(tree)) is not None:
        return replacement
    if tree[0] in LEAVES:
        return tree
    start = 2 if tree[0] == "call" else 1
    return (*tree[:start], *[rewrite(child, replace) for child in tree[start:]])


def substitute(tree: Tree, values: dict[str, Tree]) -> Tree:
    if tree[0] in LEAVES:
        return values.get(tree[1], tree) if tree[0] == "name" else tree
    parts = [*tree]
    for place in range(2 if tree[0] == "call" else 1, len(tree)):
        if (child := tree[place])[0] == "name":
            parts[place] = values.get(child[1], child)
        elif child[0] != "num":
            parts[place] = substitute(child, values)
    return tuple(parts)
