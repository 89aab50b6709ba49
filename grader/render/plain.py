"""Statements and solutions as plain text, for answer files, terminals and LMS output. Portable."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from grader.language import local_numbers, pick, say
from grader.marking.model import MATH, Block, Problem, Variant
from grader.render import wording

WIDTH = 96

_LATEX_SIGNS = {
    "beta": "β", "alpha": "α", "kappa": "κ", "pi": "π", "cdot": "·", "times": "×", "approx": "≈", "ge": "≥",
    "geq": "≥", "le": "≤", "leq": "≤", "ne": "≠", "neq": "≠", "to": "→", "sqrt": "√", "sum": "Σ", "infty": "∞",
    "ldots": "…", "dots": "…", "left": "", "right": "", "mathrm": "", "text": "", "operatorname": "", "quad": " ",
}  # fmt: skip


def _formula(match: re.Match[str]) -> str:
    def side(text: str) -> str:
        return text if re.fullmatch(r"[\w.,]+", text) else f"({text})"

    latex = re.sub(r"\\(?:mathrm|text)\{([^{}]*)\}", r"\1", (match[1] or match[2]).replace("{,}", ","))
    innermost = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}|(\\sqrt|[\^_])\{([^{}]*)\}")
    while innermost.search(latex):
        latex = innermost.sub(lambda m: m[3] + side(m[4]) if m[3] else f"{side(m[1])}/{side(m[2])}", latex)
    latex = re.sub(r"\\([A-Za-z]+)", lambda command: _LATEX_SIGNS.get(command[1], command[1]), latex)
    return re.sub(r"\\[,; ]", " ", latex).replace("\\", "").replace("{", "").replace("}", "").strip()


@lru_cache(maxsize=1024)
def without_markup(markdown: str) -> str:
    text = MATH.sub(_formula, markdown)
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


def confusion_rows(block: Block, lang: str) -> list[list[str]]:
    """The labelled table, with its header row, in the orientation that the block asks for."""
    tp, fp, fn, tn = map(str, block["cells"])
    truth = [say(lang, "table.actual_positive"), say(lang, "table.actual_negative")]
    predicted = [say(lang, "table.predicted_positive"), say(lang, "table.predicted_negative")]
    if block["rows"] == "truth":
        return [["", *predicted], [truth[0], tp, fn], [truth[1], fp, tn]]
    return [["", *truth], [predicted[0], tp, fp], [predicted[1], fn, tn]]


def score_rows(block: Block, lang: str, per_row: int = 12) -> Iterator[list[list[str]]]:
    """The objects, scores and classes as tables short enough for a page."""
    for start in range(0, len(block["values"]), per_row):
        values = block["values"][start : start + per_row]
        yield [
            [say(lang, "table.object"), *(str(start + place + 1) for place in range(len(values)))],
            [say(lang, "table.score"), *(local_numbers(value, lang) for value in values)],
            [say(lang, "table.label"), *map(str, block["labels"][start : start + per_row])],
        ]


def _scores(block: Block, lang: str) -> list[str]:
    lines = [line for rows in score_rows(block, lang, 10) for line in (*columns(rows), "")][:-1]
    if threshold := block.get("threshold"):
        lines.append(f"  {say(lang, 'table.threshold')}: {local_numbers(threshold, lang)}")
    return lines


def _curve(block: Block, lang: str) -> list[str]:
    positives, negatives = block["counts"][-1]
    if not positives or (block["kind"] == "roc" and not negatives):
        return []
    if block["kind"] == "roc":
        points = [(Fraction(fp, negatives), Fraction(tp, positives)) for tp, fp in ((0, 0), *block["counts"])]
    else:
        points = [(Fraction(tp, positives), Fraction(tp, tp + fp)) for tp, fp in block["counts"]]
    listed = "; ".join(f"({x},\u00a0{y})" for x, y in points)
    return list(wrapped(say(lang, f"figure.{block['kind']}_points", points=listed)))


def _step(block: Block, lang: str) -> list[str]:
    line = local_numbers(block["plain"], lang)
    return [f"{line}: {say(lang, 'answer.undefined')}" if block["undefined"] else line]


def _markdown(block: Block, lang: str) -> list[str]:
    text = block["text"]
    return list(wrapped(without_markup(text if isinstance(text, str) else pick(text, lang))))


def grid_rows(block: Block, lang: str) -> list[list[str]]:
    """Any other table, header row first. A cell is a number, or a text by language."""
    return [
        [pick(cell, lang) if isinstance(cell, dict) else local_numbers(cell, lang) for cell in row]
        for row in block["rows"]
    ]


_WRITERS: dict[str, Callable[[Block, str], list[str]]] = {
    "markdown": _markdown,
    "step": _step,
    "confusion": lambda block, lang: columns(confusion_rows(block, lang)),
    "grid": lambda block, lang: columns(grid_rows(block, lang)),
    "scores": _scores,
    "score_line": _scores,
    "roc": _curve,
    "pr": _curve,
}


def lines_of(blocks: list[Block], lang: str) -> list[str]:
    """Blocks with a blank line between them, but none between steps. A figure with no text form is left out."""
    lines: list[str] = []
    previous = ""
    for block in blocks:
        if block["kind"] in _WRITERS and (written := _WRITERS[block["kind"]](block, lang)):
            lines += [""] * (bool(lines) and not previous == block["kind"] == "step") + written
            previous = block["kind"]
    return lines


def statement(problem: Problem, lang: str) -> list[str]:
    rules = (
        [{"kind": "markdown", "text": " ".join(wording.conventions(problem, lang))}]
        if problem.conventions
        else []
    )
    return lines_of([*problem.blocks(lang), *rules], lang)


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
