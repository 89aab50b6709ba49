"""A key by exercise instead of by student, for platforms that draw the variants themselves."""

import json
import marshal
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from grader import limits
from grader.cores import on_all_cores
from grader.key.encoding import to_json
from grader.key.migrations import Piece, migrated
from grader.key.model import Problem, Student, questions_from_json
from grader.key.store import Key
from grader.language import Text
from grader.lms.export import listed
from grader.questions import Question
from grader.render.sheet import Section, section_of

_PIECES: tuple[Piece, ...] = ("questions", "problems", "handed_out")
_LARGE_KEY = 8 * 10**6  # bytes; as objects its variants would take five times that
_HUGE_KEY = 40 * 10**6  # what is packed is then compressed too
_SECONDS_A_BYTE = 2e-8


class Version(NamedTuple):
    """One variant of one exercise. The questions are in the order of the problem's parts."""

    problem: Problem
    questions: list[Question]

    def section(self, lang: str) -> Section:
        return section_of(self.problem, {item.id: item for item in self.questions}, lang, solved=True)


class Kept(NamedTuple):
    """A version that waits to be written. Those of a large key are packed."""

    identity: str  # equal for the same data and the same letters
    content: Version | bytes

    def opened(self) -> Version:
        if isinstance(self.content, Version):
            return self.content
        problem, questions = marshal.loads(zlib.decompress(self.content))
        return Version(Problem.from_json(problem), questions_from_json(questions))


@dataclass
class Pool:
    id: str
    first: Version
    versions: list[Kept] = field(default_factory=list)  # no two alike
    # What the platform noted of each question of a version; versions that are alike in that are listed once.
    noted: dict[tuple[Any, ...], None] = field(default_factory=dict)
    is_cut: bool = False

    @property
    def title(self) -> Text:
        return self.first.problem.title

    @property
    def points(self) -> float:
        return points_of(self.first.questions)


class Group(NamedTuple):
    """Each student gets `pick` of these."""

    pools: list[Pool]
    pick: int


Note = Callable[[Question], Hashable]
_Dealt = tuple[str, Kept, tuple[Hashable, ...]]


def _versions(row: Any, stored_in: int, note: Note, size: int) -> Iterator[_Dealt]:
    """From the stored JSON, which is packed far sooner than objects are."""
    asked, problems, records = (
        migrated(piece, json.loads(text), stored_in) for piece, text in zip(_PIECES, row[-3:], strict=True)
    )
    by_id, level = {question["id"]: question for question in asked}, int(size > _HUGE_KEY)
    for problem in problems:
        stored, record = [by_id[part["id"]] for part in problem["parts"]], records[problem["id"]]
        packed = zlib.compress(marshal.dumps((problem, stored)), level) if size > _LARGE_KEY else None
        questions = questions_from_json(stored)
        options = [[option.text for option in question.shown_options()] for question in questions]
        identity = to_json([problem["id"], record.get("draws") or record["values"], options])
        kept = Kept(identity, packed or Version(Problem.from_json(problem), questions))
        yield problem["id"], kept, tuple(map(note, questions))


def _reading(path: Path, note: Note, size: int, students: Iterable[Student]) -> Iterator[list[_Dealt]]:
    with Key(path) as key:  # a connection is never shared between processes
        for student in students:
            with key.reading():
                dealt = [*_versions(key.rows_of(student)[-1], key.format, note, size)]
            yield dealt


def _pools(key: Key, note: Note) -> dict[str, Pool]:
    pools: dict[str, Pool] = {}
    seen: set[str] = set()
    read = partial(_reading, key.path, note, size := key.path.stat().st_size)
    students = key.students()
    seconds = _SECONDS_A_BYTE * size / max(len(students), 1)
    for dealt in (
        on_all_cores(read, students, "Reading the key", seconds) if size > _LARGE_KEY else read(students)
    ):
        for name, kept, noted in dealt:
            if kept.identity in seen:
                continue
            pool = pools.get(name) or pools.setdefault(name, Pool(name, kept.opened()))
            if len(pool.versions) < limits.POOL:
                pool.versions.append(kept)
                pool.noted[noted] = None
                seen.add(kept.identity)
            else:
                pool.is_cut = True
    return pools


def groups_of(key: Key, note: Note = type) -> tuple[list[Group], list[str]]:
    """The set's exercises in its own order, and notes on what is not in them."""
    pools, groups, notes = _pools(key, note), [], []
    if cut := [pool.id for pool in pools.values() if pool.is_cut]:
        notes.append(f"{', '.join(cut)}: only the first {limits.POOL} variants are exported.")
    for ids, pick in key.assignment.groups:
        if undealt := [name for name in ids if name not in pools]:
            notes.append(
                f"{', '.join(undealt)}: left out, since no variant in the key has it. Generate more."
            )
        members = [pools.pop(name) for name in ids if name in pools]
        groups += [Group(members, pick)] if pick < len(members) else [Group([pool], 1) for pool in members]
    return groups + [Group([pool], 1) for pool in pools.values()], notes


def points_of(questions: Iterable[Question]) -> float:
    return round(sum(question.points for question in questions), 4)


def points_by_hand(questions: Iterable[Question]) -> float:
    """Those of the texts, which our marker leaves to the teacher."""
    return points_of(question for question in questions if question.is_prose)


def losses(questions: Iterable[tuple[str, Iterable[str]]]) -> list[str]:
    """What any platform without our marker does differently, from each question's id and `losses`."""
    found: dict[str, list[str]] = {}
    for name, changes in questions:
        for change in changes:
            found.setdefault(change, []).append(name)
    return [f"{listed(ids)}: {change}." for change, ids in found.items()]
