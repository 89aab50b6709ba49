"""The answer file, read line by line so that one bad line costs one answer.

It looks like YAML and every usual YAML spelling is read, but no YAML parser is involved: one would
reject the whole file for a stray `*`, and make 62 of `1:2`.
"""

import json
import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from grader import limits
from grader.errors import InputError
from grader.language import languages, say
from grader.marking.entries import Answer, Entry, scalar
from grader.marking.matching import match_entries
from grader.marking.typed import is_blank

__all__ = ["FORM", "Answer", "AnswerFile", "read_answer_file"]

HEADER = ("set", "student", "variant", "lang")
FORM = "# form: "

_KEY = re.compile(
    r"""(?:-\s+)?["']?(?P<key>(?=[\w-]*\.?[^\W\d])\w[\w-]{0,99}(?: ?\. ?[\w-]{1,99})?)["']?\s{0,40}(?P<mark>[:=：])"""
)
_DOTTED = re.compile(r"[\w-]+\.[\w-]+")
_LOOK_ALIKES = str.maketrans("асеорхукмтвн", "aceopxykmtbh")


@dataclass
class AnswerFile:
    file: str
    entries: list[Entry]
    header: dict[str, str] = field(default_factory=dict)
    form: dict[str, str] = field(
        default_factory=dict
    )  # each question's kind, in a file that `generate` wrote

    @property
    def lang(self) -> str | None:
        lang = self.header.get("lang", "").lower()
        return lang if lang in languages() else None

    def has_work(self) -> bool:
        return any(not is_blank(entry.value) for entry in self.entries)

    def answers(self, ids: Collection[str], lang: str = "en") -> tuple[dict[str, Answer], list[str]]:
        """The answers to these questions, and notes on the lines that answer none of them."""
        return match_entries(self.entries, ids, lang)


def _fold(key: str) -> str:
    return (
        key.lower() if key.isascii() else unicodedata.normalize("NFKC", key).lower().translate(_LOOK_ALIKES)
    )


def _flattened(text: str) -> str:
    """A file saved as JSON, in the flat spelling."""
    with suppress(ValueError, RecursionError, AttributeError):
        lines = []
        for key, value in json.loads(text, parse_float=str, parse_int=str).items():
            parts = (
                {f"{key}.{name}": part for name, part in value.items()}
                if isinstance(value, dict)
                else {key: value}
            )
            lines += [f"{name}: {json.dumps(part, ensure_ascii=False)}" for name, part in parts.items()]
        return "\n".join(lines).encode(errors="replace").decode()  # JSON can spell half a character
    return text


def read_answer_file(text: str, file: str = "answers.yml", lang: str = "en") -> AnswerFile:
    lines = (_flattened(text) if text.lstrip()[:1] == "{" else text).splitlines()
    if len(lines) > limits.ANSWER_LINES:
        raise InputError(say(lang, "file.too_many_lines", limit=limits.ANSWER_LINES), file)
    result, current = AnswerFile(file, []), None
    for number, line in enumerate(lines, 1):
        body = line.strip().lstrip("\ufeff\u200b")
        if not body or body[0] == "#" or body in ("---", "..."):
            if body.startswith(FORM):
                kind, *ids = body.removeprefix(FORM).split()
                result.form |= dict.fromkeys(ids, kind)
            if current and current.lines != [""] and not body:
                current = None  # a blank line ends an answer, so a remark further down is not part of it
            continue
        indent = len(line) - len(line.lstrip())
        if key := _KEY.match(body):
            name, value = _fold(key["key"]).replace(" ", ""), body[key.end() :].strip()
            if name in HEADER and not (indent and name in result.header):
                result.header[name], current = scalar(value) or result.header.get(name, ""), None
                continue
            if key["mark"] != "=" or "." in name or not current:
                result.entries.append(current := Entry(name, number, indent, [value]))
                continue
        elif (bare := _DOTTED.match(body)) and bare[0][0].isalpha():  # the colon was lost
            result.entries.append(
                current := Entry(_fold(bare[0]), number, indent, [body[bare.end() :].strip(" ;")])
            )
            continue
        if current and (indent > current.indent or current.lines == [""] or not body[0].isalpha()):
            current.lines.append(body)
        else:
            result.entries.append(Entry("", number, indent, [body]))
    return result
