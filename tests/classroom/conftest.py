import shutil

import pytest
from support import QUIZ, grade, write

ROSTER = """
    id,name,email
    007,Ann Lee,ann@example.edu
    bob,Bob Ray,bob@example.edu
    12,Иванов Пётр Ильич,petr@example.edu
    kim1,Kim Park,kim1@example.edu
    kim2,Kim Park,kim2@example.edu
"""


@pytest.fixture(scope="session")
def _course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    shutil.copytree(QUIZ.parent, folder / "spec")
    write(folder / "roster.csv", ROSTER)
    grade(
        "generate", "spec/quiz.yml", "--roster", "roster.csv", "--out", "quiz", "--seed", "term", cwd=folder
    )
    return folder


@pytest.fixture
def course(_course, tmp_path, monkeypatch):
    """The working folder holds spec/, roster.csv and quiz/, generated for five students."""
    shutil.copytree(_course, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path
