"""Whole pages, each one file that needs no network: the problems, their solutions and a marked report."""

import json
from functools import cache
from html import escape
from pathlib import Path

from grader.language import pick, say
from grader.marking.model import Assignment, Part, Problem, Question, Variant
from grader.marking.verdict import Report, Verdict
from grader.render import figures, terminal, wording
from grader.render.answer_file import FILE_NAME, footer_lines, header_lines
from grader.render.markup import blocks_html, inline_html

_AS_TYPED = 'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'


@cache
def _asset(name: str) -> str:
    return (Path(__file__).with_name("assets") / name).read_text(encoding="utf-8")


def page(lang: str, title: str, subtitle: str, body: str, style: str) -> str:
    """`body` is HTML, and `style` names a file in `assets/`."""
    return (
        f'<!doctype html>\n<html lang="{escape(lang)}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)} · {escape(subtitle)}</title>\n"
        f"<style>\n{_asset('page.css')}{_asset(style)}</style>\n</head>\n<body>\n"
        f"<header><h1>{escape(title)}</h1><p>{escape(subtitle)}</p></header>\n"
        f"<main>\n{body}\n</main>\n</body>\n</html>\n"
    )


def _heading(number: int, problem: Problem, lang: str) -> str:
    return f'<h2><span class="number">{number}.</span> {escape(pick(problem.title, lang))}</h2>\n'


def _statement(problem: Problem, lang: str) -> str:
    rules = " ".join(wording.conventions(problem, lang))
    return blocks_html(problem.blocks(lang), lang) + (
        f'<p class="rules">{escape(rules)}</p>' if rules else ""
    )


def _section(number: int, problem: Problem, lang: str, parts: list[str], stated: bool = True) -> str:
    statement = _statement(problem, lang) if stated else ""
    return f"<section>{_heading(number, problem, lang)}{statement}\n{''.join(parts)}</section>\n"


def _prompt(label: str, part: Part, lang: str) -> str:
    return f'<span class="number">{label}</span> {inline_html(pick(part.prompt, lang))}'


def _field(label: str, part: Part, question: Question, lang: str) -> str:
    name, prompt = escape(question.id), _prompt(label, part, lang)
    # The id is how `grade submit` names the question.
    how = f"{escape(wording.details(question, lang, ticked=True))} <code>{name}</code>"
    if question.options:
        is_single = question.kind == "choice"
        options = "".join(
            f'<label><input type="{"radio" if is_single else "checkbox"}" name="{name}" '
            f'value="{option["letter"]}" autocomplete="off">'
            f"<span><b>{option['letter']})</b> {inline_html(pick(option['text'], lang))}</span></label>"
            for option in question.options
        )
        return f"<fieldset><legend>{prompt} <small>{how}</small></legend>{options}</fieldset>\n"
    common = f'id="q-{name}" name="{name}" {_AS_TYPED}'
    field = (
        f'<textarea {common} rows="3"></textarea>'
        if question.kind == "curve"
        else f'<input type="text" {common}>'
    )
    caption = f'<label for="q-{name}">{prompt} <small>{how}</small></label>'
    return f'<div class="field {question.kind}-field">{caption}{field}</div>\n'


def problems_page(assignment: Assignment, variant: Variant, lang: str) -> str:
    """The sheet to fill in. It reads only what a student may see: never an answer or a solution."""
    sections = [
        _section(
            number, problem, lang, [_field(*asked, lang) for asked in wording.asked(number, problem, variant)]
        )
        for number, problem in enumerate(variant.problems, 1)
    ]
    sheet = {
        "file": FILE_NAME,
        "header": header_lines(assignment, variant, lang),
        "footer": footer_lines(assignment, variant, lang),
        "owner": [assignment.set, variant.student.id, variant.fingerprint],
        "answered": say(lang, "page.answered"),
    }

    def words(key: str) -> str:
        return escape(say(lang, key))

    body = f"""<p class="paper">{words("paper.name")}</p>
<p class="intro"><span class="screen">{words("page.how_to_fill")}</span> {escape(wording.rule(lang))}</p>
<noscript><p class="warning">{words("page.no_script")}</p></noscript>
<p id="not-kept" class="warning" hidden>{words("page.not_kept")}</p>
{"".join(sections)}<div id="saved" role="status" hidden>
<p>{words("page.saved_practice" if assignment.practice else "page.saved")}</p>
<details><summary>{words("page.copy")}</summary><pre></pre></details></div>
<footer data-sheet="{escape(json.dumps(sheet, ensure_ascii=False))}"><span id="progress"></span>
<button id="save" type="button">{words("page.save")}</button></footer>
<script>\n{_asset("problems.js")}</script>"""
    return page(lang, pick(assignment.title, lang), wording.whose(variant, lang), body, "problems.css")


def _options(question: Question, lang: str) -> str:
    items = "".join(
        f"<li><b>{option['letter']})</b> {inline_html(pick(option['text'], lang))}</li>"
        for option in question.options
    )
    return f'<ul class="options">{items}</ul>' if items else ""


def _worked(part: Part, question: Question, lang: str) -> str:
    answer = inline_html(wording.answer_markdown(question, lang))
    return f'{blocks_html(part.solution, lang)}<p class="answer"><b>{escape(say(lang, "page.answer"))}:</b> {answer}</p>'


def solution_page(assignment: Assignment, variant: Variant, lang: str) -> str:
    sections = []
    for number, problem in enumerate(variant.problems, 1):
        parts = [
            f'<div class="part"><h3>{_prompt(label, part, lang)}</h3>'
            f"{_options(question, lang)}{_worked(part, question, lang)}</div>\n"
            for label, part, question in wording.asked(number, problem, variant)
        ]
        sections.append(_section(number, problem, lang, parts))
    subtitle = f"{say(lang, 'page.solutions')} · {wording.whose(variant, lang)}"
    return page(lang, pick(assignment.title, lang), subtitle, "".join(sections), "solution.css")


def _verdict(
    report: Report, verdict: Verdict, question: Question | None, heading: str, extra: str = ""
) -> str:
    lang, outcome = report.lang, terminal.status_word(verdict, report.lang)
    if verdict.points is not None:
        outcome += f" · {wording.number(verdict.points, lang)}/{wording.number(verdict.max_points, lang)}"
    html = f'<h3><span>{heading}</span> <span class="status">{escape(outcome)}</span></h3>'
    if question:
        html += _options(question, lang)
    if verdict.typed:
        html += f"<p>{escape(say(lang, 'report.typed'))}: <samp>{escape(verdict.typed)}</samp></p>"
    if feedback := terminal.feedback_of(verdict, lang):
        html += f"<p>{escape(feedback)}</p>"
    if question and question.kind == "curve" and verdict.reading:
        right = question.path if report.level == "solution" else []
        html += f'<div class="exhibits">{figures.typed_curve(question.curve, verdict.reading, right, lang).svg}</div>'
    return f'<div class="verdict {verdict.status or "read"}">{html}{extra}</div>\n'


def report_page(report: Report, variant: Variant | None) -> str:
    """Verdicts, with the prompts and curves if `variant` is given. Answers appear only at level `solution`."""
    lang, is_open = report.lang, report.level == "solution"
    waiting = {verdict.id: verdict for verdict in report.questions}
    body = [f'<p class="score">{escape(terminal.summary(report))}</p>']
    body += [f'<p class="warning">{escape(note)}</p>' for note in report.notes]
    for number, problem in enumerate(variant.problems if variant else (), 1):
        assert variant
        parts = []
        for label, part, question in wording.asked(number, problem, variant):
            if verdict := waiting.pop(part.id, None):
                heading = f"{_prompt(label, part, lang)} <small>{escape(part.id)}</small>"
                steps = f'<div class="worked">{_worked(part, question, lang)}</div>' if is_open else ""
                parts.append(_verdict(report, verdict, question, heading, steps))
        body.append(_section(number, problem, lang, parts, stated=is_open))
    for name, verdict in waiting.items():
        body.append(_verdict(report, verdict, variant.by_id.get(name) if variant else None, escape(name)))
    body += [f"<p>{escape(step)}</p>" for step in terminal.next_steps(report)]
    subtitle = " · ".join(filter(None, (report.set, report.student)))
    return page(lang, say(lang, "page.results"), subtitle, "\n".join(body), "solution.css")
