"""Every command on the largest bank set, at the usual size and at ten times that."""

import sys
from pathlib import Path

import workload
from timing import Command, grade, measure, print_head, print_row, run

LARGEST_SET = "practice"
PLATFORMS = {"gradescope": ".zip", "vpl": ".zip", "moodle": ".xml", "canvas": ".zip", "prairielearn": ""}


def _row(job: str, *commands: Command) -> None:
    """Each command is one run of the job."""
    timing = measure(lambda number: [commands[number]], len(commands))
    print_row(job, f"{timing.seconds:.2f} s", f"{timing.floors:.1f}", f"{timing.megabytes:.0f} MB")


def _students(work: Path) -> None:
    print_head("What a student runs (target: 2 floors)", "Command", "Time", "Floors", "Peak memory")
    run(grade("start", LARGEST_SET, "--out", work / "sheet"))
    (work / "moved.yml").write_bytes((work / "sheet" / "answers.yml").read_bytes())
    jobs = {
        "--help": ["--help"],
        "list": ["list"],
        "start basics": ["start", "basics", "--out", work / "basics"],
        f"start {LARGEST_SET}": ["start", LARGEST_SET, "--out", work / "largest"],
        "submit, beside its self-check file": ["submit", work / "sheet" / "answers.yml"],
        "submit, the seminar from the bank": [
            "submit",
            Path(__file__).parents[1] / "solutions/seminar/answers.yml",
        ],
        f"submit, {LARGEST_SET} from the bank": ["submit", work / "moved.yml"],
        "solve seminar": ["solve", "seminar"],
        "practice, to the first question": ["practice"],
        "metrics of a table": ["metrics", "--tp", 48, "--fp", 2, "--fn", 52, "--tn", 98],
    }
    for job, arguments in jobs.items():
        _row(job, *[grade(*arguments)] * 5)
    _row("Python: import grader", *[[sys.executable, "-c", "import grader"]] * 5)
    _row("Python: draw basics", *[[sys.executable, "-c", "import grader; grader.draw('basics')"]] * 5)


def _teachers(work: Path) -> None:
    print_head(f"What a teacher runs, on the set `{LARGEST_SET}`", "Command", "Time", "Floors", "Peak memory")
    _row("init", grade("init", work / "course"))
    _row("check", grade("check", LARGEST_SET))
    for size in (30, 300):
        term, roster = work / f"term{size}", workload.roster(work / "roster.csv", size)
        _row(
            f"generate --solutions, {size}",
            grade("generate", LARGEST_SET, "--roster", roster, "--out", term, "--solutions"),
        )
        workload.hand_in(term, work / f"in{size}")
        _row(
            f"batch, {size}",
            grade("batch", work / f"in{size}", "--key", term, "--out", work / f"marks{size}"),
        )
        _row(f"rekey, {size}", grade("rekey", term))
        for platform, suffix in PLATFORMS.items():
            _row(
                f"export {platform}, {size}",
                grade("export", platform, "--key", term, "--out", work / f"{platform}{size}{suffix}"),
            )
    for rows in (100_000, 1_000_000):
        _row(f"metrics, {rows:,} rows", grade("metrics", workload.scores_file(work / "scores.csv", rows)))


def report(work: Path) -> None:
    _students(work)
    _teachers(work)
