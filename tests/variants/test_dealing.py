"""Stable draws and fair variants."""

import hashlib
from fractions import Fraction
from itertools import islice

import pytest
from students import HABITS, digits
from support import QUIZ, deal, mark, write

from grader.errors import InputError
from grader.givens.stream import Stream
from grader.key.model import Student
from grader.specs.sets import load_set
from grader.variants.again import solve_again
from grader.variants.candidate import Candidate
from grader.variants.dealer import Dealer
from grader.variants.search import Search
from grader.variants.whole_class import dealt_rows


def data_of(variant):
    return {name: record.values for name, record in variant.handed_out.items()}


def test_the_stream_is_numpys_frozen_one_seeded_by_its_name():
    from numpy.random import PCG64, RandomState

    seed = int(hashlib.sha256(b'["seed", "ann", "table"]').hexdigest(), 16)
    expected = RandomState(PCG64(seed)).randint(0, 10**12 + 1, dtype="int64")
    assert Stream("seed", "ann", "table").between(0, 10**12) == expected


def test_the_candidate_stream_is_pinned():
    """If this fails, a seed no longer gives the draws that it gave in earlier releases."""
    table, roc, _ = load_set(QUIZ).exercises
    stream = Stream("seed", "ann", "table")
    assert [Candidate.drawn(table, stream).draws["model"] for _ in range(3)] == [
        [72, 38, 3, 77],
        [63, 31, 12, 198],
        [85, 13, 17, 98],
    ]
    assert Candidate.drawn(roc, Stream("seed", "ann", "roc")).draws["ranking"] == {
        "labels": [0, 1, 1, 0, 0, 0, 1, 1],
        "values": ["0.6", "0.25", "0.85", "0.75", "0.7", "0.35", "0.95", "0.8"],
    }


def test_other_exercises_and_students_move_nothing(tmp_path):
    for name in ("table", "roc", "pr"):
        write(tmp_path / f"{name}.yml", (QUIZ.parent / f"{name}.yml").read_text("utf-8"))
    crowded = Dealer(load_set(QUIZ), "seed")
    whole = [crowded.deal(Student(name)) for name in ("bob", "eve", "ann")][-1]
    fewer = load_set(write(tmp_path / "other.yml", "exercises: [pr.yml, table.yml]"))
    alone = data_of(Dealer(fewer, "seed").deal(Student("Ann")))
    assert alone == {name: data_of(whole)[name] for name in ("pr", "table")}
    assert data_of(Dealer(fewer, "other seed").deal(Student("ann"))) != alone


@pytest.mark.parametrize("size", [1, 9, 70])
def test_a_whole_class_gets_what_its_students_would_get_one_by_one(tmp_path, size):
    for name, top in (("a", 3), ("b", 4), ("c", 2)):
        write(tmp_path / f"{name}.yml", f"given: {{n: 1..{top}}}\nask: {{twice: 2 * n, third: n / 3}}")
    path = write(tmp_path / "set.yml", "shuffle: true\nexercises: [a.yml, {pick: 1, of: [b.yml, c.yml]}]")
    students = [Student(f"S{number}") for number in range(size)]
    together, alone = Dealer(load_set(path), "seed"), Dealer(load_set(path), "seed")
    assert [*dealt_rows(together, students)] == [(it, alone.deal(it).row) for it in students]
    assert together.twins == alone.twins >= size - 3 * (4 + 2)


def test_a_trap_is_never_marked_right_however_it_is_rounded(tmp_path):
    spec = """
        given: {m: {confusion: {tp: 60..90, fp: 2..60, fn: 5..25, tn: 50}}}
        ask: {f1: {value: f1(m), traps: arithmetic_mean}}
    """
    for variant in deal(write(tmp_path / "e.yml", spec), 60):
        tp, fp, fn, _ = data_of(variant)["e"]["m"]
        p, r = Fraction(tp, tp + fp), Fraction(tp, tp + fn)
        means = {(p + r) / 2, *((one(p, 2) + other(r, 2)) / 2 for one in HABITS for other in HABITS)}
        typed = {
            digits(habit(mean, places), places) for mean in means for habit in HABITS for places in (2, 3, 6)
        }
        typed |= {str(mean) for mean in means} | {digits(habit((p + r) / 2, 1), 1) for habit in HABITS}
        assert {mark(variant, {"e.f1": text})["e.f1"].status for text in typed} == {"wrong"}


def test_other_mistakes_are_separated_where_the_ranges_allow():
    table = load_set(QUIZ).exercises[0]
    search = Search(table)
    assert sum(not search.is_fair(candidate) for candidate in islice(search.plausible("seed", "ann"), 30)) > 5
    for variant in deal(QUIZ, 30):
        for question in variant.questions:
            for value, *_ in question.mistakes.values():
                assert mark(variant, {question.id: value})[question.id].status == "wrong"


def test_no_twins_while_the_ranges_allow_it_and_a_count_when_they_do_not(tmp_path):
    dealer = Dealer(load_set(write(tmp_path / "e.yml", "given: {n: 1..20}\nask: {twice: 2 * n}")), "seed")
    answers = [dealer.deal(Student(f"s{number}")).questions[0].exact for number in range(26)]
    assert sorted(map(int, answers[:20])) == list(range(2, 41, 2))
    assert dealer.twins == 6


def test_no_random_variant_asks_for_an_undefined_value(tmp_path):
    spec = (
        "given: {m: {confusion: {tp: 0..1, fp: 0..1, fn: 1..9, tn: 5}}}\nask: {p: precision(m), r: recall(m)}"
    )
    tables = [data_of(variant)["e"]["m"] for variant in deal(write(tmp_path / "e.yml", spec), 25)]
    assert all(tp + fp for tp, fp, _, _ in tables)


def test_a_trap_that_cannot_be_separated_is_named(tmp_path):
    spec = """
        given:
          n: 2..9
          m: {confusion: {tp: 50, fp: n, fn: n, tn: 5}}
        ask:
          f1: {value: f1(m), traps: [arithmetic_mean]}
    """
    with pytest.raises(InputError, match="trap arithmetic_mean") as error:
        deal(write(tmp_path / "e.yml", spec))
    assert error.value.line == 5


def test_solving_again_keeps_the_data_the_fingerprint_and_the_letters(tmp_path):
    spec = "given: {n: 1..99}\nask:\n  q: %s * n\n  c: {options: [{text: a, right: true}, b, c, d]}"
    (before,) = deal(write(tmp_path / "e.yml", spec % 2))
    fixed = load_set(write(tmp_path / "e.yml", (spec % 3).replace("1..99", "500..600")))
    after = solve_again([before], fixed, "tests")[0].variant
    assert after.fingerprint == before.fingerprint
    assert 2 * int(after.questions[0].exact) == 3 * int(before.questions[0].exact)
    assert after.questions[1].options == before.questions[1].options


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("tp: 40..90, fp: 5..40, fn: 5..40", "tp: 77, fp: 36, fn: 9"),
        ("ask:", "places: 3\nask:"),
        ("ask:", "places: 4\nask:"),
        (", also: [1 - fnr(m) / 3 * 3]", ""),
    ],
)
def test_no_edit_that_leaves_an_answer_as_it_was_narrows_what_is_right(tmp_path, old, new):
    spec = (
        "given: {m: {confusion: {tp: 40..90, fp: 5..40, fn: 5..40, tn: 50}}}\ntext: << m >>\n"
        "ask: {p: precision(m), r: {value: recall(m), also: [1 - fnr(m) / 3 * 3]}, f: f1(m)}"
    )
    variants = deal(write(tmp_path / "e.yml", spec), 3)
    edited = load_set(write(tmp_path / "e.yml", spec.replace(old, new)))
    for before in variants:
        after = solve_again([before], edited, "tests")[0].variant
        for question in before.questions:
            assert after.by_id[question.id].places == question.places
            nearby = [Fraction(question.answer) + Fraction(step, 1000) for step in range(-20, 21)]
            for typed in (question.low, question.high, *(str(float(value)) for value in nearby)):
                was, now = (mark(item, {question.id: typed})[question.id].points for item in (before, after))
                assert now >= was, (question.id, typed)
