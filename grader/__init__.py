"""Randomized, auto-graded exercises on classification metrics."""
