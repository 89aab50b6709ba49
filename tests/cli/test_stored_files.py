"""Files that users stored with format 1 must open, whole, in every release. Never regenerate them."""

import json
import shutil

import pytest
from support import DATA, grade, write

STATUSES = {
    "tp": "right", "precision": "wrong", "recall": "right", "f1": "carried", "f": "unreadable", "none": "right",
    "curve": "right", "auc": "wrong", "area": "right", "drawn_auc": "blank", "higher": "right", "rates": "partial",
    "build": "right",
}  # fmt: skip


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(DATA / "format-1", tmp_path / "stored")


@pytest.mark.parametrize("source", [("--key", "."), ()], ids=["key", "self-check"])
def test_the_answer_file_gets_the_same_marks(stored, source):
    report = json.loads(grade("submit", "answers.yml", *source, "--format", "json", cwd=stored).stdout)
    assert {item["id"].removeprefix("spec."): item["status"] for item in report["questions"]} == STATUSES
    assert (report["score"], report["max_score"]) == (8.5, 14)
    assert report["questions"][7]["mistake"] == "one_minus_auc"


def test_the_key_and_the_spec_serve_the_rest_of_a_term(stored):
    assert "13/24" in grade("solve", "--key", ".", cwd=stored).stdout
    grade("export", "moodle", "--key", ".", "--out", "quiz.xml", cwd=stored)
    write(stored / "roster.csv", "email\nann@example.edu\nlate@example.edu")
    grade("generate", "spec.yml", "--roster", "roster.csv", "--out", ".", cwd=stored)
    assert (stored / "students" / "late@example.edu" / "answers.yml").is_file()
    grade("rekey", ".", cwd=stored)
    assert "8.5 of 14" in grade("submit", "answers.yml", "--key", ".", cwd=stored).stdout
