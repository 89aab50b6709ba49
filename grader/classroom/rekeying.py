"""Solving the data that was handed out again, by a spec that has been fixed."""

import json
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.classroom.frozen import freeze
from grader.classroom.progress import progress
from grader.cores import on_all_cores
from grader.marking.key import Key, writing_key
from grader.marking.model import Question, Student, Variant, to_json
from grader.specs.model import ExerciseSet
from grader.variants.dealer import Dealer


@dataclass
class Changes:
    students: int
    touched: int = 0
    counts: Counter[tuple[str, str]] = field(
        default_factory=Counter
    )  # by question or exercise, and kind of change
    examples: dict[tuple[str, str], str] = field(default_factory=dict)
    settings: list[str] = field(default_factory=list)

    def note(self, place: str, kind: str, example: str = "") -> None:
        self.counts[place, kind] += 1
        self.examples.setdefault((place, kind), example)

    def has(self, kind: str) -> bool:
        return any(kind == found for _, found in self.counts)


def _accepted(question: Question) -> tuple[object, ...]:
    return question.kind, question.low, question.high, question.early, question.any_of, question.conditions


def _wording(variant: Variant) -> dict[str, object]:
    """What the student read, by exercise and by question."""
    wording: dict[str, object] = {}
    for problem in variant.problems:
        wording[problem.id] = problem.title, problem.statement, problem.conventions
        for part in problem.parts:
            question = variant.by_id[part.id]
            options = [(option["letter"], option["text"]) for option in question.options]
            wording[part.id] = part.prompt, question.kind, question.places, question.keep, options
    return wording


def _compare(old: Variant, new: Variant, changes: Changes) -> None:
    before, after = _wording(old), _wording(new)
    for place in before | after:
        was, now = old.by_id.get(place), new.by_id.get(place)
        if bool(was) != bool(now):
            changes.note(place, "added" if now else "removed")
        elif place in before and place in after and before[place] != after[place]:
            changes.note(place, "statement")
        if not was or not now:
            continue
        if was.points != now.points:
            changes.note(place, "points", f"{was.points:g} -> {now.points:g}")
        if was.exact != now.exact:
            changes.note(place, "answer", f"{old.student.id}: {was.exact[:30]} -> {now.exact[:30]}")
        elif _accepted(was) != _accepted(now):
            changes.note(place, "accepted values")
        elif replace(was, points=now.points) != now:
            changes.note(place, "hints or follow-through")


def _solved_again(dealer: Dealer, variant: Variant) -> Variant:
    """As it will be read back from the key, where a tuple has become a list."""
    solved = dealer.solve_again(variant)
    questions = [Question(**question) for question in json.loads(to_json(solved.questions))]
    return Variant(solved.student, solved.fingerprint, questions, solved.problems_json)


def _changed_variants(key: Key, dealer: Dealer, changes: Changes) -> Iterator[Variant]:
    def solve(students: Sequence[Student]) -> Iterator[Variant | None]:
        with Key(key.path) as own:  # a connection is never shared between processes
            for old in (own.variant(student.id) for student in students):
                new = _solved_again(dealer, old)
                yield new if new != old else None

    for new in filter(None, progress(on_all_cores(solve, key.students()), "Solving again", changes.students)):
        changes.touched += 1
        _compare(key.variant(new.student.id), new, changes)
        yield new


def _refuse_new_exercises(exercise_set: ExerciseSet, key: Key) -> None:
    """Only late students would get a new exercise, and everyone would lose a renamed one."""
    dealt = key.meta["spec"]["exercises"]
    if new := [exercise.id for exercise in exercise_set.exercises if exercise.id not in dealt]:
        message = (
            f"'{new[0]}' was not handed out, so it has no data to solve. The key has: {', '.join(dealt)}."
        )
        raise exercise_set.source.error(
            ("exercises",), f"{message} A new exercise needs a new `grade generate`."
        )


def rekey(path: Path, exercise_set: ExerciseSet, dry_run: bool) -> Changes:
    with ExitStack() as stack:
        # The key is closed before the new one takes its place, as Windows demands.
        writer = None if dry_run else stack.enter_context(writing_key(path))
        key = stack.enter_context(Key(path))
        dealer, changes = Dealer(exercise_set, key.meta["seed"]), Changes(len(key))
        assignment = replace(
            key.assignment, title=exercise_set.title, follow_through=exercise_set.follow_through
        )
        changes.settings = [
            name for name, value in vars(assignment).items() if value != getattr(key.assignment, name)
        ]
        _refuse_new_exercises(exercise_set, key)
        changed = _changed_variants(key, dealer, changes)
        if writer:
            writer.put(changed)
            writer.set_replaced(map(dealer.solve_again, key.replaced()))
            writer.set_meta(assignment=assignment, spec=freeze(exercise_set, path))
        else:
            deque(changed, maxlen=0)
    return changes
