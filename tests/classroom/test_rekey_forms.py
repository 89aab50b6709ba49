"""After `rekey`, an answer that followed its sheet still means what it did."""

import json
import re
from contextlib import suppress
from zipfile import ZipFile

import pytest
from term import run, snapshot

from grader.errors import InputError

GIVEN = {
    "t": {"confusion": {"tp": 13, "fp": 17, "fn": 8, "tn": 41}},
    "x": {"list": [7, 2, 11, 5]},
    "s": {"scores": {"labels": [1, 0, 1, 0, 1, 0], "values": [0.9, 0.8, 0.7, 0.5, 0.4, 0.2]}},
}
FORMS = {
    "share": {"value": "precision(t)"},
    "count": {"value": "tp(t)"},
    "percent": {"value": "recall(t)", "unit": "percent"},
    "range": {"between": [3, 5]},
    "list": {"value": "x"},
    "longer list": {"value": "[0, x]"},
    "yes or no": {"value": "x > 6"},
    "table": {"value": "t"},
    "curve": {"value": "roc_curve(s)"},
    "formula": {"formula": "a/(a + b)", "of": {"a": "1..9", "b": "1..9"}},
    "text": {"kind": "text"},
}
MAY_BECOME = {
    "share": {"count", "percent", "range"},
    "count": {"share", "percent", "range"},
    "percent": {"share", "count"},  # and is still asked in percent
}


class Quiz:
    """Of one question, for one student."""

    def __init__(self, folder, question, **spec):
        self.folder, self.key = folder, folder / "quiz"
        self.save(question, **spec)
        run("generate", folder / "e.yml", "--count", 1, "--out", self.key, "--seed", "forms")
        self.handout = (self.key / "students/v001/answers.yml").read_text("utf-8")

    def save(self, question, **spec):
        whole = {"given": GIVEN, "text": "<< t >> << x >> << s >>", "ask": {"q": question | {"prompt": "Q"}}}
        (self.folder / "e.yml").write_text(json.dumps(whole | spec, indent=1), "utf-8")

    def rekey(self, question, *options, **spec):
        self.save(question, **spec)
        run("rekey", self.key, *options)

    def refuses(self, cause, question, **spec):
        before = snapshot(self.key)
        with pytest.raises(InputError, match=cause):
            self.rekey(question, **spec)
        return snapshot(self.key) == before

    def earned(self, *answers):
        scores, file = [], self.folder / "answers.yml"
        for answer in answers:
            file.write_text(re.sub(r"(?m)^e\.q:.*$", f"e.q: {answer}", self.handout), "utf-8")
            scores.append(json.loads(run("submit", file, "--key", self.key, "--format", "json"))["score"])
        return scores


@pytest.mark.parametrize("was", FORMS)
def test_a_form_changes_only_where_the_old_answers_mean_the_same(tmp_path, was):
    quiz, taken = Quiz(tmp_path, FORMS[was]), set()
    for form, question in FORMS.items():
        with suppress(InputError):
            quiz.rekey(question, "--dry-run")
            taken.add(form)
    assert taken == {was, *MAY_BECOME.get(was, ())}


def invented(each):
    return {"invent": {"a": {"each": each, "example": [1, 2, 3]}}, "such_that": ["sum(a) == 6"]}


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ({"value": "recall(sweep(s))"}, {"value": "reverse(recall(sweep(s)))"}),
        (invented("1..9"), invented("1..3")),
        (invented("0..9"), invented("1..12")),
    ],
)
def test_what_the_sheet_said_of_an_answer_cannot_be_taken_back(tmp_path, was, now):
    assert Quiz(tmp_path, was).refuses("another form", now)


def test_the_values_to_invent_may_be_widened(tmp_path):
    quiz = Quiz(tmp_path, invented("1..3"))
    assert quiz.earned("a = (4; 1; 1)") == [0]
    quiz.rekey(invented("1..9"))
    assert quiz.earned("a = (4; 1; 1)") == [1]


@pytest.mark.parametrize(
    ("was", "now", "answer"),
    [
        (
            "pr_curve(s)",
            "pr_curve(s)",
            "(0.33, 1); (0.33, 0.5); (0.67, 0.67); (0.67, 0.5); (1, 0.6); (1, 0.5)",
        ),
        ("curve(x, x/7)", "curve(x, x/7)", "(7, 1); (2, 0.29); (11, 1.57); (5, 0.71)"),
        ("precision(t)", "precision(t)/10", "0.04"),  # 13/300, which a new sheet would ask to three places
    ],
)
def test_the_places_that_the_sheet_asked_for_stay_enough(tmp_path, was, now, answer):
    quiz = Quiz(tmp_path, {"value": was})
    quiz.rekey({"value": now, "places": 4})
    assert quiz.earned(answer) == [1]


def test_a_hundredfold_value_that_becomes_a_percentage_keeps_its_places(tmp_path):
    quiz = Quiz(tmp_path, {"value": "100 * precision(t)"})
    quiz.rekey({"value": "precision(t)", "unit": "percent"})
    assert quiz.earned("43.33", "43.4") == [1, 0.5]


def choice(*right, **more):
    options = [{"text": text, "right": str(text in right).lower()} for text in ("Aa", "Bb", "Cc")]
    return {"options": options, "keep_order": True, **more}


def test_on_a_sheet_that_asked_for_one_letter_each_right_option_earns_all(tmp_path):
    quiz = Quiz(tmp_path, choice("Aa"))
    quiz.rekey(choice("Aa", "Bb", many=True))
    assert quiz.earned("A", "B", "C") == [1, 1, 0]
    run("export", "moodle", "--key", quiz.key, "--out", tmp_path / "moodle.xml")
    assert ":MULTICHOICE_V:=Aa~=Bb~%0%Cc}" in (tmp_path / "moodle.xml").read_text("utf-8")
    run("export", "canvas", "--key", quiz.key, "--out", tmp_path / "canvas.zip")
    with ZipFile(tmp_path / "canvas.zip") as package:
        xml = "".join(package.read(name).decode() for name in package.namelist())
    assert re.findall(r">(option\d)</varequal></conditionvar><setvar", xml) == ["option1", "option2"]
    quiz.rekey(choice("Aa"))
    assert quiz.earned("A", "B") == [1, 0]


def test_a_sheet_that_asked_for_all_that_apply_still_takes_several(tmp_path):
    quiz = Quiz(tmp_path, choice("Aa", "Bb", many=True))
    quiz.rekey(choice("Aa"))
    assert quiz.earned("A", "A, B") == [1, 0.5]  # one of the two wrong options is ticked


@pytest.mark.parametrize(("was", "now"), [("inclusive", "strict"), ("strict", "inclusive")])
def test_the_rule_behind_a_shown_table_stays_though_the_sheet_never_stated_it(tmp_path, was, now):
    def spec(rule, threshold):
        given = {"s": GIVEN["s"], "t": f"at_threshold(s, {threshold})"}
        return {"given": given, "text": "<< t >>", "conventions": {"threshold": rule}}

    question = {"value": "recall(t)"}
    assert Quiz(tmp_path, question, **spec(was, 0.7)).refuses(
        "'conventions' changes", question, **spec(now, 0.7)
    )
    (tmp_path / "between").mkdir()
    between_scores = Quiz(tmp_path / "between", question, **spec(was, 0.6))
    between_scores.rekey(question, **spec(now, 0.6))
    assert between_scores.earned("2/3") == [1]


def test_a_number_in_a_metrics_rule_is_on_the_sheet(tmp_path):
    def metrics(base):
        return {
            "m": {"of": ["y"], "value": f"ln(sum(y))/ln({base})", "rule": f"Take logarithms to base {base}."}
        }

    quiz = Quiz(tmp_path, {"value": "m(x)"}, metrics=metrics(2))
    assert quiz.refuses("'10' takes the place of '2'", {"value": "m(x)"}, metrics=metrics(10))
