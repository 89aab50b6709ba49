"""One student's submissions to their line in the gradebook."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from grader.classroom.submissions import Submission
from grader.errors import InputError
from grader.language import say
from grader.marking.mark import WrongVariantError, mark_file
from grader.marking.model import Assignment, Student, Variant
from grader.marking.verdict import Report

Standing = Literal["marked", "missing", "unreadable", "wrong_variant"]


class Attempt(NamedTuple):
    """A submission, marked against the one of the student's variants that it answers."""

    submission: Submission
    number: int  # 0, or the make-up's
    variant: Variant
    status: Standing
    report: Report | None = None
    error: str = ""

    @property
    def has_work(self) -> bool:
        return any(verdict.status != "blank" for verdict in self.report.questions) if self.report else False

    @property
    def rank(self) -> tuple[object, ...]:
        """Which of a student's files counts: the latest of those that can be marked and hold answers."""
        submission = self.submission
        is_wrong_work = self.status == "wrong_variant" and submission.file and submission.file.has_work()
        return (
            submission.named_by != "stranger",
            self.has_work,
            submission.named_by != "group" and self.has_work,
            bool(is_wrong_work),  # says more than an untouched handout beside it
            self.status == "marked",
            not submission.is_handout,
            self.number,
            submission.named_by == "place",
            submission.order,
        )


@dataclass
class Result:
    student: Student
    status: Standing
    max_score: float
    score: float | None = None
    points: dict[str, float] = field(default_factory=dict)
    file: str = ""
    notes: list[str] = field(default_factory=list)


def _marked(
    assignment: Assignment, variant: Variant, number: int, submission: Submission, lang: str
) -> Attempt:
    if not submission.file:
        return Attempt(submission, number, variant, "unreadable", error=submission.error)
    try:
        report = mark_file(assignment, variant, submission.file, "hints", submission.file.lang or lang)
    except InputError as error:
        status: Standing = "wrong_variant" if isinstance(error, WrongVariantError) else "unreadable"
        return Attempt(submission, number, variant, status, error=error.message)
    return Attempt(submission, number, variant, "marked", report)


def attempt_of(assignment: Assignment, variants: list[Variant], submission: Submission, lang: str) -> Attempt:
    """`variants` are the student's own, oldest first. With no fingerprint to go by, the best fit is meant."""
    tries = [
        _marked(assignment, variant, number, submission, lang) for number, variant in enumerate(variants)
    ]
    if len(tries) == 1:
        return tries[0]
    return max(tries, key=lambda item: (item.report.score or 0 if item.report else -1, item.number))


def result_of(variants: list[Variant], attempt: Attempt | None, lang: str) -> Result:
    if not attempt:
        return Result(variants[-1].student, "missing", variants[-1].max_score)
    submission, report = attempt.submission, attempt.report
    result = Result(variants[-1].student, attempt.status, attempt.variant.max_score, file=submission.name)
    if submission.named_by == "stranger":
        result.notes.append(say(lang, "batch.stranger"))
    if not report:
        result.notes.append(attempt.error)
        return result
    result.score, result.points = (
        report.score,
        {verdict.id: verdict.points or 0 for verdict in report.questions},
    )
    if unread := [verdict.id for verdict in report.questions if verdict.status == "unreadable"]:
        result.notes.append(say(lang, "batch.unread", questions=", ".join(unread)))
    if not attempt.has_work:
        result.notes.append(say(lang, "batch.blank"))
    if len(variants) > 1:
        is_latest = attempt.number == len(variants) - 1
        result.notes.append(
            say(lang, "batch.make_up" if is_latest else "batch.make_up_missing", number=len(variants) - 1)
        )
    result.notes += report.notes[:3]
    return result
