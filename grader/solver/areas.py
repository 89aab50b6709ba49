"""Areas under ROC and PR curves, as sums of the pieces that a student would draw."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from grader import curves
from grader.curves import PR_STARTS, Counts
from grader.expressions.decimals import CONTEXT
from grader.solver import near_misses
from grader.solver.quantity import (
    MOST_TRACED,
    RATE,
    Formula,
    Quantity,
    Route,
    constant,
    from_formula,
    long_sum_route,
    ratio,
    sum_route,
    without_working,
    worked_out,
)

Ratio = tuple[int, int]
"""In its lowest terms. A Fraction takes ten times as long to make, compare and hash."""

Point = tuple[Ratio, Ratio]

TRAPEZOID = Formula("(x1 - x0)*(y0 + y1)/2")
RECTANGLE = Formula("(x1 - x0)*y1")
_TRIANGLE = Formula("(x1 - x0)*(y1 - y0)/2")
# Precision along a step on which TP grows by a and TP + FP by b, from TP = t and TP + FP = s.
INTERPOLATED = Formula("a/(m*b)*(a + (t - a*s/b)*ln((s + b)/s))")


class Rule(NamedTuple):
    piece: Formula
    start: int  # the precision at recall 0

    @property
    def first_point(self) -> Point:
        return (0, 1), (self.start, 1)


PR_RULES = {
    **{name: Rule(TRAPEZOID, start) for name, start in PR_STARTS.items()},
    "average_precision": Rule(RECTANGLE, 1),
}


def lowest_terms(top: int, bottom: int) -> Ratio:
    common = gcd(top, bottom)
    return top // common, bottom // common


def _corners(start: Point, end: Point) -> dict[str, Ratio]:
    return {"x0": start[0], "y0": start[1], "x1": end[0], "y1": end[1]}


def _piece(formula: Formula, shape: str, start: Point, end: Point) -> Quantity:
    corners = _corners(start, end)
    inputs = {name: ratio(*corners[name]) for name in formula.names}
    return from_formula(formula, inputs, metric=shape, symbol="S")


@lru_cache(maxsize=4096)
def _pieces(formula: Formula, start: Point, end: Point, split: bool) -> tuple[Quantity, ...]:
    (x0, y0), (x1, y1) = start, end
    low, high = (y0, y1) if y0[0] * y1[1] < y1[0] * y0[1] else (y1, y0)
    if x0 == x1 or not (y1[0] if formula is RECTANGLE else y0[0] or y1[0]):
        return ()
    if formula is RECTANGLE or y0 == y1:
        return (_piece(RECTANGLE, "rectangle", start, end),)
    if not low[0]:
        return (_piece(TRAPEZOID, "triangle", start, end),)
    if not split:
        return (_piece(TRAPEZOID, "trapezoid", start, end),)
    below = _piece(RECTANGLE, "rectangle", start, (x1, low))
    return below, _piece(_TRIANGLE, "triangle", (x0, low), (x1, high))


def _without_level_runs(points: list[Point]) -> list[Point]:
    inner = (
        now
        for before, now, after in zip(points, points[1:], points[2:], strict=False)
        if not before[1] == now[1] == after[1]
    )
    return [points[0], *inner, points[-1]]


def routes_under(points: list[Point], formula: Formula) -> Iterator[Route]:
    """The usual ways to cut up an area: level runs whole or step by step, trapezoids whole or in two."""
    seen = []
    for path in (_without_level_runs(points), points):
        for split in (False, True):
            pieces = [piece for ends in pairwise(path) for piece in _pieces(formula, *ends, split)]
            if pieces not in seen:
                seen.append(pieces)
                yield sum_route(pieces)


def _interpolated_pieces(stops: Counts, positives: int) -> Iterator[Quantity]:
    for (tp, fp), (next_tp, next_fp) in pairwise(stops):
        gain, step = next_tp - tp, next_tp + next_fp - tp - fp
        if gain and tp * step == gain * (tp + fp):  # precision stays level, so no logarithm is needed
            ends = ((lowest_terms(hits, positives), lowest_terms(gain, step)) for hits in (tp, next_tp))
            yield from _pieces(RECTANGLE, *ends, False)
        elif gain:
            values = {"a": gain, "b": step, "t": tp, "s": tp + fp, "m": positives}
            inputs = {name: constant(value) for name, value in values.items()}
            yield from_formula(INTERPOLATED, inputs, metric="curved_piece", symbol="S")


def _long_route(name: str, counts: Counts) -> Route | None:
    """A piece for each gain in recall, of which only those that a solution shows keep their working."""
    gains = [ends for ends in pairwise(((0, 0), *counts)) if ends[1][0] > ends[0][0]]
    if len(gains) <= MOST_TRACED // 2:
        return None
    positives, negatives = counts[-1]
    if not (rule := PR_RULES.get(name)):
        shown = [piece for ends in (*gains[:2], gains[-1]) for piece in _interpolated_pieces(ends, positives)]
        middle = near_misses.pr_area(name, counts) - sum(piece.approximate for piece in shown)
        return long_sum_route(
            shown, without_working(Decimal(repr(middle)), len(gains)), shown[-1], len(gains)
        )

    def point(tp: int, fp: int) -> Point:
        return curves.point("pr", tp, fp, positives, negatives, lowest_terms) if tp + fp else rule.first_point

    corners = [(point(*start), point(*end)) for start, end in gains]
    shown = [piece for ends in (*corners[:2], corners[-1]) for piece in _pieces(rule.piece, *ends, False)]
    exact = sum(
        rule.piece.exactly({name: Fraction(*it) for name, it in _corners(*ends).items()})
        for ends in corners[2:-1]
    )
    rest = without_working(CONTEXT.divide(exact.numerator, exact.denominator), len(gains))
    rest.memo["exact"] = exact
    return long_sum_route(shown, rest, shown[-1], len(gains))


@lru_cache(maxsize=4096)
def pr_area(name: str, counts: Counts) -> Quantity:
    def routes() -> Iterator[Route]:
        if not counts[-1][0]:
            return
        if len(counts) > MOST_TRACED and (route := _long_route(name, counts)):
            yield route
        elif rule := PR_RULES.get(name):
            yield from routes_under(
                [rule.first_point, *curves.points("pr", counts, lowest_terms)], rule.piece
            )
        else:
            yield sum_route(list(_interpolated_pieces(((0, 0), *counts), counts[-1][0])))

    symbol = "AP" if name == "average_precision" else "AUC_PR"
    return worked_out(
        routes,
        identity=(name, counts),
        metric=name,
        symbol=symbol,
        bounds=RATE,
        has_steps=True,
        miscounts=partial(near_misses.with_a_swap, name, counts),
        rivals=partial(near_misses.of_pr_curve, counts),
    )
