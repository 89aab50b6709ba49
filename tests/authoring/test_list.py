import json
import os

from support import grade

from grader.language import catalog
from grader.specs import bank, catalogue
from grader.specs.sets import load_bank_set


def test_the_listing_agrees_with_the_full_reader():
    listing = json.loads(grade("list", "--format", "json").stdout)
    members = {name: [item.id for item in load_bank_set(name).exercises] for name in bank.set_files()}
    assert {entry["id"]: entry["exercises"] for entry in listing["sets"]} == members
    assert sorted(entry["id"] for entry in listing["exercises"]) == sorted(bank.exercise_files())
    for entry in listing["exercises"]:
        (exercise,) = load_bank_set(entry["id"]).exercises
        assert (entry["title"], entry["topic"], entry["level"]) == (
            exercise.title["en"],
            exercise.topic,
            exercise.level,
        )
        assert entry["sets"] == [name for name, ids in members.items() if exercise.id in ids]


def test_every_topic_of_the_bank_has_a_name_in_the_language_files():
    assert {f"topic.{entry.topic.lower()}" for entry in catalogue.exercises("en")} <= catalog("ru").keys()


def test_the_list_is_in_russian_and_leaves_the_solver_unloaded():
    result = grade("list", "--lang", "ru", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert "\nМатрица ошибок\n" in result.stdout
    assert "начальный" in result.stdout
    assert "yaml" in result.stderr
    assert "sympy" not in result.stderr
