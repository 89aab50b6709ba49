"""A new teacher's slips: each is refused with its file, its line and the way out."""

import pytest
from support import deal, write

from grader import limits
from grader.errors import InputError

GIVEN = "given:\n  m: {confusion: {tp: 20..90, fp: 2..40, fn: 2..40, tn: 100}}\n"
TEXT = "text: A table. << m >>\n"
ASK = "ask:\n  p: precision(m)\n"


def given(entry):
    return f"given:\n  m: {entry}\n{TEXT}{ASK}"


def cells(tp):
    return given(f"{{confusion: {{tp: {tp}, fp: 2, fn: 3, tn: 4}}}}")


def text(words):
    return f"{GIVEN}text: {words}\n{ASK}"


def ask(question):
    return f"{GIVEN}{TEXT}ask:\n  {question}\n"


SLIPS = [
    ("# nothing\n", 1, "needs 'ask:'"),
    (GIVEN + TEXT, 1, "'ask:' is missing"),
    (GIVEN + TEXT + "asks:\n  p: 1", 4, "Did you mean 'ask'?"),
    ("title: a\nTitle: b\n" + ASK, 2, "twice"),
    ("level: easy\n" + ASK, 1, "'basic', 'intermediate' or 'advanced'"),
    (GIVEN + TEXT + "ASK:\n  p: 1\n  q: {Value: recal(m)}", 6, "Did you mean 'recall'?"),
    (given("{confussion: {total: 9}}"), 2, "Did you mean 'confusion'?"),
    (given("{confusion: {tp:2, fp:2}}"), 2, "colon needs a space"),
    (given("{confusion: {tp: 2, fp: 2}"), 2, "not valid YAML"),
    (given("{confusion: {tp: 2, fp: 2}}"), 2, "needs 'total:'"),
    ("ask:\n\tp: 1\n  q: 2", 3, "Tabs and spaces are mixed, first on line 2"),
    (given(""), 2, "missing"),
    *(
        (cells(span), 2, "Did you mean '20..90'?")
        for span in ("20-90", "20...90", "20…90", "20 to 90", "90..20")
    ),
    (cells("[20, 90]"), 2, "20..90"),
    (cells("10,000"), 2, "comma ends the value"),
    (cells("2.5"), 2, "whole number"),
    (given("0,1..0,9"), 2, "decimals with a point"),
    (given("{one_of: [0,5, 2]}"), 2, "decimal comma"),
    (given("{one_of: [1..5, 7]}"), 2, "mixes numbers and texts"),
    (given("{scores: {labels: [1, 0, 1, 0], values: [0,7, 0,2]}}"), 2, "decimal comma"),
    (given("{scores: {labels: [1, 0], values: [(1), 2]}}"), 2, "plain number"),
    (ask("p: precission(m)"), 5, "Did you mean 'precision'?"),
    (ask("p: sensitivity(m)"), 5, "Did you mean 'recall'?"),
    (ask("p: pr_auc(m)"), 5, "pr_auc_from_origin, pr_auc_trapezoid"),
    (ask("p: auc(m)"), 5, "Did you mean 'roc_auc'?"),
    (ask("p: precision(M)"), 5, "Did you mean 'm'?"),
    (ask("p: TP/(TP + FP)"), 5, "tp(model)"),
    (ask("p: f_beta(m, 0,5)"), 5, "decimals with a point"),
    (ask("p: {value: f_beta(m, 2)}"), 5, "put quotes around it"),
    (ask("p: roc_auc(m)"), 5, "needs a score list"),
    (ask("p: __import__('os')"), 5, "Unknown function"),
    (ask("p:"), 5, "needs exactly one of"),
    (ask("p: f1(m)\n  p: recall(m)"), 6, "also on line 5"),
    (ask("точность: f1(m)"), 5, "Latin letters"),
    (ask("p:\n    value: f1(m)\n  points: 2"), 7, "Indent it"),
    (ask("p:\n    value: f1(m)\n    points: 0,5"), 7, "as in 2 or 0.5"),
    (ask("p:\n    value: f1(m)\n    prompt: Find: F1"), 7, "put quotes around"),
    (ask("p: {value: f1(m), traps: [arithmetic]}"), 5, "Did you mean 'arithmetic_mean'?"),
    (ask("p: {value: f1(m), many: true}"), 5, "goes with 'options:'"),
    (ask("p: {options: [a, b]}"), 5, "No option has 'right:'"),
    (ask("p: {options: [{text: a, right: yes}, {text: b, right: true}]}"), 5, "many: true"),
    (ask("p: {value: f1(m), prompt: << m >>}"), 5, "go in 'text:'"),
    (text("A << mm >>"), 3, "Did you mean 'm'?"),
    (text("A << m"), 3, "never closed"),
    (text("A {{ m }}"), 3, "Did you mean '<< m >>'?"),
    (text("A << m | rows_true >>"), 3, "Did you mean 'rows_truth'?"),
    (text("Model #1 << m >>"), 3, "starts a comment"),
    (text("|\n  a\n\n  $\\fracc{1}{2}$"), 6, "Bad LaTeX"),
    (text(">\n  a\n  b\n  << q >>"), 6, "Unknown name 'q'"),
    *((text(f'"$a \\{name} b$"'), 3, "single quotes") for name in ("beta", "ne", "times", "cdot")),
    (text("{eng: a}"), 3, "not a language"),
    (text("a\x01b"), 3, "control characters"),
]

ALIASES = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 10)}]\n" for level in range(1, 10)
)
SQUARES = "given:\n  x0: 2..3\n" + "".join(f"  x{n}: x{n - 1}*x{n - 1}\n" for n in range(1, 40))
PAST_LIMITS = [
    ("#" * (limits.FILE_BYTES + 1), None, "limit is 1 MB"),
    ("ask: " + "[" * 100_000, 1, "limit of 30 levels"),
    (ALIASES, 6, "limit of 200,000 values"),
    ("ask: &a {p: *a}", 1, "refers to no anchor"),
    (SQUARES + "ask: {p: x39}", 14, "limit of 5,000 operations"),
    (ask("p: " + "1+" * 600 + "1"), 5, "limit of 1000 characters"),
    (ask("p: " + "(" * 40 + "1" + ")" * 40), 5, "limit of 30 brackets"),
    (ask("p: " + "9" * 61), 5, "60 digits"),
    (ask("p: 1e999"), 5, "past the limit"),
    (text("A << 9^9^9 >>"), 3, "too large"),
    (cells("1..1e13"), 2, "limited to 1,000,000,000,000"),
    (given("1..1e30"), 2, "range is limited"),
    (given("{scores: {positives: 5000, negatives: 3}}"), 2, "limited to 2,000"),
    ("ask:\n" + "".join(f"  q{n}: 1\n" for n in range(1001)), 1, "limit of 1,000"),
    (ask(f"p: {{options: {list('abcdefghijklm')}}}"), 5, "limit of 12"),
]


@pytest.mark.parametrize(("spec", "line", "advice"), SLIPS + PAST_LIMITS, ids=lambda value: str(value)[-30:])
def test_a_bad_spec_is_refused_with_its_line_and_advice(tmp_path, spec, line, advice):
    path = write(tmp_path / "bad.yml", spec)
    with pytest.raises(InputError) as caught:
        deal(path)
    assert (str(caught.value.file), caught.value.line) == (str(path), line)
    assert advice in caught.value.message


def test_an_impossible_requirement_is_named_among_possible_ones(tmp_path):
    path = write(tmp_path / "never.yml", f"{GIVEN}require:\n  - tp(m) > 30\n  - tp(m) > 90\n{TEXT}{ASK}")
    with pytest.raises(InputError, match=r"never\.yml:5: .*'tp\(m\) > 90' rejected .* Widen the ranges"):
        deal(path)


def test_the_largest_exercise_and_counts_are_taken(tmp_path):
    questions = "".join(f"  q{n}: tp(m) + {n}\n" for n in range(1000))
    spec = f"given:\n  m: {{confusion: {{tp: 1e12, fp: 1, fn: 1, tn: 1}}}}\n{TEXT}ask:\n{questions}"
    (variant,) = deal(write(tmp_path / "large.yml", spec))
    assert [int(question.value) for question in variant.questions] == [10**12 + n for n in range(1000)]


@pytest.mark.parametrize("value", ["1e60", "10^40", "1e30 * 1e30", "2^100", "9**9**9", "9" * 55])
@pytest.mark.parametrize(
    "spec", ["ask: {q: %s}", "given: {x: 1..%s}\nask: {q: x}", "given: {x: {one_of: [%s]}}\nask: {q: x}"]
)
def test_a_number_past_the_limit_is_refused_and_never_called_undefined(tmp_path, spec, value):
    with pytest.raises(InputError, match=r"limit.*10\^30") as error:
        deal(write(tmp_path / "e.yml", spec % value))
    assert error.value.line == 1
