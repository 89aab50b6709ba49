"""What a student typed for a curve, to points."""

import re
from decimal import Decimal

from grader import limits
from grader.expressions.grammar import ExpressionError
from grader.marking.typed import read_number, tidy

Point = tuple[Decimal, Decimal]

_BETWEEN_POINTS = re.compile(r"[\s;,.=>-]*")
_NAMED = re.compile(r"[^\W\d]+ ?[:=] ?")


def _groups(text: str) -> tuple[list[str], list[str]]:
    """The contents of the outermost brackets, and what stands between them."""
    inside, between, level, start = [], [], 0, 0
    for bracket in re.finditer(r"[()\[\]{}]", text):
        opens = bracket[0] in "([{"
        level += 1 if opens else -1
        if level < 0 or level > limits.NESTING:
            raise ExpressionError("brackets" if level < 0 else "too_deep")
        if opens and level == 1:
            between.append(text[start : bracket.start()])
            start = bracket.end()
        elif level == 0:
            inside.append(text[start : bracket.start()])
            start = bracket.end()
    if level:
        raise ExpressionError("brackets")
    return inside, [*between, text[start:]]


def _point(text: str) -> Point:
    """A semicolon parts the coordinates if there is one, else a comma and a space, else a space or a comma."""
    if len(text) > limits.EXPRESSION_CHARS:
        raise ExpressionError("too_long")
    text = _NAMED.sub("", text).strip(" ,;")
    for separator in (r"[;|]", r", | ,", r"(?<=[\d%)]) (?=[\d.(])", r","):
        parts = re.split(separator, text)
        if len(parts) == 2:
            x, y = (read_number(part.strip(), "decimal").value for part in parts)
            if x is not None and y is not None:
                return x, y
        if len(parts) > 1:
            break
    is_ambiguous = re.fullmatch(r"[\d/]+(,[\d/]+){2,3}", text)
    raise ExpressionError("ambiguous_point" if is_ambiguous else "point", text[:30])


def _point_texts(text: str) -> list[str]:
    inside, between = _groups(text)
    if not inside or not all(map(_BETWEEN_POINTS.fullmatch, between)):
        lines = [line for line in text.split("\n") if line.strip()]
        return (
            lines
            if len(lines) > 1 or (text.count(";") == 1 and ", " not in text)
            else text.strip(" ;").split(";")
        )
    if len(inside) == 1 and inside[0].lstrip()[:1] in ("(", "[", "{") and not _is_point(inside[0]):
        return _point_texts(inside[0])
    return inside


def _is_point(text: str) -> bool:
    try:
        _point(text)
    except ExpressionError:
        return False
    return True


def read_points(text: str) -> list[Point]:
    """Raises ExpressionError."""
    if len(text) > limits.CURVE_POINTS * 50:
        raise ExpressionError("too_many_points")
    lines = (tidy(line.replace("$", "")) for line in text.split("\n"))
    texts = _point_texts("\n".join(re.sub(r"^(- |\d+[.)] (?=[(\[]))", "", line).strip("'") for line in lines))
    if len(texts) > limits.CURVE_POINTS:
        raise ExpressionError("too_many_points")
    return [_point(point.replace("\n", " ").replace("'", "")) for point in texts]
