"""Writing `answers.yml`: the statement in comments, and a line to fill for each question. Portable."""

import json
import re
from collections.abc import Iterable
from itertools import groupby

from grader.language import pick, say
from grader.marking.answers import FORM
from grader.marking.model import Assignment, Question, Variant
from grader.render import plain, wording

FILE_NAME = "answers.yml"

_SAFE_IN_YAML = re.compile(r"(?!(?i:no|yes|on|off|y|n|true|false|null)$)[^\W\d][\w@.+-]*")


def _scalar(text: str) -> str:
    return text if _SAFE_IN_YAML.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def _commented(lines: Iterable[str]) -> list[str]:
    return [f"# {part}".rstrip() for line in lines for part in line.splitlines() or [""]]


def header_lines(assignment: Assignment, variant: Variant, lang: str) -> list[str]:
    lines = [
        f"set: {_scalar(assignment.set)}",
        f"student: {_scalar(variant.student.id)}",
        f"variant: {variant.fingerprint}",
    ]
    return lines if lang == "en" else [*lines, f"lang: {lang}"]


def _form_kind(question: Question) -> str:
    return "rate" if question.kind == "number" and question.bounds[1] is not None else question.kind


def footer_lines(assignment: Assignment, variant: Variant, lang: str) -> list[str]:
    """Each question's kind, so that `submit` can check a teacher's handout with no key."""
    if assignment.practice:
        return []
    kinds = groupby(variant.questions, _form_kind)
    listed = [f"{FORM}{kind} {' '.join(question.id for question in group)}" for kind, group in kinds]
    return ["", f"# {say(lang, 'sheet.form_footer')}", *listed]


def question_lines(question: Question, prompt: str, lang: str) -> list[str]:
    lines = list(plain.wrapped(f"{plain.without_markup(prompt)} [{wording.details(question, lang)}]"))
    for option in question.options:
        text = f"{option['letter']}) {plain.without_markup(pick(option['text'], lang))}"
        lines += [f"  {line}" for line in plain.wrapped(text, "   ")]
    return lines


def answer_file(
    assignment: Assignment, variant: Variant, lang: str | None = None, filled: bool = False
) -> str:
    lang = lang or assignment.lang
    intro = [
        pick(assignment.title, lang),
        "",
        *plain.wrapped(say(lang, "sheet.how_to_fill")),
        *plain.wrapped(wording.rule(lang)),
    ]
    lines = [*_commented(intro), "", *header_lines(assignment, variant, lang)]
    for number, problem in enumerate(variant.problems, 1):
        title = f"{number}. {pick(problem.title, lang)}"
        lines += [
            "",
            "",
            *_commented([title, "=" * min(len(title), plain.WIDTH), *plain.statement(problem, lang)]),
        ]
        for part in problem.parts:
            question = variant.by_id[part.id]
            lines += ["", *_commented(question_lines(question, pick(part.prompt, lang), lang))]
            lines.append(f"{part.id}: {question.answer if filled else ''}")
    return "\n".join([*lines, *footer_lines(assignment, variant, lang), ""])
