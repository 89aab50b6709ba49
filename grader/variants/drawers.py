"""Drawing each kind of given, as the plain data that the key stores."""

from bisect import bisect
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from math import isqrt
from typing import Any

from grader import limits
from grader.expressions.decimals import CONTEXT, is_whole, rounded, show
from grader.solver.data import Classes, Scores, Table
from grader.solver.interpreter import Interpreter
from grader.solver.quantity import Quantity, constant
from grader.solver.registry import SolverError, defined
from grader.specs.model import Given, Span
from grader.variants.stream import Stream

_SIDES = {"positives": 1, "negatives": 0}
_USUAL_SHARE = Span(("num", "0.2"), ("num", "0.5"), ("num", "0.01"))


class RejectedError(Exception):
    """This candidate gives way to the next. The argument says why, in a teacher's words."""


@lru_cache(maxsize=1024)
def _plain_ends(span: Span) -> list[Decimal] | None:
    """Most ranges are plain numbers, which need no solver."""
    ends = [end or span.low for end in span]
    return [Decimal(end[1]) for end in ends] if all(end[0] == "num" for end in ends) else None


class Drawer:
    def __init__(self, stream: Stream, solver: Interpreter):
        self.stream, self.solver = stream, solver

    def ends(self, span: Span) -> tuple[Decimal, Decimal, Decimal]:
        low, high, step = _plain_ends(span) or (
            defined(self.solver.expect(end or span.low, Quantity, "A range")) for end in span
        )
        if step <= 0 or high < low:
            raise RejectedError(
                "the range is empty: its first number must be the smaller, and its step above 0"
            )
        return low, high, step

    def number(self, span: Span) -> Decimal:
        low, high, step = self.ends(span)
        steps = int(CONTEXT.divide(CONTEXT.subtract(high, low), step))
        if steps > limits.COUNT * 1000:
            raise SolverError(f"A range is limited to {limits.COUNT * 1000:,} steps.")
        return CONTEXT.fma(self.stream.between(0, steps), step, low) if steps else low

    def count(self, span: Span, most: int = limits.COUNT) -> int:
        if self.ends(span)[1] > most:
            raise SolverError(f"This count is limited to {most:,}.")
        number = self.number(span)
        if number < 0 or not is_whole(number):
            raise RejectedError("a count must be a whole number, 0 or more")
        return int(number)

    def nice_errors(self, tp: int, span: Span) -> int:
        """An FP or FN in `span` that makes TP / (TP + it) end within two places."""
        low, high, step = self.ends(span)
        sums = (100 * tp // percent for percent in range(1, 101) if 100 * tp % percent == 0)
        fitting = [
            total - tp for total in sums if low <= total - tp <= high and (total - tp - low) % step == 0
        ]
        if not fitting:
            raise RejectedError("nice: true")
        return fitting[self.stream.between(0, len(fitting) - 1)]


def _split_row(drawer: Drawer, cells: dict[str, int], right: str, wrong: str, size: int) -> None:
    """Share one class between its right and wrong cell. Left to itself, a model is fair but not perfect."""
    if right not in cells and wrong not in cells:
        cells[wrong] = drawer.stream.between(1, max(1, size * 2 // 5))
    cells.setdefault(right, size - cells.get(wrong, 0))
    cells.setdefault(wrong, size - cells[right])
    if min(cells[right], cells[wrong]) < 0 or cells[right] + cells[wrong] != size:
        raise RejectedError("the cells must add up to 'total' and 'positives'")


def _confusion(given: Given, drawer: Drawer) -> list[int]:
    spans, is_nice = given.spans, "nice" in given.flags
    cells: dict[str, int] = {}
    for name in Table._fields:
        if name in spans and is_nice and name in ("fp", "fn") and cells.get("tp"):
            cells[name] = drawer.nice_errors(cells["tp"], spans[name])
        elif name in spans:
            cells[name] = drawer.count(spans[name])
    total = drawer.count(spans["total"]) if "total" in spans else sum(cells.values())
    if "positives" in spans:
        positives = drawer.count(spans["positives"])
    elif "share" not in spans and {"tp", "fn"} <= cells.keys():
        positives = cells["tp"] + cells["fn"]
    elif "share" not in spans and {"fp", "tn"} <= cells.keys():
        positives = total - cells["fp"] - cells["tn"]
    else:
        positives = int(rounded(drawer.number(spans.get("share", _USUAL_SHARE)) * total, 0))
    _split_row(drawer, cells, "tp", "fn", positives)
    _split_row(drawer, cells, "tn", "fp", total - positives)
    table = Table(**cells)
    if is_nice and any(not below or 100 * table.tp % below for below in (table.tp + table.fp, positives)):
        raise RejectedError("nice: true")
    return list(table)


def _classes(given: Given, drawer: Drawer) -> list[list[int]]:
    places = range(len(given.names))
    return [[drawer.count(given.spans[f"{row} {column}"]) for column in places] for row in places]


def _ranking(drawer: Drawer, positives: int, negatives: int, auc: Decimal | None) -> list[int]:
    """Labels from the top of the ranking down, with about this ROC-AUC."""
    labels = [1] * positives + [0] * negatives
    if auc is None:
        return [labels[place] for place in drawer.stream.order(len(labels))]
    # Two uniform spreads of width 1, shifted by d, have an AUC of 1 - (1 - d)^2 / 2.
    width = 10**6
    shift = width - isqrt(int(2 * max(min(auc, 1 - auc), Decimal(0)) * width * width))
    shift = shift if 2 * auc >= 1 else -shift
    merits = [
        noise + shift * label
        for noise, label in zip(drawer.stream.several(width, len(labels)), labels, strict=True)
    ]
    return [label for _, label in sorted(zip(merits, labels, strict=True), reverse=True)]


def _tied_places(drawer: Drawer, labels: list[int], ties: int) -> set[int]:
    """Places in the ranking that share the score above them, each making one positive-negative tie."""
    tied: set[int] = set()
    for place in drawer.stream.order(len(labels)) if ties else ():
        if (
            len(tied) < ties
            and place
            and labels[place] != labels[place - 1]
            and not tied & {place - 1, place + 1}
        ):
            tied.add(place)
    if len(tied) < ties:
        raise RejectedError(f"ties: the ranking has no room for {ties}")
    return tied


def _sizes(given: Given, drawer: Drawer) -> list[int]:
    sizes = [drawer.count(given.spans[side], limits.SCORES) for side in _SIDES]
    if not 0 < sum(sizes) <= limits.SCORES:
        raise SolverError(f"A score list holds from 1 to {limits.SCORES:,} objects.")
    return sizes


def _scores(given: Given, drawer: Drawer) -> dict[str, Any]:
    spans, (positives, negatives) = given.spans, _sizes(given, drawer)
    size = positives + negatives
    labels = _ranking(drawer, positives, negatives, drawer.number(spans["auc"]) if "auc" in spans else None)
    tied = _tied_places(drawer, labels, drawer.count(spans["ties"]))
    usual_grid = Decimal("0.05") if size <= 14 else Decimal(1).scaleb(-len(str(size + size // 4)))
    grid = drawer.number(spans["grid"]) if "grid" in spans else usual_grid
    if not Decimal("1e-12") <= grid < 1:
        raise SolverError("'grid' is a number between 0 and 1, such as 0.05.")
    marks = int(1 // grid) - (1 % grid == 0)
    if marks < size - len(tied):
        raise RejectedError(f"grid: it has only {marks} different scores")
    falling = sorted(drawer.stream.distinct(marks, size - len(tied)))
    values: list[Decimal] = []
    for place in range(size):
        values.append(values[-1] if place in tied else (falling.pop() + 1) * grid)
    return _listed(given, drawer, labels, values)


def _sampled_scores(given: Given, drawer: Drawer) -> dict[str, Any]:
    objects, grid = [], drawer.number(given.spans["grid"])
    for (side, label), size in zip(_SIDES.items(), _sizes(given, drawer), strict=True):
        steps, up_to = given.pool[side]["steps"], given.pool[side]["up_to"]
        if (there := up_to[-1] if up_to else 0) < size:
            raise RejectedError(f"{side}: the file has only {there}")
        objects += [(steps[bisect(up_to, row)] * grid, label) for row in drawer.stream.distinct(there, size)]
    # Shuffled first, or the order within a tie would give the classes away.
    shuffled = (objects[place] for place in drawer.stream.order(len(objects)))
    values, labels = map(list, zip(*sorted(shuffled, key=lambda item: -item[0]), strict=True))
    if "ties" in given.spans:
        low, high, _ = drawer.ends(given.spans["ties"])
        if not low <= Scores.of(labels, values).pairs[1] <= high:
            raise RejectedError("ties: the number of tied pairs must lie in this range")
    return _listed(given, drawer, labels, values)


def _listed(given: Given, drawer: Drawer, labels: list[int], values: list[Decimal]) -> dict[str, Any]:
    """A ranking, from the top down, as the sheet lists it."""
    spans, size = given.spans, len(labels)
    if "auc" in spans:
        (low, high, _), (ordered, level, pairs) = drawer.ends(spans["auc"]), Scores.of(labels, values).pairs
        if not low * pairs <= ordered + Decimal(level) / 2 <= high * pairs:
            raise RejectedError("auc: the ROC-AUC must lie in this range")
    order = range(size) if "sorted" in given.flags else drawer.stream.order(size)
    return {"labels": [labels[place] for place in order], "values": [show(values[place]) for place in order]}


def _one_of(given: Given, drawer: Drawer) -> dict[str, Any]:
    place = drawer.stream.between(0, len(given.choices) - 1)
    plain = given.choices[place].get("")
    # A plain number is kept as it was drawn. A text or record is looked up again, so that rekey mends it.
    return {"place": place, "number": plain if isinstance(plain, tuple) else None}


DRAW: dict[str, Callable[[Given, Drawer], Any]] = {
    "number": lambda given, drawer: show(drawer.number(given.spans["value"])),
    "one_of": _one_of,
    "confusion": _confusion,
    "classes": _classes,
    "scores": _scores,
    "sampled_scores": _sampled_scores,
    "fixed_scores": lambda given, _: {"labels": given.labels, "values": list(map(show, given.values))},
}


def _as_tree(node: Any) -> Any:
    return tuple(map(_as_tree, node)) if isinstance(node, list | tuple) else node


def _chosen(given: Given, drawn: dict[str, Any]) -> dict[str, Any]:
    fields = {"": _as_tree(drawn["number"])} if drawn["number"] else given.choices[drawn["place"]]
    solver = Interpreter({}, {})
    return {
        name: solver.value(value) if isinstance(value, tuple) else value for name, value in fields.items()
    }


def values_of(name: str, given: Given, drawn: Any) -> dict[str, Any]:
    """The solver's values, by name, for data that was drawn now or read from a key."""
    match given.kind:
        case "one_of":
            return {
                f"{name}.{field}" if field else name: value for field, value in _chosen(given, drawn).items()
            }
        case "number":
            return {name: constant(drawn)}
        case "confusion":
            return {name: Table(*drawn)}
        case "classes":
            if len(drawn) != len(given.names):
                raise LookupError(name)
            return {name: Classes(tuple(map(tuple, drawn)), tuple(given.names))}
    return {name: Scores.of(drawn["labels"], list(map(Decimal, drawn["values"])))}
