"""How a practice run went, by topic."""

from dataclasses import dataclass
from typing import NamedTuple

from grader.language import say
from grader.marking.mark import mistake_name
from grader.render import plain, wording

_WEAK_BELOW = 0.75


class Subject(NamedTuple):
    topic: str
    exercise: str  # what `grade practice` takes to set it again


@dataclass
class Outcome:
    subject: Subject
    points: float
    max_points: float
    mistakes: list[str]


def _totals(outcomes: list[Outcome], lang: str) -> tuple[str, str]:
    points, most = sum(item.points for item in outcomes), sum(item.max_points for item in outcomes)
    return wording.number(points, lang), wording.number(most, lang)


def _is_weak(outcomes: list[Outcome]) -> bool:
    return sum(item.points for item in outcomes) < _WEAK_BELOW * sum(item.max_points for item in outcomes)


def _advice(outcomes: list[Outcome], lang: str) -> list[str]:
    worst = max(outcomes, key=lambda item: item.max_points - item.points).subject
    mistakes = dict.fromkeys(mistake_name(name, lang) for item in outcomes for name in item.mistakes)
    slips = plain.wrapped(say(lang, "practice.mistakes", mistakes="; ".join(mistakes))) if mistakes else ()
    argument = f'"{worst.exercise}"' if " " in worst.exercise else worst.exercise
    command = f"grade practice {argument}{'' if lang == 'en' else f' --lang {lang}'}"
    return [f"  {worst.topic}", *(f"    {line}" for line in (*slips, command))]


def summary(outcomes: list[Outcome], lang: str) -> list[str]:
    """Only the questions that the student got to are counted."""
    if not outcomes:
        return [say(lang, "practice.nothing")]
    topics: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        topics.setdefault(outcome.subject.topic, []).append(outcome)
    score, most = _totals(outcomes, lang)
    advice = [line for items in topics.values() if _is_weak(items) for line in _advice(items, lang)]
    return [
        say(lang, "report.score", score=score, max=most),
        *plain.columns([[topic, "/".join(_totals(items, lang))] for topic, items in topics.items()]),
        "",
        say(lang, "practice.weak" if advice else "practice.no_weak"),
        *advice,
    ]
