"""An edited exercise beside the data that one student was handed: what may be applied, and what must stay."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from grader.blocks import Markdown
from grader.expressions import printing
from grader.expressions.grammar import Tree, reached
from grader.givens.drawer import Drawer, RejectedError
from grader.givens.registry import GIVENS
from grader.givens.stream import Stream
from grader.key.model import HandedOut, Problem
from grader.questions import Question
from grader.solver.data import Scores
from grader.solver.declaration import Declaration
from grader.solver.declared import Metric
from grader.solver.interpreter import TRUTH, Interpreter
from grader.solver.quantity import Formula, Quantity
from grader.solver.registry import FUNCTIONS, Functions, SolverError, UndefinedError
from grader.solver.series import Series
from grader.solver.strict import strict_functions
from grader.specs.model import Ask, Exercise
from grader.specs.on_sheet import BEHIND, STATEMENT, is_constant
from grader.specs.source import Where
from grader.variants.candidate import At, Candidate, UnfitError
from grader.variants.solving import behind, metrics_on_sheet

_NUMBER = re.compile(r"(-?\d+(?:[.,]\d+)?)")
_STAYS = "What was handed out cannot change: put it back, and correct the answers instead"


def _restored(values: Mapping[str, Any], record: HandedOut) -> dict[str, Any]:
    restored = (GIVENS[record.givens[name]].restore(name, stored) for name, stored in values.items())
    return {name: value for some in restored for name, value in some.items()}


def _shown(solver: Interpreter, tree: Tree) -> Any:
    """A value in a form to compare. None for words, which may be mended, and for what these data leave undefined."""
    with suppress(UndefinedError, SolverError):
        return _comparable(solver.value(tree))
    return None


def _comparable(value: Any) -> Any:
    if isinstance(value, Series):
        return [*map(_comparable, value.items)]
    if isinstance(value, Scores):
        return value.labels.tolist(), value.values.tolist()
    return value.value if isinstance(value, Quantity) else None if isinstance(value, dict) else value


def _functions_then(record: HandedOut) -> Functions:
    functions = strict_functions() if record.is_worked_strictly else FUNCTIONS
    for name, of, formula in record.metrics:
        functions = {**functions, name: Metric(name, Declaration(of, [Formula(formula)], name), functions)}
    return functions


def _spelt(tree: Tree) -> str:
    return f"'{printing.plain(tree).replace(';', ',')[:60]}'"


class Edited:
    """One exercise as it now stands, on the data of one student."""

    def __init__(self, exercise: Exercise, record: HandedOut, before: dict[str, Question]):
        self.exercise, self.record, self.before = exercise, record, before
        self.values = dict(record.values)
        seen = behind(record.shown, record.definitions)
        for name, given in exercise.givens.items():
            if record.givens.get(name) == given.key:
                with At(exercise, ("given", name)):
                    self.values[name] = given.corrected(name, self.values[name], seen)
        self.data = _restored(self.values, record)
        self.constants = {name: tree for name, tree in record.definitions.items() if is_constant(name, tree)}
        # A question may since have taken the name of a given that has left the spec.
        questions = {name for name, tree in exercise.definitions.items() if tree == ("name", f"ask.{name}")}
        data = {name: value for name, value in self.data.items() if name not in questions}
        definitions = {name: tree for name, tree in exercise.definitions.items() if name not in data}
        definitions |= {name: tree for name, tree in self.constants.items() if name not in questions}
        self.candidate = Candidate(exercise, data, definitions)
        self.definitions = record.definitions | definitions

    def _check_names(self) -> None:
        exercise, solver = self.exercise, self.candidate.solver
        for name, given in exercise.givens.items():
            for called in given.names(name):
                if called not in solver.data and called not in solver.definitions:
                    reason = f"'given:' no longer fits the data that was handed out, which has no '{called}'"
                    raise UnfitError(("given", name), reason)

    def _edit_behind(self, tree: Tree) -> Where:
        """The first definition that `tree` rests on and that has changed; or else the rule for thresholds, or a metric."""
        then = self.record.definitions
        for kind, name, *_ in reached(tree, self.definitions):
            if kind == "name" and name in then and then[name] != self.definitions[name]:
                return (*name.split("."),) if "." in name else ("given", name)
        is_same_rule = self.record.is_worked_strictly == self.exercise.is_worked_strictly
        return ("metrics",) if is_same_rule else ("conventions",)

    def _check_sheet(self) -> None:
        record, now = self.record, self.exercise.on_sheet
        if ("threshold" if record.is_strict else "above_threshold") in self.exercise.conventions:
            raise UnfitError(("conventions",), f"the sheet gave another rule at a threshold. {_STAYS}")
        is_same = now == record.shown and metrics_on_sheet(self.exercise) == record.metrics
        is_same &= record.is_worked_strictly == self.exercise.is_worked_strictly
        if is_same and self.definitions.items() >= record.definitions.items():
            return
        old = Interpreter(self.data, record.definitions, functions=_functions_then(record))
        new = Interpreter(self.data, self.definitions, functions=self.exercise.functions)
        for place, trees in record.shown.items():
            for tree in trees:
                if _shown(old, tree) != _shown(new, tree):
                    where = self._edit_behind(tree)
                    raise UnfitError(
                        where, f"the edit to '{where[-1]}' changes what the sheet gave. {_STAYS}"
                    )
            was, would_be = (
                [(tree, _shown(new, tree)) for tree in some] for some in (trees, now.get(place, []))
            )
            gone, fresh = _missing(was, would_be), _missing(would_be, was)
            if gone and fresh and place != BEHIND:
                where = (*place.split("."), "prompt") if "." in place else (place,)
                raise UnfitError(where, f"{_spelt(fresh)} takes the place of {_spelt(gone)}. {_STAYS}")

    def _check_questions(self, asked: list[str]) -> None:
        ids = [ask.id for ask in self.exercise.asks]
        gone = [name for name in asked if name not in ids]
        new = [name for name in ids if name not in self.before]
        if gone and new:
            reason = (
                f"the question '{new[0]}' takes the place of '{gone[0]}', whose answers would be lost. "
                "Keep its id, or drop it with 'points: 0'"
            )
            raise UnfitError(("ask", new[0]), reason)
        for ask in self.exercise.asks:
            if before := self.before.get(ask.id):
                if bool(before.shown_options()) != bool(ask.options):
                    had = "with" if before.shown_options() else "without"
                    raise UnfitError(ask.where, f"'{ask.id}' was handed out {had} options, and must stay so")
                with At(self.exercise, ask.where):
                    self.candidate.posing(ask).before = before

    def check(self, asked: list[str]) -> None:
        """Raises UnfitError at an edit that cannot be applied safely. `asked` are the questions of the sheet."""
        self._check_names()
        self._check_sheet()
        self._check_questions(asked)

    def check_solved(self, problem: Problem, questions: list[Question], handed_out: Problem | None) -> None:
        """Raises UnfitError where the sheet asked for another form of answer, or gave its numbers in other places."""
        for ask, question in zip(self.exercise.asks, questions, strict=True):
            if (before := self.before.get(ask.id)) and not question.takes_answers_to(before):
                reason = (
                    f"'{ask.id}' now needs another form of answer than its sheet asked for, which students could "
                    "not know. Put its form back. To drop the question, give it 'points: 0'"
                )
                raise UnfitError(ask.where, reason)
        if handed_out and any(map(_are_swapped, _passages(handed_out), _passages(problem))):
            raise UnfitError((STATEMENT,), f"the same words now give the numbers in another order. {_STAYS}")

    def _is_offered(self, name: str) -> bool:
        given = self.exercise.givens.get(name)
        if not given or name not in self.values or given.key != self.record.givens[name]:
            return not given and name not in self.exercise.definitions
        with suppress(RejectedError, UndefinedError, SolverError):
            return given.offers(self.values[name], Drawer(_ANY_STREAM, self.candidate.solver))
        return False

    def _has_other_options(self, ask: Ask) -> bool:
        """Than the student saw."""
        before = self.before.get(ask.id)
        if not before or not (seen := [option.text for option in before.shown_options()]):
            return False
        written = [self.candidate.posing(ask).words(option.text) for option in ask.options]
        return len(seen) != len(written) or any(text not in written for text in seen)

    def kept(self) -> list[str]:
        exercise = self.exercise
        names = [name for name in self.values if not self._is_offered(name)]
        names += [
            name
            for name, tree in self.constants.items()
            if name in exercise.givens or exercise.definitions.get(name, tree) != tree
        ]
        names += [ask.id for ask in exercise.asks if self._has_other_options(ask)]
        return [f"{exercise.id}.{name}" for name in names]

    def record_now(self) -> HandedOut:
        """What the new sheet shows is handed out too."""
        old, now = self.record.shown, self.exercise.on_sheet
        shown = {place: [*dict.fromkeys([*old.get(place, ()), *now.get(place, ())])] for place in old | now}
        names = (
            name for name in behind(shown, self.definitions) if name not in self.data and name not in TRUTH
        )
        ids = {ask.id for ask in self.exercise.asks}
        return HandedOut(
            self.values,
            self.record.givens,
            shown,
            {name: self.definitions[name] for name in names},
            {name: question for name, question in self.before.items() if name not in ids},
            metrics=metrics_on_sheet(self.exercise) or self.record.metrics,
            is_strict=self.record.is_strict or self.exercise.is_strict,
            is_worked_strictly=self.exercise.is_worked_strictly,
        )


_ANY_STREAM = Stream("fixed data")


def _passages(problem: Problem) -> list[str]:
    blocks = (block for blocks in problem.statement.values() for block in blocks)
    prompts = (text for part in problem.parts for text in part.prompt.values())
    return [*(str(block.text) for block in blocks if isinstance(block, Markdown)), *prompts]


def _are_swapped(old: str, new: str) -> bool:
    if old == new:
        return False
    was, now = _NUMBER.split(old), _NUMBER.split(new)
    return was[::2] == now[::2] and sorted(was[1::2]) == sorted(now[1::2])


def _missing(some: list[tuple[Tree, Any]], others: list[tuple[Tree, Any]]) -> Tree | None:
    values = [value for _, value in others]
    return next((tree for tree, value in some if value is not None and value not in values), None)
