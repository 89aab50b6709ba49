"""The files that `grade init` writes."""

import json
from pathlib import Path

from grader.errors import InputError
from grader.specs.schema import ExerciseSpec, SetSpec

SET_FILE = "my_quiz.yml"

_ASSETS = Path(__file__).with_name("assets")


def _contents(lang: str) -> dict[str, str]:
    folder = _ASSETS / lang if (_ASSETS / lang).is_dir() else _ASSETS / "en"
    files = {path.name: path.read_text("utf-8") for path in sorted(folder.glob("*.yml"))}
    for kind, model in (("set", SetSpec), ("exercise", ExerciseSpec)):
        schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **model.model_json_schema()}
        files[f"{kind}.schema.json"] = json.dumps(schema, indent=2) + "\n"
    return files


def write_starter(folder: Path, lang: str) -> list[Path]:
    """Write all the files or, if any of them is there already, none."""
    files = {folder / name: content for name, content in _contents(lang).items()}
    if folder.is_file():
        raise InputError("This is a file; name a folder.", folder)
    for path in files:
        if path.exists():
            raise InputError("This file is there already, so nothing was written. Name another folder.", path)
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        with path.open("x", encoding="utf-8") as stream:
            stream.write(content)
    return list(files)
