"""Words as Typst, for the templates in `templates/paper/`. Users' text goes out only inside string literals."""

from functools import lru_cache

from grader.language import say
from grader.render import commonmark, figures
from grader.render.elements import Element, Prose, grouped
from grader.render.templating import macros
from grader.render.typst_math import formula, literal

_HALF_PAGE = 22  # lines


@lru_cache(maxsize=2048)
def from_markdown(markdown: str, inline: bool = False) -> str:
    prose = macros("paper/prose.typ")
    if runs := commonmark.plain_runs(markdown):
        runs = [(text if mark else text.replace("\n", " "), mark) for text, mark in runs]
        return str(prose.runs(runs, inline, literal, formula))
    return str(prose.tokens(commonmark.tokens(markdown, inline), literal, formula))


class Typst:
    """What the templates call."""

    literal, formula, prose = staticmethod(literal), staticmethod(formula), staticmethod(from_markdown)
    draw, grouped = staticmethod(figures.draw), staticmethod(grouped)

    @staticmethod
    def inline(markdown: str) -> str:
        return from_markdown(markdown, True)

    @staticmethod
    def is_long(*some: Element) -> bool:
        """Whether their words, with the tables written in them, may take half a page or more."""
        texts = [element.markdown for element in some if isinstance(element, Prose)]
        return sum(text.count("\n") + len(text) // 200 for text in texts) > _HALF_PAGE

    @staticmethod
    def words(lang: str, key: str) -> str:
        return literal(say(lang, key))
