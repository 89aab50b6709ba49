"""Worked solutions as Markdown, in the dialect that GitHub shows."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from grader.files import write_whole
from grader.language import pick, say
from grader.marking.model import MATH, Assignment, Block, Variant
from grader.render import figures, wording
from grader.render.elements import Element, Figure, Note, Prose, Step, Table, elements
from grader.render.svg import data_url

Address = Callable[[str, str], str]
"""Where to find a figure, given the problem or question that it belongs to and its SVG."""

# Code and backslash escapes are matched only to be passed over.
_LIVE = re.compile(
    rf"{MATH.pattern}|^```\w*\n(?s:.*?)^```$|\\.|(?<!`)`[^`\n|]+`(?!`)|(<|!\[|\$)", re.MULTILINE
)


def _as_text(words: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&#|$~])", r"\\\1", " ".join(words.split()))


def _formula(latex: str) -> str:
    return latex.replace("<", r"\lt ").replace(">", r"\gt ")


def _prose(markdown: str) -> str:
    """A teacher's Markdown, with raw HTML and pictures left as text, as on our own pages."""

    def tamed(found: re.Match[str]) -> str:
        if found[3]:
            return {"<": "&lt;", "![": r"!\[", "$": r"\$"}[found[3]]
        return _formula(found[0]) if found[1] or found[2] else found[0]

    return _LIVE.sub(tamed, markdown)


def _inline(markdown: str) -> str:
    return _prose(" ".join(markdown.split("\n")))


def _paragraphs(blocks: Iterable[Block], lang: str, owner: str, address: Address) -> list[str]:
    def written(element: Element) -> str:
        match element:
            case Prose():
                return _prose(element.markdown)
            case Note():
                return _as_text(element.text)
            case Step():
                label = f"{_as_text(element.label)}:\n\n" if element.label else ""
                remark = rf"\quad\text{{— {element.remark}}}" if element.remark else ""
                return f"{label}$$\n{_formula(element.latex)}{remark}\n$$"
            case Table():
                head, *rows = (" | ".join(map(_as_text, row)) for row in element.rows)
                rule = " | ".join([":--", *[":-:"] * (len(element.rows[0]) - 1)])
                return "\n".join(f"| {row} |" for row in (head, rule, *rows))
            case Figure():
                svg, alt = figures.draw(element.block, lang)
                return f"![{_as_text(alt)}]({address(owner, svg)})"

    return list(map(written, elements(blocks, lang)))


def _embedded(owner: str, svg: str) -> str:
    return data_url(svg.encode())


def solution_markdown(
    assignment: Assignment, variant: Variant, lang: str, address: Address = _embedded
) -> str:
    text = [
        f"# {_as_text(pick(assignment.title, lang))}",
        _as_text(f"{say(lang, 'page.solutions')} · {wording.whose(variant, lang)}"),
    ]
    for number, problem in enumerate(variant.problems, 1):
        text.append(f"## {number}. {_as_text(pick(problem.title, lang))}")
        text += _paragraphs(problem.blocks(lang), lang, problem.id, address)
        text.append(_as_text(" ".join(wording.conventions(problem, lang))))
        for label, part, question in wording.asked(number, problem, variant):
            text.append(f"### {label} {_inline(pick(part.prompt, lang))}")
            text.append(
                "\n".join(
                    f"- {item['letter']}) {_inline(pick(item['text'], lang))}" for item in question.options
                )
            )
            text += _paragraphs(part.solution, lang, part.id, address)
            text.append(f"**{say(lang, 'page.answer')}:** {_inline(wording.answer_markdown(question, lang))}")
    return "\n\n".join(filter(None, text)) + "\n"


def write_solution(assignment: Assignment, variant: Variant, lang: str, folder: Path) -> Path:
    """`solution.<lang>.md`, with each figure in a file of its own under `figures/`."""
    files: dict[str, str] = {}

    def address(owner: str, svg: str) -> str:
        if svg not in files:
            stem = f"figures/{owner}-"
            files[svg] = f"{stem}{1 + sum(name.startswith(stem) for name in files.values())}.{lang}.svg"
        return files[svg]

    text = solution_markdown(assignment, variant, lang, address)
    for svg, name in files.items():
        write_whole(folder / name, svg + "\n")
    write_whole(path := folder / f"solution.{lang}.md", text)
    return path
