"""Metrics and curves of a score list."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from math import nan
from typing import Any

from grader import limits
from grader.blocks import Block
from grader.curves import Counts, Curve, points
from grader.solver import exhibits, near_misses
from grader.solver.areas import PR_RULES, TRAPEZOID, lowest_terms, pr_area, routes_under
from grader.solver.data import Scores
from grader.solver.grids import long_grid, words
from grader.solver.own_curves import Making
from grader.solver.quantity import (
    MOST_TRACED,
    NOT_NEGATIVE,
    RATE,
    Formula,
    Quantity,
    Route,
    constant,
    from_formula,
    sum_route,
    worked_out,
)
from grader.solver.registry import SolverError, declare, defined
from grader.values import Table

PR_AREAS = (*PR_RULES, "pr_auc_interpolated")

_PAIR_KINDS = {"ordered_pairs": "Ordered", "tied_pairs": "Tied", "pairs": "Pairs"}
_AUC = Formula("(Ordered + Tied/2)/Pairs")
_AUC_WITHOUT_TIES = Formula("Ordered/Pairs")
_AUC_FROM_RANKS = Formula("(W - m*(m + 1)/2)/(m*n)")


@lru_cache(maxsize=512)
def _pair_count(name: str, pairs: tuple[int, int, int]) -> Quantity:
    value = dict(zip(_PAIR_KINDS, pairs, strict=True))[name]
    details = {"metric": name, "symbol": _PAIR_KINDS[name], "is_count": True, "bounds": NOT_NEGATIVE}
    # A single tie that is counted wrongly is a mistake of method.
    can_be_off = name == "ordered_pairs" or (name == "tied_pairs" and value > 1)
    off = [count for count in (value - 1, value + 1) if can_be_off and 0 <= count <= pairs[2]]
    return constant(value, identity=(name, pairs), miscounts=lambda: off, **details)


def _pair_inputs(formula: Formula, pairs: tuple[int, int, int]) -> dict[str, Quantity]:
    return {
        symbol: _pair_count(name, pairs) for name, symbol in _PAIR_KINDS.items() if symbol in formula.names
    }


@lru_cache(maxsize=512)
def _from_pairs(formula: Formula, pairs: tuple[int, int, int], objects: int = 0) -> Quantity:
    among_all = {"All": _all_pairs(objects)} if "All" in formula.names else {}
    return from_formula(formula, _pair_inputs(formula, pairs) | among_all)


def rank_total(pairs: tuple[int, int, int], positives: int, tie: Decimal = Decimal("0.5")) -> Decimal:
    """A positive's rank counts the negatives below it, and the positives up to itself."""
    return pairs[0] + pairs[1] * tie + positives * (positives + 1) // 2


@lru_cache(maxsize=4096)
def _auc_of_pairs(pairs: tuple[int, int, int], counts: Counts) -> Quantity:
    is_long = len(counts) > MOST_TRACED

    def routes() -> Iterator[Route]:
        for formula in (_AUC,) if pairs[1] else (_AUC_WITHOUT_TIES, _AUC):
            yield Route(formula, _pair_inputs(formula, pairs))
        if counts and pairs[2]:
            yield from () if is_long else routes_under(points("roc", counts, lowest_terms), TRAPEZOID)
            sizes = dict(zip("mn", map(constant, counts[-1]), strict=True))
            ranks = constant(rank_total(pairs, counts[-1][0]), identity=("rank_sum", counts))
            yield Route(_AUC_FROM_RANKS, {"W": ranks, **sizes})

    return worked_out(
        routes,
        identity=("roc_auc", counts or pairs),
        metric="roc_auc",
        symbol="AUC",
        bounds=RATE,
        has_steps=True,
        untraced=len(counts) * is_long,
        rivals=partial(near_misses.of_roc_curve, counts) if counts else None,
    )


def _is_listed(scores: Scores) -> bool:
    """Nobody goes through a longer ranking object by object, rightly or wrongly."""
    return len(scores.values) <= limits.SCORES


def roc_auc(scores: Scores) -> Quantity:
    return _auc_of_pairs(scores.pairs, scores.counts if _is_listed(scores) else ())


def _curve_counts(scores: Scores) -> Counts:
    if len(scores.counts) > limits.CURVE_POINTS:
        raise SolverError(f"Curves and PR areas are limited to {limits.CURVE_POINTS:,} points.")
    return scores.counts


def _wrong_auc(source: str, needs_ties: bool = False) -> Callable[[Scores], Quantity | None]:
    formula = Formula(source)

    def compute(scores: Scores) -> Quantity | None:
        if needs_ties and not scores.pairs[1]:
            return None
        return _from_pairs(formula, scores.pairs)

    return compute


def _all_pairs(objects: int) -> Quantity:
    return constant(objects * (objects - 1) // 2)


_AMONG_ALL_PAIRS = Formula("(Ordered + Tied/2)/All")
_SAME_CLASS_AS_ORDERED = Formula("(Ordered + Tied/2 + All - Pairs)/All")


def _auc_over_all_pairs(formula: Formula, scores: Scores) -> Quantity:
    return _from_pairs(formula, scores.pairs, len(scores.values))


def _one_by_one(labels: list[bool]) -> Counts:
    return tuple((tp, seen - tp) for seen, tp in enumerate(accumulate(map(int, labels)), 1))


def _unsorted(scores: Scores) -> Counts | None:
    values = scores.values.tolist()
    return None if values == sorted(values, reverse=True) else _one_by_one(scores.labels.tolist())


def _ties_broken(positives_first: bool, scores: Scores) -> Counts | None:
    if not scores.pairs[1]:
        return None
    objects = zip(scores.values.tolist(), scores.labels.tolist(), strict=True)
    ranked = sorted(objects, key=lambda item: (item[0], item[1] == positives_first), reverse=True)
    return _one_by_one([label for _, label in ranked])


_MISCOUNTS: dict[str, Callable[[Scores], Counts | None]] = {
    "unsorted_scores": _unsorted,
    "ties_as_wins": partial(_ties_broken, True),
    "ties_as_losses": partial(_ties_broken, False),
    "wrong_positive_class": lambda scores: scores.flipped.counts,
}


def _miscounts(from_counts: Callable[[Counts], Any]) -> dict[str, Callable[[Scores], Any]]:
    def compute(miscount: Callable[[Scores], Counts | None], scores: Scores) -> Any:
        return from_counts(counts) if _is_listed(scores) and (counts := miscount(scores)) else None

    return {mistake: partial(compute, miscount) for mistake, miscount in _MISCOUNTS.items()}


def _declare_curve(kind: str) -> None:
    def from_counts(counts: Counts, scores: Scores | None = None) -> Curve:
        return Curve(kind, tuple(points(kind, counts)), counts, making=Making(scores=scores))

    def mirrored(scores: Scores) -> Curve:
        return Curve(kind, tuple((y, x) for x, y in points(kind, scores.counts)), ())

    declare(
        f"{kind}_curve",
        (Scores,),
        lambda scores: from_counts(_curve_counts(scores), scores),
        mistakes={**_miscounts(from_counts), "axes_swapped": mirrored},
        conventions=("threshold", f"{kind}_curve"),
        exhibits=partial(exhibits.curve, kind, ""),
    )


def _area_by(name: str, scores: Scores) -> Quantity:
    return pr_area(name, _curve_counts(scores))


def _mistaken_area(name: str, counts: Counts) -> Quantity:
    """Nobody works out a long one by hand, so an estimate tells it."""
    if len(counts) <= MOST_TRACED or not counts[-1][0]:
        return pr_area(name, counts)
    return constant(repr(near_misses.pr_area(name, counts)))


def _by_another_rule(name: str, scores: Scores) -> Quantity:
    return _mistaken_area(name, _curve_counts(scores))


def _estimated_areas(name: str, scores: Scores) -> dict[str, float]:
    miscounts = {
        mistake: miscount(scores) if _is_listed(scores) else None for mistake, miscount in _MISCOUNTS.items()
    }
    return {
        "": near_misses.pr_area(name, scores.counts),
        **{f"rule_{other}": near_misses.pr_area(other, scores.counts) for other in PR_AREAS if other != name},
        **{
            mistake: near_misses.pr_area(name, counts) if counts else nan
            for mistake, counts in miscounts.items()
        },
    }


def _by_the_other_rule(scores: Scores, threshold: Quantity) -> Table | None:
    table = scores.at(defined(threshold), is_misread=True)
    return None if table == scores.at(threshold.value) else table


def _ranks(scores: Scores) -> list[tuple[Any, int, Decimal]]:
    """Score, class and rank of each object, from the lowest score up."""
    ranked = []
    thresholds, *sides = (column.tolist() for column in scores.sweep)
    steps = zip(thresholds, pairwise(((0, 0), *zip(*sides, strict=True))), strict=True)
    for score, ((tp, fp), (next_tp, next_fp)) in steps:
        rank = len(scores.values) - Decimal(tp + fp + next_tp + next_fp - 1) / 2
        ranked += [(score, 1, rank)] * (next_tp - tp) + [(score, 0, rank)] * (next_fp - fp)
    return ranked[::-1]


def _rank_grid(scores: Scores) -> list[Block]:
    header, rows = [words(f"table.{key}") for key in ("score", "label", "rank")], _ranks(scores)
    return [long_grid(header, len(rows), rows.__getitem__)]


def rank_sum(scores: Scores) -> Quantity:
    route = sum_route([constant(rank) for _, label, rank in _ranks(scores) if label])
    identity = ("rank_sum", scores.counts)
    total = float(rank_total(scores.pairs, len(scores.positives)))
    off = [total + step for step in (-1, 1, *(-0.5, 0.5) * (scores.pairs[1] > 1))]
    return worked_out(
        lambda: [route], identity=identity, symbol="W", bounds=NOT_NEGATIVE, miscounts=lambda: off
    )


def _rank_sum_with_ties_as(tie: int, scores: Scores) -> Quantity | None:
    total = rank_total(scores.pairs, len(scores.positives), Decimal(tie))
    return constant(total) if scores.pairs[1] else None


def _descending_rank_sum(scores: Scores) -> Quantity:
    return constant(len(scores.positives) * (len(scores.values) + 1) - defined(rank_sum(scores)))


declare(
    "at_threshold",
    (Scores, Quantity),
    lambda scores, threshold: scores.at(defined(threshold)),
    mistakes={"strict_threshold": _by_the_other_rule},
    conventions=("threshold",),
    exhibits=exhibits.at_threshold,
)
declare(
    "pairs",
    (Scores,),
    lambda scores: _pair_count("pairs", scores.pairs),
    mistakes={
        "same_class_pairs": lambda scores: _all_pairs(len(scores.values)),
        "classes_added": lambda scores: constant(len(scores.values)),
    },
    exhibits=exhibits.pair_grid,
)
declare(
    "ordered_pairs",
    (Scores,),
    lambda scores: _pair_count("ordered_pairs", scores.pairs),
    mistakes={
        "ties_as_wins": lambda scores: constant(sum(scores.pairs[:2])) if scores.pairs[1] else None,
        "wrong_positive_class": lambda scores: constant(scores.flipped.pairs[0]),
    },
    exhibits=exhibits.pair_grid,
)
declare(
    "tied_pairs",
    (Scores,),
    lambda scores: _pair_count("tied_pairs", scores.pairs),
    exhibits=exhibits.pair_grid,
)
declare(
    "roc_auc",
    (Scores,),
    roc_auc,
    mistakes={
        "one_minus_auc": _wrong_auc("1 - (Ordered + Tied/2)/Pairs"),
        "ties_as_wins": _wrong_auc("(Ordered + Tied)/Pairs", needs_ties=True),
        "ties_as_losses": _wrong_auc("Ordered/Pairs", needs_ties=True),
        "ties_left_out": _wrong_auc("Ordered/(Pairs - Tied)", needs_ties=True),
        "same_class_pairs": partial(_auc_over_all_pairs, _AMONG_ALL_PAIRS),
        "same_class_pairs_as_ordered": partial(_auc_over_all_pairs, _SAME_CLASS_AS_ORDERED),
        "zero_for_undefined": lambda scores: None if scores.pairs[2] else constant(0),
    },
    conventions=("ties",),
    exhibits=lambda scores: [*exhibits.pair_grid(scores), exhibits.curve_figure("roc", scores, "roc_auc")],
)
declare(
    "rank_sum",
    (Scores,),
    rank_sum,
    mistakes={
        "ranks_descending": _descending_rank_sum,
        "wrong_positive_class": lambda scores: rank_sum(scores.flipped),
        "ties_as_wins": partial(_rank_sum_with_ties_as, 1),
        "ties_as_losses": partial(_rank_sum_with_ties_as, 0),
    },
    conventions=("ranks",),
    exhibits=_rank_grid,
)
_declare_curve("roc")
_declare_curve("pr")
for _name in PR_AREAS:
    declare(
        _name,
        (Scores,),
        partial(_area_by, _name),
        mistakes={
            **{f"rule_{other}": partial(_by_another_rule, other) for other in PR_AREAS if other != _name},
            **_miscounts(partial(_mistaken_area, _name)),
            "roc_auc_for_pr": roc_auc,
        },
        estimates=partial(_estimated_areas, _name),
        conventions=("threshold", _name),
        exhibits=partial(exhibits.curve, "pr", _name),
    )
