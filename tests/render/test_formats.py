"""Every kind of block in every format, with a teacher's and a student's text kept as text."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from html import unescape

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import DATA, ROOT, deal, grade, write

from grader.blocks import BLOCKS
from grader.key.meta import Assignment
from grader.key.model import Student
from grader.lms.words import HostedHtml
from grader.marking.answers import Answer
from grader.marking.mark import mark_answers
from grader.questions.base import Option
from grader.render import commonmark, html, markup, plain, typst_markup
from grader.render.markdown import solution_markdown
from grader.render.sheet import sections_of

SPEC = DATA / "every_kind.yml"
HOSTILE = 'Keep <script>alert(1)</script> and #read("x") and ] from $5 to $10'
ASSIGNMENT = Assignment("test", {"en": "</title><b>"})


@pytest.fixture(scope="module")
def variant():
    return replace(deal(str(SPEC))[0], student=Student("ann", "\"><img src=x> O'Neil"))


def soup(page):
    return BeautifulSoup(page, "html.parser")


def test_the_sample_has_every_kind_of_block(variant):
    (problem,) = variant.problems
    blocks = [*problem.blocks("en"), *(block for part in problem.parts for block in part.solution)]
    assert {block.kind for block in blocks} >= set(BLOCKS) - {
        "words",
        "typed_path",
        "empty_grid",
        "unnamed_plot",
        "outcome",
    }  # drawn elsewhere


@pytest.mark.parametrize("write_page", [html.problems_page, html.solution_page])
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_page_keeps_text_as_text_and_needs_no_network(variant, write_page, lang):
    page = soup(write_page(ASSIGNMENT, variant, lang))
    assert page.html["lang"] == lang
    for text in (HOSTILE, "</title><b>", variant.student.name, "The first <i>", "code <i>"):
        assert text in page.body.get_text()
    assert not page.select("img, i, link, [src], [href]")
    assert not any("alert" in script.text for script in page.select("script"))
    assert page.select("td math") and page.select("mfrac") and page.strong.text == "bold"
    assert all(figure.title.text for figure in page.select("svg"))


def test_the_problems_page_is_the_same_whatever_the_answers(variant):
    def emptied(question):
        hidden = {"exact": "", "answer": "", "value": None, "low": "", "high": "", "any_of": [], "path": []}
        hidden |= {"mistakes": {}, "early": [], "follow": [], "example": [], "conditions": []}
        hidden["options"] = [Option(option.letter, option.text, False) for option in question.shown_options()]
        return replace(question, **{name: value for name, value in hidden.items() if hasattr(question, name)})

    problems = [
        replace(problem, parts=[replace(part, solution=[]) for part in problem.parts])
        for problem in variant.problems
    ]
    bare = replace(variant, questions=list(map(emptied, variant.questions))).holding(problems, {})
    assert html.problems_page(ASSIGNMENT, bare, "en") == html.problems_page(ASSIGNMENT, variant, "en")


@pytest.mark.parametrize("level", ["none", "marks", "hints", "solution"])
def test_a_report_draws_the_typed_path_and_shows_the_right_one_only_with_the_solution(variant, level):
    typed = {"every_kind.curve": Answer("(0, 0); (0, 1/4); (1, 1)"), "every_kind.f1": Answer("<img src=x>")}
    page = soup(html.report_page(mark_answers(ASSIGNMENT, variant, typed, level), variant))
    words = page.body.get_text().replace("\u00a0", " ")
    assert "Your path: (0, 0); (0, 0.25); (1, 1)" in words
    assert "<img src=x>" in words and not page.img
    for secret in ("The right curve", "(1/3, 1/2)", "0.64"):
        assert (secret in words) == (level == "solution")


@given(
    st.lists(st.sampled_from([*"ab1 .)#>-+=<\"'!:|&*_`~[]\n\u00a0", "$x<y$", "$$z$$", "$"]), max_size=10).map(
        "".join
    )
)
@settings(max_examples=500)
def test_the_short_cut_past_the_markdown_parser_changes_nothing(text):
    quick = soup(markup._rendered.__wrapped__(text, markup.Style(), False))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(commonmark, "plain_runs", lambda _: None)
        assert soup(markup._rendered.__wrapped__(text, markup.Style(), False)) == quick


@pytest.mark.parametrize(
    "second_line", ["12 more", "1. item", "2) item", "- item", "===", "# head", "1.5 m", " x"]
)
def test_a_wrapped_line_is_set_as_the_parser_would_set_it(monkeypatch, second_line):
    text = f"First $x$ line\n{second_line}"
    quick = markup._rendered.__wrapped__(text, markup.Style(), False)
    assert "\\u{a}" not in typst_markup.from_markdown(text)
    monkeypatch.setattr(commonmark, "plain_runs", lambda _: None)
    assert markup._rendered.__wrapped__(text, markup.Style(), False) == quick


def test_an_export_can_put_in_its_own_figures_and_formulas(variant):
    written = HostedHtml("en", lambda name, svg: name).elements(sections_of(variant, "en")[0].statement)
    assert r"\(\frac{a_1}{b} &lt; 1\)" in written and 'alt="The ROC curve joins' in written
    assert "<svg" not in written and "<math" not in written


def test_markdown_keeps_text_as_text_where_raw_html_is_allowed(tmp_path):
    grade("solve", SPEC, "--format", "markdown", "--out", tmp_path)
    text = (tmp_path / "solution.en.md").read_text(encoding="utf-8")
    page = soup(MarkdownIt("commonmark", {"html": True}).enable("table").render(text))
    assert not page.select("script, b, i")
    assert HOSTILE in page.get_text() and page.h1.text == 'Tags <b> & "quotes" #1 @ann'
    assert {tmp_path / image["src"] for image in page.select("img")} == set(tmp_path.glob("figures/*.svg"))
    assert r"\frac{13}{24}" in text


def test_solve_prints_each_format():
    markdown = grade("solve", SPEC, "--format", "markdown", "--lang", "ru").stdout
    assert r"**Ответ:** $\dfrac{16}{25} = 0{,}64$" in markdown and "](data:image/svg+xml;base64," in markdown
    assert HOSTILE in unescape(grade("solve", SPEC, "--format", "html").stdout)
    assert HOSTILE in grade("solve", SPEC).stdout
    assert "--out goes with" in grade("solve", SPEC, "--out", "nowhere", status=2).stderr


def test_submit_prints_html_and_junit(tmp_path):
    answers = write(tmp_path / "answers.yml", "set: seminar\nloans.recall_b: 0,48\nfraud.f1: 0.9\n")
    page = soup(grade("submit", answers, "--format", "html").stdout)
    assert [item.samp.text for item in page.select(".right, .wrong")] == ["0,48", "0.9"]
    assert re.search(
        r'name="fraud.f1".*?<failure', grade("submit", answers, "--format", "junit").stdout, re.S
    )


def test_bad_latex_is_an_error_with_its_line(tmp_path):
    spec = write(
        tmp_path / "bad.yml", "title: Bad\ntext: |\n  Fine.\n  Not $\\nosuch{1}$.\nask: {half: 1/2}\n"
    )
    assert "bad.yml:4: Bad LaTeX" in grade("solve", spec, "--format", "html", status=2).stderr


def test_the_solutions_folder_is_up_to_date(tmp_path):
    def content(folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}

    subprocess.run(
        [sys.executable, ROOT / "solutions" / "regenerate.py", tmp_path], check=True, capture_output=True
    )
    fresh, kept = content(tmp_path), content(ROOT / "solutions" / "seminar")
    stale = sorted(name for name in fresh.keys() | kept.keys() if fresh.get(name) != kept.get(name))
    assert not stale, "Run: python solutions/regenerate.py"
    assert kept["answers.yml"] == grade("solve", "seminar", "--format", "answers").stdout
    report = json.loads(
        grade("submit", ROOT / "solutions" / "seminar" / "answers.yml", "--format", "json").stdout
    )
    assert report["score"] == report["max_score"] > 0


@pytest.mark.parametrize(
    ("labels", "values", "cells", "beta"),
    [
        ([1], [0.5], [0, 0, 0, 0], 0),
        ([0, 0], [-3, -3], [0, 0, 5, 5], 1),
        ([1, 0, 1], [1, 1, 1], [10**12, 0, 0, 10**12], 10**12),
        ([0, 1], [10**9, 0.000001], [1, 10**12, 10**12, 0], 10**6),
    ],
)
def test_extreme_data_can_be_written_in_every_format(tmp_path, labels, values, cells, beta):
    of_scores = ["roc_auc", "average_precision", "pr_auc_from_origin", "pr_auc_interpolated", "gini"]
    asks = {name: f"{name}(s)" for name in of_scores} | {
        name: f"{name}(t)" for name in ("mcc", "kappa", "f1")
    }
    spec = {
        "title": "Extremes",
        "given": {
            "s": {"scores": {"labels": labels, "values": [f"{value:f}" for value in values]}},
            "t": {"confusion": dict(zip(("tp", "fp", "fn", "tn"), cells, strict=True))},
        },
        "text": f"<< s | line >> << s | roc >> << s | pr >> << t | figure >> << {beta}; t | equal_f >>",
        "ask": asks | {"f": f"f_beta(t, {beta})", "cut": "recall(at_threshold(s, 7))"},
    }
    (extreme,) = deal(str(write(tmp_path / "extreme.yml", json.dumps(spec))))
    page = html.solution_page(ASSIGNMENT, extreme, "ru")
    for written in (page, solution_markdown(ASSIGNMENT, extreme, "ru"), plain.solution(extreme, "ru")):
        assert written.count("Ответ:") == len(spec["ask"])
    assert not re.search(r"\b(nan|inf|None)\b|<code>", page)
