"""Trees to LaTeX and plain text, in the order they were written (sympy would reorder the terms)."""

from collections.abc import Callable, Iterable

from grader.expressions.grammar import LEAVES, OF_A_LIST, Tree

_LOGIC, _RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(6)
_RELATIONS = {"<": "<", ">": ">", "==": "=", "!=": "≠", "<=": "≤", ">=": "≥"}
_BINDING = {"+": _SUM, "-": _SUM, "neg": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_BINDING |= dict.fromkeys(_RELATIONS, _RELATION) | dict.fromkeys(("and", "or"), _LOGIC)
_LATEX_CALLS = {
    **{name: rf"\{name}\left(%s\right)" for name in ("ln", "exp", "min", "max")},
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left|%s\right|",
    "log2": r"\log_2\left(%s\right)",
}
_SPELT = {inner: outer for outer, inner in OF_A_LIST.items()}
_MOST_LISTED = 6


class Writer:
    def __init__(self, name: Callable[[str], str], word: Callable[[str], str], is_latex: bool):
        self.name, self.word, self.is_latex = name, word, is_latex

    def inner(self, node: Tree, binding: int) -> str:
        if node[0] == "num":
            return str(node[1])
        text = self.whole(node)
        if _BINDING.get(node[0], _ATOM) >= binding:
            return text
        return rf"\left({text}\right)" if self.is_latex else f"({text})"

    def factor(self, node: Tree) -> str:
        """On one line, a fraction among factors needs brackets."""
        return self.inner(node, _POWER if node[0] == "/" and not self.is_latex else _PRODUCT)

    def listed(self, texts: Iterable[str]) -> str:
        return (r";\ " if self.is_latex else "; ").join(texts)

    def call(self, function: str, parts: Tree) -> str:
        if function == "list":
            more = ["..."] * (len(parts) > _MOST_LISTED)
            return f"[{self.listed([*map(self.whole, parts[:_MOST_LISTED]), *more])}]"
        if function == "range" and len(parts) == 2:
            return f"[{self.whole(parts[0])}..{self.whole(parts[1])}]"
        if function == "item":
            places = self.whole(parts[1])
            return self.inner(parts[0], _ATOM) + (
                places if parts[1][1] in ("list", "range") else f"[{places}]"
            )
        function, inside = _SPELT.get(function, function), self.listed(map(self.whole, parts))
        if function in _LATEX_CALLS:
            return _LATEX_CALLS[function] % inside if self.is_latex else f"{function}({inside})"
        return self.word(function) + (rf"\left({inside}\right)" if self.is_latex else f"({inside})")

    def whole(self, tree: Tree) -> str:
        kind, inner = tree[0], self.inner
        if kind in LEAVES:
            return self.name(tree[1]) if kind == "name" else str(tree[1])
        match kind:
            case "*":
                return (r" \cdot " if self.is_latex else " * ").join(map(self.factor, tree[1:]))
            case "+" | "-":
                return f" {kind} ".join([inner(tree[1], _SUM), *[inner(part, _PRODUCT) for part in tree[2:]]])
            case "/" if self.is_latex:
                return rf"\frac{{{self.whole(tree[1])}}}{{{self.whole(tree[2])}}}"
            case "/":
                return f"{self.factor(tree[1])}/{inner(tree[2], _POWER)}"
            case "^":
                raised = f"{{{self.whole(tree[2])}}}" if self.is_latex else inner(tree[2], _ATOM)
                return f"{inner(tree[1], _ATOM)}^{raised}"
            case "neg":
                return "-" + inner(tree[1], _PRODUCT)
            case "call":
                return self.call(tree[1], tree[2:])
            case "not":
                return self.call(kind, tree[1:])
            case "and" | "or":
                space = r"\ " if self.is_latex else " "
                return f"{space}{self.word(kind)}{space}".join(inner(part, _RELATION) for part in tree[1:])
        return f" {_RELATIONS[kind]} ".join(inner(part, _SUM) for part in tree[1:])


def plain(tree: Tree, name: Callable[[str], str] = str, word: Callable[[str], str] = str) -> str:
    """`word` spells the functions and connectives that have no sign."""
    return Writer(name, word, is_latex=False).whole(tree)


def latex(tree: Tree, name: Callable[[str], str] = str, word: Callable[[str], str] = str) -> str:
    return Writer(name, word, is_latex=True).whole(tree)
