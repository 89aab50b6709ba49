"""Exercises and sets, checked and with their expressions parsed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.expressions.grammar import Tree
from grader.key.meta import Feedback
from grader.language import Text
from grader.questions import Question
from grader.questions.base import CLOSE_SHARE
from grader.specs.prose import trimmed
from grader.specs.source import Source, Where
from grader.typed.percents import is_percent_unit

if TYPE_CHECKING:
    from grader.givens.base import Given
    from grader.solver.declared import Metric
    from grader.solver.registry import Functions


class Slot(NamedTuple):
    """`<< values | view >>` in a text."""

    values: tuple[Tree, ...]
    view: str
    in_math: bool
    line: int
    stands_alone: bool = False  # and is no part of a fraction, a percentage or a word


class Template(dict[str, list[str | Slot]]):
    """Markdown and slots, by language."""

    def __init__(self, parts: Mapping[str, list[str | Slot]]):
        super().__init__(parts)
        words = {lang: it[0] for lang, it in parts.items() if len(it) == 1 and isinstance(it[0], str)}
        is_fixed = len(words) == len(parts)  # most texts are the same on any data
        self.fixed: Text = {lang: trimmed(it) for lang, it in words.items()} if is_fixed else {}


def values_in(template: Mapping[str, Sequence[str | Slot]]) -> list[Tree]:
    """What its slots show."""
    slots = (part for parts in template.values() for part in parts if isinstance(part, Slot))
    return [tree for slot in slots for tree in slot.values]


class Condition(NamedTuple):
    tree: Tree
    text: str
    where: Where


class Option(NamedTuple):
    text: Template
    right: Tree
    hint: Text | None
    is_last: bool


@dataclass
class Ask:
    id: str
    kinds: list[type[Question]]  # those that its keys allow; the data may decide between them
    parts: dict[str, Any]  # what follows each of the kinds' own keys
    tree: Tree | None  # the answer that the solution works out, if one expression gives it
    trees: list[Tree]  # all that the answer depends on
    options: list[Option]
    kind: str | None  # the spec's `kind:`
    prompt: Template | None
    explain: Template | None
    label: Template | None
    unit: Template | None
    remark: Template | None
    points: float
    places: int
    sets_places: bool  # else a value that is built in several steps gets one more
    is_a_rounding: bool  # its value is round(x, places), so those places never rise
    also: list[Tree]  # other ways to `tree`
    miscounts: list[Tree]
    traps: list[str]
    known_mistakes: list[str]
    last_step_mistakes: set[str]  # those that only the outermost function knows
    harmless_mistakes: set[str]  # they often leave the answer as it is, so they only give hints
    own_mistakes: dict[str, tuple[Tree, Text]]
    hints: dict[str, Text]  # those that the language files do not have
    is_random: bool  # fixed data is exempt from fairness, and may ask for an undefined value

    @property
    def mistakes(self) -> list[str]:
        return [*self.own_mistakes, *self.known_mistakes]

    @property
    def is_in_percent(self) -> bool:
        texts = (parts for parts in (self.unit or {}).values() if len(parts) == 1)
        return any(isinstance(text, str) and is_percent_unit(text) for (text,) in texts)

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
    givens: dict[str, "Given"]
    definitions: dict[str, Tree]  # derived values, and each question as `ask.<id>`
    require: list[Condition]
    text: Template
    shown: list[str]  # derived values that the statement gives away
    counts_in_words: frozenset[int]  # whole numbers typed into the statement
    on_sheet: dict[str, list[Tree]]  # what a student is given, by its place; see on_sheet.py
    conventions: list[str | Text]
    metrics: Sequence["Metric"]  # its own, in order
    functions: "Functions"  # those, and the built-in ones
    is_strict: bool  # the sheet says that a score at the threshold is a negative prediction
    is_worked_strictly: bool  # its `functions` keep to that rule, though no question may need it stated
    asks: list[Ask]
    labels: dict[str, Template]  # what a solution calls the data, by name
    nouns: dict[str, Text]  # the story's words for classes and headings, by their keys in the language files

    @property
    def all_labels(self) -> dict[str, Template]:
        """Those of the questions too."""
        return self.labels | {f"ask.{ask.id}": ask.label for ask in self.asks if ask.label}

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
    close: float = CLOSE_SHARE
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
