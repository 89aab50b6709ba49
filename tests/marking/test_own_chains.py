"""Values and chains as teachers write them. Expected values were worked out by hand."""

import pytest
from support import deal, mark, write

from grader.errors import InputError

SPEC = """
    given:
      m: {confusion: {tp: 17, fp: 20, fn: 12, tn: 50}}
      y: {list: [3, 5, 8, 10]}
      guess: {list: [4, 3, 8, 14]}
      ill: 0.00008
    text: << m >> << y; guess >> << ill >>
    ask:
      p: precision(m)
      r: recall(m)
      f1: {value: f1(m), places: 3}
      odds: {value: p / (1 - p), places: 3}
      needed: ceil(100 / r)
      found: round(1000 * r, 0)
      short: round(specificity(m), 2)
      twice: 2 * short
      fine: {value: 'round(accuracy(m), 3)', unit: percent}
      coarse: {value: 'round(accuracy(m), 2)', unit: percent}
      hundredfold: 100 * npv(m)
      errors: abs(y - guess)
      relative: 100 * errors / y
      middle: median(errors)
      built_in: median_ae(y, guess)
      npv: (1 - ill) * 0.993 / ((1 - ill) * 0.993 + ill * 0.1)
      tiny: {between: [0.001, 0.03]}
"""


@pytest.fixture(scope="module")
def variant(tmp_path_factory):
    return deal(write(tmp_path_factory.mktemp("own") / "e.yml", SPEC))[0]


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        # 17/54 = 0.3148 for precision, typed as 0.31 and worked on in full.
        ({"p": "0.31", "r": "0.59", "f1": "0.410"}, "carried"),
        ({"p": "0.31", "odds": "0.459"}, "carried"),
        ({"p": "0.31", "odds": "0.470"}, "wrong"),
        ({"needed": "171"}, "right"),
        ({"needed": "170"}, "wrong"),
        ({"r": "0.59", "needed": "170"}, "right"),
        ({"r": "0.59", "needed": "169"}, "wrong"),
        ({"r": "0.3", "needed": "334"}, "carried"),
        ({"r": "0.59", "found": "590"}, "right"),
        ({"r": "0.3", "found": "300"}, "carried"),
        ({"r": "0.3", "found": "320"}, "wrong"),
        ({"short": "0.71"}, "right"),
        ({"short": "5/7"}, "right"),
        ({"short": "0.72"}, "wrong"),
        ({"twice": "1.42"}, "right"),
        ({"fine": "67.7"}, "right"),
        ({"fine": "67/99"}, "right"),
        ({"coarse": "68"}, "right"),
        ({"coarse": "67.68%"}, "right"),
        ({"hundredfold": "80.65"}, "right"),
        ({"hundredfold": "80,65 %"}, "right"),
        ({"hundredfold": "70.65%"}, "wrong"),
        ({"relative": "33.33%; 40%; 0%; 40%"}, "right"),
        ({"errors": "1; 2; 7; 4", "middle": "3"}, "carried"),
        ({"errors": "1; 2; 7; 4", "built_in": "3"}, "carried"),
        ({"errors": "1; 2; 7; 4", "middle": "3.5"}, "wrong"),
        # It is 0.999992, and neither 1 nor the specificity.
        ({"npv": "0.99999"}, "right"),
        ({"npv": "1"}, "wrong"),
        ({"npv": "0.993"}, "partial"),
        ({"tiny": "(0.001, 0.03)"}, "right"),
        ({"tiny": "(0, 0.03)"}, "wrong"),
    ],
)
def test_the_last_answer(variant, typed, status):
    answers = {f"e.{name}": text for name, text in typed.items()}
    assert mark(variant, answers)[[*answers][-1]].status == status


@pytest.mark.parametrize("value", ["round(100 * 2 / 7, 2)", "round(100 * 2 / 7, 0)", "ceil(100 * 2 / 7)"])
def test_a_rounding_does_not_hide_that_a_percentage_is_taken_twice(tmp_path, value):
    with pytest.raises(InputError, match="Leave out the factor 100"):
        deal(write(tmp_path / "e.yml", f"ask: {{share: {{value: '{value}', unit: percent}}}}"))


def test_a_mistake_that_leaves_a_list_undefined_is_passed_over(tmp_path):
    spec = """
        given: {x: {list: [1, 2, 3]}}
        text: << x >>
        ask:
          doubled: {value: 2 * x, mistakes: {past_the_end: {value: 'x * x[7]', hint: Look again.}}}
    """
    (variant,) = deal(write(tmp_path / "e.yml", spec))
    assert mark(variant, {"e.doubled": "2; 4; 6"})["e.doubled"].status == "right"
    assert not variant.questions[0].mistakes
