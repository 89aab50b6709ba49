"""The functions that a spec may call."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grader.blocks import Block
from grader.curves import Curve
from grader.expressions.grammar import Tree
from grader.language import Text, catalog, in_every_language
from grader.solver.data import Classes, Runs, Scores
from grader.solver.quantity import Quantity
from grader.solver.series import Series
from grader.values import AnyOf, Table

TYPE_NAMES: dict[type, str] = {
    Quantity: "a number",
    Table: "a confusion table",
    Classes: "a table of several classes",
    Scores: "a score list",
    Runs: "a score list",
    Series: "a list",
    Curve: "a curve",
    AnyOf: "a set of values",
    bool: "a condition",
    dict: "a text",
}


_ADVICE = {
    (
        "a condition",
        "a list",
    ): " A comparison of lists goes item by item: put all(...) or any(...) around it.",
    (
        "a confusion table",
        "a score list",
    ): " at_threshold(s, 0.5) gives one, and sweep(s) one for each threshold.",
    (
        "a confusion table",
        "a table of several classes",
    ): " one_vs_rest(m, 1) gives that of its first class. For all classes, see overall_accuracy(m) and macro_f1(m).",
}

Kinds = type | tuple[type, ...]


class SolverError(ValueError):
    """An expression that makes no sense, such as the precision of a number."""


class UndefinedError(Exception):
    """These data give no value where one is needed. In a random exercise the draw is rejected."""

    def __str__(self) -> str:
        return super().__str__() or "a value here is undefined, or not a count"


class Function:
    """Its words are in the language files, under `metric.<key>`, `method.<key>`, `hint.<id>` and `convention.<id>`."""

    name: str
    takes: tuple[Kinds, ...]
    """Given a list in place of one of these, the function is applied to each item."""
    compute: Callable[..., Any]
    optional = 0  # how many of the last arguments may be left out
    weight = depth = 1  # operations and levels, for the limits
    mistakes: Mapping[str, Callable[..., Any]] = {}
    """What a student gets with each known mistake, or None where the data leave no room for it."""
    inherited: Sequence[str] = ()  # those of the mistakes that are made on the way
    hints: Mapping[str, Text] = {}  # in place of the language files'
    estimates: Callable[..., dict[str, float]] | None = None
    """The same in floats, with the right value under "". It spares most draws the full work. Undefined is nan."""
    conventions: Sequence[str | Text] = ()
    """Rules that differ between courses, which the sheet must therefore state."""
    exhibits: Callable[..., Sequence[Block | Series]] | None = None
    """Tables and figures that open the worked solution."""

    def __init__(self, name: str, **details: Any):
        vars(self).update(name=name, **details)

    def conventions_of(self, call: Tree) -> Sequence[str | Text]:
        return self.conventions

    def words(self, part: str) -> Text:
        """Its name (`metric`) or its reasoning (`method`), if it has any."""
        key = f"{part}.{self.name}"
        return in_every_language(key) if key in catalog("en") else {}


Functions = Mapping[str, Function]
FUNCTIONS: dict[str, Function] = {}


def declare(name: str, takes: tuple[Kinds, ...], compute: Callable[..., Any], **details: Any) -> None:
    FUNCTIONS[name] = Function(name, takes=takes, compute=compute, **details)


def wrong_kind(user: str, kinds: Kinds, value: Any) -> SolverError:
    wanted = TYPE_NAMES[kinds if isinstance(kinds, type) else kinds[0]]
    advice = _ADVICE.get((wanted, TYPE_NAMES[type(value)]), "")
    return SolverError(f"{user} needs {wanted}, but got {TYPE_NAMES[type(value)]}.{advice}")


def defined(quantity: Quantity) -> Any:
    if quantity.value is None:
        raise UndefinedError
    return quantity.value
