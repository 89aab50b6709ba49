"""The result of marking: one plain record that feeds every output format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.key.meta import Feedback
from grader.questions.base import Status


@dataclass
class Verdict:
    id: str
    status: Status | None  # None: readable, but not marked
    typed: str
    points: float | None
    max_points: float
    mistake: str | None = None
    feedback: str = ""
    possible_mistakes: list[str] = field(default_factory=list)
    line: int | None = None
    reading: Any = None
    pieces: Sequence["Verdict"] = ()  # of an answer that is several numbers

    def settle(self, points: float | None, comment: str) -> None:
        """The teacher's mark for a text. With a comment alone it stays pending."""
        self.feedback = comment
        if points is not None:
            self.points = min(points, self.max_points)
            self.status = "right" if points >= self.max_points else "partial" if points else "wrong"

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("reading", "pieces")}


@dataclass
class Report:
    set: str
    student: str
    level: Feedback
    lang: str
    questions: list[Verdict]
    notes: list[str] = field(default_factory=list)  # about the file: mistyped keys, stray lines

    @property
    def marked(self) -> bool:
        return self.level != "none"

    @property
    def score(self) -> float | None:
        return round(sum(verdict.points or 0 for verdict in self.questions), 4) if self.marked else None

    @property
    def waiting(self) -> dict[str, float]:
        """The worth of each answer that the teacher has yet to mark."""
        return {it.id: it.max_points for it in self.questions if it.status == "pending" and it.max_points}

    @property
    def pending_points(self) -> float:
        """While there are any, `score` is only the score so far."""
        return round(sum(self.waiting.values()), 4)

    @property
    def max_score(self) -> float:
        return round(sum(verdict.max_points for verdict in self.questions), 4)

    def as_json(self) -> dict[str, Any]:
        return {
            "set": self.set,
            "student": self.student,
            "marked": self.marked,
            "score": self.score,
            "max_score": self.max_score,
            "pending_points": self.pending_points,
            "questions": [verdict.as_json() for verdict in self.questions],
            "notes": self.notes,
        }
