"""Dealing a set's variants to students."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from typing import Any

from grader.errors import InputError
from grader.marking.key import fold
from grader.marking.model import Assignment, Problem, Student, Variant
from grader.specs.model import Exercise, ExerciseSet
from grader.variants.candidate import Candidate, UnfitError
from grader.variants.search import Search
from grader.variants.solving import ORDERS, Solved, option_orders, solve
from grader.variants.stream import Stream, digest

PRACTICE_SEED = "practice"
"""Public, so that a practice file can be marked from the bank alone."""

PRACTICE_STUDENT = "practice"

_FAIR_REDRAWS = 100  # to get away from a classmate's answers; after these, any sound candidate will do
_REDRAWS = 400
_MOST_FAILED_ESCAPES = 3  # in a row; then the ranges are used up and searching on would only be slow


def assignment_of(exercise_set: ExerciseSet, lang: str = "en", **settings: Any) -> Assignment:
    usual: dict[str, Any] = {"feedback": exercise_set.feedback, "follow_through": exercise_set.follow_through}
    usual["groups"] = [[[exercise.id for exercise in members], pick] for members, pick in exercise_set.groups]
    return Assignment(exercise_set.id, exercise_set.title, lang, **usual | settings)


class Dealer:
    def __init__(self, exercise_set: ExerciseSet, seed: str = PRACTICE_SEED):
        self.set, self.seed = exercise_set, seed
        self.searches = {exercise.id: Search(exercise) for exercise in exercise_set.exercises}
        self.twins = 0  # students who share all their answers with an earlier one
        self._dealt: set[str] = set()
        self._failed_escapes = 0

    def remember(self, variant: Variant) -> None:
        """Take note of a variant that is already in the key, so that no newcomer gets its answers."""
        if all(problem.id in self.searches for problem in variant.problems):
            with suppress(UnfitError, LookupError):  # dealt from a spec that has since changed
                self._dealt.add(_signature(map(self._candidate_of, variant.problems)))

    def _candidate_of(self, problem: Problem) -> Candidate:
        return Candidate(self.searches[problem.id].exercise, problem.data)

    def deal(self, student: Student, attempt: int = 0) -> Variant:
        """The student's variant. A later `attempt` is a fresh one, for a make-up."""
        return self.admit(*self.first_choice(student, attempt), attempt)

    def first_choice(self, student: Student, attempt: int = 0) -> tuple[Variant, str]:
        """The variant that no classmate has a say in, and a signature of its answers for `admit`."""
        name = _stream_name(student, attempt)
        hand = [self._first_solved(exercise, name) for exercise in self.exercises_for(name)]
        return self._variant(student, [solved for _, solved in hand]), _signature(
            candidate for candidate, _ in hand
        )

    def admit(self, variant: Variant, signature: str, attempt: int = 0) -> Variant:
        """The first choice, or another variant if a classmate already has its answers."""
        if signature not in self._dealt or not self.set.is_random:
            self._dealt.add(signature)
            return variant
        student, name = variant.student, _stream_name(variant.student, attempt)
        first = [self._candidate_of(problem) for problem in variant.problems]
        for hand in self._other_hands(first, name) if self._failed_escapes < _MOST_FAILED_ESCAPES else ():
            with suppress(UnfitError):
                variant = self._variant(student, [self._solved(candidate, name) for candidate in hand])
                self._dealt.add(_signature(hand))
                self._failed_escapes = 0
                return variant
        self.twins, self._failed_escapes = self.twins + 1, self._failed_escapes + 1
        return variant

    def _other_hands(self, first: list[Candidate], name: str) -> Iterator[list[Candidate]]:
        """Hands with answers that nobody has: fair ones first, then any that meet the hard constraints."""
        for is_good, redraws in ((Search.is_fair, _FAIR_REDRAWS), (Search.separates_traps, _REDRAWS)):
            hand = list(first)
            searches = {
                place: self.searches[item.exercise.id]
                for place, item in enumerate(hand)
                if item.exercise.is_random
            }
            streams = {place: search.plausible(self.seed, name) for place, search in searches.items()}
            for place in islice(cycle(searches), redraws):
                hand_before, hand = hand, [*hand[:place], next(streams[place]), *hand[place + 1 :]]
                is_free = _signature(hand) not in self._dealt
                # With one exercise to redraw, a taken hand leads nowhere and is not worth judging.
                if not ((is_free or len(searches) > 1) and is_good(searches[place], hand[place])):
                    hand = hand_before
                elif is_free:
                    yield hand

    def _first_solved(self, exercise: Exercise, name: str) -> tuple[Candidate, Solved]:
        candidates = self.searches[exercise.id].fair(self.seed, name)
        for candidate in islice(candidates, _FAIR_REDRAWS if exercise.is_random else 1):
            try:
                return candidate, self._solved(candidate, name)
            except UnfitError as unfit:
                error = exercise.source.error(unfit.where, f"Cannot write this out: {unfit.reason}.")
        raise error

    def _solved(self, candidate: Candidate, name: str, kept: dict[str, list[int]] | None = None) -> Solved:
        return solve(candidate, option_orders(candidate, self.seed, name, kept))

    def _variant(self, student: Student, solved: list[Solved], fingerprint: str = "") -> Variant:
        problems = [problem for problem, _ in solved]
        questions = [question for _, questions in solved for question in questions]
        return Variant.of(student, fingerprint or self._fingerprint(problems), questions, problems)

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
                name = fold(variant.student.id)
                solved.append(self._solved(self._candidate_of(problem), name, problem.data.get(ORDERS)))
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
        return self._variant(variant.student, solved, variant.fingerprint)


def _stream_name(student: Student, attempt: int) -> str:
    return fold(student.id) + (f"\n{attempt}" if attempt else "")


def _signature(hand: Iterable[Candidate]) -> str:
    return digest({candidate.exercise.id: candidate.answers for candidate in hand})[:20]
