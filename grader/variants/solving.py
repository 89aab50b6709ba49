"""A chosen candidate to its part of the key: exact answers, mistakes, follow-through, texts and steps."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from grader.expressions.evaluate import MATH_FUNCTIONS
from grader.expressions.grammar import Tree, names, rewrite
from grader.marking.choices import own_letter
from grader.marking.model import Block, Part, Problem, Question
from grader.marking.tables import CELLS
from grader.solver import follow
from grader.solver.data import Curve, Table
from grader.solver.quantity import Quantity
from grader.solver.registry import SolverError
from grader.solver.steps import exact_text
from grader.solver.table_metrics import in_cells
from grader.specs.model import Ask
from grader.variants import texts
from grader.variants.candidate import At, Candidate
from grader.variants.stream import Stream
from grader.variants.worked import Worked

Solved = tuple[Problem, list[Question]]

ORDERS = "#options"
"""Where a problem's data keeps the order of each question's options."""

_TOTALS = (("tp", "fp", "fn", "tn"), ("tp", "fn"), ("fp", "tn"), ("tp", "fp"), ("fn", "tn"))


def option_orders(
    candidate: Candidate, seed: str, student: str, kept: dict[str, list[int]] | None = None
) -> dict[str, list[int]]:
    """Each choice's shuffled order. An order that was handed out stays, so that letters keep their meaning."""
    orders = {}
    for ask in candidate.exercise.asks:
        if size := len(ask.options):
            fresh = Stream(seed, student, candidate.exercise.id, ask.id).order(size)
            orders[ask.id] = [
                place for place in dict.fromkeys([*(kept or {}).get(ask.id, ()), *fresh]) if place < size
            ]
    return orders


class _Solving:
    def __init__(self, candidate: Candidate, orders: dict[str, list[int]], statement: list[Block]):
        self.candidate, self.orders, self.statement = candidate, orders, statement
        self.exercise, self.solver = candidate.exercise, candidate.solver
        self.asked: dict[Hashable, str] = {}

    @cached_property
    def stated(self) -> set[int]:
        return texts.numbers_in(self.statement)

    def question(self, ask: Ask) -> Question:
        name = f"{self.exercise.id}.{ask.id}"
        if not ask.tree:
            return self._choice(name, ask)
        answer = self.solver.value(ask.tree)
        if ask.conditions:
            return self._table(name, ask, self.solver.expect(ask.tree, Table, "'example'"))
        question = self.candidate.question(ask)
        question.mistakes = {
            name: entry for name in ask.mistakes if (entry := self.candidate.entry(ask, name))
        }
        question.hints = {mistake: hint for mistake, (_, hint) in ask.own_mistakes.items()}
        if isinstance(answer, Quantity):
            question.exact = exact_text(answer.exact)
            question.follow = self._formulas(answer)
            question.follow_curve = follow.area_from_curve(answer, self.asked)
            self.asked.setdefault(answer.identity or answer, name)
        elif isinstance(answer, Curve):
            question.exact = question.answer
            if answer.points:
                self.asked.setdefault((answer.kind, answer.counts), name)
        return question

    def _choice(self, name: str, ask: Ask) -> Question:
        right = self.candidate.right_options(ask)
        wordings = [texts.inline(option.text, self.exercise, self.solver) for option in ask.options]
        # Beside "Model A" and "Model B" the letters A and B would be ambiguous.
        taken = {own_letter(text) for wording in wordings for text in wording.values()}
        letters = (
            ascii_uppercase
            if taken.isdisjoint(ascii_uppercase[: len(right)])
            else [c for c in "KLMNPQRSTUVWXYZGHJ" if c not in taken]
        )
        options = [
            {
                "letter": letter,
                "text": wordings[place],
                "right": right[place],
                "hint": ask.options[place].hint,
            }
            for letter, place in zip(letters, self.orders[ask.id], strict=False)
        ]
        answer = ", ".join(str(option["letter"]) for option in options if option["right"])
        return Question(
            name, "choices" if ask.many else "choice", ask.points, answer, answer, options=options
        )

    def _table(self, name: str, ask: Ask, example: Table) -> Question:
        def with_numbers(node: Tree) -> Tree | None:
            if node[0] == "call" and node[2] == ("name", "answer"):
                return in_cells(node[1], [rewrite(argument, with_numbers) for argument in node[3:]])
            if "answer" not in names(node):
                return ("num", str(self.solver.expect(node, Quantity, "'such_that'").unsettled or 0))
            if node[0] == "name" or (node[0] == "call" and node[1] not in MATH_FUNCTIONS):
                raise SolverError("'such_that' compares metrics of `answer`, as in precision(answer) == 0.8.")
            return None

        typed = ", ".join(f"{cell}={count}" for cell, count in zip(CELLS, example, strict=True))
        conditions = [rewrite(condition, with_numbers) for condition in ask.conditions]
        return Question(name, "table", ask.points, typed, typed, conditions=conditions)

    def _stated_totals(self) -> Iterator[tuple[list[Hashable], int]]:
        """Cells of which some were asked for, and their sum, where the statement gives it."""
        tables = {key[1] for key in self.asked if isinstance(key, tuple) and key[0] in _TOTALS[0]}
        for table in sorted(tables):
            for cells in _TOTALS:
                total = sum(getattr(table, cell) for cell in cells)
                if total in self.stated and total not in table:
                    yield [(cell, table) for cell in cells], total

    def _formulas(self, answer: Quantity) -> list[Tree]:
        """A student who gave TP and is told TP + FN may go on with that total, and never find FN."""
        by_total: dict[Hashable, Tree] = {
            other: ("-", ("num", str(total)), ("name", self.asked[cell]))
            for cells, total in self._stated_totals()
            if len(cells) == 2
            for cell, other in (cells, cells[::-1])
            if cell in self.asked and other not in self.asked
        }
        formulas = follow.formulas(answer, self.asked)
        if by_total:
            formulas += follow.formulas(answer, {**self.asked, **by_total})
        return list(dict.fromkeys(formulas))

    def totals(self) -> list[Any]:
        """Sums of cells that a carried answer must respect."""
        return [
            [[self.asked.get(cell, "") for cell in cells], total] for cells, total in self._stated_totals()
        ]


def solve(candidate: Candidate, orders: dict[str, list[int]]) -> Solved:
    """Raises UnfitError where a text or an answer needs a value that these data do not give."""
    exercise, solver = candidate.exercise, candidate.solver
    with At(exercise, ("text",)):
        statement = {lang: texts.blocks(exercise.text, exercise, solver, lang) for lang in exercise.text}
        worked = Worked(exercise, solver, statement)
    solving = _Solving(candidate, orders, next(iter(statement.values())))
    questions, parts = [], []
    for ask in exercise.asks:
        with At(exercise, ask.where):
            questions.append(question := solving.question(ask))
            parts.append(
                Part(question.id, texts.prompt(ask, exercise, solver), worked.solution(ask, question.places))
            )
    totals = solving.totals()
    for question in questions:
        inputs = {name for formula in question.follow for name in names(formula)} if totals else set()
        question.totals = [total for total in totals if inputs.intersection(total[0])]
    data = {**candidate.data, ORDERS: orders} if orders else candidate.data
    return Problem(exercise.id, exercise.title, statement, exercise.conventions, parts, data), questions
