"""Statements and solutions as plain text, for answer files, terminals and LMS output. Portable."""

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache

from grader.language import local_numbers, pick, say
from grader.marking.model import MATH, Block, Problem, Variant
from grader.render import descriptions, elements, wording
from grader.render.elements import Element, Figure, Note, Prose, Step, Table
from grader.render.latex import as_plain
from grader.render.text_figures import roc_walk

WIDTH = 96

# Console fonts on Windows have no ticks or crosses.
_CONSOLE_SIGNS = str.maketrans({elements.TICK: "+", elements.CROSS: "-", elements.HALF: "="})


@lru_cache(maxsize=1024)
def without_markup(markdown: str) -> str:
    text = MATH.sub(lambda formula: as_plain(formula[1] or formula[2]), markdown)
    text = re.sub(r"(?<![\w*\\])(\*{1,2}|`)(?=\S)([^*`\n]+)(?<=\S)\1(?![\w*])", r"\2", text)
    return re.sub(r"\\([$*_#<>&`\\\[\]])", r"\1", text)


@lru_cache(maxsize=1024)
def wrapped(text: str, indent: str = "") -> tuple[str, ...]:
    """Paragraphs refilled to the page. List items and table rows keep their own lines."""
    lines: list[str] = []
    for paragraph in re.split(r"\n(?=\s*(?:\n|[-*|]|\d+\.\s))|(?<=\n)\n|(?<=\|)\n", text):
        lines += textwrap.wrap(
            paragraph.strip(), WIDTH, subsequent_indent=indent, break_on_hyphens=False
        ) or [""]
    return tuple(lines)


def columns(rows: Sequence[Sequence[object]], left: int = 1) -> list[str]:
    """A table in aligned columns; the first `left` are aligned left."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  "
        + "   ".join(
            cell.ljust(width) if place < left else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]


def _figure(block: Block, lang: str) -> list[str]:
    """What stands in for a picture: in a statement all its data, in a solution only what adds to the steps."""
    if block["kind"] == "confusion":
        return columns(elements.confusion_rows(block, lang))
    if block.get("worked"):
        if block["kind"] == "roc":
            return [f"  {line}" for line in roc_walk(block["counts"])]
        if block["kind"] != "score_line":
            return []
    elif block["kind"] == "score_line":
        tables = [] if elements.is_crowded(block) else elements.score_tables(block, lang)  # else they follow
        lines = [line for table in tables for line in (*columns(table.rows), "")]
        cut = (
            block["threshold"]
            and f"  {say(lang, 'table.threshold')}: {local_numbers(block['threshold'], lang)}"
        )
        return [*lines, cut] if cut else lines[:-1]
    return list(wrapped(descriptions.described(block, lang)))


def _written(element: Element, lang: str) -> Sequence[str]:
    match element:
        case Prose():
            return wrapped(without_markup(element.markdown))
        case Note():
            return wrapped(element.text.translate(_CONSOLE_SIGNS))
        case Table():
            lines = columns(element.rows)
            return [line.translate(_CONSOLE_SIGNS) for line in lines] if element.style == "pairs" else lines
        case Figure():
            return _figure(element.block, lang)
        case Step():
            line = " ".join(filter(None, [element.plain, element.remark and f"— {element.remark}"]))
            label = without_markup(element.label)
            return [*wrapped(f"{label}:"), f"  {line}"] if label else [line]


def lines_of(blocks: list[Block], lang: str) -> list[str]:
    """Blocks with a blank line between them, but none between steps."""
    lines: list[str] = []
    after_step = False
    for element in elements.elements(blocks, lang):
        if written := _written(element, lang):
            is_step = isinstance(element, Step)
            lines += [""] * (bool(lines) and not (after_step and is_step)) + list(written)
            after_step = is_step
    return lines


def statement(problem: Problem, lang: str) -> list[str]:
    rules = wording.conventions(problem, lang)
    return lines_of(
        [*problem.blocks(lang), *[{"kind": "markdown", "text": " ".join(rules)}] * bool(rules)], lang
    )


def solution(variant: Variant, lang: str) -> str:
    lines = []
    for number, problem in enumerate(variant.problems, 1):
        title = f"{number}. {pick(problem.title, lang)}"
        lines += [title, "=" * len(title), *statement(problem, lang), ""]
        for part in problem.parts:
            question = variant.by_id[part.id]
            lines += wrapped(f"{part.id}: {without_markup(pick(part.prompt, lang))}")
            steps = [
                f"{option['letter']}) {without_markup(pick(option['text'], lang))}"
                for option in question.options
            ]
            steps += lines_of(part.solution, lang)
            steps.append(say(lang, "feedback.answer", answer=wording.right_answer(question, lang)))
            lines += [f"    {step}".rstrip() for step in steps] + [""]
    return "\n".join(lines)
