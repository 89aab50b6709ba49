"""The Python API. `grader` hands out its names on first use."""
