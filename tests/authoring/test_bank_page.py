from support import ROOT

from grader.authoring.bank_page import bank_page
from grader.specs import bank

PAGE = (ROOT / "docs" / "bank.md").read_text("utf-8")


def test_the_page_is_up_to_date():
    is_current = bank_page() == PAGE  # a diff of the whole page would bury the advice
    assert is_current, "Run: python -m grader.authoring.bank_page docs/bank.md"


def test_the_page_shows_every_exercise():
    assert [name for name in bank.exercise_files() if f"\n### {name}\n" not in PAGE] == []
