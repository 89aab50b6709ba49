"""Braces to indents, so that JSON, a printed Python dict and YAML's flow style read as the nested spelling."""

import re
from collections.abc import Generator, Iterator

from grader import limits

Line = tuple[int, str]
"""A line's number in the file, and its text."""

_KEY = r"""["']?[\w.-]{1,200}["']?\s?:"""
# At the start of a line or after an exercise's name. After a question's full name it is part of the answer.
_OPENING_BRACE = re.compile(
    r"^(?P<indent>[ \t]{0,99})(?:[\w-]{1,99}: ?)?\{(?=\s{0,200}" + _KEY + ")", re.MULTILINE
)
_IN_QUOTES = r"""(?<![\w\\"'])(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')"""
_COMMA_BETWEEN_ENTRIES = r",(?=\s{0,200}(?:\}|" + _KEY + "))"
_BEFORE_A_KEY_AT_THE_MARGIN = r"\n(?=[\w.-]{1,200}:)"
_SIGN = re.compile(
    "|".join([r"[\[\](){}]", _COMMA_BETWEEN_ENTRIES, _BEFORE_A_KEY_AT_THE_MARGIN, _IN_QUOTES]), re.DOTALL
)


def _entries(text: str, opening: re.Match[str], number: int) -> Generator[Line, None, int]:
    """A line for each entry between a pair of braces. Returns where they end."""
    start, end, braces, brackets = opening.start(), len(text), 0, 0
    for sign in _SIGN.finditer(text, start):
        if sign[0] == "\n":  # the closing brace was forgotten
            end = sign.start()
            break
        brackets += (sign[0] in "[(") - (sign[0] in "])")
        if brackets > 0 or sign[0] not in "{,}":
            continue
        entry = text[start : sign.start()]
        indent = opening["indent"] + " " * min(braces, limits.NESTING)
        yield number + entry.removesuffix(entry.lstrip()).count("\n"), indent + " ".join(entry.split())
        number, start = number + entry.count("\n"), sign.end()
        braces += (sign[0] == "{") - (sign[0] == "}")
        if not braces:
            return start
    yield number, " " + " ".join(text[start:end].split())
    return end


def unfolded_lines(text: str) -> Iterator[Line]:
    if "{" not in text:
        yield from enumerate(text.splitlines(), 1)
        return
    text, start, number = "\n".join(text.splitlines()), 0, 1
    while opening := _OPENING_BRACE.search(text, start):
        before = text[start : opening.start()].split("\n")[:-1]
        yield from enumerate(before, number)
        number += len(before)
        start = yield from _entries(text, opening, number)
        number += text.count("\n", opening.start(), start)
    yield from enumerate(text[start:].split("\n"), number)
