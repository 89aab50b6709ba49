"""docs/bank.md, written from the bank: `python -m grader.authoring.bank_page docs/bank.md`."""

import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from grader.files import write_whole
from grader.language import pick
from grader.marking.model import Student
from grader.render import plain, wording
from grader.render.answer_file import question_lines
from grader.specs import bank, catalogue
from grader.specs.sets import load_bank_set
from grader.variants.dealer import PRACTICE_STUDENT, Dealer

_INTRO = """\
# The bank

The exercises that come with rocgrade, each in English and Russian. Use a name from this page wherever a
command takes a set, as in `grade practice NAME`, or list it in [a set of your own](spec-reference.md#sets).
Each exercise is shown as one student gets it; `grade solve NAME` prints this variant with its solution.

This page is generated. After changing `exercises/`, run `python -m grader.authoring.bank_page docs/bank.md`.
"""


def _link(name: str) -> str:
    return f"[{name}](#{name})"


def _sets() -> Iterator[str]:
    yield from ("## Sets", "", "| Set | Title | Exercises |", "|---|---|---|")
    for entry in catalogue.sets("en"):
        groups = (
            f"{f'{count} of ' * (count < len(members))}{' / '.join(_link(item.id) for item in members)}"
            for members, count in load_bank_set(entry.id).groups
        )
        yield f"| `{entry.id}` | {entry.title} | {', '.join(groups)} |"


def _exercise(entry: catalogue.ExerciseEntry) -> Iterator[str]:
    exercise_set, path = load_bank_set(entry.id), bank.exercise_files()[entry.id]
    variant = Dealer(exercise_set).deal(Student(PRACTICE_STUDENT))
    facts = [
        entry.level,
        wording.points(variant.max_score, "en"),
        "random data" if exercise_set.is_random else "fixed data",
        entry.sets and f"in {', '.join(entry.sets)}",
        f"[spec](../exercises/{path.parent.name}/{path.name})",
    ]
    yield from ("", f"### {entry.id}", "", f"**{entry.title}** · {' · '.join(map(str, filter(None, facts)))}")
    yield from ("", "```text", *plain.statement(variant.problems[0], "en"), "")
    for part, question in zip(variant.problems[0].parts, variant.questions, strict=True):
        yield from question_lines(question, pick(part.prompt, "en"), "en")
    yield "```"


def bank_page() -> str:
    lines = [_INTRO, *_sets()]
    for topic, entries in groupby(catalogue.exercises("en"), lambda entry: entry.topic):
        lines += ["", f"## {catalogue.topic_name(topic, 'en')}"]
        lines += [line for entry in entries for line in _exercise(entry)]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    write_whole(Path(sys.argv[1]), bank_page())
