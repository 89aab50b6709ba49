"""What a question accepts on one variant's data, and which mistakes would slip through."""

from bisect import bisect_left, bisect_right
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any

from grader import limits
from grader.expressions.decimals import UNITS, cut, interval, is_whole, rounded, settle, show
from grader.marking.curves import coordinate, same_path
from grader.marking.model import Question
from grader.marking.numbers import is_accepted
from grader.marking.typed import Typed
from grader.solver.data import AnyOf, Curve
from grader.solver.quantity import Quantity, constant
from grader.solver.registry import TYPE_NAMES, SolverError
from grader.solver.rounding import early_results, places_for, rough_results
from grader.specs.model import Ask


def _beyond(results: list[Decimal], low: Decimal, high: Decimal, places: int) -> list[Decimal]:
    """The early-rounded results, or their roundings, that rule 1 does not already accept."""
    within = results[bisect_left(results, low) : bisect_right(results, high)]
    shortened = {
        shorten(result, digits)
        for result in within[:1] + within[-1:]  # if any of them rounds past an end, the outermost do
        for digits in range(places, places + 3)
        for shorten in (rounded, cut)
    }
    return sorted(value for value in shortened.union(results) if not low <= value <= high)


def _number_fields(quantity: Quantity, places: int) -> dict[str, Any]:
    key, value = ("fields", places), quantity.value
    assert value is not None
    if key not in quantity.memo:
        places = places_for(value, places)
        low, high = interval(value, places)
        keep, results = early_results(quantity, places)
        quantity.memo[key] = {
            "places": places,
            "keep": keep if keep > places else 0,
            "low": show(low),
            "high": show(high),
            "early": [show(result) for result in _beyond(results, low, high, places)],
            "answer": format(rounded(value, places), "f"),
        }
    return dict(quantity.memo[key])


def _path(curve: Curve) -> list[list[str]]:
    return [[str(x), str(y)] for x, y in curve.points]


def _curve_places(curve: Curve, places: int) -> int:
    """Enough places to tell each point from the next. A PR curve may stay at (0, 0) for several thresholds."""
    gaps = (max(abs(x1 - x0), abs(y1 - y0)) for (x0, y0), (x1, y1) in pairwise(curve.points))
    least = min(filter(None, gaps), default=Fraction(1))
    while least * 10**places < 2 and places < limits.PLACES:
        places += 1
    return places


def _is_count(ask: Ask, answer: Quantity) -> bool:
    return ask.kind == "count" if ask.kind else answer.is_count


def question_for(question_id: str, ask: Ask, answer: Any) -> Question:
    """A question that accepts `answer`. Its exact value, mistakes and follow-through are added later."""
    if isinstance(answer, Curve) and answer.points:
        places = _curve_places(answer, ask.places)
        typed = "; ".join(f"({x}, {y})" for x, y in answer.points)
        return Question(
            question_id, "curve", ask.points, typed, typed, places, curve=answer.kind, path=_path(answer)
        )
    if isinstance(answer, AnyOf):
        values = [show(settle(value)) for value in answer.values]
        return Question(
            question_id, "number", ask.points, values[0], values[0], value=values[0], any_of=values
        )
    if isinstance(answer, Curve):
        answer = Quantity(None)
    if not isinstance(answer, Quantity):
        raise SolverError(f"A question asks for a number or a curve, but this is {TYPE_NAMES[type(answer)]}.")
    details: dict[str, Any] = {"bounds": list(answer.bounds), "places": ask.places}
    if answer.value is None:
        return Question(question_id, "number", ask.points, answer="undefined", **details)
    details["value"] = show(answer.value)
    if _is_count(ask, answer):
        if not is_whole(answer.value):
            raise SolverError(f"A count is a whole number, but this is {show(rounded(answer.value, 4))}.")
        return Question(question_id, "count", ask.points, answer=details["value"], **details)
    return Question(question_id, "number", ask.points, **details | _number_fields(answer, ask.places))


def as_quantity(slip: Any) -> Any:
    return constant(slip.values[0]) if isinstance(slip, AnyOf) else slip


def _reach(results: list[Decimal], places: int) -> tuple[Decimal, Decimal]:
    """The lowest and highest that these results become when rounded or cut to `places` or more."""
    low, high = min(results), max(results)
    return min(low, cut(low, places), rounded(low, places)), max(
        high, cut(high, places), rounded(high, places)
    )


def is_within_rounding(answer: Quantity, ask: Ask, slip: Quantity) -> bool:
    value, mistaken = answer.value, slip.value
    if value is None or mistaken is None or abs(value - mistaken) > 2 * UNITS[ask.places]:
        return False
    if _is_count(ask, answer):
        return value == mistaken
    places = places_for(value, ask.places)
    (low, high), (lowest, highest) = interval(value, places), _reach([mistaken], places)
    return lowest <= high and low <= highest


def mistake_entry(question: Question, slip: Quantity | Curve) -> Any:
    """How the key records a mistake's value. None where the mistake leads to no answer."""
    if isinstance(slip, Curve):
        return _path(slip) or None
    if slip.value is None:
        return None
    key = ("entry", question.places, question.keep, question.kind, bool(question.any_of))
    if key not in slip.memo:
        if question.kind == "count" or question.any_of:
            slip.memo[key] = [show(slip.value)] * 3
        else:
            results = [slip.value, *rough_results(slip, question.keep or question.places)]
            slip.memo[key] = [
                show(rounded(value, question.places + 8))
                for value in (slip.value, *_reach(results, question.places))
            ]
    return slip.memo[key]


def _accepted_span(question: Question) -> tuple[Decimal, Decimal]:
    low, high = Decimal(question.low), Decimal(question.high)
    if not question.early:
        return low, high
    lowest, highest = _reach([Decimal(question.early[0]), Decimal(question.early[-1])], question.places)
    return min(low, lowest), max(high, highest)


def passes(question: Question, entry: Any) -> bool:
    """Whether a student who makes this mistake may be marked right, depending on how they round."""
    if question.kind == "curve":
        return same_path(question, question.path, [(coordinate(x), coordinate(y)) for x, y in entry])
    if question.value is None:
        return False
    if question.kind == "count" or question.any_of:
        return is_accepted(question, Typed(Decimal(entry[0]), True))
    low, high = _accepted_span(question)
    return Decimal(entry[1]) <= high and low <= Decimal(entry[2])


def trap_passes(question: Question, slip: Quantity | Curve | None) -> bool:
    """`passes`, for every way of rounding: early, late, or to too few places."""
    entry = None if slip is None else mistake_entry(question, slip)
    if slip is None or entry is None or passes(question, entry):
        return entry is not None
    if isinstance(slip, Curve) or question.kind == "count" or question.any_of or slip.value is None:
        return False
    results = [slip.value, *early_results(slip, question.places)[1]]
    lowest, highest = _reach(results, question.places)
    low, high = _accepted_span(question)
    coarse = {
        shorten(result, digits)
        for result in (min(results), max(results))
        for shorten in (rounded, cut)
        for digits in range(1, question.places)
        if abs(result) >= UNITS[digits]
    }
    return (lowest <= high and low <= highest) or any(
        is_accepted(question, Typed(value, True)) for value in coarse
    )
