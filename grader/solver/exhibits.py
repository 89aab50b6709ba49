"""Tables and figures as plain data for the key; `render/` draws them. docs/architecture.md lists the kinds."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from grader.expressions.decimals import show
from grader.solver.data import Classes, Scores, Table
from grader.solver.grids import class_table
from grader.solver.quantity import Quantity
from grader.solver.registry import defined

Block = dict[str, Any]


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


def at_threshold(scores: Scores, threshold: Quantity) -> list[Block]:
    return [score_line(scores, threshold), confusion(scores.at(threshold.value))]


def pair_grid(scores: Scores) -> list[Block]:
    sides = {"positives": _shown(scores.positives[::-1]), "negatives": _shown(scores.negatives[::-1])}
    return [{"kind": "pairs", **sides, "pairs": scores.pairs}]


def curve(kind: str, area: str, scores: Scores) -> list[Block]:
    thresholds = {
        "kind": "thresholds",
        "curve": kind,
        "values": _shown(scores.sweep[0]),
        "counts": scores.counts,
    }
    return [thresholds, drawn_curve(kind, scores, area)]


def f_curves(beta: Quantity, *models: Table) -> Block:
    return {"kind": "equal_f", "beta": show(defined(beta)), "models": [list(model) for model in models]}


def equal_f(table: Table, beta: Quantity) -> list[Block]:
    return [f_curves(beta, table)] if table.tp else []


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
