"""Metrics and curves of a score list."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any

from grader.solver import exhibits
from grader.solver.areas import PR_RULES, TRAPEZOID, pr_area, pr_points, roc_points, routes_under
from grader.solver.data import Counts, Curve, Scores, Table
from grader.solver.quantity import (
    NOT_NEGATIVE,
    RATE,
    Formula,
    Quantity,
    Route,
    constant,
    from_formula,
    worked_out,
)
from grader.solver.registry import declare, defined

PR_AREAS = (*PR_RULES, "pr_auc_interpolated")

_PAIR_KINDS = {"ordered_pairs": "Ordered", "tied_pairs": "Tied", "pairs": "Pairs"}
_AUC = Formula("(Ordered + Tied/2)/Pairs")
_AUC_WITHOUT_TIES = Formula("Ordered/Pairs")


def _pair_count(name: str, pairs: tuple[int, int, int]) -> Quantity:
    value = dict(zip(_PAIR_KINDS, pairs, strict=True))[name]
    details = {"metric": name, "symbol": _PAIR_KINDS[name], "is_count": True, "bounds": NOT_NEGATIVE}
    return constant(value, identity=(name, pairs), **details)


def _pair_inputs(formula: Formula, pairs: tuple[int, int, int]) -> dict[str, Quantity]:
    return {
        symbol: _pair_count(name, pairs) for name, symbol in _PAIR_KINDS.items() if symbol in formula.names
    }


def auc_of_pairs(pairs: tuple[int, int, int], counts: Counts = ()) -> Quantity:
    def routes() -> Iterator[Route]:
        for formula in (_AUC,) if pairs[1] else (_AUC_WITHOUT_TIES, _AUC):
            yield Route(formula, _pair_inputs(formula, pairs))
        if counts and pairs[2]:
            yield from routes_under(roc_points(counts), TRAPEZOID)

    return worked_out(routes, identity=("roc_auc", counts), metric="roc_auc", symbol="AUC", bounds=RATE)


_remembered_auc = lru_cache(maxsize=4096)(auc_of_pairs)


def roc_auc(scores: Scores) -> Quantity:
    return _remembered_auc(scores.pairs, scores.counts)


def _wrong_auc(source: str, needs_ties: bool = False) -> Callable[[Scores], Quantity | None]:
    formula = Formula(source)

    def compute(scores: Scores) -> Quantity | None:
        if needs_ties and not scores.pairs[1]:
            return None
        return from_formula(formula, _pair_inputs(formula, scores.pairs))

    return compute


def _all_pairs(scores: Scores) -> Quantity:
    return constant(len(scores.values) * (len(scores.values) - 1) // 2)


_AMONG_ALL_PAIRS = Formula("(Ordered + Tied/2)/All")
_SAME_CLASS_AS_ORDERED = Formula("(Ordered + Tied/2 + All - Pairs)/All")


def _auc_over_all_pairs(formula: Formula, scores: Scores) -> Quantity:
    return from_formula(formula, {**_pair_inputs(formula, scores.pairs), "All": _all_pairs(scores)})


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
        return from_counts(counts) if (counts := miscount(scores)) else None

    return {mistake: partial(compute, miscount) for mistake, miscount in _MISCOUNTS.items()}


def _declare_curve(kind: str, points: Callable[[Counts], list[Any]], convention: str) -> None:
    def from_counts(counts: Counts) -> Curve:
        return Curve(kind, tuple(points(counts)), counts)

    def mirrored(scores: Scores) -> Curve:
        return Curve(kind, tuple((y, x) for x, y in points(scores.counts)), ())

    declare(
        f"{kind}_curve",
        (Scores,),
        lambda scores: from_counts(scores.counts),
        mistakes={**_miscounts(from_counts), "axes_swapped": mirrored},
        conventions=("threshold", convention),
        exhibits=partial(exhibits.curve, kind, ""),
    )


def _area_by(name: str, scores: Scores) -> Quantity:
    return pr_area(name, scores.counts)


def _at_threshold_strictly(scores: Scores, threshold: Quantity) -> Table | None:
    table = scores.at(defined(threshold), strictly=True)
    return None if table == scores.at(threshold.value) else table


declare(
    "at_threshold",
    (Scores, Quantity),
    lambda scores, threshold: scores.at(defined(threshold)),
    mistakes={"strict_threshold": _at_threshold_strictly},
    conventions=("threshold",),
    exhibits=exhibits.at_threshold,
)
declare(
    "pairs",
    (Scores,),
    lambda scores: _pair_count("pairs", scores.pairs),
    mistakes={"same_class_pairs": _all_pairs},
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
        "same_class_pairs": partial(_auc_over_all_pairs, _AMONG_ALL_PAIRS),
        "same_class_pairs_as_ordered": partial(_auc_over_all_pairs, _SAME_CLASS_AS_ORDERED),
        "zero_for_undefined": lambda scores: None if scores.pairs[2] else constant(0),
    },
    conventions=("ties",),
    exhibits=lambda scores: exhibits.pair_grid(scores) + exhibits.curve("roc", "roc_auc", scores)[1:],
)
_declare_curve("roc", roc_points, "roc_curve")
_declare_curve("pr", pr_points, "pr_curve")
for _name in PR_AREAS:
    declare(
        _name,
        (Scores,),
        partial(_area_by, _name),
        mistakes={
            **{f"rule_{other}": partial(_area_by, other) for other in PR_AREAS if other != _name},
            **_miscounts(partial(pr_area, _name)),
        },
        conventions=("threshold", _name),
        exhibits=partial(exhibits.curve, "pr", _name),
    )
