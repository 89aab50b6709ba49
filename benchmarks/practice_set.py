"""Jobs on `practice`, the largest bank set. Two tables show them, and each is run once."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import workload
from timing import Timing, grade, measure

PLATFORMS = {"gradescope": ".zip", "vpl": ".zip", "moodle": ".xml", "canvas": ".zip", "prairielearn": ""}

_FOLDER = TemporaryDirectory()
WORK = Path(_FOLDER.name)


@cache
def starting() -> Timing:
    return measure(lambda n: [grade("start", "practice", "--out", WORK / f"sheet{n}")])


def sheet() -> Path:
    starting()
    return WORK / "sheet0" / "answers.yml"


@cache
def submitting() -> Timing:
    (WORK / "moved.yml").write_bytes(sheet().read_bytes())
    return measure(lambda _: [grade("submit", WORK / "moved.yml")])


@cache
def checking() -> Timing:
    return measure(lambda _: [grade("check", "practice")], 1)


@cache
def generating(size: int) -> Timing:
    roster, out = workload.roster(WORK / "roster.csv", size), WORK / f"term{size}"
    return measure(
        lambda _: [grade("generate", "practice", "--roster", roster, "--out", out, "--solutions")], 1
    )


def term(size: int) -> Path:
    generating(size)
    return WORK / f"term{size}"


@cache
def exporting(platform: str, size: int) -> Timing:
    command = grade(
        "export", platform, "--key", term(size), "--out", WORK / f"{platform}{size}{PLATFORMS[platform]}"
    )
    return measure(lambda _: [command], 1 if size > 100 else 5)
