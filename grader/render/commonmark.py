"""A teacher's Markdown as tokens, for HTML and PDF alike. Raw HTML stays text, and nothing is fetched."""

import re
from functools import cache
from itertools import cycle
from typing import TYPE_CHECKING

from grader.key import pictures
from grader.language import MATH
from grader.render.plain import without_markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKUP = re.compile(r"[$*_`\\\[&|~\n\r\t\0\ue000]")
_OPENING = re.compile(r"[\s#>+-]|\d+[.)](?!\d)|$")
_SOFT_BREAK = re.compile(r"\n(?<=\S\n)(?!\d+[.)](?!\d))(?=[^\W_])")
_STAND_IN = re.compile("\ue000(\\d+)\ue000")


def plain_runs(markdown: str) -> list[tuple[str, str]] | None:
    """One paragraph of mere words and formulas, as (content, "" or "$" or "$$"). None for any other text.

    Most texts are like this, and so need no parser to be loaded.
    """
    runs = MATH.split(markdown)
    words = "x".join(runs[::3])
    if _MARKUP.search(_SOFT_BREAK.sub(" ", words)) or _OPENING.match(words) or words[-1].isspace():
        return None
    return [run for run in zip(runs, cycle(("", "$$", "$"))) if run[0]]


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default").disable("image")


def tokens(markdown: str, inline: bool = False) -> "list[Token]":
    """A flat list. A formula is a `math` token, whose markup is its `$` or `$$`.

    A `picture` token has its name for markup, and its alt text for content.
    """
    from markdown_it.token import Token

    from grader.render import signs

    hidden: list[re.Match[str]] = []

    def stand_in(found: re.Match[str]) -> str:
        # Hidden from the parser, which would take its `*`, `_` and `|` for markup.
        hidden.append(found)
        return f"\ue000{len(hidden) - 1}\ue000"

    def picture(found: re.Match[str]) -> str:
        return stand_in(found) if pictures.is_at_hand(found["name"]) else pictures.in_words(found)

    def token_of(found: re.Match[str]) -> Token:
        if found.re is pictures.REFERENCE:
            return Token("picture", "", 0, content=without_markup(found["alt"]), markup=found["name"])
        return Token("math", "", 0, content=found[1] or found[2], markup="$$" if found[1] else "$")

    markdown = pictures.REFERENCE.sub(picture, re.sub("(?i)\ue000|&#(?:x0*e000|0*57344);", "", markdown))
    masked = MATH.sub(stand_in, signs.escaped(markdown))
    flat = []
    for block in (parser().parseInline if inline else parser().parse)(masked):
        children, block.children = block.children or [], None
        for token in (block, *children):
            if token.type != "text":
                token.content = _STAND_IN.sub(lambda found: hidden[int(found[1])][0], token.content)
                flat.append(token)
                continue
            for place, piece in enumerate(_STAND_IN.split(token.content)):
                if place % 2:
                    flat.append(token_of(hidden[int(piece)]))
                elif piece:
                    flat.append(Token("text", "", 0, content=piece))
    return flat
