"""Sentences that every kind of sheet shares: the marking rule, conventions and how to answer."""

from grader.language import local_numbers, say
from grader.marking.model import Problem, Question


def rule(lang: str) -> str:
    return say(lang, "sheet.rule")


def conventions(problem: Problem, lang: str) -> list[str]:
    return [say(lang, f"convention.{name}") for name in problem.conventions]


def points(value: float, lang: str) -> str:
    """A number of points, with the right plural."""
    if value == int(value):
        return say(lang, "sheet.points", count=int(value))
    return say(lang, "sheet.points_fraction", count=number(value, lang))


def number(value: float, lang: str) -> str:
    return local_numbers(f"{round(value, 2):.2f}".rstrip("0").rstrip("."), lang)


def how_to_answer(question: Question, lang: str) -> str:
    if question.kind == "number" and not question.any_of:
        places = say(lang, "answer.places", count=question.places)
        return f"{places}; {say(lang, 'answer.keep', count=question.keep)}" if question.keep else places
    kind = "exact" if question.any_of else question.kind
    return say(lang, f"answer.{kind}", places=say(lang, "answer.places", count=question.places))


def right_answer(question: Question, lang: str) -> str:
    """The answer for a solution, in plain text: `16/25 = 0.64`, `B`, or the points of a curve."""
    if question.any_of:
        return say(lang, "answer.or").join(local_numbers(value, lang) for value in question.any_of)
    if question.kind != "number":
        return question.answer
    if question.value is None:
        return say(lang, "answer.undefined")
    is_exact = question.value == (
        question.answer.rstrip("0").rstrip(".") if "." in question.answer else question.answer
    )
    if is_exact and question.exact == question.value:
        return question.exact
    decimal = local_numbers(question.value if is_exact else question.answer, lang)
    return (
        f"{question.exact} {'=' if is_exact else '≈'} {decimal}"
        if len(question.exact) <= 40
        else f"≈ {decimal}"
    )
