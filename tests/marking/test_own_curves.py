"""A teacher's own curves, and lettered points. Expected values are worked by hand, or by scikit-learn."""

import re
from fractions import Fraction
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.metrics import auc, precision_recall_curve
from support import DATA, data_in, deal, mark, write

from grader.errors import InputError
from grader.key.meta import Assignment
from grader.render import figures, plain
from grader.render.answer_file import answer_file
from grader.render.elements import Figure
from grader.render.sheet import sections_of
from grader.solver.areas import TRAPEZOID, routes_under
from grader.specs.sets import load_set
from grader.variants.again import solve_again

CURVES = DATA / "curves"
FOUND = [30, 48, 62, 72, 80, 87, 92, 96, 99, 100]
LIFT = [3, 2.4, 2.07, 1.8, 1.6, 1.45, 1.31, 1.2, 1.1, 1]
SHARES, GAINS, PERCENT = [n / 10 for n in range(1, 11)], [n / 100 for n in FOUND], range(10, 101, 10)


def points(xs, ys, form="({}, {})", between="; "):
    return between.join(form.format(*point) for point in zip(xs, ys, strict=True))


def listed(values, between="; "):
    return between.join(map(str, values))


@pytest.fixture(scope="module")
def gains():
    return deal(CURVES / "gains.yml")[0]


def verdict(variant, question, typed, **earlier):
    name = variant.problems[0].id
    answers = {f"{name}.{key}": text for key, text in (earlier | {question: typed}).items()}
    return mark(variant, answers)[f"{name}.{question}"]


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        ("gains", points(SHARES, GAINS)),
        ("gains", points([0, *SHARES], [0, *GAINS])),
        ("gains", points(SHARES[::-1], GAINS[::-1])),
        ("gains", points(PERCENT, FOUND)),
        ("gains", points(PERCENT, FOUND, "({}%, {}%)")),
        ("gains", points(SHARES, FOUND)),
        ("gains", points(range(1, 11), GAINS)),
        ("gains", points(range(1, 11), FOUND, "{},{}", "\n")),
        ("gains", points(SHARES, GAINS, "{}\t{}", "\n")),
        ("gains", f"x: {listed(SHARES, ', ')}\ny: {listed(GAINS, ', ')}"),
        ("gains", listed(GAINS)),
        ("gains", listed(FOUND, ",")),
        ("gains", listed([0, *FOUND], ", ")),
        ("gains", listed(FOUND, "% ") + "%"),
        ("lift", points(SHARES, LIFT)),
        ("lift", points(SHARES, LIFT, "({}; {})").replace(".", ",")),
        ("lift", points(PERCENT, LIFT)),
        ("lift", str(LIFT)),
        ("lift", listed(LIFT, "\n")),
        ("lift", listed(LIFT, " ").replace(".", ",")),
        ("lift", listed(LIFT).replace(".", ",")),
        ("lift", listed(f"{found}/{10 * n}" for n, found in enumerate(FOUND, 1))),
    ],
)
def test_a_right_curve_is_right_however_it_is_typed(gains, question, typed):
    assert verdict(gains, question, typed).status == "right"


@pytest.mark.parametrize(
    ("typed", "least", "most"),
    [
        (listed([*LIFT[:4], 1.7, *LIFT[5:]]), 0.7, 0.9),
        (listed(LIFT[:5]), 0.5, 0.7),
        (listed([*LIFT, 1]), 0.8, 0.99),
        (points([0, *SHARES], [0, *LIFT]), 0.3, 0.7),
        (listed(GAINS), 0, 0),
        (listed(LIFT[::-1]), 0, 0),
        ("(0, 0); (1, 1)", 0, 0),
    ],
)
def test_a_path_earns_its_share(gains, typed, least, most):
    assert least <= verdict(gains, "lift", typed).points <= most


def test_two_numbers_are_two_heights(tmp_path):
    (variant,) = deal(write(tmp_path / "e.yml", "ask: {c: 'curve([1, 2], [3, 2.5])'}"))
    assert [verdict(variant, "c", typed).status for typed in ("3; 2.5", "3, 2.5", "2.5; 3")] == [
        "right",
        "right",
        "wrong",
    ]


def test_mistakes_get_their_hints(gains):
    by_decile = verdict(gains, "lift", "3; 1.8; 1.4; 1; 0.8; 0.7; 0.5; 0.4; 0.3; 0.1")
    assert (by_decile.mistake, "not one decile" in by_decile.feedback) == ("by_decile", True)
    assert verdict(gains, "lift", points(LIFT, SHARES)).mistake == "axes_swapped"
    assert verdict(gains, "under", str(sum(GAINS) / 10)).mistake == "right_rectangles"


def test_a_slip_in_one_curve_is_charged_once(gains):
    wrong = [0.2, 0.35, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.95, 1]
    lift = listed(round(gain / share, 2) for gain, share in zip(wrong, SHARES, strict=True))
    area = f"{auc([0, *SHARES], [0, *wrong]):.3f}"
    for typed in (listed(wrong), points(PERCENT, [round(100 * it) for it in wrong])):
        assert verdict(gains, "lift", lift, gains=typed).status == "carried"
        assert verdict(gains, "under", area, gains=typed).status == "carried"
    assert verdict(gains, "lift", lift, gains=listed(GAINS)).points == 0


def test_a_curve_follows_from_earlier_numbers_and_lists(tmp_path):
    (table,) = deal(CURVES / "table.yml")
    assert verdict(table, "roc", "(25/94, 0.63)", tpr="0.63").status == "carried"
    assert verdict(table, "roc", "(25/94, 0.63)").points == 0
    text = "given: {n: {list: [4, 6, 7]}}\nask: {g: n / 7, c: 'curve([1..3], 7 * g / [1..3])'}"
    (variant,) = deal(write(tmp_path / "e.yml", text))
    assert verdict(variant, "c", "3.5; 2.1; 2.33", g="0.5; 0.6; 1").status == "carried"
    assert verdict(variant, "c", "3.99; 3.01; 2.33", g="0.57; 0.86; 1").status == "right"


RELIABILITY = """
given:
  days: {list: [20, 30, 50]}
  wet: {list: [3, 12, 45]}
  total: {list: [4, 15, 40]}
  said: %s
ask:
  diagram: curve(said, wet / days)
  ece: sum(days * abs(wet / days - said)) / sum(days)
"""


@pytest.mark.parametrize("said", ["{list: [0.2, 0.5, 0.8]}", "total / days"])
def test_a_number_follows_from_the_students_own_points(tmp_path, said):
    (variant,) = deal(write(tmp_path / "e.yml", RELIABILITY % said))
    own = "(0.2, 0.3); (0.5, 0.7); (0.8, 0.5)"
    assert verdict(variant, "ece", "0.09", diagram=own).status == "right"  # 0.2*0.05 + 0.3*0.1 + 0.5*0.1
    assert verdict(variant, "ece", "0.23", diagram=own).status == "carried"  # 0.2*0.1 + 0.3*0.2 + 0.5*0.3
    assert verdict(variant, "ece", "0.23").status == "wrong"
    assert verdict(variant, "ece", "0.23", diagram="no idea").status == "wrong"


def test_the_area_is_that_of_the_trapezoids(gains):
    assert float(Fraction(gains.by_id["gains.under"].exact)) == pytest.approx(auc([0, *SHARES], [0, *GAINS]))
    assert deal(CURVES / "reliability.yml")[0].by_id["reliability.total"].exact == "38000"


def test_a_table_has_a_roc_curve():
    (variant,) = deal(CURVES / "table.yml")
    assert variant.by_id["table.roc"].exact == "(0, 0); (25/94, 21/23); (1, 1)"
    assert Fraction(variant.by_id["table.auc"].exact) == (Fraction(42, 46) + Fraction(69, 94)) / 2
    for typed in ("(0, 0); (0.27, 0.91); (1, 1)", "(25/94, 42/46)", "(0, 0); (26.6, 91.3); (100, 100)"):
        assert verdict(variant, "roc", typed).status == "right"
    assert verdict(variant, "roc", "(69/94, 42/46)").mistake == "specificity_for_fpr"
    assert verdict(variant, "roc", "0; 0.91; 1").status == "unreadable"  # x has to be worked out too
    assert "threshold" not in answer_file(Assignment("t", {}), variant)


def test_the_empty_grid_is_the_same_for_other_answers(tmp_path):
    spec = write(
        tmp_path / "e.yml", "given: {y: {list: [21..49, 12..20, 10]}}\nask: {c: 'curve([1..3], y / 10)'}"
    )
    grids = {figures.draw(sections_of(it, "en")[0].items[0].grid.block, "en").svg for it in deal(spec, 8)}
    assert len(grids) == 1


def test_an_export_asks_only_what_is_not_given(gains):
    blank = gains.by_id["gains.lift"].blank("ru", with_hints=False)
    assert blank.heading == ["k", "Доля обзвоненных", "Лифт"]
    assert [(float(x.exact), x.blank, float(y.blank.shown)) for x, y in blank.rows.values()] == [
        (x, None, y) for x, y in zip(SHARES, LIFT, strict=True)
    ]
    assert all(y.exact in blank.menu for _, y in blank.rows.values())


def test_a_statements_curve_is_told_in_full_and_survives_a_rekey():
    (variant,) = deal(CURVES / "reliability.yml")
    text = " ".join(" ".join(plain.statement(sections_of(variant, "en")[0], "en")).split())
    assert "(Year, Profit): (2019, -12000); (2020, 3000); (2021, 25000); (2022, 18000); (2023, -4000)" in text
    assert re.search(r"P \(0\.71, \S+\); Q \(0\.12, \S+\); R \(0\.33, ", text)
    again = solve_again([variant], load_set(CURVES / "reliability.yml"), "tests")[0]
    assert (again.variant.problems_json, again.kept) == (variant.problems_json, [])


def test_the_lettered_point_of_highest_threshold_has_the_lowest_recall():
    answers = set()
    for variant in deal(CURVES / "lettered.yml", 12):
        data, (section,) = data_in(variant)[0], sections_of(variant, "en")
        precisions, recalls, _ = precision_recall_curve(
            data["model"]["labels"], [*map(float, data["model"]["values"])]
        )
        told = re.findall(r"([A-D])\s\((\S+),\s(\S+)\)", " ".join(plain.statement(section, "en")))
        marks = {letter: (float(Fraction(x)), float(Fraction(y))) for letter, x, y in told}
        assert [*marks] == [*"ABCD"]
        assert all((np.isclose(recalls, x) & np.isclose(precisions, y)).any() for x, y in marks.values())
        answers.add(lowest := min(marks, key=marks.get))
        assert verdict(variant, "highest", lowest).status == "right"
        assert verdict(variant, "f1", f"{2 / sum(1 / it for it in marks['B']):.5f}").status == "right"
        (figure,) = (it for it in section.statement if isinstance(it, Figure))
        shapes = ElementTree.fromstring(figures.draw(figure.block, "en").svg)
        spots = [(float(it.get("x")), float(it.get("y"))) for it in shapes if it.text in marks]
        assert len(spots) == 4
        assert all(abs(a[0] - b[0]) > 11 or abs(a[1] - b[1]) > 12 for a, b in combinations(spots, 2))
    assert len(answers) > 2


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("{c: 'curve([1, 2], [1, 2, 3])'}", "a y for each x"),
        ("{c: {points: {curve: 'curve([1, 2], [3, 4])', at: [1, 3]}}}", "none at place 3"),
        ("{c: {points: {curve: 'curve([1, 2], [3, 4])', at: [1, 2], letters: A}}}", "need 2 letters"),
        ("{c: {points: {curve: 'curve([1, 2], [3, 4])'}}}", "need 'count:'"),
        ("{c: 'curve([1, 3, 2, 4], [1, 2, 3, 4])'}", "does not turn back"),
    ],
)
def test_a_fault_is_named(tmp_path, given, message):
    with pytest.raises(InputError, match=rf"e\.yml:\d.*{message}"):
        deal(write(tmp_path / "e.yml", f"given: {given}\nask: {{a: area(c)}}"))


def test_a_height_may_stray_as_far_as_four_places_on_the_way_lead(tmp_path):
    spec = "given: {x: {list: [1, 2]}}\ntext: << x >>\nask: {c: 'curve(x, [27, 10] / 159 / (21 / 265))'}"
    (variant,) = deal(write(tmp_path / "e.yml", spec))
    # The first height is 2.1429, and 0.1699/0.0792 is 2.1452.
    assert [verdict(variant, "c", f"{first}; 0.79").status for first in (2.15, 2.16)] == ["right", "wrong"]


@pytest.mark.parametrize(
    ("curve", "xs", "ys"),
    [
        ("curve([0, x], [0, totals / 10])", [0, 0.25, 0.5, 0.75, 1], [0, 0.6, 0.9, 0.9, 1]),
        ("curve([0, x], [0, totals])", [0, 0.25, 0.5, 0.75, 1], [0, 6, 9, 9, 10]),
        ("curve(x, totals)", [0.25, 0.5, 0.75, 1], [6, 9, 9, 10]),
        ("curve(reverse(x), totals)", [1, 0.75, 0.5, 0.25], [6, 9, 9, 10]),
    ],
)
def test_an_area_follows_from_a_wrong_curve_wherever_that_lies(tmp_path, curve, xs, ys):
    spec = f"""
        given: {{x: {{list: [0.25, 0.5, 0.75, 1]}}, hits: {{list: [4, 3, 2, 1]}}}}
        ask:
          totals: cumsum(hits)
          drawn: {curve}
          under: area(drawn)
    """
    (variant,) = deal(write(tmp_path / "e.yml", spec))
    area, drawn = f"{auc(xs, ys):.4f}", points(xs, ys)
    assert verdict(variant, "under", area).status == "wrong"
    assert verdict(variant, "under", area, drawn=drawn).status == "carried"
    assert verdict(variant, "under", area, drawn=drawn, totals="6; 9; 9; 10").status == "carried"
    assert verdict(variant, "under", "0.2", drawn=drawn).status == "wrong"


def test_a_whole_curve_gives_its_thresholds_and_tables(tmp_path):
    spec = """
        given: {s: {scores: {labels: [1, 0, 1, 0], values: [0.9, 0.8, 0.6, 0.4]}}}
        ask:
          cut: threshold_of(roc_curve(s))[2]
          there: precision(tables_of(roc_curve(s))[3])
    """
    (variant,) = deal(write(tmp_path / "e.yml", spec))
    assert [question.exact for question in variant.questions] == ["4/5", "2/3"]


@pytest.mark.parametrize("heights", [[-2, 0, 3], [1, 0, -4], [-3, -1, 0], [0, 0, 2]])
def test_every_way_to_cut_up_an_area_keeps_what_lies_below_the_axis(heights):
    path = [((x, 1), (y, 1)) for x, y in enumerate(heights)]
    totals = {sum(piece.value for piece in route.inputs.values()) for route in routes_under(path, TRAPEZOID)}
    assert totals == {auc(range(len(heights)), heights)}
