"""Solving the data that was handed out again, by a spec that has been fixed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from grader.classroom.handing_out.frozen import freeze, frozen_set
from grader.cores import in_batches, on_all_cores
from grader.expressions.grammar import as_tree
from grader.key.encoding import to_json
from grader.key.meta import FrozenSpec
from grader.key.migrations import FORMAT
from grader.key.model import Row, Student, Variant
from grader.key.store import Key
from grader.key.writing import replacing_key
from grader.specs.model import ExerciseSet
from grader.variants.again import Again, solve_again, with_values

_LARGEST_BATCH, _FEWEST_BATCHES = 8, 8
_SECONDS_A_PROBLEM = 0.001


class Change(NamedTuple):
    place: str  # a question or an exercise
    what: str
    example: str = ""


@dataclass
class Changes:
    students: int
    settings: list[str]
    touched: int = 0
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)  # by place and what changed
    examples: dict[tuple[str, str], str] = field(default_factory=dict)
    kept: set[str] = field(default_factory=set)  # data and options that were edited, and stay as handed out

    def has(self, what: str) -> bool:
        return any(what == found for _, found in self.counts)


def _wording(variant: Variant) -> dict[str, object]:
    """What the student read, by exercise and by question."""
    wording: dict[str, object] = {}
    for problem in variant.problems:
        wording[problem.id] = problem.title, problem.statement, problem.conventions
        for part in problem.parts:
            question = variant.by_id[part.id]
            wording[part.id] = part.prompt, question.field("en")
    return wording


def _is_same(one: object, other: object) -> bool:
    """As the key holds them, where a tuple is a list."""
    return one == other or to_json(one) == to_json(other)


def _compare(old: Variant, new: Variant) -> Iterator[Change]:
    before, after = _wording(old), _wording(new)
    for place in before | after:
        was, now = old.by_id.get(place), new.by_id.get(place)
        if bool(was) != bool(now):
            yield Change(place, "added" if now else "removed")
        elif place in before and place in after and not _is_same(before[place], after[place]):
            yield Change(place, "statement")
        if not was or not now:
            continue
        if was.points != now.points:
            yield Change(place, "points", f"{was.points:g} -> {now.points:g}")
        if was.exact != now.exact:
            yield Change(place, "answer", f"{old.student.id}: {was.exact[:30]} -> {now.exact[:30]}")
        elif as_tree(was.accepts()) != as_tree(now.accepts()):
            yield Change(place, "accepted values")
        elif not _is_same(replace(was, points=now.points), now):
            yield Change(place, "hints or follow-through")


class _Solved(NamedTuple):
    """All of one student's attempts, and what has changed in the latest."""

    student: Student
    attempts: list[Row]
    changes: list[Change]
    is_touched: bool
    kept: set[str]


def _outcome(old: Variant, solved: list[Again]) -> _Solved:
    new, rows = solved[-1].variant, [variant.row for variant, _ in solved]
    is_touched = old.problems_json != new.problems_json or to_json(old.questions) != rows[-1].questions
    changes = list(_compare(old, new)) if is_touched else []
    return _Solved(old.student, rows, changes, is_touched, {name for _, kept in solved for name in kept})


def _solving(
    path: Path,
    exercise_set: ExerciseSet,
    unedited: set[str],
    older: ExerciseSet | None,
    batches: Iterable[Sequence[Student]],
) -> Iterator[list[_Solved]]:
    """`older` is the spec that a key of an older format froze."""
    with Key(path) as key:  # a connection is never shared between processes
        for batch in batches:
            before = [[with_values(it, older) if older else it for it in key.attempts(one)] for one in batch]
            solved = iter(solve_again([*chain(*before)], exercise_set, key.meta.seed, unedited))
            yield [_outcome(attempts[-1], [*islice(solved, len(attempts))]) for attempts in before]


def _frozen(exercise_set: ExerciseSet, key: Key) -> FrozenSpec:
    """Refuses a new exercise, which only late students would get, and a renamed one, which everyone would lose."""
    spec, dealt = freeze(exercise_set, key.path), [*key.spec.exercises, *key.spec.withdrawn]
    if new := [name for name in spec.exercises if name not in dealt]:
        message = (
            f"'{new[0]}' was not handed out, so it has no data to solve. The key has: {', '.join(dealt)}."
        )
        raise exercise_set.source.error(
            ("exercises",), f"{message} A new exercise needs a new `grade generate`."
        )
    return replace(spec, withdrawn=[name for name in dealt if name not in spec.exercises])


def _unedited(then: FrozenSpec, now: FrozenSpec) -> set[str]:
    """The exercises that would come out as they are. An edit to the set, or an upgrade, may bear on any of them."""
    if (then.solved_by, then.exercises, then.sources[0]) != (now.solved_by, now.exercises, now.sources[0]):
        return set()
    files = zip(now.exercises, then.sources[1:], now.sources[1:], strict=True)
    return {name for name, old, new in files if old == new}


def rekey(path: Path, exercise_set: ExerciseSet, dry_run: bool) -> Changes:
    # The old key is closed before the new one takes its place, as Windows demands.
    with ExitStack() as stack, Key(path) as key:
        assignment = replace(
            key.assignment,
            title=exercise_set.title,
            follow_through=exercise_set.follow_through,
            close=exercise_set.close,
        )
        settings = [
            name for name, value in vars(assignment).items() if value != getattr(key.assignment, name)
        ]
        changes = Changes(len(key), settings)
        meta = replace(key.meta, assignment=assignment, spec=(spec := _frozen(exercise_set, key)))
        writer = None if dry_run else stack.enter_context(replacing_key(path, meta))
        older = frozen_set(key) if key.format < FORMAT else None
        work = partial(_solving, path, exercise_set, _unedited(key.spec, spec), older)
        batches = in_batches(key.students(), _LARGEST_BATCH, _FEWEST_BATCHES)
        seconds = _SECONDS_A_PROBLEM * len(spec.exercises) * len(key) / max(len(batches), 1)
        results = stack.enter_context(closing(on_all_cores(work, batches, "Solving again", seconds)))
        for solved in chain.from_iterable(results):
            changes.touched += solved.is_touched
            changes.kept |= solved.kept
            for place, what, example in solved.changes:
                changes.counts[place, what] += 1
                changes.examples.setdefault((place, what), example)
            if writer:
                writer.put_rows(solved.student, solved.attempts)
    return changes
