"""Exact metrics and curves, with their steps and known mistakes. No input or output."""

from grader.solver import helpers, ranking_metrics, table_metrics  # noqa: F401 (they declare the functions)
