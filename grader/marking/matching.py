"""Which question each entry of an answer file answers."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import dropwhile

from grader import limits
from grader.errors import closest
from grader.language import say
from grader.marking.entries import Answer, Entry, scalar
from grader.marking.typed import is_blank

_PARTS_OF_AN_ANSWER = ("x", "y", "tp", "fp", "fn", "tn")
_INLINE_KEY = re.compile(r"""(?:^|,)\s{0,40}["']?([A-Za-z_][\w-]{0,99})["']?\s?:""")
_MOST_NOTES = 20


def _inline(exercise: Entry) -> Iterator[Entry]:
    """`loans: {precision: 0.96, recall: 0.48}`"""
    _, *parts = _INLINE_KEY.split(exercise.value[1:].removesuffix("}"), maxsplit=limits.QUESTIONS)
    for name, text in zip(parts[::2], parts[1::2], strict=True):
        yield replace(exercise, key=f"{exercise.key}.{name.lower()}", lines=[text.strip()])


def _add_part(owner: Entry, part: Entry) -> None:
    """A cell or a coordinate on a line of its own belongs to the answer above it."""
    if part.key == "y":
        owner.lines[-1] += f"; {part.value}"
    else:
        owner.lines.append(f"{part.key}={part.value}")


def _with_full_keys(entries: list[Entry], ids: Collection[str]) -> list[Entry]:
    """Resolve the nested spelling, and a question's own name where only one exercise has it."""
    exercises = {name.partition(".")[0] for name in ids}
    by_own_name: dict[str, list[str]] = {}
    for name in ids:
        by_own_name.setdefault(name.partition(".")[2], []).append(name)
    exercise = ""
    resolved: list[Entry] = []
    for entry in dropwhile(lambda entry: not entry.key, entries):  # text above the first key is a title
        key, nested = entry.key, f"{exercise}.{entry.key}"
        owner = resolved[-1] if resolved and resolved[-1].key in ids and not resolved[-1].lines[0] else None
        is_heading = key in exercises and entry.value[:1] in ("", "{")
        if owner and key in _PARTS_OF_AN_ANSWER and entry.indent > owner.indent and nested not in ids:
            _add_part(owner, entry)
            continue
        if is_heading and not (entry.indent and nested in ids):
            exercise = key
            resolved += _inline(entry)
            continue
        if key and "." not in key:
            only = by_own_name.get(key, ())
            key = nested if exercise else only[0] if len(only) == 1 else key
        resolved.append(replace(entry, key=key, lines=list(entry.lines)))
    return resolved


def _without_aliases(text: str, anchors: dict[str, str]) -> str:
    """An alias stands for one whole answer and is never expanded inside another, so none can multiply."""
    if text[:1] == "&" and (anchor := re.match(r"&(\w+)\s+", text)):
        text = anchors[anchor[1]] = scalar(text[anchor.end() :])
    return anchors.get(text[1:], text) if text[:1] == "*" else text


def _merged(earlier: Answer | None, later: Answer) -> Answer:
    if not earlier or is_blank(earlier.text):
        return later
    return (
        earlier
        if is_blank(later.text) or later.text == earlier.text
        else earlier._replace(conflict=later.line)
    )


def _note(entry: Entry, ids: Collection[str], lang: str) -> str:
    if not entry.key:
        return say(lang, "note.stray_line", line=entry.line, text=entry.value[:40])
    if match := closest(entry.key, ids):
        return say(lang, "note.did_you_mean", line=entry.line, key=entry.key, match=match)
    return say(lang, "note.unknown_key", line=entry.line, key=entry.key)


def match_entries(
    entries: list[Entry], ids: Collection[str], lang: str
) -> tuple[dict[str, Answer], list[str]]:
    by_folded = {name.lower(): name for name in ids}
    if not all(entry.key in by_folded for entry in entries):
        entries = _with_full_keys(entries, by_folded)
    answers: dict[str, Answer] = {}
    anchors: dict[str, str] = {}
    notes: list[str] = []
    for entry in entries:
        text = _without_aliases(entry.value, anchors)
        if question := by_folded.get(entry.key):
            answers[question] = _merged(answers.get(question), Answer(text, entry.line))
        elif not is_blank(text) and len(notes) < _MOST_NOTES:
            notes.append(_note(entry, ids, lang))
    return answers, notes
