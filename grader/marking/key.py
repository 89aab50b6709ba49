"""The key on disk: an SQLite file for the teacher, and one student's part of it for self-checking."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from grader.errors import InputError, did_you_mean
from grader.files import draft_of
from grader.marking.model import FORMAT, Assignment, Question, Student, Variant, to_json

KEY_FILE = Path("teacher", "key.sqlite")
SELF_CHECK_FILE = "self-check.json"

_TABLES = """
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE variants (
    folded_id TEXT NOT NULL UNIQUE, fingerprint TEXT NOT NULL, student TEXT NOT NULL,
    questions TEXT NOT NULL, problems TEXT NOT NULL
);
CREATE TABLE replaced AS SELECT * FROM variants;
CREATE INDEX by_fingerprint ON variants (fingerprint);
"""
_COLUMNS = "student, fingerprint, questions, problems"
_DAMAGED = "This is not a rocgrade key, or it is damaged."
_NEWER = "This key was written by a newer rocgrade; upgrade to read it."


def fold(student_id: str) -> str:
    return student_id.strip().casefold()


def _variant(row: tuple[str, str, str, str]) -> Variant:
    questions = [Question(**question) for question in json.loads(row[2])]
    return Variant(Student(**json.loads(row[0])), row[1], questions, row[3])


class Key:
    """A key, open for reading. One student's look-up does not slow with class size."""

    def __init__(self, location: Path):
        places = (location, location / KEY_FILE, location / KEY_FILE.name)
        path = next((place for place in places if place.is_file()), None)
        if path is None:
            raise InputError(
                "There is no key here. Give the folder that `grade generate --out` wrote.", location
            )
        self.path = path
        # A key is replaced whole and never edited in place, so it needs no locks or write access.
        self._database = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)
        try:
            self.meta = {
                name: json.loads(value) for name, value in self._rows("SELECT name, value FROM meta")
            }
            if not {"format", "assignment"} <= self.meta.keys():
                raise InputError(_DAMAGED, path)
            if self.meta["format"] > FORMAT:
                raise InputError(_NEWER, path)
        except InputError:
            self.close()
            raise
        self.assignment = Assignment(**self.meta["assignment"])

    def __enter__(self) -> "Key":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def _rows(self, query: str, *values: str) -> Iterator[Any]:
        try:
            cursor = self._database.execute(query, values)
            while row := cursor.fetchone():
                yield row
        except sqlite3.DatabaseError:
            raise InputError(_DAMAGED, self.path) from None

    def __len__(self) -> int:
        return int(next(self._rows("SELECT count(*) FROM variants"))[0])

    def students(self) -> list[Student]:
        return [
            Student(**json.loads(row[0])) for row in self._rows("SELECT student FROM variants ORDER BY rowid")
        ]

    def variants(self) -> Iterator[Variant]:
        return map(_variant, self._rows(f"SELECT {_COLUMNS} FROM variants ORDER BY rowid"))

    def replaced(self) -> Iterator[Variant]:
        """Variants that gave way to a make-up, oldest first."""
        return map(_variant, self._rows(f"SELECT {_COLUMNS} FROM replaced ORDER BY rowid"))

    def find(self, student_id: str) -> Variant | None:
        rows = self._rows(f"SELECT {_COLUMNS} FROM variants WHERE folded_id = ?", fold(student_id))
        return next(map(_variant, rows), None)

    def variant(self, student_id: str) -> Variant:
        if variant := self.find(student_id):
            return variant
        ids = [student.id for student in self.students()]
        raise InputError(f"The key has no student '{student_id}'.{did_you_mean(student_id, ids)}", self.path)

    def owners(self, fingerprint: str, most: int = 2) -> list[Student]:
        """Who was given this variant. Fixed sets give many students the same one."""
        rows = self._rows(
            f"SELECT student FROM variants WHERE fingerprint = ? LIMIT {most:d}", fingerprint.lower()
        )
        return [Student(**json.loads(row[0])) for row in rows]


def _row(variant: Variant) -> tuple[str, ...]:
    student, questions = to_json(variant.student), to_json(variant.questions)
    return fold(variant.student.id), student, variant.fingerprint, questions, variant.problems_json


class KeyWriter:
    def __init__(self, database: sqlite3.Connection):
        self._database = database

    def set_meta(self, **entries: Any) -> None:
        rows = [(name, to_json(value)) for name, value in entries.items()]
        self._database.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", rows)

    def put(self, variants: Iterable[Variant]) -> None:
        """Add variants; a student who is already there keeps their place in the order."""
        self._database.executemany(
            f"INSERT INTO variants (folded_id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?) ON CONFLICT (folded_id) "
            f"DO UPDATE SET ({_COLUMNS}) = (excluded.{_COLUMNS.replace(', ', ', excluded.')})",
            map(_row, variants),
        )

    def set_replaced(self, variants: Iterable[Variant]) -> None:
        self._database.execute("DELETE FROM replaced")
        self._database.executemany(
            f"INSERT INTO replaced (folded_id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?)", map(_row, variants)
        )


@contextmanager
def writing_key(path: Path) -> Iterator[KeyWriter]:
    """Write a new key, or change a copy of the one at `path`. It takes its place only once it is whole."""
    import shutil

    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_of(path)
    try:
        draft.unlink(missing_ok=True)
        if is_change := path.exists():
            shutil.copyfile(path, draft)
        with closing(sqlite3.connect(draft)) as database:
            database.executescript("PRAGMA journal_mode = OFF;" + ("" if is_change else _TABLES))
            writer = KeyWriter(database)
            writer.set_meta(format=FORMAT)
            yield writer
            database.commit()
        draft.replace(path)
    except sqlite3.OperationalError as error:
        raise InputError(f"The key could not be written ({error}); nothing was changed.", path) from None
    finally:
        draft.unlink(missing_ok=True)


def self_check(assignment: Assignment, variant: Variant) -> str:
    """One student's part of the key. Worked solutions are in it only if the feedback level shows them."""
    content = variant.as_json(with_problems=assignment.feedback == "solution")
    return to_json({"format": FORMAT, "assignment": assignment, "variant": content})


def read_self_check(path: Path) -> tuple[Assignment, Variant]:
    try:
        content = json.loads(path.read_bytes())
        if content["format"] > FORMAT:
            raise InputError(_NEWER, path)
        return Assignment(**content["assignment"]), Variant.from_json(content["variant"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("This self-check file is damaged. Copy it again from the handout.", path) from None
