"""Linking each question of a problem to the earlier ones that it may follow from."""

from collections.abc import Collection, Hashable, Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import takewhile
from operator import attrgetter
from typing import Any

from grader.curves import Curve
from grader.expressions.decimals import show
from grader.expressions.floats import is_near
from grader.expressions.grammar import Tree, names, reached
from grader.language import in_every_language
from grader.questions.numeric import Numeric
from grader.solver import follow
from grader.solver.basic_functions import rounding_of
from grader.solver.data import Scores
from grader.solver.interpreter import TRUTH, Interpreter
from grader.solver.quantity import MOST_CASES, Quantity
from grader.solver.registry import SolverError, UndefinedError
from grader.solver.series import Series
from grader.values import AnyOf, Table
from grader.variants.posing import Posing

_SAME = 1e-9
_OF_CLASSES = (("tp", "fp", "fn", "tn"), ("tp", "fn"), ("fp", "tn"))
_TOTALS = {cells: attrgetter(*cells) for cells in (*_OF_CLASSES, ("tp", "fp"), ("fn", "tn"))}

_RATES = {
    "recall": ("tp", ("tp", "fn")),
    "fnr": ("fn", ("tp", "fn")),
    "fpr": ("fp", ("fp", "tn")),
    "specificity": ("tn", ("fp", "tn")),
    "precision": ("tp", ("tp", "fp")),
    "npv": ("tn", ("fn", "tn")),
}
"""The cell that each is the share of, and the cells that it is a share of."""

_CELLS_AND_RATES = {*Table._fields, *_RATES}


class Chain:
    def __init__(self, solver: Interpreter, stated: Collection[int]):
        """`stated` are the whole numbers that the statement gives."""
        self.solver, self.stated = solver, stated
        self.asked: dict[Hashable, str] = {}
        self.implied: dict[Hashable, Tree] = {}  # not asked for, but plain from an answer
        self.running_totals: dict[Hashable, Tree] = {}  # the same, whether asked for or not
        self.numbers: list[Numeric] = []
        self.choices: dict[str, dict[str, Tree]] = {}  # each option's condition, by question and letter

    def add_curve(self, question_id: str, curve: Curve) -> None:
        self.asked.setdefault((curve.kind, curve.counts), question_id)
        self.asked.setdefault(curve.points, question_id)  # as `area()` knows it

    def add_threshold(self, question_id: str, thresholds: AnyOf) -> None:
        self.asked.setdefault(frozenset(thresholds.values), question_id)

    def add_choice(self, question_id: str, conditions: dict[str, Tree]) -> dict[str, Tree]:
        """The conditions over earlier answers, if any of them rests on those."""
        self.choices[question_id] = conditions
        trees = {
            letter: follow.condition(tree, self.solver, self.asked) for letter, tree in conditions.items()
        }
        return trees if any(map(names, trees.values())) else {}

    def add_number(self, question: Numeric, posing: Posing) -> None:
        answer = posing.answer
        if self.asked or self.choices:
            question.follow = self._formulas(posing.quantity or answer)
            if posing.ask.tree and (unrounded := posing.unrounded):
                question.follow = follow.rounded_formulas(posing.ask.tree[1], unrounded, self.asked)
            question.follow_wrongly = self._wrong_formulas(question, posing) if question.follow else {}
            question.follow_curve = follow.area_from_curve(answer, self.asked)
            question.follow_cases = dict(self._cases(posing))
            if (
                self.choices.keys() & question.follow_cases
            ):  # a hint would name the metric that was to be chosen
                vague = in_every_language("hint.another_formula")
                question.hints = dict.fromkeys(question.mistakes, vague) | question.hints
        self.asked.setdefault(answer.identity or answer, question.id)
        if posing.ask.is_a_rounding:
            self.asked.setdefault(
                rounding_of(answer, posing.ask.places + 2 * question.is_in_percent), question.id
            )
        self.implied = follow.implied(answer, question.id, self.asked) | self.implied
        self.implied = follow.with_other_signs(answer, question.id) | self.implied
        self.running_totals |= follow.running_total(answer, question.id)
        self.numbers.append(question)

    def _tables(self, metrics: Collection[str] = Table._fields) -> list[Table]:
        """Those of which one of these metrics was asked for."""
        return sorted({key[1] for key in self.asked if isinstance(key, tuple) and key[0] in metrics})

    def _known_totals(self, table: Table) -> Iterator[tuple[tuple[str, ...], int]]:
        """A score list gives the sizes of its classes as surely as words do."""
        lists = [value for value in self.solver.data.values() if isinstance(value, Scores)]
        is_listed = any(
            (len(scores.positives), len(scores.negatives)) == (table.tp + table.fn, table.fp + table.tn)
            for scores in lists
        )
        for cells, counts in _TOTALS.items():
            total = sum(counts(table))
            is_the_rest = sum(table) in self.stated and sum(table) - total in self.stated
            if total in self.stated or is_the_rest or (is_listed and cells in _OF_CLASSES):
                yield cells, total

    def _by_totals(self) -> Iterator[tuple[Hashable, Tree]]:
        """A student who gave TP, or recall, and is told TP + FN may take the other cells from that total."""
        for table in self._tables(_CELLS_AND_RATES):
            totals = dict(self._known_totals(table))
            given: dict[str, Tree] = {
                cell: ("name", self.asked[cell, table])
                for cell in Table._fields
                if (cell, table) in self.asked
            }
            for rate, (cell, among) in _RATES.items():
                if (rate, table) in self.asked and among in totals and cell not in given:
                    count = ("*", ("name", self.asked[rate, table]), ("num", str(totals[among])))
                    given[cell] = ("call", "whole", count)
                    yield (cell, table), given[cell]
            for cells, total in totals.items():
                if len(left := [cell for cell in cells if cell not in given]) == 1:
                    others = [given[cell] for cell in cells if cell in given]
                    yield (
                        (left[0], table),
                        ("-", ("num", str(total)), ("+", *others) if others[1:] else others[0]),
                    )

    def _formulas(self, answer: Quantity) -> list[Tree]:
        by_totals = [*self._by_totals()]
        formulas = follow.formulas(answer, self.asked)
        formulas += [tree for cell, tree in by_totals if cell == answer.identity]
        for further in (dict(by_totals[::-1]), self.implied):
            formulas += follow.formulas(answer, {**further, **self.asked}) if further else []
        return list(dict.fromkeys(formulas + follow.formulas(answer, self.running_totals)))

    def _wrong_formulas(self, question: Numeric, posing: Posing) -> dict[str, list[Tree]]:
        slips = {name: slip for name, slip in posing.slips.items() if name in question.mistakes}
        found = {name: follow.first_formula(slip, self.asked) for name, slip in slips.items()}
        return {name: [tree] for name, tree in found.items() if tree and tree not in question.follow}

    def _cases(self, posing: Posing) -> Iterator[tuple[str, dict[str, str]]]:
        answer, tree = posing.answer, posing.ask.tree
        assert tree
        if answer.cases and (cases := answer.cases()).chosen in self.asked:
            yield self.asked[cases.chosen], _shown(cases.values)
        for earlier in takewhile(lambda ask: ask is not posing.ask, posing.exercise.asks):
            is_a_place = earlier.tree and isinstance(self.solver.value(earlier.tree), AnyOf)
            if is_a_place and earlier.tree and earlier.tree in reached(tree, self.solver.definitions):
                yield (
                    f"{posing.exercise.id}.{earlier.id}",
                    _shown(self._at_each_place(tree, earlier.tree)),
                )
        for choice, conditions in self.choices.items():
            rests_on = set(reached(tree, self.solver.definitions)).intersection(conditions.values())
            if rests_on - {("name", word) for word in TRUTH}:
                values = {letter: self._if_right(tree, conditions, letter) for letter in conditions}
                yield choice, _shown(values)

    def _at_each_place(self, tree: Tree, best: Tree) -> dict[str, Any]:
        """The value, were the best threshold or place another."""
        data = self.solver.value(best[2]) if best[0] == "call" else None
        places = (
            data.keys
            if isinstance(data, Series)
            else data.sweep[0].tolist()
            if isinstance(data, Scores)
            else ()
        )
        values = {}
        for place in map(Decimal, places if len(places) <= MOST_CASES else ()):
            with suppress(UndefinedError, SolverError):
                values[show(place)] = self.solver.supposing({best: AnyOf((place,))}).value(tree)
        return values

    def _if_right(self, tree: Tree, conditions: dict[str, Tree], letter: str) -> Any:
        """The value, were this option the right one."""
        supposed = {condition: condition == conditions[letter] for condition in conditions.values()}
        with suppress(UndefinedError, SolverError):
            return self.solver.supposing(supposed).value(tree)
        return None

    def close(self) -> None:
        """What can be known only once every question is."""
        totals = [
            ([self.asked.get((cell, table), "") for cell in cells], total)
            for table in self._tables()
            for cells, total in self._known_totals(table)
            if total in self.stated and total not in table
        ]
        cells = {name for ids, _ in totals for name in ids}
        answers = sorted((float(it.value), it.id) for it in self.numbers if it.value)
        for question in self.numbers:
            # A cell is worked out from a total, which cannot then count against it.
            if totals and question.id not in cells:
                inputs = {name for formula in question.follow for name in names(formula)}
                question.totals = [total for total in totals if inputs.intersection(total[0])]
            others = [value for value, name in answers if name != question.id]
            question.veiled = [
                name for name, record in question.mistakes.items() if is_near(float(record[0]), others, _SAME)
            ]


def _shown(values: dict[str, Any]) -> dict[str, str]:
    numbers = ((name, value.value) for name, value in values.items() if isinstance(value, Quantity))
    return {name: show(number) for name, number in numbers if isinstance(number, Decimal)}
