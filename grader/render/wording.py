"""Sentences that every kind of sheet shares: the marking rule, conventions and how to answer."""

import re

from grader.language import local_numbers, pick, say
from grader.marking.model import Part, Problem, Question, Student, Variant


def rule(lang: str) -> str:
    return say(lang, "sheet.rule")


def conventions(problem: Problem, lang: str) -> list[str]:
    return [say(lang, f"convention.{name}") for name in problem.conventions]


def points(value: float, lang: str) -> str:
    """A number of points, with the right plural."""
    if value == int(value):
        return say(lang, "sheet.points", count=int(value))
    return say(lang, "sheet.points_fraction", count=number(value, lang))


def digits(value: float, places: int = 4) -> str:
    """A mark for a program to read: a decimal point, and no trailing zeros."""
    return f"{value:.{places}f}".rstrip("0").rstrip(".")


def number(value: float, lang: str) -> str:
    return local_numbers(digits(value, 2), lang)


def point(x: object, y: object, lang: str) -> str:
    """A point that no line break will part."""
    return say(lang, "curve.point", x=x, y=y).replace(" ", "\u00a0")


def who(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.name and student.name != student.id else student.id


def whose(variant: Variant, lang: str) -> str:
    """The line under a sheet's title: the student, and the variant's fingerprint."""
    return f"{who(variant.student)} · {say(lang, 'page.variant', variant=variant.fingerprint)}"


def details(question: Question, lang: str, ticked: bool = False) -> str:
    """What a question is worth and how to answer it. Where options are `ticked`, no letter is written."""
    how = say(lang, f"page.{question.kind}") if ticked and question.options else how_to_answer(question, lang)
    return f"{points(question.points, lang)}; {how}"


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
    if question.kind == "curve" and question.path:
        return "; ".join(say(lang, "curve.point", x=x, y=y) for x, y in question.path)
    if question.kind != "number":
        return say(lang, "answer.undefined") if question.answer == "undefined" else question.answer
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
        if len(question.exact) <= 36
        else f"≈ {decimal}"
    )


def answer_markdown(question: Question, lang: str) -> str:
    """`right_answer` for a format that can set a fraction, and has room for an option's words."""
    if question.options:
        right = (option for option in question.options if option["right"])
        return "; ".join(f"{option['letter']}) {pick(option['text'], lang)}" for option in right)
    if question.kind == "curve" and question.path:
        return "; ".join(point(x, y, lang) for x, y in question.path)
    answer = right_answer(question, lang)
    if question.kind == "number" and not question.any_of:
        if fraction := re.fullmatch(r"(-?)(\d+)/(\d+) (.) (\S+)", answer):
            sign, top, bottom, relation, decimal = fraction.groups()
            relation, decimal = relation.replace("≈", r"\approx"), decimal.replace(",", "{,}")
            return rf"${sign}\dfrac{{{top}}}{{{bottom}}} {relation} {decimal}$"
        if "≈" in answer:  # the last step has just shown the root or logarithm in full
            return answer[answer.index("≈") :]
    return answer


def asked(number: int, problem: Problem, variant: Variant) -> list[tuple[str, Part, Question]]:
    """A problem's questions, each with the label that every sheet gives it, such as 2.1."""
    return [
        (f"{number}.{place}", part, variant.by_id[part.id]) for place, part in enumerate(problem.parts, 1)
    ]
