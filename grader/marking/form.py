"""Checking that answers can be read, where there is no key to mark them with."""

from grader.expressions.grammar import ExpressionError
from grader.language import say
from grader.marking.answers import Answer, AnswerFile
from grader.marking.mark import why_unreadable
from grader.marking.points import read_points
from grader.marking.tables import read_cells
from grader.marking.typed import is_blank, read_number
from grader.marking.verdict import Report, Verdict

_READERS = {
    "number": lambda text: read_number(text, "unknown"),
    "rate": lambda text: read_number(text, "decimal"),
    "count": lambda text: read_number(text, "count"),
    "curve": read_points,
    "table": read_cells,
}


def _verdict(question: str, kind: str, answer: Answer, lang: str) -> Verdict:
    verdict = Verdict(question, None, answer.text, None, 0, line=answer.line)
    try:
        if is_blank(answer.text):
            verdict.status = "blank"
        elif answer.conflict:
            verdict.status = "unreadable"
            verdict.feedback = say(lang, "unreadable.conflict", one=answer.line, other=answer.conflict)
        elif kind in _READERS:
            _READERS[kind](answer.text)
    except ExpressionError as error:
        verdict.status, verdict.feedback = "unreadable", why_unreadable(error, lang)
    return verdict


def check_form(file: AnswerFile, lang: str) -> Report:
    kinds = file.form or {entry.key: "" for entry in file.entries if "." in entry.key}
    answers, notes = file.answers(kinds, lang)
    verdicts = [_verdict(name, kind, answers.get(name, Answer("")), lang) for name, kind in kinds.items()]
    return Report(file.header.get("set", ""), file.header.get("student", ""), "none", lang, verdicts, notes)
