"""Dealing a set's variants to students."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from grader.errors import InputError
from grader.marking.key import fold
from grader.marking.model import Assignment, Problem, Question, Student, Variant
from grader.specs.model import Exercise, ExerciseSet
from grader.variants.candidate import Candidate, UnfitError
from grader.variants.search import Search
from grader.variants.solving import ORDERS, option_orders, solve
from grader.variants.stream import Stream, digest

PRACTICE_SEED = "practice"
"""Public, so that a practice file can be marked from the bank alone."""

PRACTICE_STUDENT = "practice"

_FAIR_REDRAWS = 30  # to get away from a classmate's answers; after these, any sound candidate will do
_REDRAWS = 400
_MOST_FAILED_ESCAPES = 3  # in a row; then the ranges are used up and searching on would only be slow


def assignment_of(exercise_set: ExerciseSet, lang: str = "en", **settings: Any) -> Assignment:
    usual: dict[str, Any] = {"feedback": exercise_set.feedback, "follow_through": exercise_set.follow_through}
    usual["groups"] = [[[exercise.id for exercise in members], pick] for members, pick in exercise_set.groups]
    return Assignment(exercise_set.id, exercise_set.title, lang, **usual | settings)


@dataclass
class _Hand:
    search: Search
    candidates: Iterator[Candidate]


class Dealer:
    def __init__(self, exercise_set: ExerciseSet, seed: str = PRACTICE_SEED):
        self.set, self.seed = exercise_set, seed
        self.searches = {exercise.id: Search(exercise) for exercise in exercise_set.exercises}
        self.twins = 0  # students who share all their answers with an earlier one
        self._dealt: set[int] = set()
        self._failed_escapes = 0

    def remember(self, variant: Variant) -> None:
        """Take note of a variant that is already in the key, so that no newcomer gets its answers."""
        self._dealt.add(_signature(variant.questions))

    def deal(self, student: Student, attempt: int = 0) -> Variant:
        """The student's variant. A later `attempt` is a fresh one, for a make-up."""
        name = fold(student.id) + (f"\n{attempt}" if attempt else "")
        hands = []
        for exercise in self.exercises_for(name):
            search = self.searches[exercise.id]
            hands.append(_Hand(search, search.fair(self.seed, name)))
        solved = [self._solve(hand, name) for hand in hands]
        if self.set.is_random:
            self._leave_twins(hands, solved, name)
        problems = [problem for problem, _ in solved]
        return Variant.of(student, self._fingerprint(problems), _questions(solved), problems)

    def _leave_twins(
        self, hands: list[_Hand], solved: list[tuple[Problem, list[Question]]], name: str
    ) -> None:
        movable = [place for place, hand in enumerate(hands) if hand.search.exercise.is_random]
        tries = _REDRAWS if self._failed_escapes < _MOST_FAILED_ESCAPES else 0
        first = list(solved)
        for attempt, place in enumerate(islice(cycle(movable), tries)):
            if _signature(_questions(solved)) not in self._dealt:
                break
            hand = hands[place]
            if attempt // len(movable) == _FAIR_REDRAWS:
                hand.candidates = hand.search.sound(self.seed, name)
            solved[place] = self._solve(hand, name)
        if _signature(_questions(solved)) in self._dealt:
            solved[:] = first
            self.twins, self._failed_escapes = self.twins + 1, self._failed_escapes + 1
        elif tries:
            self._failed_escapes = 0
        self._dealt.add(_signature(_questions(solved)))

    def _solve(self, hand: _Hand, name: str) -> tuple[Problem, list[Question]]:
        for _ in range(_REDRAWS if hand.search.exercise.is_random else 1):
            candidate = next(hand.candidates)
            try:
                return solve(candidate, option_orders(candidate, self.seed, name))
            except UnfitError as unfit:
                error = hand.search.exercise.source.error(
                    unfit.where, f"Cannot write this out: {unfit.reason}."
                )
        raise error

    def exercises_for(self, name: str) -> list[Exercise]:
        def rank(purpose: str, exercise: Exercise) -> int:
            """A number of the exercise's own, so that adding another does not reshuffle the rest."""
            return Stream(self.seed, name, exercise.id, f"#{purpose}").between(0, 2**62)

        chosen = []
        for exercises, pick in self.set.groups:
            picked = (
                exercises
                if pick == len(exercises)
                else sorted(exercises, key=lambda item: rank("pick", item))[:pick]
            )
            chosen += [exercise for exercise in exercises if exercise in picked]
        return sorted(chosen, key=lambda item: rank("order", item)) if self.set.shuffle else chosen

    def _fingerprint(self, problems: list[Problem]) -> str:
        """Salted, so it gives nothing away. It starts with a letter, so no program takes it for a number."""
        hashed = digest(self.seed, {problem.id: problem.data for problem in problems})
        return "abcdf"[int(hashed[:2], 16) % 5] + hashed[2:10]

    def solve_again(self, variant: Variant) -> Variant:
        """The same drawn data and fingerprint, solved by the set as it now stands."""
        solved = []
        for problem in variant.problems:
            if problem.id not in self.searches:
                continue
            exercise = self.searches[problem.id].exercise
            try:
                candidate = Candidate(exercise, problem.data)
                orders = option_orders(
                    candidate, self.seed, fold(variant.student.id), problem.data.get(ORDERS)
                )
                solved.append(solve(candidate, orders))
            except UnfitError as unfit:
                raise exercise.source.error(
                    unfit.where, f"On the data of {variant.student.id}, {unfit.reason}."
                ) from None
            except (LookupError, TypeError, ArithmeticError):
                message = "'given:' no longer fits the data that was handed out; only its ranges and words may change."
                raise exercise.source.error(("given",), message) from None
        if not solved:
            raise InputError(
                f"None of the exercises of {variant.student.id} is left in the set.", self.set.source.file
            )
        return Variant.of(
            variant.student, variant.fingerprint, _questions(solved), [problem for problem, _ in solved]
        )


def _questions(solved: list[tuple[Problem, list[Question]]]) -> list[Question]:
    return [question for _, questions in solved for question in questions]


def _signature(questions: list[Question]) -> int:
    """What a classmate could copy. An option is the same answer under any letter."""
    return hash(
        frozenset(
            (
                question.id,
                frozenset(str(option["text"]) for option in question.options if option["right"])
                or question.answer,
            )
            for question in questions
        )
    )
