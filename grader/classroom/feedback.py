"""A page for each student who handed something in."""

from dataclasses import dataclass, replace
from html import escape

from grader.classroom.results import Attempt, Result
from grader.language import say
from grader.marking.mark import mark_file
from grader.marking.model import Assignment, Feedback
from grader.marking.verdict import Report
from grader.render.html import page, report_page


@dataclass
class _Adjusted(Report):
    total: float | None = None

    @property
    def score(self) -> float | None:
        return self.total if self.marked else None


def feedback_page(
    assignment: Assignment, attempt: Attempt, result: Result, adjusted: list[str], level: Feedback, lang: str
) -> str:
    report, file = attempt.report, attempt.submission.file
    if not report or not file:
        body = "".join(f'<p class="warning">{escape(note)}</p>' for note in (attempt.error, *adjusted))
        return page(
            lang,
            say(lang, "batch.not_marked"),
            f"{assignment.set} · {result.student.id}",
            body,
            "solution.css",
        )
    if level != report.level:
        report = mark_file(assignment, attempt.variant, file, level, report.lang)
    if adjusted and report.marked:
        verdicts = [replace(verdict, points=result.points[verdict.id]) for verdict in report.questions]
        report = _Adjusted(
            report.set, report.student, level, report.lang, verdicts, report.notes + adjusted, result.score
        )
    return report_page(report, attempt.variant)
