"""Each target: the benchmark quiz, and then wider jobs. The server's are in server.py."""

import json
import random
from functools import partial
from pathlib import Path

import numpy as np
import practice_set
import workload
from sklearn.metrics import roc_auc_score
from timing import QUIZ, SPECS, Timing, best_of, grade, measure, print_head, print_row, run

from grader import roc_auc
from grader.key.store import Key
from grader.marking.answers import Answer
from grader.marking.mark import mark_answers
from grader.typed.numbers import read_number

CLASS = 10_000
COLUMNS = ("Job", "Measured", "Target", "", "Wall time", "Peak memory")


def _row(job: str, measured: float, target: float, unit: str, timing: Timing | None = None) -> None:
    cost = (f"{timing.seconds:.2f} s", f"{timing.megabytes:.0f} MB") if timing else ("", "")
    is_met = measured >= target if unit == "times" else measured <= target
    print_row(job, f"{measured:.3g} {unit}", f"{target:g} {unit}", "met" if is_met else "missed", *cost)


def _in_floors(job: str, target: float, timing: Timing) -> None:
    _row(job, timing.floors, target, "floors", timing)


def _in_memory(job: str, target: float, timing: Timing) -> None:
    _row(job, timing.megabytes, target, "MB", timing)


def _generating(work: Path) -> None:
    def generate(name: str, count: int, *options: str) -> list[object]:
        return grade("generate", QUIZ, "--count", count, "--out", work / name, *options)

    def export(platform: str, name: str, file: str) -> list[object]:
        return grade("export", platform, "--key", work / name, "--out", work / file)

    html = measure(lambda n: [generate(f"a{n}", 100, "--solutions")])
    _in_floors("100 variants as HTML, with solutions", 1.85, html)
    _in_floors("1,000 of the same", 6, measure(lambda n: [generate(f"b{n}", 1000, "--solutions")], 3))
    _in_floors("30 variants as PDF", 2, measure(lambda n: [generate(f"c{n}", 30, "--pdf")]))
    moodle = measure(lambda n: [generate(f"d{n}", 100), export("moodle", f"d{n}", f"d{n}.xml")])
    _in_floors("100 variants drawn and exported to Moodle", 2.4, moodle)
    canvas = measure(lambda n: [export("canvas", "d0", f"e{n}.zip")])
    _in_floors("100 drawn variants to Canvas QTI", 0.8, canvas)


def _marking(work: Path, term: Path) -> None:
    files = workload.hand_in(term, work / "in")
    submit = measure(lambda _: [grade("submit", files[0], "--key", term)], 7)
    _in_floors("Mark one file with `submit --key`", 0.4, submit)
    script = workload.gradescope(term, files[0], work / "autograder")
    _in_floors("Mark one file in the Gradescope bundle", 0.25, measure(lambda _: [[script]], 7))
    assert json.loads((script.parent / "results" / "results.json").read_text("utf-8"))["tests"]
    batch = measure(lambda n: [grade("batch", work / "in", "--key", term, "--out", work / f"marks{n}")], 3)
    _in_floors("Mark 10,000 files, with feedback and the report", 25, batch)

    with Key(term) as key:
        chance, assignment = random.Random(0), key.assignment
        ids = [f"s{number}@example.edu" for number in range(1000)]
        variants = [*map(key.variant, ids)]
    papers = [(v, {q.id: Answer(workload.typed(q, chance)) for q in v.questions}) for v in variants]

    def mark_anew() -> None:
        read_number.cache_clear()
        for paper in papers:
            mark_answers(assignment, *paper)

    seconds = best_of(5, mark_anew)
    _row("Parse and mark seven answers, in process", seconds / len(papers) * 1000, 0.10, "ms")


def _roc_auc() -> None:
    chance = np.random.RandomState(0)
    labels = chance.randint(0, 2, 10**6)
    scores = chance.rand(10**6) + labels / 3
    turns = [
        [best_of(2, partial(measure_of, labels, scores)) for measure_of in (roc_auc, roc_auc_score)]
        for _ in range(3)
    ]
    ours, theirs = map(min, zip(*turns, strict=True))
    job = f"Exact ROC-AUC of 1,000,000 scores: {ours:.3f} s, against scikit-learn's {theirs:.3f} s"
    _row(job, theirs / ours, 9, "times")


def _wider(work: Path, term: Path) -> None:
    _in_floors("`generate practice --solutions`, 300 students", 23, practice_set.generating(300))
    _in_floors("`check practice`", 25, practice_set.checking())
    _in_floors("`start practice`", 2, practice_set.starting())
    _in_floors("`submit` of it from the bank", 2, practice_set.submitting())
    long_list = measure(
        lambda n: [grade("generate", SPECS / "long_ranking.yml", "--count", 1, "--out", work / f"long{n}")], 3
    )
    _in_floors("One variant with 2,000 scores", 2, long_list)
    for platform in practice_set.PLATFORMS:
        _in_memory(
            f"Exporting `practice` for 300 students: {platform}", 200, practice_set.exporting(platform, 300)
        )
    scores = workload.scores_file(work / "scores.csv", 8_250_000)
    _in_memory("`metrics` on a 99 MB file", 600, measure(lambda _: [grade("metrics", scores)], 1))
    rosters = [workload.roster(work / f"late{n}.csv", CLASS + 1 + n) for n in range(5)]
    late = measure(lambda n: [grade("generate", QUIZ, "--roster", rosters[n], "--out", term)])
    _in_floors("Adding one student to a key of 10,000", 2.5, late)


def report(work: Path) -> None:
    print_head("The benchmark quiz", *COLUMNS)
    _generating(work)
    term = work / "term"
    run(grade("generate", QUIZ, "--roster", workload.roster(work / "roster.csv", CLASS), "--out", term))
    _marking(work, term)
    _roc_auc()
    print_head("Wider than the quiz", *COLUMNS)
    _wider(work, term)
