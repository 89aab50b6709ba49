"""Solving what was handed out again, by a spec that has been edited. No edit changes the data."""

import json
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from grader.errors import InputError
from grader.expressions import printing
from grader.expressions.grammar import ExpressionError, Tree, reached
from grader.givens.drawer import Drawer, RejectedError
from grader.givens.registry import GIVENS
from grader.givens.stream import Stream
from grader.key.encoding import to_json
from grader.key.model import HandedOut, Problem, Variant, fold, questions_from_json
from grader.questions import Question
from grader.solver.data import Scores
from grader.solver.declaration import Declaration
from grader.solver.declared import Metric
from grader.solver.interpreter import TRUTH, Interpreter
from grader.solver.quantity import Formula, Quantity
from grader.solver.registry import FUNCTIONS, Functions, SolverError, UndefinedError
from grader.solver.series import Series
from grader.solver.strict import strict_functions
from grader.specs.model import Ask, Exercise, ExerciseSet
from grader.specs.on_sheet import BEHIND, STATEMENT, is_constant
from grader.specs.source import Where
from grader.variants.candidate import At, Candidate, UnfitError
from grader.variants.solving import ORDERS, behind, metrics_on_sheet, record_of, signature, solve

_STAYS = "What was handed out cannot change: put it back, and correct the answers instead"


class Again(NamedTuple):
    variant: Variant
    kept: list[str]  # givens and questions that stay as handed out, though the spec now says otherwise


def with_values(variant: Variant, frozen: ExerciseSet) -> Variant:
    """A variant of format 1, with its draws looked up in the spec that its key froze. No answer is touched."""
    exercises, records, answers = {exercise.id: exercise for exercise in frozen.exercises}, {}, {}
    for name, record in variant.handed_out.items():
        draws = record.draws or {}
        records[name] = record_of(exercises[name], draws)
        answers[name] = Candidate.drawn(exercises[name], draws).answers
        for question, order in draws.get(ORDERS, {}).items():
            for option, place in zip(
                variant.by_id[f"{name}.{question}"].shown_options(), order, strict=False
            ):
                option.place = place
    return replace(variant, signature=signature(answers)).holding(variant.problems, records)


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
    functions = strict_functions() if record.is_strict else FUNCTIONS
    for name, of, formula in record.metrics:
        functions = {**functions, name: Metric(name, Declaration(of, [Formula(formula)], name), functions)}
    return functions


def _spelt(tree: Tree) -> str:
    return f"'{printing.plain(tree).replace(';', ',')[:60]}'"


class _Edited:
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
        """The first definition that `tree` rests on and that has changed; or else a metric has."""
        then = self.record.definitions
        for kind, name, *_ in reached(tree, self.definitions):
            if kind == "name" and name in then and then[name] != self.definitions[name]:
                return (*name.split("."),) if "." in name else ("given", name)
        return ("metrics",)

    def _check_sheet(self) -> None:
        record, now = self.record, self.exercise.on_sheet
        if ("threshold" if record.is_strict else "above_threshold") in self.exercise.conventions:
            raise UnfitError(("conventions",), f"the sheet gave another rule at a threshold. {_STAYS}")
        is_same = now == record.shown and metrics_on_sheet(self.exercise) == record.metrics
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
                where = (STATEMENT,) if place == STATEMENT else (*place.split("."), "prompt")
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

    def check_answers(self, solved: list[Question]) -> None:
        """Raises UnfitError where the sheet asked for an answer of another form."""
        for ask, question in zip(self.exercise.asks, solved, strict=True):
            before = self.before.get(ask.id)
            if before and not ask.options and not _takes_answers_to(question, before):
                reason = (
                    f"'{ask.id}' now needs another form of answer than its sheet asked for, so the answers to it "
                    "would be lost. Keep its form, or drop it with 'points: 0'"
                )
                raise UnfitError(ask.where, reason)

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
        )


_ANY_STREAM = Stream("fixed data")


def _takes_answers_to(question: Question, before: Question) -> bool:
    """Whether it can read what was right, and a student of the old sheet could give what is right now."""
    if question.is_prose or (type(question), question.form) == (type(before), before.form):
        return True
    if before.is_prose or bool(before.pieces) != bool(question.pieces):
        return False
    with suppress(ExpressionError):
        if question.judge(question.read(before.answer), "en").status != "right":
            before.read(question.answer)
        return True
    return False


def _missing(some: list[tuple[Tree, Any]], others: list[tuple[Tree, Any]]) -> Tree | None:
    values = [value for _, value in others]
    return next((tree for tree, value in some if value is not None and value not in values), None)


def _asked(problem: Problem | None, variant: Variant) -> dict[str, Question]:
    return {part.id.partition(".")[2]: variant.by_id[part.id] for part in problem.parts} if problem else {}


@dataclass
class _Sheet:
    """One variant, while its exercises are solved again in any order."""

    variant: Variant
    on_sheet: dict[str, Problem]
    solved: dict[str, tuple[Problem, list[Question]]] = field(default_factory=dict)
    answers: dict[str, list[str]] = field(default_factory=dict)
    records: dict[str, HandedOut] = field(default_factory=dict)
    kept: list[str] = field(default_factory=list)

    def solve(self, name: str, exercise: Exercise | None, seed: str, is_unedited: bool) -> None:
        variant, record = self.variant, self.variant.handed_out[name]
        before = asked = _asked(self.on_sheet.get(name), variant)
        if record.withdrawn:
            withdrawn = questions_from_json(json.loads(to_json([*record.withdrawn.values()])))
            before = dict(zip(record.withdrawn, withdrawn, strict=True)) | asked
        if not exercise:
            self.records[name] = replace(record, withdrawn=before)
            return
        try:
            edited = _Edited(exercise, record, before)
            edited.check([*asked])
            if is_unedited and name in self.on_sheet:
                self.solved[name] = self.on_sheet[name], [*asked.values()]
            else:
                self.solved[name] = solve(edited.candidate, seed, fold(variant.student.id))[:2]
                edited.check_answers(self.solved[name][1])
        except UnfitError as unfit:
            message = f"On the data of {variant.student.id}, {unfit.reason}. The key is unchanged."
            raise exercise.source.error(unfit.where, message) from None
        self.answers[name], self.records[name] = edited.candidate.answers, edited.record_now()
        self.kept += edited.kept()

    def again(self, set_file: str) -> Again:
        old = self.variant
        if not (solved := [self.solved[name] for name in old.handed_out if name in self.solved]):
            raise InputError(f"None of the exercises of {old.student.id} is left in the set.", set_file)
        questions = [question for _, some in solved for question in some]
        new = Variant(old.student, old.fingerprint, questions, old.attempt, signature(self.answers))
        records = {name: self.records[name] for name in old.handed_out}
        return Again(new.holding([problem for problem, _ in solved], records), self.kept)


def solve_again(
    variants: Sequence[Variant], exercise_set: ExerciseSet, seed: str, unedited: Container[str] = ()
) -> list[Again]:
    """The same data, letters and fingerprints. An exercise that has left the set keeps its data, to come back to.

    Those that are `unedited` keep their answers and solutions. Each is solved for all in turn, which is quicker.
    """
    exercises = {exercise.id: exercise for exercise in exercise_set.exercises}
    sheets = [_Sheet(variant, {problem.id: problem for problem in variant.problems}) for variant in variants]
    for name in dict.fromkeys(name for variant in variants for name in variant.handed_out):
        for sheet in sheets:
            if name in sheet.variant.handed_out:
                sheet.solve(name, exercises.get(name), seed, name in unedited)
    return [sheet.again(exercise_set.source.file) for sheet in sheets]
