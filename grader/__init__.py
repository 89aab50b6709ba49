"""Randomized, auto-graded exercises on classification metrics.

The names below are loaded on first use, so that the marker runs where sympy and numpy are missing.
"""

from importlib import import_module
from typing import Any

_API = {
    "notebook.metrics": """
        accuracy precision recall f1 f_beta specificity fpr fnr npv prevalence baseline_accuracy
        balanced_accuracy mcc kappa lr_positive lr_negative precision_at_prevalence npv_at_prevalence cost
        roc_auc gini rank_sum brier log_loss pr_auc_from_origin pr_auc_trapezoid average_precision
        pr_auc_interpolated best_threshold least_cost best_threshold_for_precision best_recall
        precision_at_k recall_at_k confusion at_threshold roc_curve pr_curve steps
    """,
    "notebook.sheets": "draw",
    "own_data.measure": "undefined",
    "solver.data": "Table",
    "errors": "InputError",
}
_HOMES = {name: module for module, names in _API.items() for name in names.split()}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute '{name}'")
    return getattr(import_module(f"grader.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
