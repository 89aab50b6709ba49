"""Dealing a whole class on every core, with the same variants as dealing its students one by one.

A process takes one exercise for a batch of students. That is a tenth quicker than a whole sheet at a time, and in a
small class each exercise's pilot is run, and its formulas are compiled, in one process only.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from math import ceil
from typing import Any, NamedTuple

from grader.cores import in_batches, on_all_cores
from grader.key.encoding import to_json
from grader.key.model import Row, Student
from grader.variants.dealer import Dealer, first_solved, stream_name
from grader.variants.search import Policy
from grader.variants.solving import signature

_LARGEST_BATCH = 40  # students, whose sheets all wait in memory
_FEWEST_TASKS = 16
_NEEDS_EVERY_PILOT = 10  # students; fewer would not need most of them
_SECONDS_A_PROBLEM, _SECONDS_A_PILOT = 0.002, 0.012

_Task = tuple[str, list[str]]
"""An exercise, and the streams of the students who get it."""


class _Stored(NamedTuple):
    """One student's exercise. Its JSON is ready to be joined with that of the others."""

    questions: str
    problem: str
    record: str
    answers: list[str]
    draws: dict[str, Any]


def _policies(dealer: Dealer, names: Iterable[str]) -> Iterator[Policy | None]:
    searches = (dealer.searches[name] for name in names)
    return (search.policy if search.is_worth_making() else None for search in searches)


def _run_pilots(dealer: Dealer) -> None:
    names = [exercise.id for exercise in dealer.set.exercises if exercise.is_random]
    policies = on_all_cores(partial(_policies, dealer), names, "Trying out exercises", _SECONDS_A_PILOT)
    dealer.adopt({name: policy for name, policy in zip(names, policies, strict=True) if policy})


def _stored(dealer: Dealer, exercise: str, stream: str) -> _Stored:
    solved = first_solved(dealer.searches[exercise], dealer.seed, stream)
    questions, record = to_json(solved.questions)[1:-1], to_json({exercise: solved.record})[1:-1]
    return _Stored(questions, to_json(solved.problem), record, solved.answers, solved.draws)


def _solving(dealer: Dealer, tasks: Iterable[_Task]) -> Iterator[dict[str, _Stored]]:
    for exercise, streams in tasks:
        yield {stream: _stored(dealer, exercise, stream) for stream in streams}


def _row(dealer: Dealer, student: Student, hand: dict[str, _Stored]) -> Row:
    draws = {name: item.draws for name, item in hand.items()}
    answers = signature({name: item.answers for name, item in hand.items()})
    if other := dealer.replacement(student, 0, answers, draws):
        return other.row
    texts = zip(*(item[:3] for item in hand.values()), strict=True)
    questions, problems, records = (",".join(filter(None, some)) for some in texts)
    return Row(0, dealer.fingerprint(draws), answers, f"[{questions}]", f"[{problems}]", f"{{{records}}}")


def dealt_rows(dealer: Dealer, students: Sequence[Student]) -> Generator[tuple[Student, Row], None, None]:
    exercises = [*dealer.searches]
    if not (batches := in_batches(students, _LARGEST_BATCH, ceil(_FEWEST_TASKS / len(exercises)))):
        return
    if len(batches) > 1 and len(students) >= _NEEDS_EVERY_PILOT:
        _run_pilots(dealer)
    hands = {name: [it.id for it in dealer.exercises_for(name)] for name in map(stream_name, students)}
    tasks = [
        (exercise, [name for name in map(stream_name, batch) if exercise in hands[name]])
        for batch in batches
        for exercise in exercises
    ]
    seconds = _SECONDS_A_PROBLEM * len(batches[0])
    with closing(on_all_cores(partial(_solving, dealer), tasks, "Drawing variants", seconds)) as results:
        solved: dict[str, dict[str, _Stored]] = {}
        for place, result in enumerate(results):
            solved[tasks[place][0]] = result
            if len(solved) == len(exercises):
                for student in batches[place // len(exercises)]:
                    name = stream_name(student)
                    yield student, _row(dealer, student, {it: solved[it][name] for it in hands[name]})
                solved = {}
