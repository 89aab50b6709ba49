"""Marking a whole class: every submission to its student, and every student to a result and a page of feedback."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.classroom import adjustments, answer_table
from grader.classroom.analysis import ClassStatistics
from grader.classroom.copying import Copying
from grader.classroom.directory import Directory
from grader.classroom.feedback import feedback_page
from grader.classroom.folders import student_path
from grader.classroom.progress import progress
from grader.classroom.results import Attempt, Result, attempt_of, result_of
from grader.classroom.submissions import Submission, submissions_of
from grader.classroom.uploads import uploads_in
from grader.errors import InputError
from grader.files import write_whole
from grader.language import say
from grader.marking.key import Key
from grader.marking.model import Feedback, Variant
from grader.render.wording import digits


class SetAside(NamedTuple):
    """A file that gave no one's mark."""

    file: str
    kind: str  # "unmatched" or "duplicate"
    student: str
    detail: str


class Borrowed(NamedTuple):
    """A file that carries a classmate's fingerprint."""

    student: str
    file: str
    owner: str


@dataclass
class Batch:
    key: Key
    lang: str
    results: list[Result] = field(default_factory=list)
    set_aside: list[SetAside] = field(default_factory=list)
    borrowed: list[Borrowed] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    statistics: ClassStatistics = field(default_factory=ClassStatistics)
    copying: Copying = field(default_factory=Copying)

    def __post_init__(self) -> None:
        self.directory = Directory(self.key.students())
        self.adjustments: dict[str, list[adjustments.Adjustment]] = {}
        self._questions: dict[str, None] = {}
        self._handed_in: dict[str, list[Submission]] = defaultdict(list)
        self._replaced: dict[str, list[Variant]] = defaultdict(list)
        for variant in self.key.replaced():
            self._replaced[variant.student.id].append(variant)

    @property
    def questions(self) -> list[str]:
        """In the set's order, however the students' sheets were shuffled."""
        places = {exercise: place for place, exercise in enumerate(self.key.meta["spec"]["exercises"])}
        return sorted(self._questions, key=lambda question: places[question.partition(".")[0]])

    def adjust(self, path: Path) -> None:
        self.adjustments = adjustments.read_adjustments(path, self.directory, self.key)

    def _submissions(self, path: Path, skipped: list[Path], id_column: str | None) -> Iterator[Submission]:
        if path.suffix.lower() in answer_table.SUFFIXES and not path.is_dir():
            yield from answer_table.table_submissions(
                path, self.directory, self.key, id_column, self.lang, self.notes
            )
            return
        with uploads_in(path, skipped, self.lang) as (uploads, count):
            watched = progress(uploads, "Reading files", count)
            yield from submissions_of(watched, self.directory, self.key, self.lang, self.notes)

    def collect(self, paths: list[Path], skipped: list[Path], id_column: str | None) -> None:
        for place, path in enumerate(paths):
            for submission in self._submissions(path, skipped, id_column):
                submission.order = (place, *submission.order)
                if submission.student:
                    self._handed_in[submission.student].append(submission)
                else:
                    self.set_aside.append(
                        SetAside(submission.name, "unmatched", "", self._why_unmatched(submission))
                    )
        if any(item.named_by == "stranger" for items in self._handed_in.values() for item in items):
            self.notes.append(
                "Some senders' names are not on the roster, so their files' headers were trusted."
                " To go by email, give Moodle's grading worksheet with --fill."
            )
        if not self._handed_in and not self.set_aside:
            raise InputError("There are no submissions here.", paths[0])

    def _why_unmatched(self, submission: Submission) -> str:
        claimed = submission.file.header.get("student") if submission.file else None
        if claimed:
            return say(self.lang, "batch.header_names", student=claimed[:60])
        if submission.name.lower().endswith(answer_table.SUFFIXES):
            return say(self.lang, "batch.table_inside")
        return submission.error or say(self.lang, "batch.no_name")

    def _choose(self, student: str, variants: list[Variant]) -> list[Attempt]:
        """The student's submissions, marked, with the one that counts first."""
        attempts = [
            attempt_of(self.key.assignment, variants, item, self.lang)
            for item in self._handed_in.pop(student, ())
        ]
        attempts.sort(key=lambda attempt: attempt.rank, reverse=True)
        for attempt in attempts:
            file = attempt.submission.file
            if file and attempt.status == "wrong_variant":
                owners = [owner.id for owner in self.key.owners(file.header.get("variant", ""))]
                self.borrowed += [Borrowed(student, attempt.submission.name, owner) for owner in owners[:1]]
        return attempts[:1] + [attempt for attempt in attempts[1:] if not attempt.submission.is_handout]

    def _list_duplicates(self, result: Result, others: list[Attempt]) -> None:
        for other in others:
            score = other.report.score if other.report else None
            detail = (
                other.error if score is None else say(self.lang, "batch.would_score", score=digits(score))
            )
            self.set_aside.append(SetAside(other.submission.name, "duplicate", result.student.id, detail))
            if other.has_work and (score or 0) > (result.score or 0):
                result.notes.append(
                    say(self.lang, "batch.better_file", file=other.submission.name, score=digits(score or 0))
                )

    def mark(self, feedback: Path, level: Feedback) -> None:
        """One variant is in memory at a time."""
        assignment = self.key.assignment
        feedback.mkdir(exist_ok=True)
        stale = set(os.listdir(feedback))
        for variant in progress(self.key.variants(), "Marking", len(self.directory.students)):
            student = variant.student.id
            variants = [*self._replaced.get(student, ()), variant]
            attempts = self._choose(student, variants)
            attempt = attempts[0] if attempts else None
            self.results.append(result := result_of(variants, attempt, self.lang))
            self._list_duplicates(result, attempts[1:])
            adjusted = adjustments.apply(self.adjustments.get(student, []), result, self.lang)
            self._questions |= dict.fromkeys((attempt.variant if attempt else variant).by_id)
            self.copying.add(attempt.variant if attempt else variant, attempt.report if attempt else None)
            if attempt and attempt.report and attempt.has_work:
                self.statistics.add(attempt.report)
            path = student_path(feedback, student, ".html")
            if attempt:
                write_whole(path, feedback_page(assignment, attempt, result, adjusted, level, self.lang))
            elif path.name in stale:
                path.unlink()
