from enum import Enum
from typing import Annotated

import typer

from grader.cli import lookup
from grader.cli.options import SET_HELP, Lang, OptionalKeyFolder, print_json
from grader.errors import InputError
from grader.render import plain
from grader.render.answer_file import answer_file


class Format(str, Enum):
    text = "text"
    json = "json"
    answers = "answers"


def command(
    name: Annotated[str | None, typer.Argument(metavar="[SET]", help=SET_HELP)] = None,
    key: OptionalKeyFolder = None,
    student: Annotated[str | None, typer.Option(metavar="ID", help="Whose variant to solve.")] = None,
    output: Annotated[Format, typer.Option("--format")] = Format.text,
    lang: Lang = None,
) -> None:
    """Show the exact answers and worked solutions of one variant."""
    if bool(name) == bool(key):
        raise InputError("Give either a set, as in `grade solve seminar`, or --key DIR.")
    assignment, variant = lookup.in_key(key, student) if key else lookup.practice(name or "", student)
    lang = lang or assignment.lang
    if output is Format.json:
        questions = [
            {"id": item.id, "exact": item.exact, "value": None if item.value is None else float(item.value)}
            for item in variant.questions
        ]
        print_json({"set": assignment.set, "student": variant.student.id, "questions": questions})
    elif output is Format.answers:
        print(answer_file(assignment, variant, lang, filled=True), end="")
    else:
        print(plain.solution(variant, lang))
