"""A ROC or PR curve, typed as its points."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING, ClassVar

from grader import curves, limits
from grader.blocks import Block, TypedPath
from grader.expressions.decimals import rounded, show
from grader.language import local_numbers, point_text, say
from grader.questions.accepted import around
from grader.questions.base import BY_VALUE, Field, Judgement, Question, SpecKey
from grader.questions.blanks import Cell, GridBlank, NumberBlank
from grader.questions.paths import Result, best_reading, coordinate, is_same
from grader.typed.points import Point, is_in_the_square, read_points

if TYPE_CHECKING:
    from grader.variants.chain import Chain
    from grader.variants.posing import Posing

_MOST_ROWS = 20  # of a platform's table of points
_STOPS = sorted({Fraction(top, bottom) for bottom in range(1, 9) for top in range(bottom + 1)})
# Most ROC curves start up the left edge and end along the top one, and that earns part credit.
_ALONG_THE_EDGES = "; ".join([*(f"(0, {y})" for y in _STOPS), *(f"({x}, 1)" for x in _STOPS[1:])])


def _path(curve: curves.Curve) -> list[list[str]]:
    return [[str(x), str(y)] for x, y in curve.points]


def places_to_ask(posing: Posing, places: int) -> int:
    """Enough to tell each point from the next, but no more than a sheet that was handed out asked for."""
    curve = posing.answer
    # A PR curve may stay at (0, 0) for several thresholds.
    gaps = (max(abs(x1 - x0), abs(y1 - y0)) for (x0, y0), (x1, y1) in pairwise(curve.points))
    least = min(filter(None, gaps), default=Fraction(1))
    while least * 10**places < 2 and places < limits.PLACES:
        places += 1
    return min(places, posing.before.places) if isinstance(posing.before, Curve) else places


@dataclass
class Curve(Question, kind="curve"):
    """A mistake's record is its path."""

    keys: ClassVar[dict[str, SpecKey]] = BY_VALUE
    readers: ClassVar[dict[str, Callable[[str], object]]] = {"curve": read_points}
    parts = ("x", "y", "fpr", "tpr", "recall", "precision")
    is_calculated = True
    lazy_guesses = ("(0, 0); (1, 1)", "(0, 0); (0, 1); (1, 1)", _ALONG_THE_EDGES)

    curve: str = ""  # "roc" or "pr"
    path: list[list[str]] = field(default_factory=list)  # exact coordinates

    @classmethod
    def fits(cls, posing: Posing) -> bool:
        curve = posing.answer
        return isinstance(curve, curves.Curve) and bool(curve.points) and curve.kind != curves.OWN

    @classmethod
    def pose(cls, posing: Posing) -> Curve:
        curve, ask = posing.answer, posing.ask
        typed = "; ".join(f"({x}, {y})" for x, y in curve.points)
        places = places_to_ask(posing, ask.places)
        return cls(posing.id, ask.points, typed, typed, places, curve=curve.kind, path=_path(curve))

    def link(self, posing: Posing, chain: Chain) -> None:
        chain.add_curve(self.id, posing.answer)

    def record(self, slip: curves.Curve) -> list[list[str]] | None:
        return _path(slip) if isinstance(slip, curves.Curve) and slip.points else None

    def _best(self, path: list[list[str]], typed: list[Point]) -> Result:
        return best_reading(self.curve, path, self.places, typed)

    def _is_same(self, path: list[list[str]], typed: list[Point]) -> bool:
        return is_same(self.curve, path, self.places, typed)

    def _warning(self, reading: list[Point], lang: str) -> str:
        return "" if is_in_the_square(reading) else say(lang, "unreadable.outside_square")

    def _axes(self, lang: str) -> list[str]:
        return [*curves.axes(self.curve, lang)]

    def _as_shown(self, point: list[str]) -> list[str]:
        return point

    @property
    def _shown(self) -> list[list[str]]:
        return [*map(self._as_shown, self.path)]

    def lets_pass(self, record: list[list[str]]) -> bool:
        return self._is_same(self.path, [(coordinate(x), coordinate(y)) for x, y in record])

    def read(self, text: str) -> list[Point]:
        return read_points(text)

    def judge(self, reading: list[Point], lang: str) -> Judgement:
        share, astray, points = self._best(self.path, reading)
        if astray is None:
            return Judgement("right", 1, reading=points)
        mistakes = [name for name, path in self.mistakes.items() if self._is_same(path, reading)]
        x, y = (
            local_numbers(show(rounded(c, self.places)), lang) for c in points[min(astray, len(points) - 1)]
        )
        where = "stops_early" if astray == len(points) else "astray" if astray else "starts_wrong"
        note, share = say(lang, f"curve.{where}", point=say(lang, "curve.point", x=x, y=y)), round(share, 2)
        note = f"{note} {self._warning(reading, lang)}".strip()
        return Judgement("partial" if share else "wrong", share, mistakes, note, points, reading)

    def accepts(self) -> object:
        return self.path, self.places

    def how_to_answer(self, lang: str) -> str:
        return say(lang, "answer.curve", places=say(lang, "answer.places", count=self.places))

    def field(self, lang: str) -> Field:
        return Field("lines", self.how_to_answer(lang))

    def right_answer(self, lang: str) -> str:
        return local_numbers("; ".join(say(lang, "curve.point", x=x, y=y) for x, y in self._shown), lang)

    def answer_markdown(self, lang: str) -> str:
        return local_numbers("; ".join(point_text(x, y, lang) for x, y in self._shown), lang)

    def sketch(self, reading: list[Point], with_answer: bool) -> Block:
        return TypedPath(self.curve, [[float(x), float(y)] for x, y in reading], self.path * with_answer)

    @property
    def _thresholds(self) -> list[list[str]]:
        return self.path[1:] if self.curve == "roc" else self.path

    def _are_asked(self, is_last: bool) -> tuple[bool, bool]:
        """Which coordinates of a point a platform asks for: not those that every curve has."""
        return not is_last, not is_last or self.curve != "roc"

    def _rows(self) -> dict[int, list[tuple[str, bool]]]:
        """Points by the rank of their threshold, and which coordinates are asked."""
        points = self._thresholds
        last = len(points)
        count = min(last, _MOST_ROWS)
        ranks = (ceil(row * last / count) for row in range(1, count + 1))
        return {it: [*zip(points[it - 1], self._are_asked(it == last > 1), strict=True)] for it in ranks}

    def blank(self, lang: str, with_hints: bool) -> GridBlank:
        def cell(exact: str, is_asked: bool) -> Cell:
            value = coordinate(exact)
            shown, right = show(rounded(value, self.places)), [around(value, self.places)]
            blank = NumberBlank("", shown, right, places=self.places, exact=exact)
            return Cell(exact, blank if is_asked else None)

        rows = {rank: [cell(*item) for item in row] for rank, row in self._rows().items()}
        # The same menu for every cell: the values of this curve and of its mistaken twins.
        paths = (self.path, *self.mistakes.values())
        points = (point for path in paths for rank in rows for point in path[rank - 1 : rank + 1])
        menu = sorted(
            {"0", "1", *(value for point in points for value in self._as_shown(point))}, key=coordinate
        )
        return GridBlank(say(lang, f"lms.{self.kind}"), ["k", *self._axes(lang)], rows, self.places, menu)

    @property
    def blank_count(self) -> int:
        return sum(is_asked for row in self._rows().values() for _, is_asked in row)

    def losses(self) -> list[str]:
        cut = [f"only {_MOST_ROWS} of the points are asked"] * (len(self._thresholds) > _MOST_ROWS)
        return ["asked as a table of points, with credit for each coordinate", *cut]
