"""Writing a key in one step: a kill or a full disk leaves the old key or the new one."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.errors import InputError
from grader.files import draft_of, put_in_place
from grader.key.encoding import to_json
from grader.key.meta import Meta
from grader.key.migrations import FORMAT
from grader.key.model import Student, Variant, fold
from grader.key.store import PATIENCE

_SERVER_READING = 20  # seconds for which a server may have the old key open
_TABLES = """
CREATE TABLE {schema}.students (place INTEGER PRIMARY KEY, folded_id TEXT NOT NULL UNIQUE, student TEXT NOT NULL);
CREATE TABLE {schema}.variants (
    folded_id TEXT NOT NULL, attempt INTEGER NOT NULL, fingerprint TEXT NOT NULL, signature TEXT NOT NULL,
    questions TEXT NOT NULL, problems TEXT NOT NULL, handed_out TEXT NOT NULL, UNIQUE (folded_id, attempt)
);
"""
_NEW_KEY = f"""
PRAGMA journal_mode = OFF;
BEGIN;
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
{_TABLES.format(schema="main")}
CREATE INDEX by_fingerprint ON variants (fingerprint);
CREATE INDEX by_signature ON variants (signature);
"""
_KEEPING_PLACE = "ON CONFLICT (folded_id) DO UPDATE SET student = excluded.student"


class KeyWriter:
    def __init__(self, database: sqlite3.Connection):
        self._database = database

    def describe(self, student: Student) -> None:
        """Add a student, or bring their details up to date."""
        row = fold(student.id), to_json(student)
        self._database.execute(
            f"INSERT INTO students (folded_id, student) VALUES (?, ?) {_KEEPING_PLACE}", row
        )

    def put_rows(self, student: Student, rows: Iterable[tuple[object, ...]]) -> None:
        """Variants as `Key.rows_of` gives them."""
        self.describe(student)
        self._database.executemany(
            "INSERT INTO variants VALUES (?, ?, ?, ?, ?, ?, ?)", ((fold(student.id), *row) for row in rows)
        )

    def put(self, variants: Iterable[Variant]) -> None:
        for variant in variants:
            self.put_rows(variant.student, [variant.row])


@contextmanager
def _transaction(file: Path, key_file: Path, script: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(file, timeout=PATIENCE)) as database:
            database.executescript(script)
            yield database
            database.commit()
    except sqlite3.OperationalError as error:
        raise InputError(f"The key could not be written ({error}); nothing was changed.", key_file) from None


@contextmanager
def replacing_key(path: Path, meta: Meta) -> Iterator[KeyWriter]:
    """A whole new key, which takes the place of any old one once it is written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_of(path)
    try:
        draft.unlink(missing_ok=True)
        with _transaction(draft, path, _NEW_KEY) as database:
            entries = {"format": FORMAT, **vars(meta)}
            database.executemany(
                "INSERT INTO meta VALUES (?, ?)", [(k, to_json(v)) for k, v in entries.items()]
            )
            yield KeyWriter(database)
        # Opening the old key has used up its journal. One that outlived a deleted key would spoil this one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        put_in_place(draft, path, _SERVER_READING)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def adding_to_key(path: Path) -> Iterator[KeyWriter]:
    """Students and make-ups for a key in the present format, at a cost that does not grow with its size.

    They wait in temporary tables, which hide the key's own, so the key is locked only while they are copied in.
    """
    with _transaction(path, path, _TABLES.format(schema="temp")) as database:
        yield KeyWriter(database)
        database.execute(
            "INSERT INTO main.students (folded_id, student) "
            f"SELECT folded_id, student FROM temp.students WHERE true ORDER BY place {_KEEPING_PLACE}"
        )
        database.execute("INSERT INTO main.variants SELECT * FROM temp.variants")
