"""One draw of an exercise's data, and whether it makes a sound and fair variant."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import tee
from types import TracebackType
from typing import Any
from weakref import proxy

from grader.curves import Curve
from grader.expressions.decimals import places_for, rounded, show
from grader.expressions.grammar import Tree
from grader.givens.drawer import Drawer, RejectedError
from grader.givens.stream import Stream
from grader.questions import Question
from grader.questions.base import Flaw
from grader.questions.composite import Composite
from grader.questions.numeric import MISCOUNTED, SELDOM, Numeric
from grader.solver.data import Scores
from grader.solver.interpreter import Interpreter
from grader.solver.quantity import Quantity, constant
from grader.solver.registry import TYPE_NAMES, SolverError, UndefinedError
from grader.solver.series import Series
from grader.specs.model import Ask, Exercise
from grader.specs.source import Where
from grader.values import AnyOf
from grader.variants.posing import Posing
from grader.variants.variety import GRAVE, SERIOUS, Answer

Slip = tuple[str, str]
"""A question and one of its mistakes."""

_KNOWN = {Flaw.PASSES: GRAVE, Flaw.SAME_WHEN_SHORT: SERIOUS, Flaw.NEAR: 2}
_UNNAMED = {Flaw.PASSES: 3, Flaw.SAME_WHEN_SHORT: 2}


class UnfitError(Exception):
    """A candidate breaks a constraint: where that stands in the spec, and what it says."""

    def __init__(self, where: Where, reason: str):
        super().__init__(where, reason)
        self.where, self.reason = where, reason


class At:
    """Gives whatever goes wrong inside it a place in the spec. A loop may move `where` along."""

    def __init__(self, exercise: Exercise, where: Where = ()):
        self.exercise, self.where = exercise, where

    def __enter__(self) -> "At":
        return self

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        if isinstance(error, SolverError):
            raise self.exercise.source.error(self.where, str(error)) from None
        if isinstance(error, RejectedError | UndefinedError):
            raise UnfitError(self.where, str(error)) from None


def _as_quantity(slip: Any) -> Any:
    return constant(slip.values[0]) if isinstance(slip, AnyOf) else slip


def _items_in(values: Mapping[str, Any]) -> int:
    count = 0
    for value in values.values():
        if isinstance(value, Scores):
            count += len(value.values)
        elif isinstance(value, Series):
            count += len(value.items)
    return count


@lru_cache(maxsize=512)
def _with_traps_first(exercise: Exercise) -> list[Ask]:
    """Traps reject the most."""
    return sorted(exercise.asks, key=lambda ask: not ask.traps)


class Candidate:
    def __init__(self, exercise: Exercise, values: dict[str, Any], definitions: Mapping[str, Tree]):
        self.exercise, self.solver = exercise, Interpreter(values, definitions, functions=exercise.functions)
        self.draws: dict[str, Any] = {}  # what the stream gave, which the fingerprint is made of
        self.is_checked = self._meets_conditions = False
        self.size = len(exercise.asks) + _items_in(values)
        self._posings: dict[str, Posing] = {}
        self._questions: dict[str, Question] = {}
        self._students: dict[str, Interpreter] = {}
        self._slips: dict[Slip, Any] = {}
        self._flaws: Iterator[tuple[Slip, int]] | None = None
        self._estimated: dict[str, dict[str, float]] = {}

    @classmethod
    def drawn(cls, exercise: Exercise, source: Stream | Mapping[str, Any]) -> "Candidate":
        """From a stream, or from the draws that one gave for this very spec. Raises UnfitError."""
        values: dict[str, Any] = {}
        candidate = cls(exercise, values, exercise.definitions)
        drawer = Drawer(source, candidate.solver) if isinstance(source, Stream) else source
        with At(exercise) as at:
            for name, given in exercise.givens.items():
                at.where = "given", name
                drawn = given.draw(drawer) if isinstance(drawer, Drawer) else drawer[name]
                candidate.draws[name] = drawn
                values |= given.restore(name, given.stored(drawn))
        candidate.size += _items_in(values)
        return candidate

    def check_conditions(self) -> None:
        for condition in () if self._meets_conditions else self.exercise.require:
            with At(self.exercise, condition.where):
                if not self.solver.expect(condition.tree, bool, "'require'"):
                    raise UnfitError(condition.where, condition.text)
        self._meets_conditions = True

    def check(self, with_traps: bool = True) -> None:
        """Raises UnfitError at the first hard constraint that is broken."""
        exercise = self.exercise
        self.check_conditions()
        with At(exercise) as at:
            for ask in _with_traps_first(exercise):
                at.where = ask.where
                posing = self._with_sound_answer(ask)
                for trap in ask.traps if ask.is_random and with_traps else ():
                    slip = self.slip(ask, trap)
                    if slip is None or self.question(ask).lets_trap_pass(slip, posing):
                        raise UnfitError(
                            (*ask.where, "traps"), f"the trap {trap} must differ from the answer"
                        )
        self.is_checked = True

    def _with_sound_answer(self, ask: Ask) -> Posing:
        posing = self.posing(ask)
        answer = posing.answer
        has_none = (
            answer.value is None if posing.quantity else isinstance(answer, Curve) and not answer.points
        )
        if has_none and ask.is_random:
            raise RejectedError(f"the answer to '{ask.id}' must be defined")
        posing.kind.check(posing)
        return posing

    def posing(self, ask: Ask) -> Posing:
        if ask.id not in self._posings:
            self._posings[ask.id] = Posing(self.exercise, self.solver, ask)
        return self._posings[ask.id]

    def question(self, ask: Ask) -> Question:
        """As far as what it accepts. Mistakes and follow-through are added for the chosen draw only."""
        if ask.id not in self._questions:
            with At(self.exercise, ask.where):
                posing = self.posing(ask)
                self._questions[ask.id] = posing.kind.pose(posing)
        return self._questions[ask.id]

    def slip(self, ask: Ask, mistake: str) -> Any:
        """What this mistake gives, or None where these data leave no room for it."""
        if (key := (ask.id, mistake)) not in self._slips:
            slip, posing = self._work_out(ask, mistake), self.posing(ask)
            has_pieces = slip is not None and issubclass(posing.kind, Composite)
            self._slips[key] = posing.numbers_in(slip) if has_pieces else slip
        return self._slips[key]

    def _work_out(self, ask: Ask, mistake: str) -> Any:
        assert ask.tree
        try:
            if mistake in ask.own_mistakes:
                slip = _as_quantity(self.solver.value(ask.own_mistakes[mistake][0]))
                if type(slip) is not type(wanted := _as_quantity(self.solver.value(ask.tree))):
                    raise SolverError(f"The mistake '{mistake}' should give {TYPE_NAMES[type(wanted)]}.")
                return slip
            if mistake in ask.last_step_mistakes:  # far quicker than going through the whole question again
                function = self.solver.functions[ask.tree[1]]
                return _as_quantity(self.solver.apply(ask.tree, function.mistakes[mistake]))
            if mistake not in self._students:
                self._students[mistake] = self.solver.with_mistake(mistake, self.exercise.shown)
            student = self._students[mistake]
            before = student.slips
            slip = student.value(ask.tree)
            return _as_quantity(slip) if student.slips > before else None
        except UndefinedError:
            return Quantity(None)
        except SolverError as error:
            raise self.exercise.source.error(ask.where, str(error)) from None

    def flaws(self) -> Iterator[tuple[Slip, int]]:
        """Each wrong method that these data tell badly from the right one, with its weight. None is sought twice."""
        # By a proxy, or a search that is left half done would keep the candidate until garbage is collected.
        self._flaws, flaws = tee(self._flaws or Candidate._sought_flaws(proxy(self)))
        return flaws

    def _sought_flaws(self) -> Iterator[tuple[Slip, int]]:
        asks = [ask for ask in self.exercise.asks if ask.is_random and ask.tree]
        for ask in asks:
            question, estimates = self.question(ask), self._estimates(ask)
            for mistake in ask.mistakes:
                if mistake in ask.harmless_mistakes:
                    continue
                if mistake in estimates and mistake in ask.last_step_mistakes:
                    flaw = question.flaw_at(estimates[mistake])
                elif mistake in ask.traps and not isinstance(question, Numeric):
                    continue  # `check` has seen to it
                else:
                    flaw = Flaw.NONE if (slip := self.slip(ask, mistake)) is None else question.flaw(slip)
                if flaw:
                    is_mild = mistake in SELDOM and flaw is not Flaw.PASSES
                    yield (ask.id, mistake), _KNOWN[Flaw.NEAR if is_mild else flaw]
        for ask in asks:
            for label, flaw in self.question(ask).unnamed_flaws(self.posing(ask)):
                if weight := (_KNOWN if label == MISCOUNTED else _UNNAMED).get(flaw):
                    yield (ask.id, label), weight

    def _estimates(self, ask: Ask) -> dict[str, float]:
        if ask.id not in self._estimated:
            tree = ask.tree if ask.last_step_mistakes else None
            self._estimated[ask.id] = self.solver.estimates(tree) if tree else {}
        return self._estimated[ask.id]

    def plain_flaws(self) -> Iterator[tuple[Slip, int]]:
        """Serious flaws, at a glance that needs no `check`. Their weights may be greater than is said here."""
        for ask in self.exercise.asks:
            if not (ask.is_random and ask.last_step_mistakes):
                continue
            with At(self.exercise, ask.where):
                estimates = self._estimates(ask)
            if (value := estimates.get("", 0)) >= 0.1:  # a smaller one is asked to more places
                short = round(value, ask.places)
                for mistake, number in estimates.items():
                    if (
                        -0.01 < number - value < 0.01
                        and round(number, ask.places) == short
                        and mistake in ask.last_step_mistakes
                        and mistake not in SELDOM
                    ):
                        yield (ask.id, mistake), SERIOUS

    @cached_property
    def marks(self) -> frozenset[Answer]:
        return frozenset(enumerate([*self.answers, tuple(self.answers)]))

    @cached_property
    def answers(self) -> list[str]:
        """What a classmate could copy: numbers as rounded, and options whatever their letters."""
        return [answer for ask in self.exercise.asks for answer in self.answers_to(ask)]

    def answers_to(self, ask: Ask) -> list[str]:
        return [self._copyable(self.solver.value(tree), ask.places) for tree in ask.trees]

    def _copyable(self, answer: Any, places: int) -> str:
        if isinstance(answer, Series):
            return "; ".join(self._copyable(item, places) for item in answer.items)
        if not isinstance(answer, Quantity):
            return str(answer.points if isinstance(answer, Curve) else answer)
        value = answer.value
        return "" if value is None else show(rounded(value, places_for(value, places)))
