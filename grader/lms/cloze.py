"""One question as the blanks of a Moodle cloze."""

import re
from decimal import Decimal
from html import escape

from grader.expressions.decimals import CONTEXT, rounded, show
from grader.language import catalog, languages, pick, say
from grader.lms import boxes, words
from grader.marking.mark import hint
from grader.marking.model import Question

_SYNTAX = str.maketrans({sign: f"&#{ord(sign)};" for sign in "{}~#\\"} | {"&": "&amp;"})
# Moodle makes a box as wide as its longest alternative, which would give the answer's length away.
_WIDENER = "%0%-999999999999"


def as_text(html: str) -> str:
    """HTML in which Moodle finds no blank."""
    return re.sub(r"\{(?=\d*:|#)", "&#123;", html)


def _escaped(html: str) -> str:
    """Inside a blank Moodle decodes entities once, and then drops a backslash before } or #."""
    return re.sub(r"\\(?=[}#])", "&#92;", html).translate(_SYNTAX)


def _with_hint(alternative: str, text: str) -> str:
    return f"{alternative}#{_escaped(escape(text, quote=False))}" if text else alternative


def _blank(weight: int, kind: str, alternatives: list[str]) -> str:
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def _within(span: boxes.Range) -> str:
    half = CONTEXT.divide(CONTEXT.subtract(span.high, span.low), 2)
    return f"{show(CONTEXT.add(span.low, half))}:{show(half)}"


def _numerical(
    weight: int, shown: str, right: list[boxes.Range], wrong: list[tuple[boxes.Range, str]]
) -> str:
    """The first match wins, and the first alternative is shown as the right answer."""
    alternatives = [f"={shown}:0", *(f"={_within(span)}" for span in right)]
    alternatives += [_with_hint(f"%0%{_within(span)}", text) for span, text in wrong]
    return _blank(weight, "NUMERICAL", [*dict.fromkeys(alternatives), f"{_WIDENER}:0"])


def _undefined(question: Question, weight: int, lang: str) -> str:
    spellings = (word for code in (lang, *languages()) for word in catalog(code)["lms.undefined_spellings"])
    wrong = (
        _with_hint(f"%0%{show(rounded(Decimal(entry[0]), question.places))}", hint(question, name, lang))
        for name, entry in question.mistakes.items()
    )
    return _blank(weight, "SHORTANSWER", [*(f"={word}" for word in dict.fromkeys(spellings)), *wrong])


def _choice(question: Question, weight: int, lang: str) -> str:
    """As in our marker, the wrong boxes together cancel the right ones."""
    wrong = sum(not option["right"] for option in question.options)
    penalty = f"%{-100 / wrong:.5f}%" if question.kind == "choices" and wrong else "%0%"
    alternatives = [
        _with_hint(
            ("=" if option["right"] else penalty) + _escaped(words.option(option, lang)),
            "" if option["right"] else pick(option.get("hint") or {}, lang),
        )
        for option in question.options
    ]
    return _blank(weight, "MULTIRESPONSE" if question.kind == "choices" else "MULTICHOICE_V", alternatives)


def _curve(question: Question, weight: int, lang: str) -> str:
    def written(cell: boxes.Cell) -> str:
        if not cell.is_asked:
            return cell.exact
        right = boxes.around(cell.value, question.places)
        return _numerical(weight, show(rounded(cell.value, question.places)), [right], [])

    rows = [[str(rank), *map(written, cells)] for rank, cells in boxes.curve_table(question).items()]
    return words.table([words.curve_heading(question, lang), *rows])


def blanks(question: Question, weight: int, lang: str) -> str:
    """HTML with the question's blanks, each worth `weight`."""
    if question.kind == "table":
        question = boxes.table_as_choice(question)
    if question.options:
        return _choice(question, weight, lang)
    if question.kind == "curve":
        return _curve(question, weight, lang)
    if question.value is None:
        return f"<p>{_undefined(question, weight, lang)}</p>"
    right = boxes.accepted(question)
    return f"<p>{_numerical(weight, question.answer, right, list(boxes.hints(question, right, lang)))}</p>"


def instructions(questions: list[Question], lang: str) -> str:
    """The same whether or not a value is undefined, so that it is no clue."""
    if all(question.options or question.kind == "table" for question in questions):
        return ""
    undefined = say(lang, "lms.if_undefined", answer=say(lang, "answer.undefined"))
    return words.paragraph(f"{say(lang, 'lms.decimals_only')} {undefined}")
