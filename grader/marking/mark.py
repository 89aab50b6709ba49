"""Answers and a variant to a report."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from grader.errors import InputError
from grader.expressions.grammar import ExpressionError
from grader.key.meta import Assignment, Feedback
from grader.key.model import Variant
from grader.language import catalog, say
from grader.marking.answers import Answer, AnswerFile
from grader.marking.entries import without_notes
from grader.marking.verdict import Report, Verdict
from grader.questions.base import CLOSE, Judgement, Question
from grader.typed.numbers import is_blank

Reading = TypeVar("Reading")

_NO_ANSWER = Answer("")
_LONGEST_ECHO = 2_000


class WrongVariantError(InputError):
    """The file was handed out with other data, so marking it would be unjust."""


def mistake_name(mistake: str, lang: str) -> str:
    """A few words for a report, such as "took the arithmetic mean". A spec's own mistake goes by its id."""
    key = f"mistake.{mistake}"
    return say(lang, key) if key in catalog("en") else mistake.replace("_", " ")


def why_unreadable(error: ExpressionError, lang: str) -> str:
    as_whole = error.near.replace(",", "")
    return say(
        lang,
        f"unreadable.{error.reason}",
        near=error.near,
        whole=as_whole,
        decimal=error.near.replace(",", "."),
    )


def if_readable(
    answer: Answer, read: Callable[[str], Reading], lang: str, is_prose: bool = False
) -> Reading | Judgement:
    """What `read` makes of the answer, or the judgement that it is blank or unreadable."""
    text = (
        answer.text if is_prose else without_notes(answer.text)
    )  # a page and a form keep them in the answer
    if is_blank(text):
        return Judgement("blank")
    if answer.conflict:
        return Judgement(
            "unreadable", note=say(lang, "unreadable.conflict", one=answer.line, other=answer.conflict)
        )
    try:
        return read(text)
    except ExpressionError as error:
        if text != answer.text:  # an option's own words may hold a #
            with suppress(ExpressionError):
                return read(answer.text)
        return Judgement("unreadable", note=why_unreadable(error, lang))


def judge(question: Question, answer: Answer, lang: str) -> Judgement:
    """The answer on its own merits."""
    reading = if_readable(answer, question.read, lang, question.is_prose)
    return reading if isinstance(reading, Judgement) else question.judge(reading, lang)


def _priced(judgement: Judgement, assignment: Assignment) -> Judgement:
    if judgement.pieces:
        for piece in judgement.pieces.values():
            _priced(piece, assignment)
        judgement.added_up()
    elif judgement.status == "carried":
        judgement.share = max(judgement.share, assignment.follow_through)
    elif CLOSE in judgement.mistakes:
        judgement.status, judgement.share = "partial" if assignment.close else "wrong", assignment.close
    return judgement


def _verdict(question: Question, answer: Answer, judgement: Judgement, level: Feedback, lang: str) -> Verdict:
    """Only what the feedback level allows goes in, so no output format can leak the rest."""
    status = judgement.status
    typed = answer.text if question.is_prose else answer.text[:_LONGEST_ECHO]
    verdict = Verdict(question.id, status, typed, None, question.points)
    verdict.line, verdict.reading = answer.line, judgement.reading
    if status == "unreadable":
        verdict.feedback = judgement.note
    if level == "none":
        verdict.status = status if status in ("blank", "unreadable") else None
        return verdict
    verdict.points = None if status == "pending" else question.points * judgement.share
    if judgement.pieces and level != "marks":
        verdict.pieces = [
            Verdict(name, it.status, "", None, 0, possible_mistakes=judgement.mistakes, reading=it.reading)
            for name, it in judgement.pieces.items()
        ]
    if status == "right":
        return verdict
    if status == "carried":
        verdict.feedback = say(lang, "feedback.carried")
    elif status in ("wrong", "partial") and level != "marks":
        reasons = filter(None, [judgement.note, question.advice(judgement.mistakes, lang)])
        verdict.feedback = " ".join(reasons) or say(lang, "feedback.unexplained")
        verdict.possible_mistakes = judgement.mistakes
        verdict.mistake = judgement.mistakes[0] if len(judgement.mistakes) == 1 else None
    if level == "solution" and not question.is_prose:
        verdict.feedback = (
            f"{verdict.feedback} {say(lang, 'feedback.answer', answer=question.answer)}".strip()
        )
    return verdict


def mark_answers(
    assignment: Assignment,
    variant: Variant,
    answers: Mapping[str, Answer],
    level: Feedback = "hints",
    lang: str | None = None,
) -> Report:
    lang = lang or variant.student.lang or assignment.lang
    earlier: dict[str, Judgement] = {}
    questions, verdicts = variant.by_id, []
    for question in variant.questions:
        answer = answers.get(question.id, _NO_ANSWER)
        judgement = judge(question, answer, lang)
        if pieces := question.pieces:
            questions = {**questions, **{piece.id: piece for piece in pieces}}
        if judgement.evidence is not None:
            judgement = _priced(question.follow_through(judgement, questions, earlier), assignment)
        earlier[question.id] = judgement
        for piece in pieces:
            earlier[piece.id] = judgement.pieces.get(piece.id, judgement)  # which is blank or unreadable
        for number, judged in question.passed_on(judgement):
            questions, earlier[number.id] = {**questions, number.id: number}, judged
        verdicts.append(_verdict(question, answer, judgement, level, lang))
    return Report(assignment.set, variant.student.id, level, lang, verdicts)


def mark_file(
    assignment: Assignment,
    variant: Variant,
    file: AnswerFile,
    level: Feedback = "hints",
    lang: str | None = None,
) -> Report:
    """Raises WrongVariantError for another variant's file, and InputError for one that holds no question."""
    file = file.as_answering(variant.questions)
    lang = lang or file.lang or variant.student.lang or assignment.lang
    fingerprint, set_name = file.header.get("variant", ""), file.header.get("set", "")
    if fingerprint and fingerprint.lower() != variant.fingerprint:
        raise WrongVariantError(
            say(lang, "file.wrong_variant", found=fingerprint[:20], student=variant.student.id), file.file
        )
    if not fingerprint and set_name and set_name.casefold() != assignment.set.casefold():
        raise WrongVariantError(
            say(lang, "file.wrong_set", found=set_name[:60], set=assignment.set), file.file
        )
    answers, notes = file.answers({question.id: question.parts for question in variant.questions}, lang)
    if not answers and not fingerprint:
        raise InputError(
            " ".join([say(lang, "file.no_answers", example=variant.questions[0].id), *notes[:3]]), file.file
        )
    report = mark_answers(assignment, variant, answers, level, lang)
    report.notes = notes
    return report


def attempt_answered(assignment: Assignment, attempts: Sequence[Variant], file: AnswerFile) -> Variant:
    """Which of a student's variants a file is for: by its fingerprint, else the best fit, else the latest."""

    def fit(variant: Variant) -> tuple[float, int]:
        with suppress(InputError):
            return mark_file(assignment, variant, file, "marks").score or 0, variant.attempt
        return -1, variant.attempt

    return attempts[0] if len(attempts) == 1 else max(attempts, key=fit)
