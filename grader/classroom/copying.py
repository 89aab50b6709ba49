"""Wrong answers that are exactly a classmate's right ones, and how likely that is by chance.

A comparison takes some of a student's numbers and asks whether one classmate has them all. Its chance
comes from how common each number is in this class. A match is listed only if all comparisons that are
at least as telling, over the whole class, would together give one by chance less than once in 100.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import accumulate, groupby
from math import floor
from typing import NamedTuple

from grader.marking.model import Question, Variant
from grader.marking.verdict import Report, Verdict

FALSE_ALARMS = 0.01
"""The share of honest classes in which anyone may be listed."""

_SHARES = {"whole": 0.8, "part": 0.2}  # of the false alarms, for whole files and for parts of them
_MOST_DIGITS = 6
_NOISE = 1e-6
_TRIAL_COPIES = 50
_NOBODY: frozenset[int] = frozenset()


class Typed(NamedTuple):
    question: str
    value: float
    is_wrong: bool = False
    is_unexplained: bool = False  # neither a known mistake nor the student's earlier answers lead to it
    follows: bool = False  # from the student's other answers, so it is no further evidence


class Match(NamedTuple):
    student: str
    classmates: list[str]
    questions: list[str]  # wrong for the student and right for the first classmate
    chance: float  # of so telling a match anywhere in an honest class


@dataclass
class _Answers:
    """One question's answers over the class, by the student's place in the key."""

    places: int
    right: dict[int, list[float]] = field(default_factory=dict)
    typed: dict[int, float] = field(default_factory=dict)  # a copy takes over the classmate's slips too
    _by_digits: dict[int, dict[int, set[int]]] = field(default_factory=dict)

    def _digits(self, value: float) -> int:
        return next((n for n in range(self.places, _MOST_DIGITS) if round(value, n) == value), _MOST_DIGITS)

    def holders(self, value: float) -> set[int] | frozenset[int]:
        """The students whose right or typed answer, rounded or cut, is this number."""
        digits = self._digits(value)
        if digits not in self._by_digits:
            index = self._by_digits[digits] = defaultdict(set)
            for student, values in self.right.items():
                for known in (*values, self.typed.get(student, values[0])):
                    for shortened in _shortened(known, digits):
                        index[shortened].add(student)
        return self._by_digits[digits].get(_shortened(value, digits)[0], _NOBODY)

    def is_right_for(self, student: int, value: float) -> bool:
        digits = self._digits(value)
        return any(_shortened(value, digits)[0] in _shortened(right, digits) for right in self.right[student])


def _shortened(value: float, digits: int) -> tuple[int, int]:
    """Cut and rounded, in units of the last digit."""
    units, sign = abs(value) * 10**digits + _NOISE, -1 if value < 0 else 1
    return sign * floor(units), sign * floor(units + 0.5)


def _typed(question: Question, verdict: Verdict) -> Typed:
    is_unexplained = verdict.status == "wrong" and not verdict.possible_mistakes
    follows = verdict.status == "carried" or (verdict.status == "right" and bool(question.follow))
    return Typed(question.id, float(verdict.reading), verdict.status != "right", is_unexplained, follows)


def _by_exercise(answers: list[Typed]) -> list[list[Typed]]:
    return [list(group) for _, group in groupby(answers, lambda typed: typed.question.partition(".")[0])]


def _is_suspect(answers: list[Typed]) -> bool:
    return sum(typed.is_wrong for typed in answers) > 1 and any(typed.is_unexplained for typed in answers)


class Copying:
    def __init__(self) -> None:
        self.students: list[str] = []
        self._questions: dict[str, _Answers] = {}
        self._suspects: dict[int, list[Typed]] = {}
        self._trials: list[list[Typed]] = []  # whole copies, to see whether this quiz could show one

    def add(self, variant: Variant, report: Report | None) -> None:
        """Everyone is added, since a student who hands in nothing can still be copied from."""
        student = len(self.students)
        self.students.append(variant.student.id)
        numbers = [question for question in variant.questions if question.value is not None]
        for question in numbers:
            if question.id not in self._questions:
                self._questions[question.id] = _Answers(0 if question.kind == "count" else question.places)
            known = self._questions[question.id]
            known.places = min(known.places, question.places)
            known.right[student] = [float(question.value or 0), *map(float, question.early)]
        if student < _TRIAL_COPIES:
            self._trials.append(
                [
                    Typed(item.id, round(float(item.value or 0), item.places), follows=bool(item.follow))
                    for item in numbers
                ]
            )
        if report and report.score != report.max_score:
            answers = [
                _typed(question, verdict)
                for question, verdict in zip(variant.questions, report.questions, strict=True)
                if question.value is not None and isinstance(verdict.reading, Decimal)
            ]
            for typed in answers:
                self._questions[typed.question].typed[student] = typed.value
            if _is_suspect(answers):
                self._suspects[student] = answers

    def _compare(self, student: int, answers: list[Typed]) -> tuple[float, set[int]]:
        """How many classmates would have all these numbers by chance, and those who do."""
        others = len(self.students) - 1
        expected, in_all = float(others), []
        for exercise in _by_exercise(answers):
            so_far: set[int] | frozenset[int] | None = None
            for typed in exercise:
                holders = self._questions[typed.question].holders(typed.value)
                share = max(len(holders) - (student in holders), 1) / others
                if so_far is not None:
                    # Answers on the same data go together, so ask how many of those who match so far match again.
                    before, holders = len(so_far) - (student in so_far), so_far & holders
                    after = len(holders) - (student in holders)
                    share = max(share, (max(after - 1, 0) + share) / max(before, 1))
                expected, so_far = expected * (1 if typed.follows else share), holders
            in_all.append(so_far or _NOBODY)
        smallest, *rest = sorted(in_all, key=len) or [_NOBODY]
        return expected, set(smallest).intersection(*rest) - {student}

    def _comparisons(self) -> Iterator[tuple[str, int, list[Typed]]]:
        for student, answers in self._suspects.items():
            yield "whole", student, answers
            wrong = [typed for typed in answers if typed.is_wrong]
            for part in dict.fromkeys(map(tuple, [wrong, *_by_exercise(answers)])):
                if len(part) < len(answers) and _is_suspect([*part]):
                    yield "part", student, [*part]

    def _copied(self, answers: list[Typed], classmate: int) -> list[str]:
        """Most of the wrong answers must be right for the classmate, or the one copied from would be listed too."""
        wrong = [typed for typed in answers if typed.is_wrong]
        right = [
            item.question
            for item in wrong
            if self._questions[item.question].is_right_for(classmate, item.value)
        ]
        return right if len(right) > 1 and 2 * len(right) >= len(wrong) else []

    def findings(self) -> tuple[list[Match], float]:
        """The matches, most telling first, and the share of whole copies that this quiz would show."""
        if len(self.students) < 2:
            return [], 0
        compared = [
            (kind, student, part, *self._compare(student, part))
            for kind, student, part in self._comparisons()
        ]
        scales = {
            kind: _Scale([item[3] for item in compared if item[0] == kind], share)
            for kind, share in _SHARES.items()
        }
        matches: dict[int, Match] = {}
        for kind, student, part, expected, classmates in compared:
            chance = scales[kind].chance(expected) if classmates else 1
            if chance < (matches[student].chance if student in matches else FALSE_ALARMS):
                sources = {
                    self.students[mate]: found
                    for mate in sorted(classmates)
                    if (found := self._copied(part, mate))
                }
                if sources:
                    matches[student] = Match(
                        self.students[student], [*sources], next(iter(sources.values())), chance
                    )
        trials = [self._compare(-1, answers)[0] for answers in self._trials if len(answers) > 1]
        shown = sum(scales["whole"].chance(expected, own=expected) < FALSE_ALARMS for expected in trials)
        return sorted(matches.values(), key=lambda match: match.chance), shown / len(self._trials)


class _Scale:
    """From one comparison's chance to the chance of a match as telling in any of them."""

    def __init__(self, expected: list[float], share: float):
        self.expected, self.share = sorted(expected), share
        self.sums = [0, *accumulate(self.expected)]

    def chance(self, expected: float, own: float = 0) -> float:
        return (self.sums[bisect_right(self.expected, expected)] + own) / self.share
