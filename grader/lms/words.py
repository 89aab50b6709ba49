"""A problem's words as HTML for another site's page: no style sheet, and TeX for its MathJax."""

from collections.abc import Callable
from hashlib import sha256
from html import escape
from typing import Any

from grader.language import pick, say
from grader.lms.runtime.prairielearn import plain_dollars
from grader.marking.model import Block, Part, Problem, Question
from grader.render import wording
from grader.render.markup import blocks_html, inline_html

Store = Callable[[str, bytes], str]
"""Keeps a figure under a file name, and gives its URL."""


def _tex(latex: str, display: bool) -> str:
    # An entity, so that `plain_dollars` leaves formulas alone.
    text = escape(latex, quote=False).replace("$", "&#36;")
    return rf"\[{text}\]" if display else rf"\({text}\)"


def inline(markdown: str) -> str:
    return plain_dollars(inline_html(markdown, _tex))


def blocks(content: list[Block], lang: str, store: Store) -> str:
    def figure(svg: str, alt: str) -> str:
        url = store(f"{sha256(svg.encode()).hexdigest()[:20]}.svg", svg.encode())
        return (
            f'<img src="{url}" alt="{escape(alt).replace("$", "&#36;")}" style="max-width:100%;height:auto">'
        )

    html = plain_dollars(blocks_html(content, lang, figure, _tex))
    return html.replace('<div class="exhibits">', '<div style="margin:1em 0;overflow-x:auto">')


def paragraph(text: str) -> str:
    return f"<p>{escape(text, quote=False)}</p>" if text else ""


def statement(problem: Problem, lang: str, store: Store) -> str:
    return blocks(problem.blocks(lang), lang, store) + paragraph(" ".join(wording.conventions(problem, lang)))


def prompt(part: Part, lang: str) -> str:
    return inline(pick(part.prompt, lang))


def option(item: dict[str, Any], lang: str) -> str:
    return inline(pick(item["text"], lang))


def asking(part: Part, question: Question, lang: str, how: str) -> str:
    """The prompt, with the question's worth and `how` to answer it."""
    details = escape(f"{wording.points(question.points, lang)}; {how}", quote=False)
    return f"{prompt(part, lang)} <small>({details})</small>"


def how_without_marker(question: Question, lang: str) -> str:
    """How to answer where a curve is a table of points, and a table is a choice."""
    if question.kind in ("number", "count"):
        return wording.how_to_answer(question, lang)
    return say(lang, f"lms.{question.kind}")


def table(rows: list[list[str]]) -> str:
    """Cells of HTML, the header row first."""
    lines = (
        "".join(f"<td>{cell}</td>" if number else f'<th scope="col">{cell}</th>' for cell in row)
        for number, row in enumerate(rows)
    )
    return f'<table cellpadding="4" style="text-align:center"><tr>{"</tr><tr>".join(lines)}</tr></table>'


def curve_heading(question: Question, lang: str) -> list[str]:
    axes = (
        ("FPR", "TPR")
        if question.curve == "roc"
        else (say(lang, "metric.recall"), say(lang, "metric.precision"))
    )
    return ["k", *axes]


def worked(solution: list[Block], question: Question, lang: str, store: Store) -> str:
    right = [option(item, lang) for item in question.options if item["right"]]
    answer = "; ".join(right) or inline(wording.answer_markdown(question, lang))
    return f"{blocks(solution, lang, store)}<p><b>{say(lang, 'feedback.answer', answer=answer)}</b></p>"


def solution(problem: Problem, questions: list[Question], lang: str, store: Store) -> str:
    parts = (
        f"<li><p>{prompt(part, lang)}</p>{worked(part.solution, question, lang, store)}</li>"
        for part, question in zip(problem.parts, questions, strict=True)
    )
    return f"<ol>{''.join(parts)}</ol>"
