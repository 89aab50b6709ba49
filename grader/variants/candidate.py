"""One draw of an exercise's data, and whether it makes a sound and fair variant."""

from collections.abc import Callable
from functools import cached_property
from types import TracebackType
from typing import Any

from grader.expressions.decimals import rounded, show
from grader.marking.model import Question
from grader.solver.data import Curve, Scores
from grader.solver.interpreter import Interpreter
from grader.solver.quantity import Quantity
from grader.solver.registry import TYPE_NAMES, SolverError, UndefinedError
from grader.solver.rounding import places_for
from grader.specs.model import Ask, Exercise
from grader.specs.source import Where
from grader.variants.accepted import (
    as_quantity,
    is_within_rounding,
    mistake_entry,
    passes,
    question_for,
    trap_passes,
)
from grader.variants.drawers import DRAW, Drawer, RejectedError, values_of
from grader.variants.stream import Stream

Slip = tuple[str, str]
"""A question and one of its mistakes."""


class UnfitError(Exception):
    """A candidate breaks a constraint: where that stands in the spec, and what it says."""

    def __init__(self, where: Where, reason: str):
        super().__init__(where, reason)
        self.where, self.reason = where, reason


class At:
    """Gives whatever goes wrong inside it a place in the spec."""

    def __init__(self, exercise: Exercise, where: Where):
        self.exercise, self.where = exercise, where

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        if isinstance(error, SolverError):
            raise self.exercise.source.error(self.where, str(error)) from None
        if isinstance(error, RejectedError):
            raise UnfitError(self.where, str(error)) from None
        if isinstance(error, UndefinedError):
            raise UnfitError(self.where, "a value here is undefined, or not a count") from None


class Candidate:
    def __init__(self, exercise: Exercise, source: Stream | dict[str, Any]):
        """Draw from a stream, or take the data that a key holds. Raises UnfitError."""
        self.exercise = exercise
        self.data: dict[str, Any] = {}
        values: dict[str, Any] = {}
        self.solver = Interpreter(values, exercise.definitions)
        for name, given in exercise.givens.items():
            with At(exercise, ("given", name)):
                self.data[name] = (
                    DRAW[given.kind](given, Drawer(source, self.solver))
                    if isinstance(source, Stream)
                    else source[name]
                )
                values |= values_of(name, given, self.data[name])
        self._questions: dict[str, Question] = {}
        self._students: dict[str, Interpreter] = {}
        self._slips: dict[Slip, Any] = {}

    @property
    def size(self) -> int:
        lists = (value for value in self.solver.data.values() if isinstance(value, Scores))
        return len(self.exercise.asks) + sum(len(scores.values) for scores in lists)

    def check(self) -> None:
        """Raises UnfitError at the first hard constraint that is plainly broken."""
        exercise = self.exercise
        for condition in exercise.require:
            with At(exercise, condition.where):
                if not self.solver.expect(condition.tree, bool, "'require'"):
                    raise RejectedError(condition.text)
        self._check_traps(self.plainly_passes)  # first, as it rejects the most
        for ask in exercise.asks:
            with At(exercise, ask.where):
                self._check_answer(ask)

    def check_traps(self) -> None:
        """The slow half of `check`: every trap must be wrong however the student rounds."""
        self._check_traps(lambda ask, trap: trap_passes(self.question(ask), self.slip(ask, trap)))

    def _check_traps(self, slips_through: Callable[[Ask, str], bool]) -> None:
        for ask in self.exercise.asks:
            for trap in ask.traps if ask.is_random else ():
                with At(self.exercise, ask.where):
                    is_hidden = slips_through(ask, trap) or self.slip(ask, trap) is None
                if is_hidden:
                    raise UnfitError((*ask.where, "traps"), f"the trap {trap} must differ from the answer")

    def _check_answer(self, ask: Ask) -> None:
        if not ask.tree:
            self.right_options(ask)
            return
        answer = self.solver.value(ask.tree)
        has_none = (
            answer.value is None
            if isinstance(answer, Quantity)
            else isinstance(answer, Curve) and not answer.points
        )
        if has_none and ask.is_random:
            raise RejectedError(f"the answer to '{ask.id}' must be defined")
        if ask.conditions:
            with_example = Interpreter({**self.solver.data, "answer": answer}, self.exercise.definitions)
            if not all(with_example.expect(condition, bool, "'such_that'") for condition in ask.conditions):
                raise RejectedError(f"the example of '{ask.id}' must meet its conditions")

    def right_options(self, ask: Ask) -> list[bool]:
        right = [self.solver.expect(option.right, bool, "'right'") for option in ask.options]
        if ask.many and not 0 < sum(right) < len(right):
            raise RejectedError(f"some options of '{ask.id}' must be right, and some wrong")
        if not ask.many and sum(right) != 1:
            raise RejectedError(f"exactly one option of '{ask.id}' must be right")
        return right

    def question(self, ask: Ask) -> Question:
        """A number, count or curve question, as far as its accepted values."""
        if ask.id not in self._questions:
            assert ask.tree
            with At(self.exercise, ask.where):
                self._questions[ask.id] = question_for(
                    f"{self.exercise.id}.{ask.id}", ask, self.solver.value(ask.tree)
                )
        return self._questions[ask.id]

    def slip(self, ask: Ask, mistake: str) -> Any:
        """What this mistake gives, or None where these data leave no room for it."""
        if (ask.id, mistake) not in self._slips:
            self._slips[ask.id, mistake] = self._work_out(ask, mistake)
        return self._slips[ask.id, mistake]

    def _work_out(self, ask: Ask, mistake: str) -> Any:
        assert ask.tree
        try:
            if mistake in ask.own_mistakes:
                slip = as_quantity(self.solver.value(ask.own_mistakes[mistake][0]))
                if type(slip) is not type(wanted := as_quantity(self.solver.value(ask.tree))):
                    raise SolverError(f"The mistake '{mistake}' should give {TYPE_NAMES[type(wanted)]}.")
                return slip
            if mistake not in self._students:
                self._students[mistake] = self.solver.with_mistake(mistake, self.exercise.shown)
            student = self._students[mistake]
            before = student.slips
            slip = student.value(ask.tree)
            return as_quantity(slip) if student.slips > before else None
        except UndefinedError:
            return Quantity(None)
        except SolverError as error:
            raise self.exercise.source.error(ask.where, str(error)) from None

    def entry(self, ask: Ask, mistake: str) -> Any:
        """A mistake as the key records it, or None if it leads to no answer here."""
        slip = self.slip(ask, mistake)
        return None if slip is None else mistake_entry(self.question(ask), slip)

    def plainly_passes(self, ask: Ask, mistake: str) -> bool:
        """Whether rule 1 alone lets this mistake through. Far quicker than working out all accepted values."""
        assert ask.tree
        answer, slip = self.solver.value(ask.tree), self.slip(ask, mistake)
        return (
            isinstance(answer, Quantity)
            and isinstance(slip, Quantity)
            and is_within_rounding(answer, ask, slip)
        )

    def lets_pass(self, ask: Ask, mistake: str) -> bool:
        """Whether a student who makes this mistake could be marked right."""
        entry = self.entry(ask, mistake)
        return entry is not None and passes(self.question(ask), entry)

    @cached_property
    def answers(self) -> list[str]:
        """What a classmate could copy: numbers as rounded, and options whatever their letters."""
        return [self._copyable(ask) for ask in self.exercise.asks]

    def _copyable(self, ask: Ask) -> str:
        answer = self.solver.value(ask.tree) if ask.tree else self.right_options(ask)
        if not isinstance(answer, Quantity):
            return str(answer.points if isinstance(answer, Curve) else answer)
        value = answer.value
        return "" if value is None else show(rounded(value, places_for(value, ask.places)))
