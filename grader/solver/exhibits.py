"""Tables and figures as plain data for the key; `render/` draws them. docs/sheets.md lists the kinds."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from grader.expressions.decimals import show
from grader.solver.areas import pr_area
from grader.solver.data import Classes, Scores, Table
from grader.solver.grids import class_table, kept_rows
from grader.solver.quantity import Quantity
from grader.solver.registry import defined
from grader.solver.steps import MOST_TERMS, Block

_MOST_PAIRED = 12  # on each side of the grid
_MOST_ON_A_LINE = 200
_MOST_DRAWN = 500  # a picture cannot show more points than about this


def _shown(values: Any) -> list[str]:
    return [show(Decimal(str(value))) for value in values.tolist()]


def confusion(table: Table, rows: str = "prediction", figure: bool = False) -> Block:
    return {"kind": "confusion", "cells": list(table), "rows": rows, "figure": figure}


def score_list(scores: Scores) -> Block:
    return {"kind": "scores", "labels": scores.labels.astype(int).tolist(), "values": _shown(scores.values)}


def score_line(scores: Scores, threshold: Quantity | None = None) -> Block:
    cut_at = show(defined(threshold)) if threshold else None
    return {**score_list(scores), "kind": "score_line", "threshold": cut_at}


def drawn_curve(kind: str, scores: Scores, area: str = "") -> Block:
    """`area` names the function whose pieces are shaded."""
    return {"kind": kind, "counts": scores.counts, "area": area}


def worked(block: Block) -> Block:
    """A figure for a solution, which may show what a statement must not: cell names, pieces, levels."""
    return {**block, "worked": True}


def named_cells(table: Table, rows: str = "prediction") -> Block:
    return worked(confusion(table, rows, figure=True))


def at_threshold(scores: Scores, threshold: Quantity) -> list[Block]:
    line = [worked(score_line(scores, threshold))] if len(scores.values) <= _MOST_ON_A_LINE else []
    return [*line, named_cells(scores.at(threshold.value))]


def pair_grid(scores: Scores) -> list[Block]:
    """A long list is summarised by its counts."""
    sides = {"positives": scores.positives[::-1], "negatives": scores.negatives[::-1]}
    sizes = [len(side) for side in sides.values()]
    shown = {name: _shown(side) if max(sizes) <= _MOST_PAIRED else [] for name, side in sides.items()}
    return [{"kind": "pairs", **shown, "sizes": sizes, "pairs": scores.pairs}]


def without_scores(blocks: list[Block]) -> list[Block]:
    """For a statement that draws a curve and never shows the scores behind it."""
    return [
        {**block, "positives": [], "negatives": []} if block["kind"] == "pairs" else block
        for block in blocks
        if block["kind"] not in ("score_line", "thresholds")
    ]


def thresholds(kind: str, scores: Scores) -> Block:
    """A long table keeps its two ends."""
    values, counts = scores.sweep[0], scores.counts
    kept = kept_rows(len(counts))
    shown = {"values": _shown(values[kept]), "counts": [counts[place] for place in kept]}
    skipped = {"skipped": len(counts) - len(kept)} if len(kept) < len(counts) else {}
    return {"kind": "thresholds", "curve": kind, **shown, **skipped}


def _piece_ends(area: str, scores: Scores) -> list[int]:
    """TP at the right edge of each piece that the steps name; none if there are too many to name."""
    route = pr_area(area, scores.counts).route if len(scores.counts) <= _MOST_DRAWN else None
    if not route or len(route.inputs) > MOST_TERMS:
        return []
    pieces = (piece.route.inputs for piece in route.inputs.values() if piece.route)
    return [
        round(
            defined(edge["x1"]) * len(scores.positives)
            if "x1" in edge
            else defined(edge["t"]) + defined(edge["a"])
        )
        for edge in pieces
    ]


def curve(kind: str, area: str, scores: Scores) -> list[Block]:
    figure = worked(drawn_curve(kind, scores, area))
    if (stride := len(scores.counts) // _MOST_DRAWN) > 1:
        figure["counts"] = scores.counts[::-stride][::-1]
    if kind == "pr" and area:
        figure["pieces"] = _piece_ends(area, scores)
    return [thresholds(kind, scores), figure]


def f_curves(beta: Quantity, *models: Table) -> Block:
    return {"kind": "equal_f", "beta": show(defined(beta)), "models": [list(model) for model in models]}


def equal_f(table: Table, beta: Quantity) -> list[Block]:
    return [worked(f_curves(beta, table))] if table.tp else []


VIEWS: dict[str, tuple[tuple[type, ...], Callable[..., Block]]] = {
    "rows_prediction": ((Table,), confusion),
    "rows_truth": ((Table,), lambda table: confusion(table, "truth")),
    "figure": ((Table,), lambda table: confusion(table, figure=True)),
    "figure_rows_truth": ((Table,), lambda table: confusion(table, "truth", figure=True)),
    "classes": ((Classes,), class_table),
    "classes_rows_prediction": ((Classes,), lambda classes: class_table(classes, "prediction")),
    "list": ((Scores,), score_list),
    "line": ((Scores, Quantity), score_line),
    "roc": ((Scores,), lambda scores: drawn_curve("roc", scores)),
    "pr": ((Scores,), lambda scores: drawn_curve("pr", scores)),
    "equal_f": ((Quantity, Table, Table, Table, Table), f_curves),
}
"""What `<< values | view >>` may show in a statement, and the values it takes; only the first is required."""

DEFAULT_VIEWS: dict[type, str] = {Table: "rows_prediction", Classes: "classes", Scores: "list"}
