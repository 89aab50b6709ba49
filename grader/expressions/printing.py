"""Trees to LaTeX and plain text, in the order they were written (sympy would reorder the terms)."""

from collections.abc import Callable

from grader.expressions.grammar import Tree, operands

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_BINDING = {"+": _SUM, "-": _SUM, "neg": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_LATEX_CALLS = {"sqrt": r"\sqrt{%s}", "abs": r"\left|%s\right|", "log2": r"\log_2\left(%s\right)"}


def _written(tree: Tree, name: Callable[[str], str], is_latex: bool) -> str:
    def whole(node: Tree) -> str:
        return _written(node, name, is_latex)

    def inner(node: Tree, binding: int) -> str:
        if _BINDING.get(node[0], _ATOM) >= binding:
            return whole(node)
        return rf"\left({whole(node)}\right)" if is_latex else f"({whole(node)})"

    def factor(node: Tree) -> str:
        """On one line, a fraction among factors needs brackets."""
        return inner(node, _POWER if node[0] == "/" and not is_latex else _PRODUCT)

    kind, parts = tree[0], operands(tree)
    match kind:
        case "num":
            return str(tree[1])
        case "name":
            return name(tree[1])
        case "call" if is_latex:
            return _LATEX_CALLS.get(tree[1], rf"\{tree[1]}\left(%s\right)") % r";\ ".join(map(whole, parts))
        case "call":
            return f"{tree[1]}({'; '.join(map(whole, parts))})"
        case "neg":
            return "-" + inner(parts[0], _PRODUCT)
        case "^":
            return inner(parts[0], _ATOM) + (
                f"^{{{whole(parts[1])}}}" if is_latex else f"^{inner(parts[1], _ATOM)}"
            )
        case "+" | "-":
            return f" {kind} ".join([whole(parts[0]), *(inner(part, _PRODUCT) for part in parts[1:])])
        case "*":
            return (r" \cdot " if is_latex else " * ").join(map(factor, parts))
    top, bottom = parts
    return (
        rf"\frac{{{whole(top)}}}{{{whole(bottom)}}}" if is_latex else f"{factor(top)}/{inner(bottom, _POWER)}"
    )


def plain(tree: Tree, name: Callable[[str], str] = str) -> str:
    return _written(tree, name, is_latex=False)


def latex(tree: Tree, name: Callable[[str], str] = str) -> str:
    return _written(tree, name, is_latex=True)
