"""Whose each file is. The LMS outranks the folder, the folder the file's name, and that its header."""

import re
from dataclasses import dataclass
from typing import Literal

from grader.classroom.directory import Directory, only
from grader.classroom.handout import PROBLEMS_FILE
from grader.classroom.uploads import Upload
from grader.errors import InputError
from grader.language import say
from grader.marking.answers import AnswerFile, read_answer_file
from grader.marking.key import SELF_CHECK_FILE, Key

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<participant>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?!answers_|ответы_)(?P<name>[^\W\d_][^_]*)(?:_LATE)?_(?P<user>\d+)_(?P<file>\d+)_", re.IGNORECASE
)
_SUFFIXES = re.compile(
    r"(?: ?\(\d+\)|\.(?:ya?ml|txt|json|zip|docx?|odt|rtf|pdf|png|jpe?g|heic))+$", re.IGNORECASE
)
_USUAL_NAME = re.compile(
    r"^(answers?|ответы)([-_ ]\d{1,2}$|[-_. ]*)|[-_. ]+(answers?|ответы)$", re.IGNORECASE
)


@dataclass
class Submission:
    """A file, or a row of a table."""

    name: str
    student: str | None
    file: AnswerFile | None = None
    error: str = ""  # why there is no `file`
    named_by: Literal["place", "header", "stranger"] = (
        "place"  # stranger: the header, for want of the LMS's student
    )
    order: tuple[float, ...] = ()  # later is greater
    is_handout: bool = False  # a page that was handed out, sent back with the answers


def _from_lms(part: str, directory: Directory) -> set[str] | None:
    """The students whom an LMS's name for a file may mean. None if it is no such name."""
    if moodle := _MOODLE.match(part):
        name = moodle["name"]
        in_group = name.partition("-")[2]  # "Group A-Ann Lee"
        return (
            directory.by_code(f"participant {moodle['participant']}")
            or directory.by_name(name)
            or directory.by_code(name)
            or directory.by_name(in_group)
        )
    if canvas := _CANVAS.match(part):
        by_id, by_name = directory.by_code(canvas["user"]), directory.by_name(canvas["name"])
        return by_id & by_name or by_name or by_id or directory.by_code(canvas["name"]) or None
    return None


def _from_place(parts: tuple[str, ...], directory: Directory) -> set[str] | None:
    for part in parts:
        if "_" in part and (found := _from_lms(part, directory)) is not None:
            return found
    for part in parts:
        stem = _SUFFIXES.sub("", part)
        for name in dict.fromkeys((part, stem, _USUAL_NAME.sub("", stem))):
            if found := directory.by_code(name) or directory.by_name(name):
                return found
    return None


def from_header(file: AnswerFile, directory: Directory, key: Key) -> str | None:
    named = directory.called(file.header.get("student", ""))
    return named or only({owner.id for owner in key.owners(file.header.get("variant", ""))})


def _order(upload: Upload) -> tuple[float, ...]:
    """Canvas numbers files as they come, and a browser numbers copies of one name."""
    canvas = _CANVAS.match(upload.parts[-1])
    copy = re.search(r"[(-](\d{1,3})\)?\.", upload.parts[-1])
    return int(canvas["file"]) if canvas else 0, upload.time // 2, int(copy[1]) if copy else 0


def submission_of(upload: Upload, directory: Directory, key: Key, lang: str) -> Submission:
    placed = _from_place(upload.parts, directory)
    submission = Submission(upload.name, only(placed or set()), order=_order(upload))
    if upload.parts[-1].endswith((PROBLEMS_FILE, SELF_CHECK_FILE)):
        submission.error, submission.is_handout = say(lang, "batch.handout"), True
        return submission
    try:
        submission.file = read_answer_file(upload.text(lang), upload.name, lang)
    except InputError as error:
        submission.error = error.message
        return submission
    if not submission.student:
        claimed = from_header(submission.file, directory, key)
        # Between namesakes the header decides, but it cannot make the file a third student's.
        submission.student = claimed if not placed or claimed in placed else None
        submission.named_by = "stranger" if placed == set() else "header"
    return submission
