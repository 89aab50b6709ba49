"""Exact metrics and curves, with their steps and known mistakes. No input or output."""

from grader.solver import (  # noqa: F401 (they declare the functions)
    class_metrics,
    helpers,
    losses,
    ranking_metrics,
    table_metrics,
    threshold_metrics,
)
