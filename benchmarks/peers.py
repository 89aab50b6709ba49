"""The peers that install from PyPI, each in its own environment, on the benchmark quiz's seven answers."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

from timing import measure, print_head, print_row, run

ANSWERS = {
    "accuracy": 0.73,
    "precision": 0.96,
    "recall": 0.48,
    "f1": 0.64,
    "f2": 0.53,
    "auc": 0.83,
    "area": 0.54,
}
SUBMISSION = "\n".join(f"{name} = {value}" for name, value in ANSWERS.items())
NBGRADER_FILES = 20


def _installed(home: Path, package: str, *others: str) -> Path:
    """The `bin` folder of an environment that holds the package. It is kept for the next run."""
    folder = home / package
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run(
            [folder / "bin" / "pip", "install", "-q", package, *others], check=True, capture_output=True
        )
        (folder / "ready").touch()
    return folder / "bin"


def _version(tools: Path, package: str) -> str:
    script = f"from importlib.metadata import version; print(version({package!r}))"
    return f"{package} {subprocess.check_output([tools / 'python', '-c', script], text=True).strip()}"


def _notebook(cells: list[tuple[str, dict[str, object]]]) -> str:
    blank = {"cell_type": "code", "execution_count": None, "outputs": []}
    content = [
        {**blank, "id": f"c{n}", "source": text, "metadata": meta} for n, (text, meta) in enumerate(cells)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return json.dumps({"cells": content, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5})


def _otter(home: Path, work: Path) -> None:
    tools = _installed(home, "otter-grader", "ipykernel")
    (work / "tests").mkdir(parents=True)
    for name, value in ANSWERS.items():
        case = {"code": f">>> abs({name} - {value}) < 0.005\nTrue"}
        test = {"name": name, "points": 1, "suites": [{"cases": [case], "type": "doctest"}]}
        (work / "tests" / f"{name}.py").write_text(f"OK_FORMAT = True\ntest = {test!r}\n")
    (work / "answers.py").write_text(SUBMISSION)
    run([tools / "otter", "generate"], cwd=work)
    assert zipfile.is_zipfile(work / "autograder.zip")
    timing = measure(lambda _: [[tools / "otter", "run", "-a", "autograder.zip", "answers.py"]], 3, work)
    marks = json.loads((work / "results.json").read_text())["tests"]
    assert sum(test.get("score", 0) for test in marks) == len(ANSWERS)
    print_row(
        _version(tools, "otter-grader"), "mark one file", f"{timing.seconds:.2f} s", f"{timing.floors:.1f}"
    )


def _nbgrader(home: Path, work: Path) -> None:
    tools = _installed(home, "nbgrader")

    def meta(name: str, **role: object) -> dict[str, object]:
        usual = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3}
        return {"nbgrader": {**usual, "grade_id": name, **role}}

    tests = [
        (f"assert abs({name} - {value}) < 0.005", meta(name, grade=True, points=1))
        for name, value in ANSWERS.items()
    ]
    (work / "source" / "quiz").mkdir(parents=True)
    (work / "source/quiz/quiz.ipynb").write_text(
        _notebook([(SUBMISSION, meta("answers", solution=True)), *tests])
    )
    run([tools / "nbgrader", "generate_assignment", "quiz"], cwd=work)
    for number in range(NBGRADER_FILES):
        (folder := work / "submitted" / f"s{number}" / "quiz").mkdir(parents=True)
        (folder / "quiz.ipynb").write_bytes((work / "release/quiz/quiz.ipynb").read_bytes())
    timing = measure(lambda _: [[tools / "nbgrader", "autograde", "quiz", "--force"]], 1, work)
    each = f"{timing.seconds / NBGRADER_FILES:.2f} s a file"
    print_row(_version(tools, "nbgrader"), f"mark {NBGRADER_FILES} files", each, f"{timing.floors:.1f}")


def _text2qti(home: Path, work: Path) -> None:
    tools = _installed(home, "text2qti")
    work.mkdir()
    table = (
        "| | y = 1 | y = 0 |\n    |---|---|---|\n    | predicted 1 | {0} | 2 |\n    | predicted 0 | 52 | 98 |"
    )
    groups = [
        "GROUP\npick: 1\n\n"
        + "".join(
            f"1.  Find {name}.\n\n    {table.format(variant)}\n=   {value} +- 0.005\n\n"
            for variant in range(100)
        )
        + "END_GROUP\n\n"
        for name, value in ANSWERS.items()
    ]
    (work / "quiz.txt").write_text("".join(groups))
    timing = measure(lambda _: [[tools / "text2qti", "quiz.txt"]], 3, work)
    print_row(
        _version(tools, "text2qti"), "100 variants to QTI", f"{timing.seconds:.2f} s", f"{timing.floors:.1f}"
    )


def _scikit_learn(home: Path, _: Path) -> None:
    tools = _installed(home, "scikit-learn")
    script = (
        "import timeit, numpy; from sklearn.metrics import roc_auc_score; random = numpy.random.RandomState(0);"
        "y = random.randint(0, 2, 10**6); s = random.rand(10**6) + y / 3;"
        "print(min(timeit.repeat(lambda: roc_auc_score(y, s), number=1, repeat=5)))"
    )
    seconds = float(subprocess.check_output([tools / "python", "-c", script]))
    print_row(_version(tools, "scikit-learn"), "ROC-AUC of 1,000,000 scores", f"{seconds:.3f} s", "")


def report(home: Path, work: Path) -> None:
    print_head("Peers", "Peer", "Job", "Time", "Floors")
    for peer in (_otter, _nbgrader, _text2qti, _scikit_learn):
        peer(home, work / peer.__name__)
