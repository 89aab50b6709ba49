"""Metrics with scikit-learn's argument order, as exact sympy values."""

from __future__ import annotations  # or help() would spell ArrayLike out over ten lines

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, ParamSpec

import sympy
from numpy.typing import ArrayLike

from grader.language import say
from grader.notebook.arrays import classes_from, scores_from, table_from
from grader.notebook.display import Curve, Page, checked
from grader.own_data.labels import DataError
from grader.own_data.measure import Measure, as_quantity, curve_figure
from grader.solver import exhibits
from grader.solver.data import Classes, Table
from grader.solver.grids import class_table
from grader.solver.quantity import Quantity
from grader.solver.registry import FUNCTIONS

P = ParamSpec("P")
Truth = ArrayLike | Table
Average = Literal["macro", "micro", "weighted"]

_RANGES = {"p": 1, "floor": 1}  # other settings have no upper end


def _setting(name: str, number: Any) -> Quantity:
    try:
        quantity = as_quantity(number)
    except ArithmeticError:
        quantity = Quantity(None)
    value, most = quantity.value, _RANGES.get(name, 10**12)
    if value is None or not value.is_finite() or not 0 <= value <= most or (name == "k" and value % 1):
        raise DataError(
            f"{name} must be a {'whole ' * (name == 'k')}number from 0 to {most:,}, not {number!r}."
        )
    return quantity


def _measure(name: str, data: Any, **settings: Any) -> Measure:
    return Measure(name, (data, *(_setting(*setting) for setting in settings.items())))


def _public(name: str) -> Callable[[Callable[P, Measure]], Callable[P, Any]]:
    """The function that gives the value. `steps` reaches the one inside it, which has the working too."""

    def publish(measure: Callable[P, Measure]) -> Callable[P, Any]:
        measure.__name__ = measure.__qualname__ = name
        measure.__annotations__["return"] = sympy.Expr
        measure.__doc__ = f"{say('en', f'metric.{name}')}, exactly. {measure.__doc__ or ''}".strip()

        @wraps(measure)
        def value(*arguments: P.args, **options: P.kwargs) -> Any:
            return measure(*arguments, **options).in_sympy()

        return value

    return publish


def _of_table(name: str) -> Callable[..., Any]:
    def measure(y_true: Truth, y_pred: ArrayLike | None = None, *, pos_label: object = None) -> Measure:
        return _measure(name, table_from(y_true, y_pred, pos_label))

    return _public(name)(measure)


def _averaged(name: str) -> Callable[..., Any]:
    def measure(
        y_true: Truth,
        y_pred: ArrayLike | None = None,
        *,
        pos_label: object = None,
        average: Average | None = None,
    ) -> Measure:
        """With `average`, over all the classes."""
        if average in (None, "binary"):
            return _measure(name, table_from(y_true, y_pred, pos_label))
        if f"{average}_{name}" not in FUNCTIONS or pos_label is not None:
            raise DataError("average is 'macro', 'micro' or 'weighted', and takes no pos_label.")
        return _measure(f"{average}_{name}", classes_from(y_true, y_pred))

    return _public(name)(measure)


def _at_prevalence(name: str) -> Callable[..., Any]:
    def measure(
        y_true: Truth, y_pred: ArrayLike | None = None, *, p: Any, pos_label: object = None
    ) -> Measure:
        """For the same test where the share `p` is positive."""
        return _measure(name, table_from(y_true, y_pred, pos_label), p=p)

    return _public(name)(measure)


def _of_scores(name: str) -> Callable[..., Any]:
    def measure(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None) -> Measure:
        return _measure(name, scores_from(y_true, y_score, pos_label))

    return _public(name)(measure)


def _by_costs(name: str) -> Callable[..., Any]:
    def measure(
        y_true: ArrayLike, y_score: ArrayLike, *, fp_cost: Any, fn_cost: Any, pos_label: object = None
    ) -> Measure:
        return _measure(name, scores_from(y_true, y_score, pos_label), fp_cost=fp_cost, fn_cost=fn_cost)

    return _public(name)(measure)


def _above_floor(name: str) -> Callable[..., Any]:
    def measure(y_true: ArrayLike, y_score: ArrayLike, *, floor: Any, pos_label: object = None) -> Measure:
        """Precision must be at least `floor`."""
        return _measure(name, scores_from(y_true, y_score, pos_label), floor=floor)

    return _public(name)(measure)


def _at_k(name: str) -> Callable[..., Any]:
    def measure(y_true: ArrayLike, y_score: ArrayLike, *, k: int, pos_label: object = None) -> Measure:
        return _measure(name, scores_from(y_true, y_score, pos_label), k=k)

    return _public(name)(measure)


@_public("accuracy")
def accuracy(y_true: Truth, y_pred: ArrayLike | None = None) -> Measure:
    if isinstance(y_true, Table):
        return _measure("accuracy", table_from(y_true, y_pred, None))
    return _measure("overall_accuracy", classes_from(y_true, y_pred))


@_public("f_beta")
def f_beta(y_true: Truth, y_pred: ArrayLike | None = None, *, beta: Any, pos_label: object = None) -> Measure:
    return _measure("f_beta", table_from(y_true, y_pred, pos_label), beta=beta)


@_public("cost")
def cost(
    y_true: Truth, y_pred: ArrayLike | None = None, *, fp_cost: Any, fn_cost: Any, pos_label: object = None
) -> Measure:
    return _measure("cost", table_from(y_true, y_pred, pos_label), fp_cost=fp_cost, fn_cost=fn_cost)


precision, recall, f1 = map(_averaged, ("precision", "recall", "f1"))
specificity, fpr, fnr, npv = map(_of_table, ("specificity", "fpr", "fnr", "npv"))
prevalence, baseline_accuracy = map(_of_table, ("prevalence", "baseline_accuracy"))
balanced_accuracy, mcc, kappa = map(_of_table, ("balanced_accuracy", "mcc", "kappa"))
lr_positive, lr_negative = map(_of_table, ("lr_positive", "lr_negative"))
precision_at_prevalence = _at_prevalence("precision_at_prevalence")
npv_at_prevalence = _at_prevalence("npv_at_prevalence")
roc_auc, gini, rank_sum, brier, log_loss = map(
    _of_scores, ("roc_auc", "gini", "rank_sum", "brier", "log_loss")
)
pr_auc_from_origin, pr_auc_trapezoid = map(_of_scores, ("pr_auc_from_origin", "pr_auc_trapezoid"))
average_precision, pr_auc_interpolated = map(_of_scores, ("average_precision", "pr_auc_interpolated"))
best_threshold, least_cost = map(_by_costs, ("best_threshold", "least_cost"))
best_threshold_for_precision, best_recall = map(_above_floor, ("best_threshold_for_precision", "best_recall"))
precision_at_k, recall_at_k = map(_at_k, ("precision_at_k", "recall_at_k"))


def confusion(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: object = None) -> Table:
    """TP, FP, FN and TN. Any metric of a table takes the result in place of y_true and y_pred."""
    return table_from(y_true, y_pred, pos_label)


def at_threshold(y_true: ArrayLike, y_score: ArrayLike, threshold: Any, *, pos_label: object = None) -> Table:
    """The confusion table of `y_score >= threshold`."""
    return scores_from(y_true, y_score, pos_label).at(float(threshold))


def _curve(kind: str, y_true: ArrayLike, y_score: ArrayLike, pos_label: object, lang: str) -> Curve:
    scores = scores_from(y_true, y_score, pos_label)
    points = FUNCTIONS[f"{kind}_curve"].compute(scores).points
    return Curve(
        [(sympy.Rational(x), sympy.Rational(y)) for x, y in points], curve_figure(kind, scores), lang
    )


def roc_curve(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None, lang: str = "en") -> Curve:
    """The points (FPR, TPR), from (0, 0) on."""
    return _curve("roc", y_true, y_score, pos_label, lang)


def pr_curve(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None, lang: str = "en") -> Curve:
    """A point (recall, precision) for each distinct score, from the highest down."""
    return _curve("pr", y_true, y_score, pos_label, lang)


def steps(metric: Callable[..., Any], *arguments: Any, lang: str = "en", **options: Any) -> Page:
    """The working, tables and figures of `metric(*arguments, **options)`."""
    measure = getattr(metric, "__wrapped__", lambda *_, **__: None)(*arguments, **options)
    if not isinstance(measure, Measure):
        raise TypeError("Give a metric and then its arguments, as in steps(roc_auc, y_true, y_score).")
    data = measure.arguments[0]
    blocks = [exhibits.named_cells(data)] if isinstance(data, Table) else []
    blocks += [class_table(data)] if isinstance(data, Classes) else []
    return Page(blocks + measure.exhibits() + measure.steps(set(), checked(lang)), lang)
