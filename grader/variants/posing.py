"""One question on one variant's data: all that a kind of question may ask of the solver."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from grader.expressions.grammar import Tree
from grader.givens.drawer import RejectedError
from grader.language import Text
from grader.questions.base import Option, Question
from grader.questions.composite import Composite
from grader.questions.follow import TO_WHOLE
from grader.questions.numeric import Numeric
from grader.questions.pairing import rising
from grader.questions.steps import has_several_steps
from grader.solver import list_answers, near_misses
from grader.solver.cells import MISREADINGS
from grader.solver.declared import in_cells
from grader.solver.interpreter import Interpreter
from grader.solver.quantity import Quantity
from grader.solver.registry import FUNCTIONS, TYPE_NAMES, Function, SolverError, wrong_kind
from grader.solver.series import Series
from grader.specs.model import Ask, Exercise, Template
from grader.specs.prose import as_written
from grader.variants import texts
from grader.variants.seen_options import corrected_options


def unrounded(tree: Tree, solver: Interpreter) -> Quantity | None:
    """The number behind a value that is a rounding to a whole one."""
    if tree[0] != "call" or tree[1] not in TO_WHOLE or tree[3:] not in ((), (("num", "0"),)):
        return None
    number = solver.value(tree[2])
    is_built_in = solver.function(tree) is FUNCTIONS[tree[1]]
    return number if is_built_in and isinstance(number, Quantity) else None


class Posing:
    shuffled: Callable[[list[bool]], list[int]]  # an order for options, by which of them stay in place
    slips: Mapping[str, Any]  # what each known mistake gives; only the chosen draw has these two

    def __init__(self, exercise: Exercise, solver: Interpreter, ask: Ask):
        self.exercise, self.solver, self.ask = exercise, solver, ask
        self.id = f"{exercise.id}.{ask.id}"
        self._kind: type[Question] | None = None
        self.before: Question | None = None  # as it was handed out, when it is solved again
        self.answer: Any = solver.value(ask.tree) if ask.tree else None
        self.quantity = self.answer if isinstance(self.answer, Quantity) else None
        if ask.also and not isinstance(self.answer, Series):
            if not self.quantity:
                raise wrong_kind("'also'", Quantity, self.answer)
            self.quantity = self._with_other_routes(
                self.quantity, [self.number(it, "'also'") for it in ask.also]
            )

    def _with_other_routes(self, quantity: Quantity, others: list[Quantity]) -> Quantity:
        others = [other for other in others if other.value is not None]
        if quantity.value is not None and any(other.value != quantity.value for other in others):
            raise SolverError("Each formula under 'also:' must give the same number as 'value:'.")
        return replace(
            quantity,
            all_routes=lambda: (route for way in (quantity, *others) for route in way.routes),
            has_steps=any(map(has_several_steps, (quantity, *others))),
            usual_routes=min(quantity.usual_routes, len(quantity.routes)),
            memo={},
        )

    @property
    def kind(self) -> type[Question]:
        if self._kind:
            return self._kind
        for kind in self.ask.kinds:
            if kind.fits(self):
                for key in self.ask.parts:
                    if key not in kind.keys:
                        raise SolverError(f"'{key}:' does not go with {TYPE_NAMES[type(self.answer)]}.")
                self._kind = kind
                return kind
        got = TYPE_NAMES[type(self.answer)]
        advice = " Ask it with 'options:', each with its 'right:'." * isinstance(self.answer, dict | bool)
        raise SolverError(
            f"A question asks for a number, a list, a table or a curve, but this is {got}.{advice}"
        )

    @property
    def is_in_percent(self) -> bool:
        """A sheet that asked for a percentage goes on doing so."""
        if self.ask.unit and self.ask.is_in_percent:
            return True
        return self.before is not None and isinstance(self.before, Numeric) and self.before.is_in_percent

    @property
    def is_hundredfold(self) -> bool:
        value = self.unrounded or (self.ask.tree and self.solver.value(self.ask.tree))
        return bool(value and list_answers.is_hundredfold(value))

    @property
    def unrounded(self) -> Quantity | None:
        return unrounded(self.ask.tree, self.solver) if self.ask.tree else None

    # An answer that is several numbers.

    @property
    def shape(self) -> list_answers.Shape | None:
        return self._shape if isinstance(self.answer, Series) else None

    @cached_property
    def _shape(self) -> list_answers.Shape | None:
        return list_answers.shape_of(self.answer)

    @property
    def is_in_any_order(self) -> bool:
        is_a_set = self.shape is not None and self.shape.is_a_set
        was_so = isinstance(self.before, Composite) and self.before.any_order
        return is_a_set or was_so or "any_order" in self.ask.parts

    def numbers_in(self, value: Any) -> Sequence[Quantity]:
        """Of the answer or of a slip, in the order of the pieces."""
        numbers = list_answers.numbers_in(value)
        return sorted(numbers, key=lambda it: rising(it.value)) if self.is_in_any_order else numbers

    @cached_property
    def pieces(self) -> list["Posing"]:
        """Each number as a question of its own."""
        assert self.ask.tree
        numbers = self.numbers_in(self.answer)
        others = [self.numbers_in(self.solver.value(tree)) for tree in self.ask.also]
        if any(len(other) != len(numbers) for other in others):
            raise SolverError("Each formula under 'also:' must give the same list as 'value:'.")
        before = self.before.pieces if self.before else ()
        ask = replace(self.ask, parts={"value": self.ask.tree}, also=[], miscounts=[])
        ask.unit = ask.unit if self.shape else None
        pieces = []
        for place, number in enumerate(numbers):
            pieces.append(piece := Posing(self.exercise, self.solver, ask))
            piece.id, piece.answer = f"{self.id}[{place + 1}]", number
            piece.quantity = (
                self._with_other_routes(number, [it[place] for it in others]) if others else number
            )
            piece.before = before[min(place, len(before) - 1)] if before else None
        return pieces

    @property
    def misreadings(self) -> dict[str, Sequence[Quantity]]:
        """Of a confusion table."""
        return {name: self.numbers_in(misread(self.answer)) for name, misread in MISREADINGS.items()}

    @property
    def miscounts(self) -> list[float]:
        if not self.quantity or self.quantity.value is None:
            return []
        if not self.ask.miscounts:
            return near_misses.miscounts(self.quantity)
        own = (self.number(tree, "'miscounts'") for tree in self.ask.miscounts)
        return [
            *near_misses.miscounts(self.quantity),
            *(it.approximate for it in own if it.value is not None),
        ]

    @property
    def rivals(self) -> list[float]:
        return near_misses.rivals(self.quantity) if self.quantity else []

    def require(self, condition: bool, reason: str) -> None:
        """Else these data are turned down."""
        if not condition:
            raise RejectedError(reason)

    def error(self, message: str) -> Exception:
        """A fault of the spec, whatever the data."""
        return SolverError(message)

    def number(self, tree: Tree, user: str) -> Quantity:
        quantity: Quantity = self.solver.expect(tree, Quantity, user)
        return quantity

    def holds(self, tree: Tree, user: str) -> bool:
        return bool(self.solver.expect(tree, bool, user))

    def holds_of_answer(self, tree: Tree, user: str) -> bool:
        return bool(self.solver.with_data({"answer": self.answer}).expect(tree, bool, user))

    def in_cells(self, metric: str, further: list[Tree]) -> Tree:
        return in_cells(self.solver.functions.get(metric) or Function(metric), further)

    def words(self, template: Template) -> Text:
        return texts.inline(template, self.exercise, self.solver)

    def wording(self) -> str:
        """The statement and the prompt in all of their languages, with no values put in."""
        written = (*self.exercise.text.values(), *(self.ask.prompt or {}).values())
        return " ".join(map(as_written, written))

    def as_handed_out(self, written: list[Option], is_many: bool) -> list[Option]:
        """The options that the student saw, each right or wrong as the spec now has it."""
        assert self.before
        return corrected_options(self.before.shown_options(), written, is_many, self.ask.id)
