"""Arguments and options that several commands share."""

import json
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

import typer

from grader.language import languages
from grader.marking.model import Feedback


def _known_language(lang: str | None) -> str | None:
    if lang is not None and lang.lower() not in languages():
        raise typer.BadParameter(f"choose from {', '.join(languages())}")
    return lang and lang.lower()


class Level(str, Enum):
    none = "none"
    marks = "marks"
    hints = "hints"
    solution = "solution"

    @property
    def feedback(self) -> Feedback:
        return self.value


SET_HELP = "A set or exercise from `grade list`, or your own YAML file."
KEY_HELP = "The folder that `grade generate` wrote."

SetName = Annotated[str, typer.Argument(metavar="SET", help=SET_HELP)]
Lang = Annotated[
    str | None,
    typer.Option(callback=_known_language, metavar="|".join(languages()), help="The language to write in."),
]
KeyFolder = Annotated[Path, typer.Option(metavar="DIR", help=KEY_HELP)]
OptionalKeyFolder = Annotated[Path | None, typer.Option(metavar="DIR", help=KEY_HELP)]


def print_json(content: Any) -> None:
    print(json.dumps(content, indent=2))
