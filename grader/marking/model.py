"""What the key holds. Numbers are decimal strings and formulas are trees, so all of it is plain JSON."""

import json
import re
from dataclasses import MISSING, dataclass, field, fields
from functools import cached_property
from typing import Any, Literal

from grader.language import Text

FORMAT = 1

Feedback = Literal["none", "marks", "hints", "solution"]
Kind = Literal["number", "count", "choice", "choices", "curve", "table"]

Block = dict[str, Any]
"""A piece of a statement or solution: Markdown, a step, a table or a figure, told apart by `kind`."""

MATH = re.compile(r"(?<!\\)\$\$([^$]+)\$\$|(?<!\\)\$(?!\s)((?:[^$\\]|\\.)+)(?<!\s)\$(?!\d)")
"""LaTeX in the key's Markdown: displayed or inline. "From $5 to $10" is not a formula."""


@dataclass
class Question:
    """All that is needed to mark one answer."""

    id: str
    kind: Kind
    points: float = 1
    exact: str = ""  # `16/25`, `undefined`, option letters, points or cells
    answer: str = ""  # a right answer, as a student would type it
    places: int = 2
    keep: int = 0  # places to keep on the way, where `places` is too few (rule 2)
    value: str | None = None  # None: undefined, or not a number
    low: str = ""  # rule 1
    high: str = ""
    early: list[str] = field(default_factory=list)  # results of early rounding that rule 1 does not cover
    any_of: list[str] = field(default_factory=list)  # right values, where only exact ones count
    bounds: list[int | None] = field(default_factory=lambda: [None, None])  # what is possible at all
    mistakes: dict[str, Any] = field(default_factory=dict)  # [value, lowest, highest as rounded], or a path
    hints: dict[str, Text] = field(default_factory=dict)  # for the spec's own mistakes
    follow: list[Any] = field(default_factory=list)  # formulas over earlier answers
    follow_curve: dict[str, Any] | None = None  # an area under the student's own curve
    totals: list[Any] = field(default_factory=list)  # [question ids ("" if not asked), their stated sum]
    options: list[dict[str, Any]] = field(default_factory=list)  # letter, text, right, hint
    curve: str = ""  # "roc" or "pr"
    path: list[list[str]] = field(default_factory=list)  # exact coordinates
    conditions: list[Any] = field(default_factory=list)  # trees over TP, FP, FN and TN

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value != _DEFAULTS[name]}


_DEFAULTS = {
    item.name: item.default if item.default_factory is MISSING else item.default_factory()
    for item in fields(Question)
}


@dataclass
class Part:
    """The words that go with one question."""

    id: str
    prompt: Text  # inline Markdown
    solution: list[Block]  # a Markdown block here holds a Text


@dataclass
class Problem:
    """One exercise as one student got it."""

    id: str
    title: Text
    statement: dict[str, list[Block]]  # by language
    conventions: list[str]
    parts: list[Part]
    data: dict[str, Any]  # what was drawn, for solving it again

    def blocks(self, lang: str) -> list[Block]:
        return self.statement.get(lang) or self.statement.get("en") or next(iter(self.statement.values()))


@dataclass
class Student:
    id: str
    name: str = ""
    email: str = ""
    aliases: list[str] = field(default_factory=list)  # other ids from the roster, such as an LMS's own


@dataclass
class Variant:
    student: Student
    fingerprint: str
    questions: list[Question]
    problems_json: str = "[]"  # marking never needs it, so it is read on demand

    @cached_property
    def problems(self) -> list[Problem]:
        return [
            Problem(**{**problem, "parts": [Part(**part) for part in problem["parts"]]})
            for problem in json.loads(self.problems_json)
        ]

    @cached_property
    def by_id(self) -> dict[str, Question]:
        return {question.id: question for question in self.questions}

    @property
    def max_score(self) -> float:
        return round(sum(question.points for question in self.questions), 4)

    @classmethod
    def of(
        cls, student: Student, fingerprint: str, questions: list[Question], problems: list[Problem]
    ) -> "Variant":
        variant = cls(student, fingerprint, questions, to_json(problems))
        variant.problems = problems
        return variant

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Variant":
        questions = [Question(**question) for question in content["questions"]]
        problems = to_json(content.get("problems", []))
        return cls(Student(**content["student"]), content["fingerprint"], questions, problems)

    def as_json(self, with_problems: bool = True) -> dict[str, Any]:
        return {
            "student": vars(self.student),
            "fingerprint": self.fingerprint,
            "questions": [question.as_json() for question in self.questions],
            "problems": json.loads(self.problems_json) if with_problems else [],
        }


@dataclass
class Assignment:
    """What all variants of a set share. It holds no secret."""

    set: str
    title: Text
    lang: str = "en"
    feedback: Feedback = "none"  # what a handout lets a student see
    follow_through: float = 0.5
    practice: bool = False  # written by `grade start`
    groups: list[Any] = field(default_factory=list)  # [exercise ids, how many of them a student gets]


def _plain(item: Any) -> Any:
    return item.as_json() if isinstance(item, Question) else vars(item)


to_json = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), default=_plain, check_circular=False
).encode
