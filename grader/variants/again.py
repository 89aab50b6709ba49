"""Solving what was handed out again, by a spec that has been edited. No edit changes the data."""

import json
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader.errors import InputError
from grader.key.encoding import to_json
from grader.key.model import HandedOut, Problem, Variant, fold, questions_from_json
from grader.questions import Question
from grader.specs.model import Exercise, ExerciseSet
from grader.variants.candidate import Candidate, UnfitError
from grader.variants.edited import Edited
from grader.variants.solving import ORDERS, record_of, signature, solve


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
            edited = Edited(exercise, record, before)
            edited.check([*asked])
            if is_unedited and name in self.on_sheet:
                self.solved[name] = self.on_sheet[name], [*asked.values()]
            else:
                self.solved[name] = solve(edited.candidate, seed, fold(variant.student.id))[:2]
                edited.check_solved(*self.solved[name], self.on_sheet.get(name))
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
