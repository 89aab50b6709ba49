"""Roundings, rankings, thresholds, intervals and options as teachers write them. Expected values are by hand."""

from dataclasses import replace

import pytest
from support import deal, grade, mark, write

from grader.errors import InputError
from grader.specs.sets import load_set
from grader.variants.again import solve_again

SPEC = """
    given:
      m: {confusion: {tp: 17, fp: 20, fn: 12, tn: 50}}
      s: {scores: {labels: [1, 0, 1, 1, 0, 0], values: [0.9, 0.8, 0.7, 0.6, 0.4, 0.3]}}
      t: at_thresholds(s, [0.25, 0.5, 0.75])
      x: {list: [0.12, 0.31, 0.18, 0.25, 0.12]}
    text: << m >> << s >> << x >>
    ask:
      coarse: round(recall(m), 1)
      small: round(precision(m) / 30, 2)
      nearly_one: round(1 - precision(m) / 100, 2)
      tenths: round(x / 3, 1)
      tenfold: 10 * coarse
      needed: ceil(100 / recall(m))
      bill: 3 * needed
      variance: mean((x - mean(x))^2)
      least: argmin(x)
      cut: argmax(f1(sweep(s)))
      each: f1(sweep(s))
      given_order: f1(t)
      roc: curve(fpr(t), recall(t))
      thirds: {between: [1/3, 2/3], ends: both}
      open: {between: [1/3, 2/3], ends: neither}
      scores: {between: [0.334, 0.5]}
      percents: {between: [20, 50]}
      both: {options: [Precision, Recall, {text: Both A and B, right: true}, Neither A nor B]}
      models: {prompt: Is model A or B fair?, options: [It is unknown, None, {text: A and B, right: true}]}
"""


@pytest.fixture(scope="module")
def variant(tmp_path_factory):
    return deal(write(tmp_path_factory.mktemp("own") / "e.yml", SPEC))[0]


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ({"coarse": "0.6"}, "right"),  # 17/29 = 0.586
        ({"coarse": "0.7"}, "wrong"),
        ({"small": "0.02"}, "right"),  # 0.0153
        ({"nearly_one": "1.00"}, "right"),  # 0.9954
        ({"tenths": "0; 0.1; 0.1; 0.1; 0"}, "right"),
        ({"coarse": "0.4", "tenfold": "4"}, "carried"),
        ({"coarse": "0.586", "tenfold": "5.86"}, "right"),
        ({"needed": "200", "bill": "600"}, "carried"),
        ({"needed": "200", "bill": "601"}, "wrong"),
        # It is 0.005544. Divided by 4 it is 0.00693.
        ({"variance": "0.0055"}, "right"),
        ({"variance": "0.0069"}, "wrong"),
        ({"variance": "0.0035"}, "wrong"),
        ({"least": "1,5"}, "right"),
        ({"least": "1,4"}, "wrong"),
        ({"cut": "t = 0.6, F1 = 0.86"}, "right"),
        ({"cut": "F1 = 0,86; порог 0,6"}, "right"),
        ({"cut": "t = 0.7, F1 = 0.6"}, "wrong"),
        ({"cut": "t = 0.6 or 0.7"}, "wrong"),
        ({"cut": "a = 0.6, b = 0.7"}, "wrong"),
        ({"roc": "(0, 0); (1/3, 1/3); (1/3, 1); (1, 1)"}, "right"),
        ({"thirds": "0.33"}, "right"),
        ({"thirds": "0.32"}, "wrong"),
        ({"open": "p > 0.33"}, "right"),
        ({"open": "0.33"}, "wrong"),
        ({"scores": "t > 0.33"}, "wrong"),
        ({"percents": "30%"}, "right"),
        ({"percents": "60%"}, "wrong"),
    ],
)
def test_the_last_answer(variant, typed, status):
    answers = {f"e.{name}": text for name, text in typed.items()}
    assert mark(variant, answers)[[*answers][-1]].status == status


def test_early_rounding_may_lead_a_tiny_value_only_a_tenth_astray(variant):
    question = replace(variant.by_id["e.variance"], rough=["0.0046", "0.0052"])
    statuses = [question.judge(question.read(typed), "en").status for typed in ("0.0046", "0.0052")]
    assert statuses == ["partial", "right"]


def test_the_sheet_gives_the_order_of_a_sweep(variant):
    assert "from the highest threshold down" in variant.by_id["e.each"].how_to_answer("en")
    assert "threshold" not in variant.by_id["e.given_order"].how_to_answer("en")


def test_an_option_that_names_others_keeps_their_letters(variant):
    shown = [(option.letter, option.text["en"]) for option in variant.by_id["e.both"].options]
    assert shown == [("A", "Precision"), ("B", "Recall"), ("C", "Both A and B"), ("D", "Neither A nor B")]
    assert [option.letter for option in variant.by_id["e.models"].options] == ["K", "L", "M"]


@pytest.mark.parametrize(
    ("value", "rules"),
    [
        ("sort_down([1..3], x)", ["ties_in_order"]),
        ("top(x)", ["ties_in_order"]),
        ("sort(x)", []),
        ("rank(x)", ["shared_ranks"]),
    ],
)
def test_the_sheet_says_how_ties_are_ranked(tmp_path, value, rules):
    spec = f"""
        metrics: {{top: {{of: [s], value: 'sort_down([1..3], s)[1]'}}}}
        given: {{x: {{list: [7, 9, 7]}}}}
        ask: {{q: '{value}'}}
    """
    assert deal(write(tmp_path / "e.yml", spec))[0].problems[0].conventions == rules


def test_rekey_keeps_the_rounded_value_of_a_first_key_right(tmp_path):
    """0.1.0 held 0.525 for round(32/61, 3) and asked for two places. 32/61 itself is 0.5246."""
    path = write(tmp_path / "e.yml", "ask: {q: 0.525}")
    (handed_out,) = deal(path)
    write(path, "ask: {q: 'round(32 / 61, 3)'}")
    again = solve_again([handed_out], load_set(path), "tests")[0].variant
    assert [mark(again, {"e.q": it})["e.q"].status for it in ("0.53", "0.52")] == ["right", "right"]


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("{between: [20%, 50%], unit: percent}", "an interval takes both 0.3 and 30%"),
        ("accuracy(m)", "overall_accuracy"),
        ("'one_vs_rest(m, 0)'", "from 1 to 3"),
        ("{such_that: ['round(f1(answer), 2) == 0.5'], example: 'table(1, 1, 1, 1)'}", "give a range"),
    ],
)
def test_a_refusal_says_what_to_write(tmp_path, question, message):
    given = "given: {m: {classes: {names: [a, b, c], rows: [[8, 1, 1], [2, 2, 0], [0, 1, 5]]}}}"
    with pytest.raises(InputError, match=message):
        deal(write(tmp_path / "e.yml", f"{given}\nask: {{q: {question}}}"))


@pytest.mark.slow
def test_a_solution_sets_a_plain_list_beside_one_by_threshold(tmp_path):
    spec = """
        given: {s: {scores: {labels: [1, 0, 1], values: [0.9, 0.6, 0.3]}}, cuts: {list: [0.25, 0.75]}}
        ask: {q: 'curve(cuts, recall(at_thresholds(s, cuts)))'}
    """
    rows = [line.split() for line in grade("solve", write(tmp_path / "e.yml", spec)).stdout.splitlines()]
    assert ["0.75", "0.75", "1", "0", "1", "1", "0.5"] in rows
