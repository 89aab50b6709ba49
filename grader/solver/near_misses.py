"""Wrong values that have no name and no hint. Draws that tell them from the right answer are preferred."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice, pairwise
from math import log, nan, sqrt

from grader.curves import PR_STARTS, Counts
from grader.expressions.evaluate import Compiled, compile_tree
from grader.expressions.floats import FLOATS
from grader.expressions.grammar import Tree, operands, with_operands
from grader.solver.quantity import RATE, Formula, Quantity
from grader.values import Table

_LARGEST_FORMULA = 12  # inputs
_MOST_SHORTENED = 60  # forms of one formula
_LONGEST_RANKING = 40  # in a longer one, a swap moves no area that far


@lru_cache(maxsize=256)
def of_table(table: Table) -> dict[str, float]:
    """The other metrics of the family, and each cell over the other sums. A metric is under its symbol."""
    tp, fp, fn, tn = table
    total = sum(table) or nan
    p, r = tp / (tp + fp or nan), tp / (tp + fn or nan)
    tnr, npv = tn / (tn + fp or nan), tn / (tn + fn or nan)
    return {
        "P": p,
        "R": r,
        "TNR": tnr,
        "NPV": npv,
        "FPR": 1 - tnr,
        "FNR": 1 - r,
        "FDR": 1 - p,
        "FOR": 1 - npv,
        "Accuracy": (tp + tn) / total,
        "Errors": (fp + fn) / total,
        "Prevalence": (tp + fn) / total,
        "Neg": (fp + tn) / total,
        "PP": (tp + fp) / total,
        "PN": (fn + tn) / total,
        "BA": (r + tnr) / 2,
        "F1": 2 * tp / (2 * tp + fp + fn or nan),
        "Jaccard": tp / (tp + fp + fn or nan),
        "Informedness": r + tnr - 1,
        "Markedness": p + npv - 1,
        "G": sqrt(r * tnr),
        "TP among the right": tp / (tp + tn or nan),
        "TN among the right": tn / (tp + tn or nan),
        "FP for each TN": fp / (tn or nan),
        "FN for each TP": fn / (tp or nan),
        "tp": tp / total,
        "fp": fp / total,
        "fn": fn / total,
        "tn": tn / total,
    }


def others_of_table(table: Table, symbol: str) -> list[float]:
    own = ("Prevalence", "Neg") if symbol == "Baseline" else (symbol,)
    return [value for name, value in of_table(table).items() if name not in own]


def _pr_points(counts: Counts) -> list[tuple[float, float]]:
    return [(tp / (counts[-1][0] or nan), tp / (tp + fp)) for tp, fp in counts]


def _under(points: list[tuple[float, float]], height: Callable[[float, float], float]) -> float:
    return sum((x1 - x0) * height(y0, y1) for (x0, y0), (x1, y1) in pairwise(points))


def _mean(*values: float) -> float:
    return sum(values) / len(values)


@lru_cache(maxsize=4096)
def pr_area(name: str, counts: Counts) -> float:
    """A quick estimate of what `areas.pr_area` gives."""
    if not counts[-1][0]:
        return nan
    if name != "pr_auc_interpolated":
        path = [(0.0, float(PR_STARTS.get(name, 1))), *_pr_points(counts)]
        return _under(path, _mean if name in PR_STARTS else lambda _, after: after)
    area = 0.0
    for (tp, fp), (next_tp, next_fp) in pairwise(((0, 0), *counts)):
        gain, seen, step = next_tp - tp, tp + fp, next_tp + next_fp - tp - fp
        area += gain / step * (gain + (tp - gain * seen / step) * log((seen + step) / seen) if seen else gain)
    return area / counts[-1][0]


def with_a_swap(name: str, counts: Counts) -> Iterator[float]:
    """A PR area when a positive and a negative that are next to each other in the ranking change places."""
    stops = ((0, 0), *counts) if len(counts) <= _LONGEST_RANKING else ()
    for place, (before, now, after) in enumerate(zip(stops, stops[1:], stops[2:], strict=False)):
        if (after[0] - before[0], after[1] - before[1]) == (1, 1):
            swapped = (before[0] + after[0] - now[0], before[1] + after[1] - now[1])
            yield pr_area(name, (*counts[:place], swapped, *counts[place + 1 :]))


def of_pr_curve(counts: Counts) -> list[float]:
    """Other ways to make one number of a PR curve."""
    points = _pr_points(counts)
    found = [after for before, after in pairwise([(0.0, 0.0), *points]) if after[0] > before[0]]
    best, envelope = 0.0, []
    for x, y in points[::-1]:
        envelope.append((x, best := max(best, y)))
    return [
        _under(points, _mean),
        *(
            _under([(0, start), *path], height)
            for start in (0, 1)
            for path, height in ((points, min), (found, _mean))
        ),
        _under([(0, 1), *points], lambda before, _: before),
        _under([(0, 1), *envelope[::-1]], lambda _, after: after),
        _mean(*(y for _, y in points)),
        sum(y for _, y in found) / len(points),
        points[-1][1],
    ]


def of_roc_curve(counts: Counts) -> list[float]:
    """Other ways to make one number of a ROC curve."""
    positives, negatives = counts[-1]
    points = [(fp / (negatives or nan), tp / (positives or nan)) for tp, fp in counts]
    return [
        _mean(*(y for _, y in points)),
        _mean(0, *(y for _, y in points)),
        max(tp + negatives - fp for tp, fp in counts) / (positives + negatives),
        max((1 + y - x) / 2 for x, y in points),
        pr_area("average_precision", counts),
    ]


def _without_a_part(tree: Tree) -> Iterator[Tree]:
    """The formula with one term, factor, denominator or function left out."""
    parts = operands(tree)
    for place, part in enumerate(parts):
        before, after = parts[:place], parts[place + 1 :]
        yield part if len(parts) <= 2 else with_operands(tree, (*before, *after))
        yield from (with_operands(tree, (*before, less, *after)) for less in _without_a_part(part))


@lru_cache(maxsize=1024)
def _shortened_formulas(formula: Formula) -> list[Compiled]:
    trees = dict.fromkeys(islice(_without_a_part(formula.tree), _MOST_SHORTENED))
    return [compile_tree(tree, FLOATS) for tree in trees]


def _through(quantity: Quantity, vary: Callable[[Quantity], Iterable[float]]) -> list[float]:
    """What the quantity becomes when one of its inputs varies."""
    route, results = quantity.route, []
    if route and len(route.inputs) <= _LARGEST_FORMULA:
        for name, part in route.inputs.items():
            if (part.route or part.miscounts or part.rivals) and (others := vary(part)):
                values = {name: part.approximate for name, part in route.inputs.items()}
                for other in others:
                    values[name] = other
                    try:
                        results.append(route.formula.in_floats(values))
                    except ArithmeticError:
                        continue
    return results


def miscounts(quantity: Quantity) -> list[float]:
    """The values when one pair or one rank is off."""
    if "miscounts" not in quantity.memo:
        quantity.memo["miscounts"] = [
            *(quantity.miscounts() if quantity.miscounts else _through(quantity, miscounts))
        ]
    found: list[float] = quantity.memo["miscounts"]
    return found


def _declared(quantity: Quantity) -> Iterable[float]:
    if quantity.rivals:
        return quantity.rivals()
    return () if quantity.metric or not quantity.identity else _through(quantity, _declared)


def rivals(quantity: Quantity) -> list[float]:
    """The values of other metrics of the same data, and of the right formula with a part of it left out."""
    if "rivals" not in quantity.memo:
        value, route, partial = quantity.approximate, quantity.route, []
        if route and len(route.inputs) <= _LARGEST_FORMULA:
            values = {name: part.approximate for name, part in route.inputs.items()}
            for compute in _shortened_formulas(route.formula):
                try:
                    partial.append(result if abs((result := compute(values)) - value) > 1e-12 else nan)
                except ArithmeticError:
                    partial.append(nan)
        quantity.memo["rivals"] = [
            1 - value if quantity.bounds == RATE else nan,
            *_declared(quantity),
            *partial,
        ]
    found: list[float] = quantity.memo["rivals"]
    return found
