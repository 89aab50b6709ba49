"""Marking rules 1 to 3 and 6: is this number right, and if not, which mistake gives it."""

from decimal import Decimal

from grader.expressions.decimals import CONTEXT, interval, is_rounding_of, places_of
from grader.marking.model import Question
from grader.marking.typed import Commas, Typed


def commas_for(question: Question) -> Commas:
    if question.kind == "count":
        return "count"
    if question.bounds[1] is not None:
        return "decimal"
    if question.value is not None and abs(Decimal(question.value)) >= 1000:
        return "unknown"
    return "decimal" if question.places >= 3 else "small"


def is_accepted(question: Question, typed: Typed) -> bool:
    number = typed.value
    if number is None or question.value is None:
        return number is None and question.value is None
    if question.any_of:
        return number in map(Decimal, question.any_of)
    value = Decimal(question.value)
    if number == value or question.kind == "count":
        return number == value
    is_near = Decimal(question.low) <= number <= Decimal(question.high)
    # A whole-number fraction is a claim to be exact, unless it just spells a decimal, as 67/100 does.
    if is_near and (typed.is_decimal or is_rounding_of(number, [value], question.places)):
        return True
    return bool(question.early) and is_rounding_of(
        number, list(map(Decimal, question.early)), question.places
    )


def comes_from(question: Question, number: Decimal, result: Decimal) -> bool:
    """Whether `number` is how a student would report `result` for this question."""
    if question.kind == "count" or question.any_of:
        return number == result
    low, high = interval(result, question.places)
    return low <= number <= high


def diagnose(question: Question, typed: Typed) -> list[str]:
    number = typed.value
    if number is None:
        return []
    known = question.mistakes.items()
    found = [name for name, (value, _, _) in known if comes_from(question, number, Decimal(value))]
    if question.value is not None and question.kind == "number" and not question.any_of:
        value, digits = Decimal(question.value), places_of(number)
        if not digits and abs(value) < 1:
            digits = 2  # a bare 0 or 1 is seldom a rounding, unless of a value as close as 0.002 or 0.996
        if digits < question.places and is_rounding_of(number, [value], digits):
            found.append("too_few_digits")
        elif abs(value) <= 1 and is_accepted(question, Typed(number.scaleb(-2, CONTEXT), True)):
            found.append("percent_sign_missing")
    # Rounding on the way moves a mistake's value too.
    return found or [name for name, (_, low, high) in known if Decimal(low) <= number <= Decimal(high)]
