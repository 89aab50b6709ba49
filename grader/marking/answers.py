"""The answer file, read line by line so that one bad line costs one answer.

It looks like YAML and every usual YAML spelling is read, but no YAML parser is involved: one would
reject the whole file for a stray `*`, and make 62 of `1:2`.
"""

import json
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from grader import limits
from grader.errors import InputError, closest
from grader.language import languages, say
from grader.marking.typed import is_blank

HEADER = ("set", "student", "variant", "lang")
FORM = "# form: "

_KEY = re.compile(
    r"""(?:-\s+)?["']?(?P<key>(?=[\w-]*\.?[^\W\d])\w[\w-]{0,99}(?: ?\. ?[\w-]{1,99})?)["']?\s{0,40}(?P<mark>[:=：])"""
)
_DOTTED = re.compile(r"[\w-]+\.[\w-]+")
_COMMENT = re.compile(r"\s#|^#|(?<=[\d)%])#")
_QUOTED = re.compile(r"""(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)')[\s,]*(?:#.*)?""", re.DOTALL)
_ESCAPE = re.compile(r'\\(u[0-9A-Fa-f]{4}|x[0-9A-Fa-f]{2}|["\\_ ]|n(?![a-z])|\n\s*)')
_LOOK_ALIKES = str.maketrans("асеорхукмтвн", "aceopxykmtbh")
_PARTS_OF_AN_ANSWER = ("x", "y", "tp", "fp", "fn", "tn")
_MOST_NOTES = 20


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
        return any(not is_blank(_value(entry.lines)) for entry in self.entries)

    def answers(self, ids: Collection[str], lang: str = "en") -> tuple[dict[str, Answer], list[str]]:
        """The answers to these questions, and notes on the lines that answer none of them."""
        return _Matcher(ids, lang).match(self.entries)


def _fold(key: str) -> str:
    return (
        key.lower() if key.isascii() else unicodedata.normalize("NFKC", key).lower().translate(_LOOK_ALIKES)
    )


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    if code[0] in "ux":
        return "?" if 0xD800 <= (point := int(code[1:], 16)) <= 0xDFFF else chr(point)
    return {"n": "\n", "_": " ", "\n": ""}.get(code[0], code)


def _scalar(text: str) -> str:
    if text[:1] in "\"'" and (quoted := _QUOTED.fullmatch(text)):
        return (
            quoted[2].replace("''", "'") if quoted[1] is None else _ESCAPE.sub(_unescape, quoted[1])
        ).strip()
    if "#" not in text:
        return text
    return "\n".join(filter(None, (_COMMENT.split(line, maxsplit=1)[0].strip() for line in text.split("\n"))))


def _value(lines: list[str]) -> str:
    if len(lines) == 1:
        return "" if lines[0] in ("|", ">") else _scalar(lines[0])
    first, *rest = lines
    text = _scalar("\n".join(rest if re.fullmatch(r"([|>][+-]?)?\s*(#.*)?", first) else lines))
    return re.sub(r"^- - (.+)\n- (?!- )(.+)", r"(\1; \2)", text, flags=re.MULTILINE)  # a YAML list of lists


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
        return "\n".join(lines)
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
                result.header[name], current = _scalar(value) or result.header.get(name, ""), None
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


def _is_under(entry: Entry, owner: Entry) -> bool:
    return entry.indent > owner.indent and not owner.lines[0]


class _Matcher:
    def __init__(self, ids: Collection[str], lang: str):
        self.ids, self.lang = {name.lower(): name for name in ids}, lang
        self.answers: dict[str, Answer] = {}
        self.notes: list[str] = []
        self.anchors: dict[str, str] = {}

    def match(self, entries: list[Entry]) -> tuple[dict[str, Answer], list[str]]:
        if all(entry.key in self.ids for entry in entries):
            named = [(entry.key, entry) for entry in entries]
        else:
            named = list(self._resolved(entries))
        for key, entry in named:
            text = self._with_aliases(_value(entry.lines))
            if key in self.ids:
                self._keep(self.ids[key], Answer(text, entry.line))
            elif not is_blank(text) and len(self.notes) < _MOST_NOTES:
                self._note(key, text, entry.line)
        return self.answers, self.notes

    def _resolved(self, entries: list[Entry]) -> Iterator[tuple[str, Entry]]:
        """Full keys for the nested spelling and for a question's own name."""
        exercises = {name.partition(".")[0] for name in self.ids}
        by_own_name: dict[str, list[str]] = {}
        for name in self.ids:
            by_own_name.setdefault(name.partition(".")[2], []).append(name)
        exercise, resolved, first_key = (
            "",
            list[tuple[str, Entry]](),
            next((e.line for e in entries if e.key), 0),
        )
        for entry in entries:
            key, value = entry.key, _value(entry.lines)
            nested = f"{exercise}.{key}"
            is_heading = key in exercises and (not value or value[0] == "{")
            if key in _PARTS_OF_AN_ANSWER and resolved and _is_under(entry, resolved[-1][1]):
                self._join(resolved, entry, value)
            elif nested in self.ids and not (is_heading and not entry.indent):
                resolved.append((nested, entry))
            elif is_heading:
                exercise = key
                resolved += self._inline(key, value, entry)
            elif len(by_own_name.get(key, ())) == 1 and not exercise:
                resolved.append((by_own_name[key][0], entry))
            elif key or entry.line > first_key:  # text above the first key is a title
                resolved.append((nested if exercise and key and "." not in key else key, entry))
        return iter(resolved)

    def _join(self, resolved: list[tuple[str, Entry]], entry: Entry, value: str) -> None:
        """A cell or a coordinate on a line of its own belongs to the answer above."""
        key, owner = resolved[-1]
        lines = (
            [*owner.lines[:-1], f"{owner.lines[-1]}; {value}"]
            if entry.key == "y"
            else [*owner.lines, f"{entry.key}={value}"]
        )
        resolved[-1] = key, Entry(owner.key, owner.line, owner.indent, lines)

    def _inline(self, exercise: str, value: str, entry: Entry) -> Iterator[tuple[str, Entry]]:
        """`loans: {precision: 0.96, recall: 0.48}`"""
        _, *parts = re.split(
            r"""(?:^|,)\s{0,40}["']?([A-Za-z_][\w-]{0,99})["']?\s?:""", value[1:].removesuffix("}")
        )
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            yield f"{exercise}.{name.lower()}", Entry(name, entry.line, 0, [text.strip()])

    def _with_aliases(self, text: str) -> str:
        """An alias stands for one whole answer and is never expanded inside another, so none can multiply."""
        if text[:1] == "&" and (anchor := re.match(r"&(\w+)\s+", text)):
            text = self.anchors[anchor[1]] = _scalar(text[anchor.end() :])
        return self.anchors.get(text[1:], text) if text[:1] == "*" else text

    def _keep(self, question: str, answer: Answer) -> None:
        earlier = self.answers.get(question)
        if not earlier or is_blank(earlier.text):
            self.answers[question] = answer
        elif not is_blank(answer.text) and answer.text != earlier.text:
            self.answers[question] = earlier._replace(conflict=answer.line)

    def _note(self, key: str, text: str, line: int) -> None:
        if not key:
            self.notes.append(say(self.lang, "note.stray_line", line=line, text=text[:40]))
        elif match := closest(key, self.ids.values()):
            self.notes.append(say(self.lang, "note.did_you_mean", line=line, key=key, match=match))
        else:
            self.notes.append(say(self.lang, "note.unknown_key", line=line, key=key))
