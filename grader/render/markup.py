"""Elements and Markdown as pieces of HTML, for our own pages and for an LMS."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple, Protocol

from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML

from grader.key import pictures
from grader.render import commonmark, figures, formula_width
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
from grader.render.svg import Picture, data_url
from grader.render.templating import macros

_CONVERTER = LatexToMathML(fancy_error=False)
# An LMS drops our style sheet, but keeps these.
_TABLE = (("border", "1"), ("cellpadding", "6"), ("style", "border-collapse:collapse;text-align:center"))
_PHONE_EMS = 17  # what fits the narrowest column of a phone
_UNSEEN = re.compile(r"\\(?:displaystyle|frac|mathrm|left|right)|(?<=\\)[a-z]+|[{} ]")
# A picture's name and alt text, between a sign that no token of a teacher's text holds.
_UNPLACED = re.compile(f"\ue000({pictures.NAME.pattern}) ([^\ue000]*)\ue000")
_MARKS = {TICK: "tick", CROSS: "cross", HALF: "half"}

Attributes = tuple[tuple[str, str], ...]


class _Macros(Protocol):
    def __getattr__(self, name: str) -> Callable[..., Markup]: ...


pieces: Callable[[], _Macros] = partial(macros, "pieces.html")


def with_hidden_dollars(text: str) -> Markup:
    """As an entity, so that an LMS export's `plain_dollars` leaves formulas and attributes alone."""
    return escape(text).replace("$", Markup("&#36;")) if "$" in text else escape(text)


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool) -> Markup:
    try:
        return Markup(_CONVERTER.convert_with_local_state(latex, displaystyle=display))
    except LatexError:  # a spec's formulas are checked, but a drawn word put into one can still break it
        return pieces().code(latex)


@lru_cache(maxsize=4096)
def _for_phones(latex: str, display: bool, may_break: bool = True) -> Markup:
    """A wide formula goes in parts, between which a line may break. A part that is still wide is set smaller."""
    whole = mathml(latex, display)
    is_short = len(latex) <= _PHONE_EMS or len(_UNSEEN.sub("", latex)) <= _PHONE_EMS
    if is_short or (width := formula_width.width_of(whole)) < _PHONE_EMS:
        return whole
    if may_break and len(parts := breakable(latex)) > 1:
        set_parts = [_for_phones(r"\displaystyle " * display + part, False, False) for part in parts]
        return pieces().formula_parts(set_parts, display)
    return pieces().wide_formula(whole, round(width, 1), display)


class Style(NamedTuple):
    math: Callable[[str, bool], Markup] = _for_phones  # of LaTeX, and whether it stands on a line of its own
    exhibits: Attributes = (("class", "exhibits"),)  # of the box around tables and figures


@lru_cache(maxsize=8)
def _attributes(attributes: Attributes) -> Markup:
    return pieces().attributes(dict(attributes))


@lru_cache(maxsize=2048)
def _rendered(markdown: str, style: Style, inline: bool) -> Markup:
    if runs := commonmark.plain_runs(markdown):
        written = [style.math(text, mark == "$$") if mark else text for text, mark in runs]
        return pieces().words(written, inline)
    tokens = []
    for token in commonmark.tokens(markdown, inline):
        if token.type == "math":
            token.type, token.content = "html_inline", str(style.math(token.content, token.markup == "$$"))
        elif token.type == "picture":  # it is put in later, or the cache would hold it
            alt = with_hidden_dollars(token.content)
            token.type, token.content = "html_inline", f"\ue000{token.markup} {alt}\ue000"
        elif token.tag in ("h1", "h2"):  # those levels are the page's and the problem's
            token.tag = "h3"
        if token.type == "table_open":
            tokens += [token.copy(tag="div", attrs=dict(style.exhibits)), token.copy(attrs=dict(_TABLE))]
        else:
            tokens += [token, token.copy(tag="div")] if token.type == "table_close" else [token]
    parser = commonmark.parser()
    return Markup(parser.renderer.render(tokens, parser.options, {}))


@lru_cache(maxsize=4096)
def _step(step: Step, style: Style) -> Markup:
    terms = [style.math(rf"\displaystyle {term}", False) for term in breakable(step.latex) if term]
    label = step.label and _rendered(step.label, style, True)
    return pieces().step(label, terms, step.remark)


@lru_cache(maxsize=4096)
def _row(cells: tuple[str, ...], is_head: bool) -> Markup:
    """A class's tables share most of their rows."""
    return pieces().head_row(cells) if is_head else pieces().body_row(cells, _MARKS)


@lru_cache(maxsize=1024)
def _note(text: str) -> Markup:
    return pieces().note(text)


class Html:
    """What the templates call, for pages of our own."""

    style = Style()

    def __init__(self, lang: str):
        self.lang = lang

    def figure(self, picture: Picture) -> Markup:
        return Markup(picture.svg)  # its <title> is the alt text

    def picture(self, name: str, alt: Markup) -> Markup:
        """A teacher's. Inside the page, it reaches only those who may see the page."""
        return pieces().image(Markup(data_url(pictures.content_of(name))), alt)

    def _prose(self, markdown: str, inline: bool) -> Markup:
        written = _rendered(markdown, self.style, inline)
        if "picture:" not in markdown:
            return written
        return Markup(_UNPLACED.sub(lambda found: self.picture(found[1], Markup(found[2])), str(written)))

    def inline(self, markdown: str) -> Markup:
        return self._prose(markdown, True)

    def _element(self, element: Element) -> Markup:
        match element:
            case Prose(is_caption=False):
                return self._prose(element.markdown, False)
            case Step():
                return _step(element, self.style)
            case Figure():
                return self.figure(figures.draw(element.block, self.lang))
            case Table():
                rows = [_row(tuple(cells), not place) for place, cells in enumerate(element.rows)]
                return pieces().table(rows, element.style, len(element.rows[0]), _attributes(_TABLE))
            case Note():
                return _note(element.text)
            case Prose():
                return pieces().caption(self._prose(element.markdown, True))

    def elements(self, elements: Iterable[Element]) -> Markup:
        groups = [(side_by_side, [*map(self._element, group)]) for side_by_side, group in grouped(elements)]
        return pieces().groups(groups, _attributes(self.style.exhibits))
