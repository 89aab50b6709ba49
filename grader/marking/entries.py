"""One `key: value` entry of an answer file, and its value without YAML's quotes, comments and escapes."""

import re
from dataclasses import dataclass
from typing import NamedTuple

_COMMENT = re.compile(r"\s#|^#|(?<=[\d)%])#")
_QUOTED = re.compile(r"""(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)')[\s,]*(?:#.*)?""", re.DOTALL)
_ESCAPE = re.compile(r'\\(u[0-9A-Fa-f]{4}|x[0-9A-Fa-f]{2}|["\\_ ]|n(?![a-z])|\n\s*)')


class Answer(NamedTuple):
    text: str
    line: int | None = None
    conflict: int | None = None  # the line of another, different answer to the same question


@dataclass
class Entry:
    """A `key: value` line and the lines that continue it. Text that belongs to no key has key ""."""

    key: str
    line: int
    indent: int
    lines: list[str]

    @property
    def value(self) -> str:
        return _value(self.lines)


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    if code[0] in "ux":
        return "?" if 0xD800 <= (point := int(code[1:], 16)) <= 0xDFFF else chr(point)
    return {"n": "\n", "_": " ", "\n": ""}.get(code[0], code)


def scalar(text: str) -> str:
    if text[:1] in "\"'" and (quoted := _QUOTED.fullmatch(text)):
        return (
            quoted[2].replace("''", "'") if quoted[1] is None else _ESCAPE.sub(_unescape, quoted[1])
        ).strip()
    if "#" not in text:
        return text
    return "\n".join(filter(None, (_COMMENT.split(line, maxsplit=1)[0].strip() for line in text.split("\n"))))


def _value(lines: list[str]) -> str:
    if len(lines) == 1:
        return "" if lines[0] in ("|", ">") else scalar(lines[0])
    first, *rest = lines
    text = scalar("\n".join(rest if re.fullmatch(r"([|>][+-]?)?\s*(#.*)?", first) else lines))
    return re.sub(r"^- - (.+)\n- (?!- )(.+)", r"(\1; \2)", text, flags=re.MULTILINE)  # a YAML list of lists
