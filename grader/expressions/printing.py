"""Trees to LaTeX and plain text, in the order they were written (sympy would reorder the terms)."""

from collections.abc import Callable

from grader.expressions.grammar import Tree, operands

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_BINDING = {"+": _SUM, "-": _SUM, "neg": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_LATEX_CALLS = {"sqrt": r"\sqrt{%s}", "abs": r"\left|%s\right|", "log2": r"\log_2\left(%s\right)"}


def plain(tree: Tree, name: Callable[[str], str] = str) -> str:
    def inner(node: Tree, binding: int) -> str:
        text = plain(node, name)
        return f"({text})" if _BINDING.get(node[0], _ATOM) < binding else text

    kind, parts = tree[0], operands(tree)
    match kind:
        case "num":
            return str(tree[1])
        case "name":
            return name(tree[1])
        case "call":
            return f"{tree[1]}({'; '.join(plain(part, name) for part in parts)})"
        case "neg":
            return "-" + inner(parts[0], _PRODUCT)
        case "^":
            return f"{inner(parts[0], _ATOM)}^{inner(parts[1], _ATOM)}"
        case "+" | "-":
            rest = (inner(part, _PRODUCT) for part in parts[1:])
            return f" {kind} ".join([plain(parts[0], name), *rest])
        case "*":
            return " * ".join(inner(part, _POWER if part[0] == "/" else _PRODUCT) for part in parts)
    return f"{inner(parts[0], _POWER if parts[0][0] == '/' else _PRODUCT)}/{inner(parts[1], _POWER)}"


def latex(tree: Tree, name: Callable[[str], str] = str) -> str:
    def inner(node: Tree, binding: int) -> str:
        text = latex(node, name)
        return rf"\left({text}\right)" if _BINDING.get(node[0], _ATOM) < binding else text

    kind, parts = tree[0], operands(tree)
    match kind:
        case "num":
            return str(tree[1])
        case "name":
            return name(tree[1])
        case "call":
            shape = _LATEX_CALLS.get(tree[1], rf"\{tree[1]}\left(%s\right)")
            return shape % r";\ ".join(latex(part, name) for part in parts)
        case "neg":
            return "-" + inner(parts[0], _PRODUCT)
        case "^":
            return f"{inner(parts[0], _ATOM)}^{{{latex(parts[1], name)}}}"
        case "+" | "-":
            rest = (inner(part, _PRODUCT) for part in parts[1:])
            return f" {kind} ".join([latex(parts[0], name), *rest])
        case "*":
            return r" \cdot ".join(inner(part, _PRODUCT) for part in parts)
    return rf"\frac{{{latex(parts[0], name)}}}{{{latex(parts[1], name)}}}"
