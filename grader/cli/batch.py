import os
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import KeyFolder, Lang, Level, require_private
from grader.errors import InputError


def command(
    submissions: Annotated[
        list[Path],
        typer.Argument(
            metavar="SUBMISSIONS...",
            help="A folder or zip of answer files, or a table with a row per student.",
        ),
    ],
    key: KeyFolder,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the gradebook, feedback and report go.")],
    feedback: Annotated[Level, typer.Option(help="How much each student's page shows.")] = Level.hints,
    fill: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your Moodle grading worksheet or Canvas gradebook export."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="HEADING", help="The column of that file to fill.")
    ] = None,
    id_column: Annotated[
        str | None, typer.Option(metavar="HEADING", help="The ids in a table of answers.")
    ] = None,
    adjustments: Annotated[
        Path | None, typer.Option(metavar="FILE", help="In place of teacher/adjustments.csv.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Mark a class: the gradebook, feedback for each student and a report."""
    from grader.classroom.adjustments import FILE_NAME
    from grader.classroom.batch import Batch
    from grader.classroom.folders import alone_in
    from grader.classroom.gradebook import remember_marks
    from grader.classroom.lms_sheet import LmsSheet
    from grader.classroom.outputs import MARKS_FILE, OWN_FILES, write_outputs
    from grader.marking.key import Key
    from grader.render.terminal import one_line

    if absent := [path for path in submissions if not path.exists()]:
        raise InputError("There is no such file or folder.", absent[0])
    with Key(key) as opened:
        teacher = opened.path.parent
        require_private(out, opened.path, "The output holds everyone's marks")
    is_writable = os.access(teacher, os.W_OK)
    last_marks = (teacher if is_writable else out) / MARKS_FILE
    with (
        alone_in(teacher) if is_writable else nullcontext(),
        alone_in(out, out / "feedback"),
        Key(key) as opened,
    ):
        batch = Batch(opened, lang or opened.assignment.lang)
        sheet = LmsSheet(fill, column, opened.assignment, batch.directory) if fill else None
        if adjustments or (teacher / FILE_NAME).exists():
            batch.adjust(adjustments or teacher / FILE_NAME)
        skipped = [teacher, out, *(out / name for name in OWN_FILES), *filter(None, (fill, adjustments))]
        batch.collect(submissions, skipped, id_column)
        batch.mark(out / "feedback", feedback.feedback)
        news = write_outputs(batch, out, last_marks) + (sheet.write(out, batch.results) if sheet else [])
        print(*map(one_line, news), sep="\n")
        print(f"Wrote gradebook.csv, gradebook.xlsx, report.html and feedback/ in {out}.")
        print(
            f"To change a mark by hand, add a row to {adjustments or teacher / FILE_NAME} and run this again.",
            flush=True,
        )
        remember_marks(last_marks, batch.results)
