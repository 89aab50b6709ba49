"""The pieces of a statement or a solution, as the key holds them; `render/` draws them. Portable.

A block that is `worked` stands in a solution, and may show what a statement must not.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, ClassVar

from grader import curves
from grader.language import Text, pick

BLOCKS: dict[str, type["Block"]] = {}


class Block:
    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind, BLOCKS[kind] = kind, cls

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, **vars(self)}

    def with_nouns(self, nouns: dict[str, Text]) -> "Block":
        """With the story's own words for the headings that `nouns` has, such as `table.object`."""
        return self


def block_from_json(content: dict[str, Any]) -> Block:
    return BLOCKS[content.pop("kind")](**content)


@dataclass(repr=False)
class Markdown(Block, kind="markdown"):
    text: str | Text
    is_caption: bool = False


@dataclass(repr=False)
class Words(Block, kind="words"):
    """Text with no markup, whatever signs it holds."""

    text: str


@dataclass(repr=False)
class Step(Block, kind="step"):
    latex: str
    plain: str
    metric: str
    last: bool
    undefined: bool = False
    formula: str = ""  # of a last step: its start in plain text, before any number is put in
    label: Text = field(default_factory=dict)  # in place of the metric's name or meaning

    def under(self, label: Text) -> "Step":
        return Step(self.latex, self.plain, self.metric, self.last, self.undefined, self.formula, label)


@dataclass(repr=False)
class Outcome(Block, kind="outcome"):
    """The answer in a solution's last line, where that has a unit, or leaves out the exact fraction."""

    text: Text


@dataclass(repr=False)
class Grid(Block, kind="grid"):
    rows: list[list[str | Text]]  # the header first
    skipped: int = 0


@dataclass(repr=False)
class Rows(Block, kind="rows"):
    """Lists side by side, each after its heading. Long ones go on in further tables."""

    rows: list[list[str | Text]]


@dataclass(repr=False)
class Confusion(Block, kind="confusion"):
    cells: list[int]  # TP, FP, FN and TN
    rows: str = "prediction"  # or "truth"
    figure: bool = False
    worked: bool = False


@dataclass(repr=False)
class ScoreList(Block, kind="scores"):
    labels: list[int]
    values: list[str]
    nouns: dict[str, Text] = field(default_factory=dict)

    def with_nouns(self, nouns: dict[str, Text]) -> Block:
        return replace(self, nouns=nouns)


@dataclass(repr=False)
class ScoreLine(Block, kind="score_line"):
    labels: list[int]
    values: list[str]
    threshold: str | None = None
    worked: bool = False
    nouns: dict[str, Text] = field(default_factory=dict)

    def with_nouns(self, nouns: dict[str, Text]) -> Block:
        return replace(self, nouns=nouns)


def class_name(block: ScoreList | ScoreLine, label: int) -> str:
    """1 and 0, or as the course writes them."""
    return pick(block.nouns.get(f"class.{label}", {}), "en") or str(label)


@dataclass(repr=False)
class Pairs(Block, kind="pairs"):
    positives: list[str]  # the scores of each class; none where only the counts are shown
    negatives: list[str]
    sizes: Sequence[int]
    pairs: Sequence[int]  # in order, tied, all


@dataclass(repr=False)
class Thresholds(Block, kind="thresholds"):
    curve: str
    values: list[str]
    counts: Sequence[Sequence[int]]
    skipped: int = 0
    by_place: bool = False  # `values` are places in a ranking

    def points(self, divide: curves.Divide) -> list[tuple[Any, Any]]:
        positives, negatives = self.counts[-1]
        return [curves.point(self.curve, tp, fp, positives, negatives, divide) for tp, fp in self.counts]


@dataclass(repr=False)
class CurveFigure(Block, kind="curve"):
    curve: str
    counts: Sequence[Sequence[int]]
    area: str = ""  # the function whose area is shaded
    pieces: Sequence[int] = ()  # TP at the right edge of each piece that the steps name
    worked: bool = False
    marks: Sequence[Sequence[Any]] = ()  # each letter, and the index of its point

    def points(self, divide: curves.Divide = Fraction) -> list[tuple[Any, Any]]:
        return curves.points(self.curve, self.counts, divide)


@dataclass(repr=False)
class Plot(Block, kind="plot"):
    """A curve through any points."""

    names: list[Text]  # of the axes
    points: list[list[str]]
    marks: Sequence[Sequence[Any]] = ()
    is_shaded: bool = False
    worked: bool = False


@dataclass(repr=False)
class EqualF(Block, kind="equal_f"):
    beta: str
    models: list[list[int]]
    names: list[Text] | None = None  # what the statement calls the models
    worked: bool = False

    def points(self, divide: curves.Divide) -> list[tuple[Any, Any]]:
        return [curves.point("pr", tp, fp, tp + fn, fp + tn, divide) for tp, fp, fn, tn in self.models]


@dataclass(repr=False)
class TypedPath(Block, kind="typed_path"):
    """A student's curve, over the right one if that may be shown. No key holds it."""

    curve: str
    typed: list[list[float]]
    right: list[list[str]]
    names: Sequence[Text] = ()  # of the axes of a teacher's own curve
    axes: Sequence[Sequence[Any]] = ()  # each a `curves.Axis`
    stops: Sequence[str] = ()  # its x values, if the statement gives them
