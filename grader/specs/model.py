"""Exercises and sets, checked and with their expressions parsed."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from grader.expressions.grammar import Tree
from grader.language import Text
from grader.marking.model import Feedback
from grader.specs.source import Source, Where


class Slot(NamedTuple):
    """`<< values | view >>` in a text."""

    values: tuple[Tree, ...]
    view: str
    in_math: bool
    line: int


Template = dict[str, list[str | Slot]]
"""Markdown and slots, by language."""


class Span(NamedTuple):
    """`low..high step size`; a single value has no `high`."""

    low: Tree
    high: Tree | None
    step: Tree


@dataclass
class Given:
    """Data that is drawn, or fixed in the spec. `kind` names its drawer in `variants/drawers.py`."""

    kind: str
    spans: dict[str, Span] = field(default_factory=dict)
    flags: frozenset[str] = frozenset()
    choices: list[dict[str, Tree | Text]] = field(default_factory=list)  # by field; "" for a plain value
    labels: list[int] = field(default_factory=list)
    values: list[Decimal] = field(default_factory=list)
    names: list[Text] = field(default_factory=list)  # of classes
    pool: dict[str, Any] = field(default_factory=dict)  # a teacher's own scores; see pools.py
    is_random: bool = True


class Condition(NamedTuple):
    tree: Tree
    text: str
    where: Where


class Option(NamedTuple):
    text: Template
    right: Tree
    hint: Text | None


@dataclass
class Ask:
    id: str
    tree: Tree | None  # None for a choice; the example for a table to build
    options: list[Option]
    many: bool
    conditions: list[Tree]
    kind: str | None
    prompt: Template | None
    explain: Template | None
    points: float
    places: int
    traps: list[str]
    known_mistakes: list[str]
    own_mistakes: dict[str, tuple[Tree, Text]]
    is_random: bool  # fixed data is exempt from fairness, and may ask for an undefined value

    @property
    def mistakes(self) -> list[str]:
        return [*self.own_mistakes, *self.known_mistakes]

    @property
    def is_judged_for_fairness(self) -> bool:
        return self.is_random and self.tree is not None and not self.conditions

    @property
    def where(self) -> Where:
        return ("ask", self.id)


@dataclass(eq=False)
class Exercise:
    id: str
    source: Source
    title: Text
    topic: str
    level: str
    givens: dict[str, Given]
    definitions: dict[str, Tree]  # derived values, and each question as `ask.<id>`
    require: list[Condition]
    text: Template
    shown: list[str]  # derived values that the statement gives away
    conventions: list[str]
    asks: list[Ask]

    @property
    def is_random(self) -> bool:
        return any(given.is_random for given in self.givens.values())

    @property
    def points(self) -> float:
        return round(sum(ask.points for ask in self.asks), 6)


class Group(NamedTuple):
    """Each student gets `pick` of these."""

    exercises: list[Exercise]
    pick: int


@dataclass
class ExerciseSet:
    id: str
    source: Source
    title: Text
    groups: list[Group]
    shuffle: bool = False
    feedback: Feedback = "none"
    follow_through: float = 0.5
    in_bank: bool = False

    @classmethod
    def of(cls, exercise: Exercise) -> "ExerciseSet":
        return cls(exercise.id, exercise.source, exercise.title, [Group([exercise], 1)])

    @property
    def exercises(self) -> list[Exercise]:
        return [exercise for group in self.groups for exercise in group.exercises]

    @property
    def is_random(self) -> bool:
        picks = any(group.pick < len(group.exercises) for group in self.groups)
        return picks or any(exercise.is_random for exercise in self.exercises)
