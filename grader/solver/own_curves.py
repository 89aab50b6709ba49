"""A teacher's own curve through two lists, the ROC curve of one table, and the area under any curve."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

from grader.blocks import Block, CurveFigure, Plot
from grader.curves import OWN, Curve, written
from grader.expressions.decimals import places_of, rounded
from grader.expressions.grammar import Tree
from grader.language import Text
from grader.solver import follow
from grader.solver.areas import TRAPEZOID, routes_under
from grader.solver.cells import MISREADINGS, OTHER_CLASS, SWAPPED
from grader.solver.data import Scores
from grader.solver.grids import words
from grader.solver.interpreter import Interpreter
from grader.solver.list_functions import numbers_of
from grader.solver.list_tables import label_of
from grader.solver.quantity import Formula, Quantity, Route, constant, from_formula, sum_route, worked_out
from grader.solver.registry import FUNCTIONS, SolverError, UndefinedError, declare, defined
from grader.solver.series import Series, is_datum, of_values
from grader.values import Table

_ROC_TITLES = ({"en": "FPR"}, {"en": "TPR"})
_ITSELF = Formula("v")
_LARGEST_DENOMINATOR = 10**9
_SAME = Fraction(1, 10**29)
_SHORT_DECIMAL = 4
_PLACES_KEPT = 12  # of a coordinate that is no fraction


@dataclass(frozen=True)
class Making:
    """What a curve was made from. Curves with the same points are equal, whatever this holds."""

    lists: Sequence[Series] = field(default=(), compare=False)  # x and y
    titles: Sequence[Text] = field(default=(), compare=False)
    start: Sequence[Quantity] = field(default=(), compare=False)  # what stands before the items of each list
    scores: Scores | None = field(default=None, compare=False)

    @property
    def coordinates(self) -> list[tuple[Quantity, Quantity]]:
        sides = ([*self.start, *numbers_of(series, "curve")] for series in self.lists)
        return [*zip(*sides, strict=True)]

    def gives_x(self, shown: Sequence[str] = ()) -> bool:
        """Whether x is read off the statement, whose derived values are `shown`, and not worked out."""
        return _is_given(self.lists[0], shown)

    def worked_out(self) -> Iterator[tuple[int, int, Quantity]]:
        """The coordinates that later work may take up, each after the index of its point and of its axis."""
        for index, point in enumerate(self.coordinates):
            yield from (
                (index, side, it) for side, it in enumerate(point) if it.identity and not is_datum(it)
            )

    def formulas(self, asked: follow.Asked) -> list[list[Tree | None]]:
        """Each coordinate over the earlier answers that it rests on, if any."""
        points = ([from_formula(_ITSELF, {"v": it}) for it in point] for point in self.coordinates)
        return [[follow.first_formula(it, asked) for it in point] for point in points]

    def axis_names(
        self, solver: Interpreter, labels: Mapping[str, Any], say: Callable[[Any], Text]
    ) -> list[Text]:
        """Those that the call gives, or else what the spec calls the lists. `say` fills in one of the `labels`."""
        known = {name: solver.value(tree) for name in labels if solver.has_used(tree := ("name", name))}
        lists = {name: value for name, value in known.items() if isinstance(value, Series)}

        def called(series: Series, letter: str) -> Text:
            same = [name for name, value in lists.items() if value.items is series.items]
            if same or series.label:
                return say(labels[same[0]]) if same else label_of(series, {})
            return {"en": series.symbol[1].replace("_", " ") if series.symbol[0] == "name" else letter}

        return [*self.titles, *[*map(called, self.lists, "xy")][len(self.titles) :]]


def _is_given(series: Series, shown: Sequence[str]) -> bool:
    if not series.sources or (series.symbol[0] == "name" and series.symbol[1] in shown):
        return True
    tree, lists = series.formula or series.symbol, series.lists_behind
    if tree[:2] == ("call", "list"):
        return all(_is_given(it, shown) if isinstance(it, Series) else not it.route for it in series.sources)
    return tree[0] in ("*", "/") and len(lists) == 1 and _is_given(lists[0], shown)


@dataclass
class Unnamed(Block, kind="unnamed_plot"):
    """A figure that waits for the spec's names for its axes. No key holds it."""

    curve: Curve
    is_shaded: bool = False
    worked: bool = False

    def named(self, solver: Interpreter, labels: Mapping[str, Any], say: Callable[[Any], Text]) -> Plot:
        names = self.curve.making.axis_names(solver, labels, say)
        points = [[*map(written, point)] for point in self.curve.points]
        return Plot(names, points, self.curve.marks, self.is_shaded, self.worked)


def figure(curve: Curve) -> Block:
    """For a statement."""
    if not curve.points:
        raise UndefinedError("a curve here is undefined")
    return Unnamed(curve) if curve.kind == OWN else CurveFigure(curve.kind, curve.counts, marks=curve.marks)


def _fraction(value: Decimal) -> Fraction:
    near = (precise := Fraction(value)).limit_denominator(_LARGEST_DENOMINATOR)
    return near if abs(near - precise) < _SAME else Fraction(rounded(value, _PLACES_KEPT))


def _made(making: Making) -> Curve:
    """It is undefined if any of its coordinates is."""
    points = making.coordinates
    if any(number.value is None for point in points for number in point):
        points = []
    exact = tuple((_fraction(defined(x)), _fraction(defined(y))) for x, y in points)
    if len({*exact}) == 1:
        raise UndefinedError("a curve needs two different points")
    return Curve(OWN, exact, (), making=making)


def _curve(
    start: Sequence[Quantity], across: Series | Quantity, up: Series | Quantity, *titles: Text
) -> Curve:
    xs, ys = (it if isinstance(it, Series) else Series([it], ("call", "list"), [it]) for it in (across, up))
    if len(xs.items) != len(ys.items):
        raise SolverError(f"curve() needs a y for each x, but got {len(xs.items)} and {len(ys.items)} items.")
    return _made(Making((xs, ys), titles, start))


def _mirrored(compute: Callable[..., Curve], *arguments: Any) -> Curve:
    curve = compute(*arguments)
    return Curve(OWN, tuple((y, x) for x, y in curve.points), ())


def _working(compute: Callable[..., Curve], *arguments: Any) -> list[Block | Series]:
    """One table for both lists, and the figure."""
    curve = compute(*arguments)
    xs, ys = curve.making.lists
    places = of_values(range(1, len(xs.items) + 1), ("name", "i"))
    across = replace(xs, sources=[places]) if xs.sources and curve.making.gives_x() else xs
    table = replace(ys, sources=[across, ys] if ys.is_by_threshold else [places, across, ys])
    drawn = [Unnamed(curve, worked=True)] if curve.points else []
    return [replace(table, is_rearranged=False), *drawn]


def _through(across: str, up: str, table: Table) -> Curve:
    """From (0, 0) to (1, 1) by way of two metrics of the table."""
    rates = [FUNCTIONS[name].compute(table) for name in (across, up)]
    lists = [Series([constant(0), rate, constant(1)], ("call", "list"), [rate]) for rate in rates]
    return _made(Making(lists, _ROC_TITLES))


_of_table = partial(_through, "fpr", "recall")


def _misread(mistake: str, table: Table) -> Curve:
    return _of_table(MISREADINGS[mistake](table))


def _rates_and_figure(table: Table) -> list[Block | Series]:
    curve = _of_table(table)
    rates = [series.items[1] for series in curve.making.lists]
    return [Series(rates, ("call", "list"), rates), *[Unnamed(curve, worked=True)] * bool(curve.points)]


def _plainly(number: Quantity) -> Quantity:
    """A short decimal goes into a step as it is, and not as the fraction that it came from."""
    return constant(value) if places_of(value := defined(number)) <= _SHORT_DECIMAL else number


def _area(curve: Curve) -> Quantity:
    """An area below the x axis counts as negative."""
    points, numbers = [*curve.points], curve.making.coordinates if curve.making else []
    if points and points[0][0] > points[-1][0]:
        points, numbers = points[::-1], numbers[::-1]
    if any(x1 < x0 for (x0, _), (x1, _) in pairwise(points)):
        raise UndefinedError("area() needs a curve that does not turn back")

    def routes() -> Iterator[Route]:
        if points and numbers:
            corners = (
                dict(zip(("x0", "y0", "x1", "y1"), map(_plainly, (*start, *end)), strict=True))
                for start, end in pairwise(numbers)
                if start[0].value != end[0].value
            )
            yield sum_route([from_formula(TRAPEZOID, it, metric="trapezoid", symbol="S") for it in corners])
        if points:
            yield from routes_under(
                [(x.as_integer_ratio(), y.as_integer_ratio()) for x, y in points], TRAPEZOID
            )

    return worked_out(routes, identity=("area", curve.points), metric="area", symbol="S", has_steps=True)


def _by_rectangles(side: int, curve: Curve) -> Quantity | None:
    points = sorted(curve.points, key=lambda point: point[0])
    area = sum(((ends[1][0] - ends[0][0]) * ends[side][1] for ends in pairwise(points)), Fraction(0))
    slip = constant(Decimal(area.numerator) / area.denominator)
    return slip if points and abs(slip.approximate - _area(curve).approximate) > 1e-12 else None


def _shaded(curve: Curve) -> list[Block]:
    titles = _ROC_TITLES if curve.kind == "roc" else [words("metric.recall"), words("metric.precision")]
    own = curve if curve.kind == OWN else curve._replace(making=Making(titles=titles))
    return [Unnamed(own, is_shaded=True, worked=True)] if curve.points else []


for _name, _start, _kinds in (
    ("curve", (), Series),
    ("curve_from_origin", (constant(0),), (Series, Quantity)),
):
    declare(
        _name,
        (_kinds, _kinds, dict, dict),
        _compute := partial(_curve, _start),
        optional=2,
        mistakes={"axes_swapped": partial(_mirrored, _compute)},
        exhibits=partial(_working, _compute),
    )
declare(
    "table_roc_curve",
    (Table,),
    _of_table,
    mistakes={
        "axes_swapped": partial(_mirrored, _of_table),
        "specificity_for_fpr": partial(_through, "specificity", "recall"),
        "precision_for_tpr": partial(_through, "fpr", "precision"),
        **{mistake: partial(_misread, mistake) for mistake in (SWAPPED, OTHER_CLASS)},
    },
    exhibits=_rates_and_figure,
)
declare(
    "area",
    (Curve,),
    _area,
    mistakes={
        "left_rectangles": partial(_by_rectangles, 0),
        "right_rectangles": partial(_by_rectangles, 1),
    },
    conventions=("area",),
    exhibits=_shaded,
)
