"""Where the shipped exercises and sets are."""

from functools import cache
from pathlib import Path


@cache
def _folder() -> Path:
    import importlib

    return Path(importlib.import_module("grader.exercises").__path__[0])


@cache
def set_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_folder().glob("sets/*.yml"))}


@cache
def exercise_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_folder().glob("*/*.yml")) if path.parent.name != "sets"}


def find(name: str) -> Path | None:
    return set_files().get(name.lower()) or exercise_files().get(name.lower())
