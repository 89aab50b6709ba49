"""The seminar against the worked examples of the course that it comes from."""

import pytest
import yaml
from support import deal, mark

from grader.specs import bank

# The exact value, and the value as the teachers print it.
COURSE = {
    "majority.always_no": ("3/5", "60%"),
    "majority.never_clicks": ("199/200", "99,5%"),
    "loans.accuracy_a": ("4/5", "0.8"),
    "loans.precision_a": ("4/5", "0.8"),
    "loans.recall_a": ("4/5", "0.8"),
    "f_scores.f1_a": ("4/5", "0.8"),
    "loans.accuracy_b": ("73/100", "0.73"),
    "loans.precision_b": ("24/25", "0.96"),
    "loans.recall_b": ("12/25", "0.48"),
    "f_scores.f1_b": ("16/25", "0.64"),
    "fraud.accuracy": ("91/92", "0.98"),
    "fraud.precision": ("1/3", "0.33"),
    "fraud.recall": ("1/10", "0.1"),
    "fraud.f1": ("2/13", "0.15"),
    "interns.test_size": ("60", "60"),
    "interns.accuracy": ("11/12", "91,6%"),
    "interns.sensitivity": ("19/23", "83 %"),
    "interns.specificity": ("36/37", "97 %"),
    "pairs.compared": ("6", "6"),
    "pairs.in_order": ("5", "5"),
    "pairs.auc": ("5/6", "5/6"),
    "pr.precision": ("2/3", "0.66"),
    "pr.curve": (
        "(1/2, 1); (1/2, 1/2); (1, 2/3); (1, 1/2); (1, 2/5)",
        "(0.5, 1); (0.5, 0.5); (1, 0.66); (1, 0.5); (1, 0.4)",
    ),
    "pr.from_origin": ("13/24", "0.25 + 0.04 + 0.25"),
    "pr.trapezoid": ("19/24", "19/24"),
    "pr.average_precision": ("5/6", "5/6"),
    "pr.interpolated": ("1 - ln(3/2)/2", "1 - ln(3/2)/2"),
}


@pytest.fixture(scope="module")
def seminar():
    return deal("seminar")[0]


@pytest.mark.parametrize("question", COURSE)
def test_the_course_s_value_comes_out_and_is_right_as_printed(seminar, question):
    exact, printed = COURSE[question]
    assert seminar.by_id[question].exact == exact
    assert mark(seminar, {question: printed})[question].status == "right"


def test_the_bank_loads_without_libyaml():
    """PyYAML's own parser is stricter: it refuses a bare ? inside { }."""
    for path in (*bank.exercise_files().values(), *bank.set_files().values()):
        assert yaml.load(path.read_text("utf-8"), yaml.BaseLoader)
