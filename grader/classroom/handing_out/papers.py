"""The files that follow from a key: handouts under students/, and solutions and PDFs under teacher/."""

import os
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from grader.classroom import adjustments
from grader.classroom.folders import alone_in, on_disk, safe_name, student_path
from grader.classroom.handing_out import handout, typing_table
from grader.cores import on_all_cores
from grader.errors import InputError
from grader.files import write_whole
from grader.key.encoding import to_json
from grader.key.model import Student, Variant, fold
from grader.key.self_check import SELF_CHECK_FILE
from grader.key.store import Key
from grader.language import say
from grader.progress import progress
from grader.render.answer_file import FILE_NAME
from grader.render.html import solution_page
from grader.render.sheet import PROBLEMS_FILE, sheet_of

_SHEETS_PER_PDF = 300  # a PDF is set in memory, whole
_SECONDS_A_PROBLEM = 0.0004
_PDFS = ("problems.pdf", "answers.pdf", "solutions.pdf")
_STAMP = ".contents"  # what the PDFs beside it were set from

_Outcome = Literal["same", "stale", "has_work", "foreign"]


def alone_with_papers(teacher: Path) -> AbstractContextManager[None]:
    return alone_in(teacher, teacher.resolve().parent / "students", teacher / "solutions", teacher / "pdf")


def warn(text: str) -> None:
    print(f"Warning: {text}", file=sys.stderr)


def require_room(key_file: Path, roster: Sequence[Student]) -> None:
    """Before a student enters the key, no file has the name of one of theirs: it would pass for their handout."""
    students, solutions = key_file.parents[1] / "students", key_file.parent / "solutions"
    known = set()
    if key_file.exists():
        with Key(key_file) as key:
            known = {fold(student.id) for student in key.students()}
    elif next(students.glob(f"*/{FILE_NAME}"), None):
        return  # a class whose key is gone, which `start_key` explains
    for student in roster if students.exists() or solutions.exists() else ():
        if fold(student.id) not in known:
            folder = student_path(students, student.id)
            paths = [folder / name for name in (FILE_NAME, PROBLEMS_FILE, SELF_CHECK_FILE)]
            if taken := next(
                filter(Path.exists, (*paths, student_path(solutions, student.id, ".html"))), None
            ):
                raise InputError(say("en", "output.in_the_way"), taken)


def _require_own_pdfs(folder: Path) -> None:
    for path in filter(Path.exists, (folder / name for name in _PDFS)):
        if not (folder / _STAMP).exists() or b"Typst" not in path.read_bytes():
            raise InputError(
                "This PDF is not one of ours, so no PDF was written. Move it away, and run this again.", path
            )


def _write_typing_table(folder: Path, variants: Sequence[Variant], named: set[str]) -> None:
    if not typing_table.write_typing_table(folder, variants, named):
        warn(f"{folder / typing_table.FILE_NAME} has been typed into, so it was left as it is.")


def _papers_at(key_file: Path) -> "Papers":
    return Papers(Key(key_file))


class Papers:
    """The key is written first and these after it, so a run that was stopped is finished by running it again."""

    def __init__(self, key: Key):
        self.key = key
        self.teacher = self.key.path.parent
        self.students = self.teacher.resolve().parent / "students"
        self.solutions, self.pdfs = self.teacher / "solutions", self.teacher / "pdf"
        self._attempts = Counter(key.make_ups())
        self._seconds = _SECONDS_A_PROBLEM * len(key.assignment.groups)  # for each student

    def __reduce__(self) -> tuple[Any, ...]:
        return _papers_at, (self.key.path,)

    def _paths(self, student_id: str) -> tuple[Path, Path]:
        """The handout's folder and the solution's file. A make-up has its own, so it overwrites nothing."""
        folder, attempt = student_path(self.students, student_id), self._attempts[fold(student_id)]
        solution = student_path(self.solutions, student_id, ".html")
        if attempt:
            return folder / f"make-up-{attempt}", self.solutions / f"make-up-{attempt}" / solution.name
        return folder, solution

    def _contents(self, paths: Iterable[Path], variant: Variant) -> Iterator[tuple[Path, bytes]]:
        """Each of a student's `paths`, with what belongs there."""
        assignment, lang = self.key.assignment, variant.student.lang or self.key.assignment.lang
        assignment = assignment if lang == assignment.lang else replace(assignment, lang=lang)
        sheet, solutions = sheet_of(assignment, variant, lang), f"{self.solutions}{os.sep}"
        for path in paths:
            if str(path).startswith(solutions):
                yield path, solution_page(assignment, variant, lang, sheet).encode()
            else:
                yield path, handout.content(path.name, assignment, variant, sheet).encode()

    def _files(self, student_id: str, solutions: bool) -> list[Path]:
        folder, solution = self._paths(student_id)
        return [*[solution] * solutions, *(folder / name for name in handout.file_names(self.key.assignment))]

    def _is_complete(self, student_id: str, solutions: bool) -> bool:
        """Making each `Path` would take most of the time that adding one student to a large class does."""
        if self._attempts[fold(student_id)]:
            return False
        name = os.sep + on_disk(safe_name(student_id))
        files = [f"{self.students}{name}{os.sep}{file}" for file in handout.file_names(self.key.assignment)]
        return all(map(os.path.exists, [*files, *[f"{self.solutions}{name}.html"] * solutions]))

    def _writing(self, solutions: bool, ids: Iterable[str]) -> Iterator[None]:
        with Key(self.key.path) as key:  # a connection is never shared between processes
            for student_id in ids:
                if missing := [path for path in self._files(student_id, solutions) if not path.exists()]:
                    for path, content in self._contents(missing, key.variant(student_id)):
                        write_whole(path, content)
                yield None

    def write_missing(self, solutions: bool, pdf: bool) -> None:
        """Solutions and PDFs that were asked for once are kept up for late students."""
        for folder in [self.solutions] * solutions + [self.pdfs] * pdf:
            folder.mkdir(exist_ok=True)
        solutions = self.solutions.is_dir()
        ids = [student.id for student in self.key.students() if not self._is_complete(student.id, solutions)]
        deque(
            on_all_cores(partial(self._writing, solutions), ids, "Writing handouts", self._seconds), maxlen=0
        )
        if not (self.teacher / adjustments.FILE_NAME).exists():
            write_whole(self.teacher / adjustments.FILE_NAME, adjustments.TEMPLATE)
        self._update_pdfs()

    def refresh(self) -> tuple[int, list[str]]:
        """Bring the files that exist into line with the key. Returns how many changed, and whose work was spared."""
        changes = self.rewrite([student.id for student in self.key.students()])
        self._update_pdfs(is_rekeyed=True)
        return changes

    def _rewrite_file(self, path: Path, content: bytes, variant: Variant) -> _Outcome:
        if path.read_bytes() == content:
            return "same"
        if path.name == FILE_NAME and handout.holds_work(path.parent):
            return "has_work"
        if not handout.is_of(path, variant):
            return "foreign"
        write_whole(path, content)
        return "stale"

    def _rewriting(self, ids: Iterable[str]) -> Iterator[dict[str, _Outcome]]:
        with Key(self.key.path) as key:
            for variant in map(key.variant, ids):
                paths = [*filter(Path.exists, self._files(variant.student.id, solutions=True))]
                contents = self._contents(paths, variant) if paths else ()
                yield {str(path): self._rewrite_file(path, content, variant) for path, content in contents}

    def rewrite(self, ids: list[str]) -> tuple[int, list[str]]:
        stale, kept = 0, []
        for student_id, outcomes in zip(
            ids, [*on_all_cores(self._rewriting, ids, "Updating handouts", self._seconds)], strict=True
        ):
            for path, outcome in outcomes.items():
                stale += outcome == "stale"
                kept += [student_id] * (outcome == "has_work")
                if outcome == "foreign":
                    warn(f"{path} is not the file that was written for this variant, so it was left alone.")
        return stale, kept

    def _update_pdfs(self, is_rekeyed: bool = False) -> None:
        """A volume is set again only if its students or the spec have changed."""
        if not self.pdfs.is_dir():
            return
        from grader.render.pdf import write_pdfs

        volumes = defaultdict(list)
        for place, student in enumerate(self.key.students()):
            attempt, volume = self._attempts[fold(student.id)], place // _SHEETS_PER_PDF
            folder = self.pdfs / f"make-up-{attempt}" if attempt else self.pdfs
            volumes[folder / f"volume-{volume + 1}" if volume else folder].append(student)
        solutions, named = self.solutions.is_dir(), {it.id for it in self.key.students() if it.name}
        for folder, students in progress(volumes.items(), "Setting PDFs", len(volumes)):
            contents = sha256(to_json([self.key.spec.sources, students, solutions]).encode()).hexdigest()
            files = [folder / name for name in (_STAMP, *_PDFS[: 2 + solutions])]
            files.append(folder / typing_table.FILE_NAME)
            if is_rekeyed or not all(map(Path.exists, files)) or files[0].read_text("ascii") != contents:
                variants = [self.key.attempts(student)[-1] for student in students]
                _require_own_pdfs(folder)
                write_whole(files[0], "")  # so that a run that is stopped here knows its own PDFs
                write_table = partial(_write_typing_table, folder, variants, named)
                write_pdfs(self.key.assignment, variants, folder, solutions, warn, write_table)
                write_whole(files[0], contents)
