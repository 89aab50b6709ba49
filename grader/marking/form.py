"""Checking that answers can be read, where there is no key to mark them with."""

from collections.abc import Callable

from grader.marking.answers import Answer, AnswerFile
from grader.marking.mark import if_readable
from grader.marking.points import read_points
from grader.marking.tables import read_cells
from grader.marking.typed import read_number
from grader.marking.verdict import Judgement, Report, Verdict

_READERS: dict[str, Callable[[str], object]] = {
    "number": lambda text: read_number(text, "unknown"),
    "rate": lambda text: read_number(text, "decimal"),
    "count": lambda text: read_number(text, "count"),
    "curve": read_points,
    "table": read_cells,
}


def _verdict(question: str, kind: str, answer: Answer, lang: str) -> Verdict:
    verdict = Verdict(question, None, answer.text, None, 0, line=answer.line)
    if isinstance(problem := if_readable(answer, _READERS.get(kind, str), lang), Judgement):
        verdict.status, verdict.feedback = problem.status, problem.note
    return verdict


def check_form(file: AnswerFile, lang: str) -> Report:
    kinds = file.form or {entry.key: "" for entry in file.entries if "." in entry.key}
    answers, notes = file.answers(kinds, lang)
    verdicts = [_verdict(name, kind, answers.get(name, Answer("")), lang) for name, kind in kinds.items()]
    return Report(file.header.get("set", ""), file.header.get("student", ""), "none", lang, verdicts, notes)
