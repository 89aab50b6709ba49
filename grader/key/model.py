"""What the key holds for each student."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from grader.blocks import Block, block_from_json
from grader.expressions.grammar import Tree, as_tree
from grader.key.encoding import to_json
from grader.key.migrations import FORMAT, migrated
from grader.language import Text
from grader.questions import Question, question_from_json


def fold(student_id: str) -> str:
    return student_id.strip().casefold()


@dataclass
class Student:
    id: str
    name: str = ""
    email: str = ""
    aliases: list[str] = field(default_factory=list)  # other ids from the roster, such as an LMS's own
    lang: str = ""  # the roster's, for this student


@dataclass
class Part:
    """The words that go with one question."""

    id: str
    prompt: Text  # inline Markdown
    solution: list[Block]


@dataclass
class Problem:
    """The words of one exercise, as one student got it."""

    id: str
    title: Text
    statement: dict[str, list[Block]]  # by language
    conventions: list[str | Text]  # by their keys in the language files, or in the spec's words
    parts: list[Part]

    def blocks(self, lang: str) -> list[Block]:
        return self.statement.get(lang) or self.statement.get("en") or next(iter(self.statement.values()))

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Problem":
        statement = {lang: [*map(block_from_json, blocks)] for lang, blocks in content["statement"].items()}
        parts = [
            Part(part["id"], part["prompt"], [*map(block_from_json, part["solution"])])
            for part in content["parts"]
        ]
        return cls(content["id"], content["title"], statement, content["conventions"], parts)


@dataclass
class HandedOut:
    """The data of one exercise as one student got them. `rekey` solves from this, and only ever adds to it."""

    values: dict[str, Any]  # each given, in its stored form
    givens: dict[str, str]  # the kind of each
    shown: dict[str, list[Tree]]  # what the sheet rests on, by its place there
    definitions: dict[str, Tree]  # the constants and derived values behind that
    withdrawn: dict[str, Any] = field(default_factory=dict)  # questions that left the spec, and may return
    draws: dict[str, Any] | None = None  # all that format 1 kept: positions in the spec that the key froze
    metrics: Sequence[Any] = ()  # the spec's own, if the sheet rests on one: each name, arguments and formula
    is_strict: bool = False  # the sheet's rule at a threshold
    is_worked_strictly: bool = False  # the rule behind what it shows, which it need not state

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "HandedOut":
        record = cls(**content)
        record.shown = {place: list(as_tree(trees)) for place, trees in record.shown.items()}
        record.definitions = {name: as_tree(tree) for name, tree in record.definitions.items()}
        record.metrics = as_tree(record.metrics)
        return record


def questions_from_json(content: list[Any], stored_in: int = FORMAT) -> list[Question]:
    return [*map(question_from_json, migrated("questions", content, stored_in))]


class Row(NamedTuple):
    """A variant as it is stored."""

    attempt: int
    fingerprint: str
    signature: str
    questions: str
    problems: str
    handed_out: str


@dataclass
class Variant:
    """One attempt of one student. Marking needs only the questions, so the rest is read on demand."""

    student: Student
    fingerprint: str
    questions: list[Question]
    attempt: int = 0  # or the number of a make-up
    signature: str = ""  # equal where two variants have all the same answers
    problems_json: str = "[]"
    handed_out_json: str = "{}"
    stored_in: int = FORMAT  # the format of those two

    @cached_property
    def problems(self) -> list[Problem]:
        return [*map(Problem.from_json, migrated("problems", json.loads(self.problems_json), self.stored_in))]

    @cached_property
    def handed_out(self) -> dict[str, HandedOut]:
        """By exercise, those that have left the set too."""
        content = migrated("handed_out", json.loads(self.handed_out_json), self.stored_in)
        return {name: HandedOut.from_json(record) for name, record in content.items()}

    @cached_property
    def by_id(self) -> dict[str, Question]:
        return {question.id: question for question in self.questions}

    @property
    def max_score(self) -> float:
        return round(sum(question.points for question in self.questions), 4)

    @property
    def row(self) -> Row:
        assert self.stored_in == FORMAT
        content = to_json(self.questions), self.problems_json, self.handed_out_json
        return Row(self.attempt, self.fingerprint, self.signature, *content)

    def holding(self, problems: list[Problem], handed_out: dict[str, HandedOut]) -> "Variant":
        """This variant with other words and data, in the present format."""
        stored = to_json(problems), to_json(handed_out)
        variant = Variant(
            self.student, self.fingerprint, self.questions, self.attempt, self.signature, *stored
        )
        variant.problems, variant.handed_out = problems, handed_out
        return variant
