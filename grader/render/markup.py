"""Blocks and Markdown as pieces of HTML, for our own pages and for an LMS."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape

from math_core import LatexError, LatexToMathML

from grader.marking.model import Block
from grader.render import commonmark, figures
from grader.render.elements import (
    CROSS,
    HALF,
    TICK,
    Element,
    Figure,
    Note,
    Prose,
    Step,
    Table,
    breakable,
    grouped,
)

FigureWriter = Callable[[str, str], str]
"""HTML for an SVG document and its alt text."""
MathWriter = Callable[[str, bool], str]
"""HTML for LaTeX, and whether it stands on a line of its own."""

_CONVERTER = LatexToMathML(fancy_error=False)
# An LMS drops our style sheet, but keeps these.
_TABLE = '<table border="1" cellpadding="6" style="border-collapse:collapse;text-align:center"'
_MARKS = {TICK: ' class="tick"', CROSS: ' class="cross"', HALF: ' class="half"'}


def inline_svg(svg: str, alt: str) -> str:
    return svg  # its <title> is the alt text


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool) -> str:
    try:
        return _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError:  # a spec's formulas are checked, but a drawn word put into one can still break it
        return f"<code>{escape(latex)}</code>"


@lru_cache(maxsize=2048)
def _rendered(markdown: str, math: MathWriter, inline: bool) -> str:
    if runs := commonmark.plain_runs(markdown):
        words = "".join(
            math(text, mark == "$$") if mark else escape(text, quote=False).replace('"', "&quot;")
            for text, mark in runs
        )
        return words if inline else f"<p>{words}</p>\n"
    tokens = commonmark.tokens(markdown, inline)
    for token in tokens:
        if token.type == "math":
            token.type, token.content = "html_inline", math(token.content, token.markup == "$$")
        elif token.tag in ("h1", "h2"):  # those levels are the page's and the problem's
            token.tag = "h3"
    parser = commonmark.parser()
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html.replace("<table>", f'<div class="exhibits">{_TABLE}>').replace("</table>", "</table></div>")


def inline_html(markdown: str, math: MathWriter = mathml) -> str:
    return _rendered(markdown, math, True)


@lru_cache(maxsize=4096)
def _cell(content: str, scope: str) -> str:
    if scope and content:
        return f'<th scope="{scope}">{escape(content)}</th>'
    return f"<td{_MARKS.get(content, '')}>{escape(content)}</td>"


def _table(table: Table) -> str:
    head, *body = table.rows
    rows = ["".join([_cell(cell, "col") for cell in head])]
    rows += [_cell(row[0], "row") + "".join([_cell(cell, "") for cell in row[1:]]) for row in body]
    return (
        f'{_TABLE} class="{table.style}{" wide" * (len(head) > 6)}"><tr>{"</tr><tr>".join(rows)}</tr></table>'
    )


def _step(step: Step, math: MathWriter) -> str:
    label = f'<span class="label">{inline_html(step.label, math)}:</span> ' if step.label else ""
    terms = [math(rf"\displaystyle {term}", False) for term in breakable(step.latex) if term]
    remark = f" <em>— {escape(step.remark)}</em>" if step.remark else ""
    return f'<p class="step">{label}<span class="terms">{" ".join(terms)}{remark}</span></p>'


def blocks_html(
    blocks: Iterable[Block], lang: str, figure: FigureWriter = inline_svg, math: MathWriter = mathml
) -> str:
    def written(element: Element) -> str:
        match element:
            case Prose():
                return _rendered(element.markdown, math, False)
            case Note():
                return f"<p>{escape(element.text)}</p>"
            case Step():
                return _step(element, math)
            case Table():
                return _table(element)
            case Figure():
                return figure(*figures.draw(element.block, lang))

    html = []
    for side_by_side, group in grouped(blocks, lang):
        run = "".join(map(written, group))
        html.append(f'<div class="exhibits">{run}</div>' if side_by_side else run)
    return "\n".join(html)
