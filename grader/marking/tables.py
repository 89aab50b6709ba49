"""Questions that ask to build a table: any table that meets the conditions is right."""

import re
from decimal import Decimal

from grader import limits
from grader.expressions.decimals import is_whole
from grader.expressions.evaluate import compile_tree
from grader.expressions.grammar import ExpressionError
from grader.language import say
from grader.marking.model import Question
from grader.marking.spelling import tidy, worded
from grader.marking.typed import read_number
from grader.marking.verdict import Judgement

CELLS = ("TP", "FP", "FN", "TN")
# With Russian look-alikes. A dash straight after the name is no minus.
_NAME = re.compile(r"\b([TFТ][PNР])(?![^\W\d])\s*[=:-]?", re.IGNORECASE)


def read_cells(text: str) -> dict[str, Decimal]:
    """Four counts, by name in any order or else in the order of CELLS."""
    if len(text) > limits.EXPRESSION_CHARS:
        raise ExpressionError("too_long")
    text = re.sub(r"(^|\n)\s*- ", " ", text)
    text = worded(r"\b<typed.and>\b").sub(",", tidy(text)).replace("'", "").strip("()[]{} ")
    _, *named = _NAME.split(text)
    if named:
        order = [name.upper().translate(str.maketrans("ТР", "TP")) for name in named[::2]]
        texts = named[1::2]
    else:
        order = list(CELLS)
        texts = next((parts for mark in (";", ", ", ",", " ") if len(parts := text.split(mark)) == 4), [])
    if sorted(order) != sorted(CELLS) or not texts:
        raise ExpressionError("table")
    try:
        values = [read_number(part.strip(" ,;"), "count").value for part in texts]
    except ExpressionError as error:
        raise (error if error.reason == "comma" else ExpressionError("table")) from None
    cells = {name: value for name, value in zip(order, values, strict=True) if value is not None}
    if len(cells) < len(CELLS):
        raise ExpressionError("table")
    return cells


def unmet(question: Question, cells: dict[str, Decimal]) -> int:
    def holds(condition: tuple[object, ...]) -> bool:
        try:
            return bool(compile_tree(condition)(cells))
        except ArithmeticError:  # an undefined metric meets no condition
            return False

    return sum(not holds(condition) for condition in question.conditions)


def judge_table(question: Question, text: str, lang: str) -> Judgement:
    cells = read_cells(text)
    if not all(value >= 0 and is_whole(value) for value in cells.values()):
        return Judgement("wrong", note=say(lang, "table.not_counts"), reading=cells)
    if failed := unmet(question, cells):
        return Judgement("wrong", note=say(lang, "table.unmet", count=failed), reading=cells)
    return Judgement("right", 1, reading=cells)
