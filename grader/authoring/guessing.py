"""What a student earns by typing the same thing on every variant. The real marker does the scoring."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from statistics import fmean
from typing import Any, NamedTuple

from grader.language import pick
from grader.marking.answers import Answer
from grader.marking.mark import mark_answers
from grader.marking.model import Assignment, Question, Student, Variant

_SHORTLIST = 5
_STOPS = sorted({Fraction(top, bottom) for bottom in range(1, 9) for top in range(bottom + 1)})
# Most ROC curves start up the left edge and end along the top one, and that earns part credit.
_ALONG_THE_EDGES = "; ".join([*(f"(0, {y})" for y in _STOPS), *(f"({x}, 1)" for x in _STOPS[1:])])
_LAZY_GUESSES = {
    "curve": ["(0, 0); (1, 1)", "(0, 0); (0, 1); (1, 1)", _ALONG_THE_EDGES],
    "table": ["TP=1, FP=1, FN=1, TN=1"],
}


class Guess(NamedTuple):
    typed: str
    score: float
    chance: float | None = None


class Marker:
    """One question as many students got it, marked on its own merits: nothing is carried."""

    def __init__(self, versions: list[Question]):
        alone = [
            replace(question, id=str(place), points=1, follow=[], follow_curve=None, mistakes={})
            for place, question in enumerate(versions)
        ]
        for question in alone:  # guesses are letters, and words would only slow the reader
            question.options = [{**option, "text": {}} for option in question.options]
        self.sheet = Variant(Student(""), "", alone)

    def score(self, typed: Iterable[str]) -> float:
        """The mean share of the points, given what is typed on each version."""
        answers = {str(place): Answer(text) for place, text in enumerate(typed)}
        report = mark_answers(Assignment("", {}), self.sheet, answers, "marks")
        return fmean(verdict.points or 0 for verdict in report.questions)


def right_answer(question: Question) -> str:
    """The answer as one would pass it to a classmate: an option goes by its words, not its letter."""
    if not question.options:
        return question.answer
    return "; ".join(sorted(pick(option["text"], "en") for option in question.options if option["right"]))


def _commonest(items: Iterable[Any], count: int = _SHORTLIST) -> list[Any]:
    return [item for item, _ in Counter(items).most_common(count)]


def _most_covered(versions: list[Question]) -> list[str]:
    """The numbers inside the most accepted intervals; such a number may be no variant's own answer."""
    lows = sorted(Decimal(question.low) for question in versions if question.low)
    highs = sorted(Decimal(question.high) for question in versions if question.high)
    ends = {end for question in versions if question.low for end in (question.answer, question.low)}

    def rank(end: str) -> tuple[int, int, str]:
        return bisect_left(highs, Decimal(end)) - bisect_right(lows, Decimal(end)), len(end), end

    return sorted(ends, key=rank)[:_SHORTLIST]


def _wording(option: dict[str, Any]) -> str:
    """What stays of an option from one variant to the next."""
    return re.sub(r"\d+(?:[.,/]\d+)*", "#", pick(option["text"], "en"))


def _letters(question: Question, wordings: tuple[str, ...]) -> str:
    letters = {_wording(option): option["letter"] for option in question.options}
    found = [letters[wording] for wording in wordings if wording in letters]
    return ", ".join(found or [question.options[0]["letter"]])


def _best_choice(versions: list[Question], marker: Marker) -> Guess:
    size = len(versions[0].options)
    rights = [sorted(_wording(option) for option in item.options if option["right"]) for item in versions]
    usual = _commonest((wording for right in rights for wording in right), size)
    guesses: list[tuple[str, ...]] = [(wording,) for wording in usual]
    chance = 1 / size
    if versions[0].kind == "choices":
        guesses += [*_commonest(map(tuple, rights)), *(tuple(usual[:count]) for count in range(2, size))]
        # Options are shuffled, so ticking the first few is a blind guess.
        chance = max(
            marker.score(", ".join(option["letter"] for option in item.options[:count]) for item in versions)
            for count in range(1, size)
        )
    scores = {guess: marker.score(_letters(item, guess) for item in versions) for guess in guesses}
    best = max(scores, key=scores.__getitem__)
    return Guess("; ".join(best), scores[best], chance)


def best_guess(versions: list[Question]) -> Guess:
    marker = Marker(versions)
    if versions[0].options:
        return _best_choice(versions, marker)
    answers = (answer for question in versions for answer in question.any_of or [question.answer])
    guesses = [*_commonest(answers), *_most_covered(versions), *_LAZY_GUESSES.get(versions[0].kind, ())]
    scores = {guess: marker.score([guess] * len(versions)) for guess in dict.fromkeys(guesses)}
    best = max(scores, key=scores.__getitem__)
    return Guess(best, scores[best])
