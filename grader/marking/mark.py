"""Answers and a variant to a report."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import TypeVar

from grader.errors import InputError
from grader.expressions.grammar import ExpressionError
from grader.language import catalog, pick, say
from grader.marking import follow, numbers
from grader.marking.answers import Answer, AnswerFile
from grader.marking.choices import judge_choice
from grader.marking.curves import judge_curve
from grader.marking.model import Assignment, Feedback, Question, Variant
from grader.marking.tables import judge_table
from grader.marking.typed import is_blank, read_number
from grader.marking.verdict import Judgement, Report, Verdict

Reading = TypeVar("Reading")

_JUDGES = {"choice": judge_choice, "choices": judge_choice, "curve": judge_curve, "table": judge_table}
_NO_ANSWER = Answer("")
_LONGEST_ECHO = 2_000


class WrongVariantError(InputError):
    """The file was handed out with other data, so marking it would be unjust."""


def hint(question: Question, mistake: str, lang: str) -> str:
    return pick(question.hints[mistake], lang) if mistake in question.hints else say(lang, f"hint.{mistake}")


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


def if_readable(answer: Answer, read: Callable[[str], Reading], lang: str) -> Reading | Judgement:
    """What `read` makes of the answer, or the judgement that it is blank or unreadable."""
    if is_blank(answer.text):
        return Judgement("blank")
    if answer.conflict:
        return Judgement(
            "unreadable", note=say(lang, "unreadable.conflict", one=answer.line, other=answer.conflict)
        )
    try:
        return read(answer.text)
    except ExpressionError as error:
        return Judgement("unreadable", note=why_unreadable(error, lang))


def _judge_number(
    question: Question, text: str, variant: Variant, earlier: follow.Earlier, carry: float
) -> Judgement:
    typed = read_number(text, numbers.commas_for(question))
    number = typed.value
    if numbers.is_accepted(question, typed):
        return Judgement("right", 1, reading=number)
    if isinstance(number, Decimal) and follow.is_carried(question, number, variant.by_id, earlier):
        return Judgement("carried", carry, reading=number)
    mistakes = numbers.diagnose(question, typed)
    if (
        not mistakes
        and number is not None
        and follow.is_rounded_too_early(question, number, variant.by_id, earlier)
    ):
        mistakes = ["rounded_too_early"]
    return Judgement("wrong", mistakes=mistakes, reading=number)


def _judge(
    question: Question, answer: Answer, variant: Variant, earlier: follow.Earlier, carry: float, lang: str
) -> Judgement:
    def judge(text: str) -> Judgement:
        if question.kind in _JUDGES:
            return _JUDGES[question.kind](question, text, lang)
        return _judge_number(question, text, variant, earlier, carry)

    return if_readable(answer, judge, lang)


def _advice(question: Question, judgement: Judgement, lang: str) -> str:
    hints = list(dict.fromkeys(hint(question, mistake, lang) for mistake in judgement.mistakes))
    if len(hints) > 1:
        hints = [
            say(lang, "feedback.possibilities"),
            *(f"({number}) {text}" for number, text in enumerate(hints, 1)),
        ]
    return " ".join(filter(None, [judgement.note, *hints]))


def _verdict(question: Question, answer: Answer, judgement: Judgement, level: Feedback, lang: str) -> Verdict:
    """Only what the feedback level allows goes in, so no output format can leak the rest."""
    status = judgement.status
    verdict = Verdict(
        question.id, status, answer.text[:_LONGEST_ECHO], None, question.points, line=answer.line
    )
    verdict.reading = judgement.reading
    if status == "unreadable":
        verdict.feedback = judgement.note
    if level == "none":
        verdict.status = status if status in ("blank", "unreadable") else None
        return verdict
    verdict.points = question.points * judgement.share
    if status == "carried":
        verdict.feedback = say(lang, "feedback.carried")
    elif status in ("wrong", "partial") and level != "marks":
        verdict.feedback, verdict.possible_mistakes = _advice(question, judgement, lang), judgement.mistakes
        verdict.mistake = judgement.mistakes[0] if len(judgement.mistakes) == 1 else None
    if level == "solution" and status != "right":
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
    lang = lang or assignment.lang
    earlier: dict[str, Judgement] = {}
    verdicts = []
    for question in variant.questions:
        answer = answers.get(question.id, _NO_ANSWER)
        earlier[question.id] = _judge(question, answer, variant, earlier, assignment.follow_through, lang)
        verdicts.append(_verdict(question, answer, earlier[question.id], level, lang))
    return Report(assignment.set, variant.student.id, level, lang, verdicts)


def mark_file(
    assignment: Assignment,
    variant: Variant,
    file: AnswerFile,
    level: Feedback = "hints",
    lang: str | None = None,
) -> Report:
    """Raises WrongVariantError for another variant's file, and InputError for one that holds no question."""
    lang = lang or file.lang or assignment.lang
    fingerprint, set_name = file.header.get("variant", ""), file.header.get("set", "")
    if fingerprint and fingerprint.lower() != variant.fingerprint:
        raise WrongVariantError(
            say(lang, "file.wrong_variant", found=fingerprint[:20], student=variant.student.id), file.file
        )
    if not fingerprint and set_name and set_name.casefold() != assignment.set.casefold():
        raise WrongVariantError(
            say(lang, "file.wrong_set", found=set_name[:60], set=assignment.set), file.file
        )
    answers, notes = file.answers({question.id: question.kind for question in variant.questions}, lang)
    if not answers and not fingerprint:
        raise InputError(
            " ".join([say(lang, "file.no_answers", example=variant.questions[0].id), *notes[:3]]), file.file
        )
    report = mark_answers(assignment, variant, answers, level, lang)
    report.notes = notes
    return report
