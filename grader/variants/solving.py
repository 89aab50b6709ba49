"""A chosen candidate to its part of the key: exact answers, mistakes, follow-through, texts and steps."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from grader.expressions.grammar import Tree, reached
from grader.givens.stream import Stream, digest
from grader.key.model import HandedOut, Part, Problem
from grader.questions import Question
from grader.specs.model import Exercise
from grader.variants import texts
from grader.variants.candidate import At, Candidate
from grader.variants.chain import Chain
from grader.variants.worked import Worked

ORDERS = "#options"
"""Where a problem's draws keep the order of each question's options."""


class Solved(NamedTuple):
    problem: Problem
    questions: list[Question]
    answers: list[str]  # as a classmate could copy them
    draws: dict[str, Any]
    record: HandedOut


def signature(answers: dict[str, list[str]]) -> str:
    """Of a variant's answers, by exercise."""
    return digest(answers)[:20]


def behind(shown: Mapping[str, list[Tree]], definitions: Mapping[str, Tree]) -> list[str]:
    """Every name that the `shown` values depend on."""
    everything = ("+", *(tree for trees in shown.values() for tree in trees))
    return [*dict.fromkeys(node[1] for node in reached(everything, definitions) if node[0] == "name")]


@lru_cache(maxsize=512)
def _definitions_on_sheet(exercise: Exercise) -> dict[str, Tree]:
    known = exercise.definitions
    return {name: known[name] for name in behind(exercise.on_sheet, known) if name in known}


@lru_cache(maxsize=512)
def metrics_on_sheet(exercise: Exercise) -> Sequence[Any]:
    shown = (tree for trees in exercise.on_sheet.values() for tree in trees)
    called = {node[1] for tree in shown for node in reached(tree, exercise.definitions) if node[0] == "call"}
    own = exercise.metrics if any(metric.name in called for metric in exercise.metrics) else ()
    return tuple((it.name, tuple(it.declared.of), it.declared.ways[0].tree) for it in own)


def record_of(exercise: Exercise, draws: Mapping[str, Any]) -> HandedOut:
    values = {name: given.stored(draws[name]) for name, given in exercise.givens.items()}
    kinds = {name: given.key for name, given in exercise.givens.items()}
    definitions = _definitions_on_sheet(exercise)
    return HandedOut(
        values,
        kinds,
        exercise.on_sheet,
        definitions,
        metrics=metrics_on_sheet(exercise),
        is_strict=exercise.is_strict,
        is_worked_strictly=exercise.is_worked_strictly,
    )


def solve(
    candidate: Candidate, seed: str, student: str
) -> tuple[Problem, list[Question], dict[str, list[int]]]:
    """With each order of options that was drawn. Raises UnfitError where these data lack a value that is needed."""
    exercise, solver = candidate.exercise, candidate.solver
    orders: dict[str, list[int]] = {}

    def shuffled(question: str, stay: list[bool]) -> list[int]:
        order = Stream(seed, student, exercise.id, question).order(len(stay))
        moving = (place for place in order if not stay[place])
        orders[question] = [place if stays else next(moving) for place, stays in enumerate(stay)]
        return orders[question]

    with At(exercise, ("text",)):
        statement = texts.Statement(exercise, solver)
        worked, chain = Worked(statement), Chain(solver, statement.counts())
    questions, parts = [], []
    for ask in exercise.asks:
        with At(exercise, ask.where):
            posing = candidate.posing(ask)
            posing.shuffled = partial(shuffled, ask.id)
            questions.append(question := posing.kind.pose(posing))
            posing.slips = {name: candidate.slip(ask, name) for name in ask.mistakes}
            question.mistakes = {
                name: record
                for name, slip in posing.slips.items()
                if slip is not None and (record := question.record(slip))
            }
            question.hints = {name: hint for name, hint in ask.hints.items() if name in question.mistakes}
            question.link(posing, chain)
            prompt = texts.prompt(ask, exercise, solver)
            parts.append(Part(question.id, prompt, worked.solution(ask, question)))
    chain.close()
    return (
        Problem(exercise.id, exercise.title, statement.blocks, exercise.conventions, parts),
        questions,
        orders,
    )


def solve_drawn(candidate: Candidate, seed: str, student: str) -> Solved:
    problem, questions, orders = solve(candidate, seed, student)
    draws = candidate.draws | {ORDERS: orders} if orders else candidate.draws
    return Solved(problem, questions, candidate.answers, draws, record_of(candidate.exercise, draws))
