"""Dealing a set's variants to students."""

import pickle
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import cycle, islice
from typing import Any, NamedTuple

from grader.givens.stream import Stream, digest
from grader.key.meta import Assignment, Group
from grader.key.model import Student, Variant, fold
from grader.specs.model import Exercise, ExerciseSet
from grader.variants.candidate import Candidate, UnfitError
from grader.variants.search import Policy, Search
from grader.variants.solving import Solved, signature, solve_drawn

PRACTICE_SEED = "practice"
"""Public, so that a practice file can be marked from the bank alone."""

PRACTICE_STUDENT = "practice"

_RULE = ("one more place",)  # the same draws on a sheet of the first release were asked to fewer places
_FAIR_REDRAWS = 100  # to get away from a classmate's answers; after these, any sound candidate will do
_REDRAWS = 400
_MOST_FAILED_ESCAPES = 3  # in a row; then the ranges are used up and searching on would only be slow

Draws = dict[str, dict[str, Any]]
"""By exercise."""


def assignment_of(exercise_set: ExerciseSet, lang: str = "en", **settings: Any) -> Assignment:
    usual: dict[str, Any] = {"feedback": exercise_set.feedback, "follow_through": exercise_set.follow_through}
    usual["close"] = exercise_set.close
    usual["groups"] = [Group([item.id for item in members], pick) for members, pick in exercise_set.groups]
    return Assignment(exercise_set.id, exercise_set.title, lang, **usual | settings)


def fresh_student() -> str:
    """A name under which to practise on new numbers."""
    return f"{PRACTICE_STUDENT}-{secrets.token_hex(3)}"


def first_solved(search: Search, seed: str, name: str) -> Solved:
    exercise = search.exercise
    for candidate in islice(search.fair(seed, name), _FAIR_REDRAWS if exercise.is_random else 1):
        try:
            return solve_drawn(candidate, seed, name)
        except UnfitError as unfit:
            error = exercise.source.error(unfit.where, f"Cannot write this out: {unfit.reason}.")
    raise error


class FirstChoice(NamedTuple):
    """The variant that no classmate has a say in."""

    variant: Variant
    draws: Draws


class Dealer:
    def __init__(
        self,
        exercise_set: ExerciseSet,
        seed: str = PRACTICE_SEED,
        is_in_key: Callable[[str], bool] = lambda signature: False,
    ):
        """No newcomer gets answers whose signature `is_in_key` already."""
        self.set, self.seed, self._is_in_key = exercise_set, seed, is_in_key
        self.searches = {
            exercise.id: Search(exercise, seed != PRACTICE_SEED) for exercise in exercise_set.exercises
        }
        self.twins = 0  # students who share all their answers with an earlier one
        self._dealt: set[str] = set()
        self._failed_escapes = 0
        self._policies: dict[str, Policy] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker makes only first choices, so it need not know what was dealt."""
        return Dealer, (self.set, self.seed), self._policies

    def adopt(self, policies: dict[str, Policy]) -> None:
        """What pilots in other processes have shown."""
        self._policies = policies
        for name, policy in policies.items():
            self.searches[name].policy = policy

    __setstate__ = adopt

    def _is_taken(self, answers: str) -> bool:
        return answers in self._dealt or self._is_in_key(answers)

    def deal(self, student: Student, attempt: int = 0) -> Variant:
        """The student's variant. A later `attempt` is a fresh one, for a make-up."""
        variant, draws = self.first_choice(student, attempt)
        return self.replacement(student, attempt, variant.signature, draws) or variant

    def first_choice(self, student: Student, attempt: int = 0) -> FirstChoice:
        name = stream_name(student, attempt)
        hand = [first_solved(self.searches[item.id], self.seed, name) for item in self.exercises_for(name)]
        return FirstChoice(
            self._variant(student, attempt, hand), {item.problem.id: item.draws for item in hand}
        )

    def replacement(self, student: Student, attempt: int, answers: str, draws: Draws) -> Variant | None:
        """Another variant, if a classmate has the first choice's `answers` already. None: the first choice is dealt."""
        if not (self._can_differ and self._is_taken(answers)):
            self._dealt.add(answers)
            return None
        name = stream_name(student, attempt)
        first = [Candidate.drawn(self.searches[item].exercise, drawn) for item, drawn in draws.items()]
        for hand in self._other_hands(first, name) if self._failed_escapes < _MOST_FAILED_ESCAPES else ():
            with suppress(UnfitError):
                solved = [solve_drawn(candidate, self.seed, name) for candidate in hand]
                variant = self._variant(student, attempt, solved)
                self._dealt.add(variant.signature)
                self._failed_escapes = 0
                return variant
        self.twins, self._failed_escapes = self.twins + 1, self._failed_escapes + 1
        return None

    @cached_property
    def _can_differ(self) -> bool:
        return self.set.is_random and any(ask.trees for it in self.set.exercises for ask in it.asks)

    def _other_hands(self, first: list[Candidate], name: str) -> Iterator[list[Candidate]]:
        """Hands with answers that nobody has: fair ones first, then any that meet the hard constraints."""
        for is_good, redraws in ((Search.is_fair, _FAIR_REDRAWS), (lambda *_: True, _REDRAWS)):
            hand = list(first)
            searches = {
                place: self.searches[item.exercise.id]
                for place, item in enumerate(hand)
                if item.exercise.is_random
            }
            streams = {place: search.plausible(self.seed, name) for place, search in searches.items()}
            for place in islice(cycle(searches), redraws):
                hand_before, hand = hand, [*hand[:place], next(streams[place]), *hand[place + 1 :]]
                is_free = not self._is_taken(signature({item.exercise.id: item.answers for item in hand}))
                # With one exercise to redraw, a taken hand leads nowhere and is not worth judging.
                if not ((is_free or len(searches) > 1) and is_good(searches[place], hand[place])):
                    hand = hand_before
                elif is_free:
                    yield hand

    def fingerprint(self, draws: Draws) -> str:
        """Salted, so it gives nothing away. It starts with a letter, so no program takes it for a number."""
        hashed = digest(self.seed, draws, *_RULE * self.set.is_random)
        return "abcdf"[int(hashed[:2], 16) % 5] + hashed[2:10]

    def _variant(self, student: Student, attempt: int, hand: list[Solved]) -> Variant:
        fingerprint = self.fingerprint({item.problem.id: item.draws for item in hand})
        questions = [question for item in hand for question in item.questions]
        variant = Variant(
            student,
            fingerprint,
            questions,
            attempt,
            signature({item.problem.id: item.answers for item in hand}),
        )
        return variant.holding(
            [item.problem for item in hand], {item.problem.id: item.record for item in hand}
        )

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


@lru_cache(maxsize=4)
def _kept_searches(files: bytes, is_for_practice: bool) -> dict[str, Search]:
    return {}


def deal_alone(exercise_set: ExerciseSet, seed: str, student: Student) -> Variant:
    """For a caller who asks again and again. A pilot takes far longer than a variant, so unchanged files keep theirs."""
    dealer = Dealer(exercise_set, seed)
    kept = _kept_searches(pickle.dumps(exercise_set), seed == PRACTICE_SEED)
    dealer.searches = {name: kept.setdefault(name, search) for name, search in dealer.searches.items()}
    return dealer.deal(student)


def stream_name(student: Student, attempt: int = 0) -> str:
    return fold(student.id) + (f"\n{attempt}" if attempt else "")
