"""Written by `grade export prairielearn`: the marker, for each exported question's server.py."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from grader.lms.runtime.prairielearn import generate, grade, parse

__all__ = ["generate", "grade", "parse"]
