"""A YAML file as plain text, lists and mappings, with the line of every value.

Scalars stay text: `safe_load` would make 62 of `1:2`, 8 of `010` and False of `no`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from grader import limits
from grader.errors import InputError

Where = tuple[str | int, ...]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_ADVICE = (
    " Indent with spaces, and put quotes around a value that holds ': ' or starts with a sign"
    " such as * % @ [ or {."
)


@dataclass
class Source:
    file: str
    text: str
    content: Any = None
    lines: dict[Where, int] = field(default_factory=dict)

    def line(self, where: Where) -> int:
        while where and where not in self.lines:
            where = where[:-1]
        return self.lines.get(where, 1)

    def error(self, where: Where, message: str) -> InputError:
        return InputError(message, self.file, self.line(where))


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Reader:
    def __init__(self, source: Source):
        self.source = source
        self.events: Iterator[Any] = yaml.parse(_with_plain_indents(source.text), Loader=_LOADER)
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # value, size, depth
        self.size = self.deepest = 0

    def fail(self, event: Any, message: str) -> InputError:
        return InputError(message, self.source.file, _line(event))

    def grow(self, event: Any, size: int, depth: int) -> None:
        self.size, self.deepest = self.size + size, max(self.deepest, depth)
        if depth > limits.NESTING:
            raise self.fail(event, f"This is nested deeper than the limit of {limits.NESTING} levels.")
        if self.size > limits.YAML_NODES:
            raise self.fail(
                event, f"The file, aliases included, is past the limit of {limits.YAML_NODES:,} values."
            )

    def node(self, event: Any, where: Where) -> Any:
        self.source.lines.setdefault(where, _line(event))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.fail(event, f"'*{event.anchor}' refers to no anchor.{_ADVICE}")
            value, size, depth = self.anchors[event.anchor or ""]
            self.grow(event, size, len(where) + depth)
            return value
        size_before, deepest_before, self.deepest = self.size, self.deepest, 0
        self.grow(event, 1 + len(getattr(event, "value", "")) // 20, len(where))
        value = self.content(event, where)
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - size_before, self.deepest - len(where)
        self.deepest = max(self.deepest, deepest_before)
        return value

    def content(self, event: Any, where: Where) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            if event.style in ("|", ">"):  # the text starts on the next line
                self.source.lines[where] = _line(event) + 1
            return event.value
        if isinstance(event, yaml.SequenceStartEvent):
            items: list[Any] = []
            while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
                items.append(self.node(event, (*where, len(items))))
            return items
        entries: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self.fail(event, f"A name is expected here.{_ADVICE}")
            name = event.value
            if name in entries:
                first = self.source.line((*where, name))
                raise self.fail(event, f"'{name}' appears twice; it is also on line {first}.")
            self.source.lines[(*where, name)] = _line(event)
            entries[name] = self.node(next(self.events), (*where, name))
        return entries

    def document(self) -> Any:
        content = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and getattr(event, "value", True):
                if content is not None:
                    raise self.fail(event, "A file holds one exercise or one set; remove the '---'.")
                content = self.node(event, ())
        return content


def _with_plain_indents(text: str) -> str:
    """Tabs and no-break spaces look like indentation in an editor, but YAML refuses them."""
    lines = []
    for line in text.replace("\r\n", "\n").split("\n"):
        body = line.lstrip(" \t\u00a0")
        lines.append(
            line[: len(line) - len(body)].replace("\u00a0", " ").expandtabs(4) + body.replace(":\u00a0", ": ")
        )
    return "\n".join(lines)


def read_source(file: str, text: str) -> Source:
    source = Source(file, text)
    try:
        source.content = _Reader(source).document()
    except yaml.MarkedYAMLError as error:
        unclosed = "flow" in (error.context or "") or "quoted" in (error.context or "")
        mark = error.context_mark if unclosed or "simple key" in (error.context or "") else error.problem_mark
        line = mark.line + 1 if mark else None
        raise InputError(f"This is not valid YAML: {error.problem}.{_ADVICE}", file, line) from None
    except (yaml.YAMLError, UnicodeError):
        raise InputError("The file holds control characters; save it as plain text.", file) from None
    if not isinstance(source.content, dict):
        raise source.error((), "An exercise needs 'ask:', and a set needs 'exercises:'.")
    return source
