"""Drawing a set and marking answers to it, without the command line."""

import secrets
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

import sympy

from grader.errors import did_you_mean
from grader.language import pick, say
from grader.marking.answers import Answer
from grader.marking.mark import mark_answers
from grader.marking.model import Assignment, Block, Student, Variant
from grader.marking.verdict import Report
from grader.notebook.display import Page, checked
from grader.render import terminal, wording
from grader.solver.data import Table
from grader.solver.steps import exact_text
from grader.specs.sets import load_set
from grader.variants.dealer import PRACTICE_SEED, PRACTICE_STUDENT, Dealer, assignment_of


class Marks(Report):
    def __repr__(self) -> str:
        return terminal.report_text(self)

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"


def _prose(markdown: str) -> Block:
    return {"kind": "markdown", "text": markdown}


def _is_several(value: Any) -> bool:
    return isinstance(value, list | tuple | set) or bool(getattr(value, "ndim", 0))


def _typed(answer: Any) -> str:
    """What a student would type for a Python value."""
    if isinstance(answer, Table):
        return ", ".join(f"{cell.upper()}={count}" for cell, count in answer._asdict().items())
    if isinstance(answer, sympy.Expr):
        return exact_text(answer)
    if _is_several(answer):
        return "; ".join(f"({_typed(item)})" if _is_several(item) else _typed(item) for item in answer)
    return "" if answer is None else str(answer)


class Sheet(Page):
    """One student's variant of a set. It displays as its problems."""

    def __init__(self, assignment: Assignment, variant: Variant):
        self._assignment, self._variant = assignment, variant
        self.student, self.questions = variant.student.id, list(variant.by_id)
        super().__init__([_prose(wording.rule(assignment.lang)), *self._problems(False)], assignment.lang)

    def _problems(self, solved: bool) -> list[Block]:
        lang, blocks = self._assignment.lang, []
        for number, problem in enumerate(self._variant.problems, 1):
            blocks += [_prose(f"**{number}. {pick(problem.title, lang)}**"), *problem.blocks(lang)]
            blocks += map(_prose, wording.conventions(problem, lang))
            for _, part, question in wording.asked(number, problem, self._variant):
                options = (
                    f"\n- {option['letter']}) {pick(option['text'], lang)}" for option in question.options
                )
                asked = f"`{part.id}`: {pick(part.prompt, lang)} ({wording.details(question, lang)})"
                blocks.append(_prose(asked + "".join(options)))
                if solved:
                    answer = wording.answer_markdown(question, lang)
                    blocks += [*part.solution, _prose(say(lang, "feedback.answer", answer=answer))]
        return blocks

    def mark(self, answers: Mapping[str, Any]) -> Marks:
        """Mark answers by question id: typed text, numbers, sympy values, lists of points or letters, Tables."""
        for name in answers.keys() - self.questions:
            raise ValueError(f"There is no question '{name}'.{did_you_mean(str(name), self.questions)}")
        typed = {name: Answer(_typed(answer)) for name, answer in answers.items()}
        return Marks(**vars(mark_answers(self._assignment, self._variant, typed)))

    def solution(self) -> Page:
        """The worked solution, with every answer."""
        return Page(self._problems(True), self.lang)


def draw(
    name: str | Path, student: str | None = None, *, seed: str = PRACTICE_SEED, lang: str = "en"
) -> Sheet:
    """A variant of a bank set or exercise, or of your own YAML file. With no `student` it is a fresh one."""
    exercise_set = load_set(name)
    owner = f"{PRACTICE_STUDENT}-{secrets.token_hex(3)}" if student is None else str(student).strip()
    variant = Dealer(exercise_set, str(seed)).deal(Student(owner))
    return Sheet(assignment_of(exercise_set, checked(lang)), variant)
