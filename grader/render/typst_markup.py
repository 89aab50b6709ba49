"""Blocks and Markdown as Typst content, for the functions of `assets/paper.typ`.

Users' text goes out only inside string literals.
"""

from collections.abc import Iterable
from functools import lru_cache

from grader.marking.model import Block
from grader.render import commonmark, figures
from grader.render.elements import Element, Figure, Note, Prose, Step, Table, grouped
from grader.render.typst_math import formula, literal

_PAIRED = {
    "paragraph": ("", "#parbreak()"),
    "strong": ("#strong[", "]"),
    "em": ("#emph[", "]"),
    "s": ("#strike[", "]"),
    "heading": ("#block(sticky:true,strong[", "])"),
    "blockquote": ("#quote(block:true)[", "]"),
    "bullet_list": ("#list(", ")"),
    "ordered_list": ("#enum(", ")"),
    "list_item": ("[", "],"),
    "table": ('#exhibits(ruled("grid",(', ")))"),
    "tr": ("(", "),"),
    "th": ("[", "],"),
    "td": ("[", "],"),
}
_SINGLE = {"softbreak": '#" "', "hardbreak": "#linebreak()", "hr": "#line(length:100%)"}


@lru_cache(maxsize=2048)
def from_markdown(markdown: str, inline: bool = False) -> str:
    if runs := commonmark.plain_runs(markdown):
        words = "".join(formula(text, mark == "$$") if mark else f"#{literal(text)}" for text, mark in runs)
        return words if inline else f"{words}#parbreak()"
    written, address = [], ""
    for token in commonmark.tokens(markdown, inline):
        if token.type == "text":
            written.append(f"#{literal(token.content)}")
        elif token.type == "math":
            written.append(formula(token.content, token.markup == "$$"))
        elif token.type in ("code_inline", "code_block", "fence"):
            written.append(f"#raw({literal(token.content.rstrip())},block:{str(token.block).lower()})")
        elif token.type == "link_open":
            address = "" if token.markup == "autolink" else str(token.attrs["href"])
        elif token.type == "link_close" and address:  # paper cannot be clicked
            written.append(f"#{literal(f' ({address})')}")
        elif token.nesting and not token.hidden:
            written.append(_PAIRED.get(token.type.rpartition("_")[0], ("", ""))[token.nesting < 0])
            written += [f"start:{int(token.attrs['start'])},"] if "start" in token.attrs else []
        else:
            written.append(_SINGLE.get(token.type, ""))
    return "".join(written)


def array(rows: Iterable[Iterable[str]]) -> str:
    return "(" + "".join(f"({','.join(map(literal, row))},)," for row in rows) + ")"


def from_blocks(blocks: Iterable[Block], lang: str) -> str:
    def written(element: Element) -> str:
        match element:
            case Prose():
                return from_markdown(element.markdown)
            case Note():
                return f"#{literal(element.text)}#parbreak()"
            case Step():
                terms = formula(rf"\displaystyle {element.latex}")
                return f"#step({literal(element.label)},{terms},{literal(element.remark)})"
            case Table():
                return f"ruled({literal(element.style)},{array(element.rows)}),"
            case Figure():
                svg, alt = figures.draw(element.block, lang)
                return f"picture({literal(svg)},{literal(alt)}),"

    content = []
    for side_by_side, group in grouped(blocks, lang):
        run = list(map(written, group))
        if side_by_side:
            content.append(f"#exhibits({''.join(run)})")
        else:  # what comes last leads up to a table, a question or the answer, and stays on its page
            content += [*run[:-1], f"#block(sticky:true,width:100%)[{run[-1]}]"]
    return "".join(content)
