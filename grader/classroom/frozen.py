"""The spec as the key keeps it, so that no edit or upgrade changes a class unasked."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.classroom.folders import on_disk, readable
from grader.errors import InputError
from grader.marking.key import Key
from grader.specs import bank
from grader.specs.model import ExerciseSet
from grader.specs.sets import load_bank_set, load_set, read_set
from grader.specs.source import read_source


def _texts(exercise_set: ExerciseSet) -> list[list[Any]]:
    sources = [exercise_set.source, *(exercise.source for exercise in exercise_set.exercises)]
    return [[readable(Path(source.file).name), source.text, source.data] for source in sources]


def freeze(exercise_set: ExerciseSet, key_file: Path) -> dict[str, Any]:
    """The key's `spec` entry. The path from the key comes first, for a course folder that is moved or copied whole."""
    paths = [path := str(Path(exercise_set.source.file).resolve())]
    with suppress(ValueError):  # on another drive
        paths.insert(0, Path(os.path.relpath(path, key_file.resolve().parent)).as_posix())
    return {
        "bank": exercise_set.id if exercise_set.in_bank else None,
        "paths": [] if exercise_set.in_bank else [*map(readable, paths)],
        "exercises": [exercise.id for exercise in exercise_set.exercises],
        "sources": _texts(exercise_set),
    }


def is_frozen(exercise_set: ExerciseSet, key: Key) -> bool:
    return bool(_texts(exercise_set) == key.meta["spec"]["sources"])


def frozen_set(key: Key) -> ExerciseSet:
    sources = (
        replace(read_source(name, text), data=data) for name, text, data in key.meta["spec"]["sources"]
    )
    return read_set(next(sources), sources)


def current_set(key: Key) -> ExerciseSet:
    """The spec as it now stands, where it was when the key was made."""
    spec = key.meta["spec"]
    if spec["bank"] and bank.find(spec["bank"]):
        return load_bank_set(spec["bank"])
    for path in (key.path.resolve().parent / on_disk(path) for path in spec["paths"]):
        if path.is_file():
            return load_set(path.resolve())
    where = spec["bank"] or spec["paths"][-1]
    raise InputError(f"The spec is no longer at {where}. Say where it is with --spec.", key.path)
