"""Lists, numbers or tables that the student makes up: any that meet the conditions are right."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar

from grader.expressions import printing
from grader.expressions.decimals import rounded, show
from grader.expressions.grammar import ExpressionError, Tree, operands
from grader.expressions.listwise import Cells, evaluate
from grader.language import Text, local_numbers, pick, say
from grader.questions.base import Field, Judgement, Question, SpecKey
from grader.questions.blanks import EssayBlank
from grader.questions.things import Thing, told
from grader.typed.cells import CELLS
from grader.typed.constructions import names_in, read_things

if TYPE_CHECKING:
    from grader.variants.chain import Chain
    from grader.variants.posing import Posing

Reading = Mapping[str, list[Decimal]]


def _written(thing: Thing, items: Iterable[str], lang: str = "en") -> str:
    if thing.shape == "table":
        items = (f"{cell}={item}" for cell, item in zip(CELLS, items, strict=True))
    inside = say(lang, "list.separator").join(local_numbers(item, lang) for item in items)
    return f"{thing.name} = {inside if thing.shape == 'number' else f'({inside})'}"


@dataclass
class Construction(Question, kind="construction"):
    keys: ClassVar[dict[str, SpecKey]] = {
        "invent": SpecKey("things", "Lists, numbers or tables that the student makes up, by name."),
        "such_that": SpecKey("conditions"),
    }
    readers: ClassVar[dict[str, Callable[..., object]]] = {"construction": read_things}

    things: list[Any] = field(default_factory=list)  # each a Thing
    conditions: list[Any] = field(default_factory=list)  # trees for `listwise`
    data: dict[str, Any] = field(default_factory=dict)  # this variant's values in them, as trees
    functions: dict[str, Any] = field(default_factory=dict)  # the metrics that they call
    words: list[Text] = field(default_factory=list)  # for each condition
    subjects: list[list[Any]] = field(default_factory=list)  # what each compares: words and a tree

    @classmethod
    def check(cls, posing: Posing) -> None:
        invention, name = posing.ask.parts["invent"], posing.ask.id
        invention.check_logic(posing.solver)
        for tree in invention.written:
            is_met = posing.holds(invention.of_example(tree), "'such_that'")
            posing.require(
                is_met, f"the example of '{name}' must meet {printing.plain(tree).replace(';', ',')}"
            )
        question = cls.pose(posing)
        try:
            example = question.read(question.answer)
        except ExpressionError:
            example = {}
        posing.require(bool(example), f"the example of '{name}' must have its 'size:', and no undefined item")
        posing.require(
            not question._strays(example),
            f"the example of '{name}' must keep to 'each:', where 0..1 takes whole numbers and 0.0..1.0 any",
        )
        if question._unmet(question._values(example)):
            raise posing.error(
                "The marker cannot test these conditions. For the table at a threshold, use at_threshold()."
            )

    @classmethod
    def pose(cls, posing: Posing) -> Construction:
        invention, solver = posing.ask.parts["invent"], posing.solver

        def words(tree: Tree) -> Text:
            text: Text = invention.words(tree, solver, posing.exercise.on_sheet)
            return text

        things, examples = invention.things_on(solver), invention.examples_on(solver).values()
        typed = "; ".join(
            _written(thing, map(printing.plain, [tree] if thing.shape == "number" else operands(tree)))
            for thing, tree in zip(things, examples, strict=True)
        )
        return cls(
            posing.id,
            posing.ask.points,
            typed,
            typed,
            things=[[*thing] for thing in things],
            conditions=invention.conditions,
            data=invention.data_on(solver),
            functions={name: [*definition] for name, definition in invention.portable.definitions.items()},
            words=[*map(words, invention.written)],
            subjects=[
                [[words(written), tree] for written, tree in some.items()] for some in invention.subjects
            ],
        )

    def link(self, posing: Posing, chain: Chain) -> None:
        if before := posing.before:
            reason = (
                f"the names and sizes under 'invent:' of '{posing.ask.id}' were handed out, and must stay"
            )
            posing.require(before.form == self.form, reason)
            self.check(posing)

    def takes_answers_to(self, before: Question) -> bool:
        return isinstance(before, Construction) and all(
            map(Thing.allows_all_of, self._things, before._things)
        )

    @property
    def _things(self) -> list[Thing]:
        return [Thing(*thing) for thing in self.things]

    @property
    def form(self) -> str:
        return f"{self.kind}:{','.join(thing.form for thing in self._things)}"

    @classmethod
    def parts_in(cls, form: str) -> tuple[str, ...]:
        cells = CELLS * ("[table]" in form)
        return tuple(name.lower() for name in (*names_in(tuple(form.partition(":")[2].split(","))), *cells))

    @property
    def parts(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.parts_in(self.form)

    def read(self, text: str) -> Reading:
        return read_things(text, *(thing.form for thing in self._things))

    def _strays(self, reading: Reading) -> list[Thing]:
        return [thing for thing in self._things if not all(map(thing.allows, reading[thing.name]))]

    def _values(self, reading: Reading) -> dict[str, Any]:
        values = {name: self._worked_out(tree, {}) for name, tree in self.data.items()}
        for name, shape, *_ in self._things:
            items = reading[name]
            if shape == "table":
                values[name] = Cells(*items)
            else:
                values[name] = items if shape == "list" else items[0]
        return values

    def _worked_out(self, tree: Tree, values: Mapping[str, Any]) -> Any:
        """None where it is undefined. An undefined value meets no condition."""
        try:
            return evaluate(tree, values, self.functions)
        except (ArithmeticError, AttributeError, TypeError):  # the example may never reach a senseless branch
            return None

    def _unmet(self, values: Mapping[str, Any]) -> list[int]:
        results = (self._worked_out(tree, values) for tree in self.conditions)
        return [place for place, result in enumerate(results) if result is not True]

    def _compared(self, places: Iterable[int], values: Mapping[str, Any], lang: str) -> str:
        found = (
            (words, self._worked_out(tree, values))
            for place in places
            for words, tree in self.subjects[place]
        )
        numbers = (
            told(pick(words, lang), value, lang)
            for words, value in found
            if value is None or isinstance(value, Decimal)
        )
        return "; ".join(dict.fromkeys(numbers))

    def judge(self, reading: Reading, lang: str) -> Judgement:
        notes = [
            say(lang, "construction.strays", name=it.name, allowed=it.allowed(lang))
            for it in self._strays(reading)
        ]
        for place in () if notes else self._unmet(values := self._values(reading)):
            notes.append(say(lang, "construction.unmet", condition=pick(self.words[place], lang)))
            if compared := self._compared([place], values, lang):
                notes.append(say(lang, "construction.yours", values=compared))
        return Judgement("wrong", note=" ".join(notes)) if notes else Judgement("right", 1)

    def read_as(self, reading: Reading, lang: str) -> str:
        return "; ".join(
            _written(it, (show(rounded(item, 6)) for item in reading[it.name]), lang) for it in self._things
        )

    def accepts(self) -> object:
        return json.dumps([self.things, self.conditions, self.data, self.functions])

    def accepted_text(self, lang: str) -> str:
        return say(lang, "construction.any", conditions="; ".join(pick(words, lang) for words in self.words))

    def how_to_answer(self, lang: str) -> str:
        pattern = "; ".join(f"{thing.name} = …" for thing in self._things)
        things = "; ".join(f"{thing.name}: {thing.described(lang)}" for thing in self._things)
        return say(lang, "answer.construction", pattern=pattern, things=things)

    def field(self, lang: str) -> Field:
        return Field("lines" if self.things[1:] else "line", self.how_to_answer(lang))

    def right_answer(self, lang: str) -> str:
        example = local_numbers(self.answer.replace(", ", say(lang, "list.separator")), lang)
        return say(lang, "construction.example", example=example)

    def answer_markdown(self, lang: str) -> str:
        text, values = self.right_answer(lang), self._values(self.read(self.answer))
        if compared := self._compared(range(len(self.conditions)), values, lang):
            text = say(lang, "construction.then", example=text, values=compared)
        return text.translate({ord(sign): f"\\{sign}" for sign in "\\*_[]<$`"})

    def blank(self, lang: str, with_hints: bool) -> EssayBlank:
        return EssayBlank(self.how_to_answer(lang))
