"""`rekey` never changes what was handed out. The students here read their sheets, and never the key."""

import copy
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from term import run, snapshot

from grader.errors import InputError

STORIES = {
    "A filter deletes mail.": "FP",
    "A test screens for a virus.": "FN",
    "A sensor stops a line.": "FP",
}
SPEC = {
    "given": {
        "case": {"one_of": [
            {"story": story, "dear": dear, "price": 3 + 7 * n} for n, (story, dear) in enumerate(STORIES.items())
        ]},
        "fee": "5",
        "hits": "20..60",
        "alarms": "2..19",
        "pets": {"classes": {"names": ["cat", "dog", "fox"], "right": "10..40", "wrong": "1..5"}},
        "fixed": {"confusion": {"tp": 8, "fp": 2, "fn": 4, "tn": 6}},
        "flagged": "hits + alarms",
        "weight": "3",
    },
    "text": "<< case.story >> Price << case.price >>, fee << fee >>, hits << hits >>, flagged << flagged >>, "
    "tax 17. << pets >> << fixed >>",
    "ask": {
        "share": {"value": "hits / flagged"},
        "bill": {"value": "fee + case.price * hits"},
        "twice": {"value": "weight * hits", "prompt": "Twice the hits"},
        "taxed": {"value": "hits + 17"},
        "cell": {"value": "fp(fixed)"},
        "dear": {
            "options": [
                {"text": "An alarm", "right": 'case.dear == "FP"'},
                {"text": "A miss", "right": 'case.dear == "FN"'},
                {"text": "Neither of them"},
            ]
        },
        "mean": {"options": [{"text": "Harmonic", "right": "true"}, {"text": "Arithmetic"}, {"text": "Geometric"}]},
        "errors": {
            "many": True,
            "options": [{"text": "FP", "right": "true"}, {"text": "FN", "right": "true"}, {"text": "TP"}, {"text": "TN"}],
        },
    },
}  # fmt: skip


class Class:
    """`twice` is faulty in the key: its `weight` should be 2."""

    def __init__(self, folder, size):
        self.folder, self.spec = folder, copy.deepcopy(SPEC)
        self.save()
        run("generate", folder / "e.yml", "--count", size, "--out", folder / "quiz", "--seed", "rekey")
        self.handouts = sorted((folder / "quiz/students").glob("*/answers.yml"))
        for path in self.handouts:
            text = path.read_text("utf-8")
            typed = self.solved(text)
            filled = re.sub(r"(?m)^e\.(\w+): $", lambda line, typed=typed: f"{line[0]}{typed[line[1]]}", text)
            (folder / f"{path.parent.name}.yml").write_text(filled, "utf-8")

    def save(self):
        (self.folder / "e.yml").write_text(json.dumps(self.spec, indent=1), "utf-8")

    @staticmethod
    def solved(text):
        words = " ".join(text.replace("#", "").split())
        price, fee, hits, flagged = map(
            int, re.search(r"Price (\d+), fee (\d+), hits (\d+), flagged (\d+)", words).groups()
        )
        letters = {option: letter for letter, option in re.findall(r"(?m)^#   (\w)\) (.*)$", text)}
        dear = next(dear for story, dear in STORIES.items() if story in words)
        return {
            "share": Fraction(hits, flagged),
            "bill": fee + price * hits,
            "twice": 2 * hits,
            "taxed": hits + 17,
            "cell": 2,
            "dear": letters["An alarm" if dear == "FP" else "A miss"],
            "mean": letters["Harmonic"],
            "errors": f"{letters['FP']}, {letters['FN']}",
        }

    def rekey(self):
        self.save()
        return run("rekey", self.folder / "quiz")

    def marks(self):
        """The share of the class that is right, by question."""
        files = (self.folder / f"{path.parent.name}.yml" for path in self.handouts)
        reports = [
            json.loads(run("submit", file, "--key", self.folder / "quiz", "--format", "json"))
            for file in files
        ]
        verdicts = [verdict for report in reports for verdict in report["questions"]]
        names = dict.fromkeys(verdict["id"] for verdict in verdicts)
        return {
            name[2:]: sum(v["id"] == name and v["status"] == "right" for v in verdicts) / len(reports)
            for name in names
        }

    def sheets(self):
        """Each handout's variant line, the lines of its statement, and its options."""
        texts = [path.read_text("utf-8") for path in self.handouts]
        data = r"(?m)^variant: .*|^# +Actually.*|^# +Predicted.*|(?:Price|fee|hits|flagged|tax)\s(?:# )?\d+|^#   \w\) .*"
        stories = "|".join(map(re.escape, STORIES))
        return [
            [" ".join(item.replace("#", "").split()) for item in re.findall(f"{data}|{stories}", text)]
            for text in texts
        ]


ALL_BUT_THE_FAULTY = dict.fromkeys(SPEC["ask"], 1) | {"twice": 0}


def options(spec, question):
    return spec["ask"][question]["options"]


def records(spec):
    return spec["given"]["case"]["one_of"]


def reworded(spec, old, new):
    assert old in spec["text"]
    spec["text"] = spec["text"].replace(old, new)


HARMLESS = {
    "a wrong option deleted": lambda spec: options(spec, "mean").pop(1),
    "a right one of several deleted": lambda spec: options(spec, "errors").pop(0),
    "options swapped": lambda spec: [options(spec, name).reverse() for name in ("dear", "mean", "errors")],
    "an option added first": lambda spec: options(spec, "mean").insert(0, {"text": "Median"}),
    "a right one added to several": lambda spec: options(spec, "errors").insert(0, {"text": "Both", "right": "true"}),
    "an option replaced": lambda spec: options(spec, "mean")[1].update(text="Median"),
    "all options reworded": lambda spec: [item.update(text=f"{item['text']} mean") for item in options(spec, "mean")],
    "options reworded and swapped": lambda spec: [
        options(spec, "mean").reverse(),
        *(item.update(text=f"The {item['text'].lower()}") for item in options(spec, "mean")),
    ],
    "records swapped": lambda spec: records(spec).append(records(spec).pop(0)),
    "a record deleted": lambda spec: records(spec).pop(0),
    "a record added": lambda spec: records(spec).insert(0, {"story": "New.", "dear": "FN", "price": 1}),
    "a record's number": lambda spec: [item.update(price=99) for item in records(spec)],
    "a record's story": lambda spec: [item.update(story=f"Now {item['story']}") for item in records(spec)],
    "a constant": lambda spec: spec["given"].update(fee="8"),
    "a constant to a range": lambda spec: spec["given"].update(fee="10..20"),
    "a range": lambda spec: spec["given"].update(hits="100..200"),
    "a range to a constant": lambda spec: spec["given"].update(alarms="1"),
    "a range to a formula": lambda spec: spec["given"].update(alarms="hits * 2"),
    "a fixed table": lambda spec: spec["given"]["fixed"]["confusion"].update(fp=3),
    "class names swapped": lambda spec: spec["given"]["pets"]["classes"]["names"].reverse(),
    "a formula written another way": lambda spec: spec["given"].update(flagged="alarms + hits"),
    "the words": lambda spec: reworded(spec, "<< pets >>", "Animals: << pets >>"),
}  # fmt: skip

REFUSED = {
    "'flagged' changes what the sheet gave": lambda spec: spec["given"].update(flagged="hits + alarms + 1"),
    "'alarms' takes the place of 'hits'": lambda spec: reworded(spec, "<< hits >>", "<< alarms >>"),
    "'18' takes the place of '17'": lambda spec: reworded(spec, "tax 17", "tax 18"),
    "which has no 'extra'": lambda spec: spec["given"].update(extra="1..9"),
    "'Median', was not on the sheet": lambda spec: [
        options(spec, "mean")[0].pop("right"),
        options(spec, "mean").append({"text": "Median", "right": "true"}),
    ],
    "'Harmonic' of 'mean' was handed out as right": lambda spec: [
        options(spec, "mean").pop(0),
        options(spec, "mean")[0].update(right="true"),
    ],
    "which option is right may have changed": lambda spec: spec["ask"]["mean"].update(
        options=[{"text": "Harmonic mean"}, {"text": "Arithmetic mean", "right": "true"}, {"text": "Geometric"}]
    ),
    "'mean' was handed out with options": lambda spec: spec["ask"].update(mean={"value": "1"}),
    "'taxed' now needs another form": lambda spec: spec["ask"]["taxed"].update(value="[hits, 17]"),
    "'cell' now needs another form": lambda spec: spec["ask"]["cell"].update(value="fixed"),
    "the numbers in another order": lambda spec: reworded(
        spec, "fee << fee >>, hits << hits >>", "fee << hits >>, hits << fee >>"
    ),
    "'part' takes the place of 'share'": lambda spec: spec["ask"].update(part=spec["ask"].pop("share")),
    "several items of 'case'": lambda spec: [
        *(item.update(dear="none") for item in records(spec)),
        records(spec).extend([item | {"dear": "both"} for item in records(spec)]),
    ],
}  # fmt: skip


@pytest.fixture
def students(tmp_path):
    return Class(tmp_path, 6)


@pytest.mark.parametrize("edit", HARMLESS)
def test_an_edit_to_data_or_options_moves_no_mark_and_no_sheet(students, edit):
    sheets = students.sheets()
    HARMLESS[edit](students.spec)
    students.rekey()
    assert (students.marks(), students.sheets()) == (ALL_BUT_THE_FAULTY, sheets)


@pytest.mark.parametrize("cause", REFUSED)
def test_an_edit_that_cannot_be_applied_safely_is_refused_by_name(students, cause):
    before = snapshot(students.folder / "quiz")
    REFUSED[cause](students.spec)
    with pytest.raises(InputError, match=re.escape(cause)) as error:
        students.rekey()
    assert (Path(error.value.file).name, error.value.line > 1) == ("e.yml", True)
    assert snapshot(students.folder / "quiz") == before


def test_the_teacher_is_told_what_was_kept(students):
    assert "kept" not in students.rekey()
    for edit in ("a constant", "a wrong option deleted", "a fixed table", "a record's number", "a range"):
        HARMLESS[edit](students.spec)
    assert "kept as handed out: e.case, e.fee, e.fixed, e.mean." in students.rekey()


def test_corrections_still_reach_the_marks(students):
    spec = students.spec
    spec["given"]["weight"] = "2"  # no student saw this constant
    harmonic, arithmetic, _ = options(spec, "mean")
    arithmetic["right"] = harmonic.pop("right")
    for item in records(spec):
        item["dear"] = {"FP": "FN", "FN": "FP"}[item["dear"]]
    for edit in ("options swapped", "records swapped"):
        HARMLESS[edit](spec)
    students.rekey()
    assert students.marks() == ALL_BUT_THE_FAULTY | {"twice": 1, "mean": 0, "dear": 0}
    students.spec = copy.deepcopy(SPEC)
    students.rekey()
    assert students.marks() == ALL_BUT_THE_FAULTY


def test_a_constant_that_the_words_give_is_data_too(tmp_path, monkeypatch):
    monkeypatch.setitem(SPEC["given"], "tax", "17")
    monkeypatch.setitem(SPEC["ask"], "taxed", {"value": "hits + tax"})
    students = Class(tmp_path, 2)
    students.spec["given"]["tax"] = "20"
    assert "kept as handed out: e.tax" in students.rekey()
    assert students.marks() == ALL_BUT_THE_FAULTY


def test_a_question_that_leaves_and_comes_back_has_its_letters(students):
    sheets, asked = students.sheets(), students.spec["ask"]
    students.spec["ask"] = {name: question for name, question in asked.items() if name != "mean"}
    students.rekey()
    students.spec["ask"] = asked
    HARMLESS["an option added first"](students.spec)
    students.rekey()
    assert (students.marks(), students.sheets()) == (ALL_BUT_THE_FAULTY, sheets)


def test_an_exercise_that_leaves_and_comes_back_has_its_data(course):
    before, listed = snapshot(course / "quiz/students"), (course / "spec/quiz.yml").read_text("utf-8")
    for text in (listed.replace("roc.yml, ", ""), listed):
        (course / "spec/quiz.yml").write_text(text, "utf-8")
        run("rekey", "quiz")
        assert (snapshot(course / "quiz/students") == before) == (text == listed)


def random_edit(spec, chance):
    """Changes the spec, and returns the questions whose right answer the teacher has meant to change."""
    name = chance.choice(["dear", "mean", "errors"])
    listed, items, fresh = options(spec, name), records(spec), f"Other {chance.randrange(10**6):x}z"
    match chance.randrange(11):
        case 0:
            chance.shuffle(listed)
        case 1 if len(listed) > 2:
            listed.pop(chance.randrange(len(listed)))
        case 2:
            listed.insert(chance.randrange(len(listed)), {"text": fresh})
        case 3:
            option = chance.choice(listed)
            option["text"] = chance.choice([fresh, f"{option['text']}!"])
        case 4:
            one, other = chance.sample(listed, 2)
            one["right"], other["right"] = other.get("right", "false"), one.get("right", "false")
            return {name}
        case 5:
            chance.shuffle(items)
        case 6 if len(items) > 1:
            items.pop(chance.randrange(len(items)))
        case 7:
            chance.choice(items).update(chance.choice([{"story": fresh}, {"price": chance.randrange(99)}]))
        case 8:
            spec["given"][chance.choice(["fee", "hits", "alarms", "flagged"])] = chance.choice(
                ["7", "70..90", "2 * 4"]
            )
        case 9:
            spec["given"]["fixed"]["confusion"]["fp"] = chance.randrange(9)
        case _:
            spec["ask"]["share"]["value"] = f"hits / (flagged + {chance.randrange(1, 30)})"
            return {"share"}
    return set()


@given(st.randoms(use_true_random=True))
@settings(max_examples=25)
@pytest.mark.slow
def test_no_run_of_random_edits_changes_the_data_or_an_untouched_mark(tmp_path_factory, chance):
    students = Class(tmp_path_factory.mktemp("edits"), 3)
    sheets, touched = students.sheets(), set()
    for _ in range(4):
        spec, before = copy.deepcopy(students.spec), snapshot(students.folder / "quiz")
        meant = set().union(*(random_edit(students.spec, chance) for _ in range(chance.randint(1, 3))))
        try:
            students.rekey()
            touched |= meant
        except InputError:
            assert snapshot(students.folder / "quiz") == before
            students.spec = spec
        assert students.sheets() == sheets
        assert students.marks() | dict.fromkeys(touched) == ALL_BUT_THE_FAULTY | dict.fromkeys(touched)
