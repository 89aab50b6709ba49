"""What the bank holds, read without loading the solver."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from grader.language import catalog, pick, say
from grader.specs import bank
from grader.specs.source import read_source

_LEVELS = ("basic", "intermediate", "advanced", "")


class SetEntry(NamedTuple):
    id: str
    title: str
    exercises: list[str]


class ExerciseEntry(NamedTuple):
    id: str
    title: str
    topic: str
    level: str
    sets: list[str]


def _topic_key(topic: str) -> str:
    return f"topic.{topic.lower()}"


def topic_name(topic: str, lang: str) -> str:
    """A teacher's own topic stays as it is written."""
    return say(lang, _topic_key(topic)) if _topic_key(topic) in catalog("en") else topic


def level_name(level: str, lang: str) -> str:
    return level and say(lang, f"level.{level}")


def _read(files: dict[str, Path], lang: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for name, path in files.items():
        content = read_source(str(path), path.read_text("utf-8")).content
        title = content.get("title", name)
        yield name, pick(title, lang) if isinstance(title, dict) else title, content


def _members(entries: list[Any]) -> Iterator[str]:
    for entry in entries:
        if isinstance(entry, dict) and "of" in entry:
            yield from _members(entry["of"])
        else:
            yield entry["use"] if isinstance(entry, dict) else entry


def sets(lang: str) -> list[SetEntry]:
    return [
        SetEntry(name, title, list(dict.fromkeys(_members(content["exercises"]))))
        for name, title, content in _read(bank.set_files(), lang)
    ]


def exercises(lang: str) -> list[ExerciseEntry]:
    """In the order of a course: by topic as the language file lists them, then by level."""
    all_sets, order = sets(lang), {key: place for place, key in enumerate(catalog("en"))}
    entries = [
        ExerciseEntry(
            name,
            title,
            content.get("topic", ""),
            content.get("level", ""),
            [entry.id for entry in all_sets if name in entry.exercises],
        )
        for name, title, content in _read(bank.exercise_files(), lang)
    ]
    return sorted(
        entries,
        key=lambda entry: (
            order.get(_topic_key(entry.topic), len(order)),
            entry.topic,
            _LEVELS.index(entry.level),
        ),
    )
