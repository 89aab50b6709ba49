"""Any place between two ends, given as a number, a condition or the interval itself."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar

from grader.expressions.decimals import CONTEXT, UNITS, is_rounding_of, places_for, places_of, rounded, show
from grader.expressions.grammar import reached
from grader.language import local_numbers, say
from grader.questions.accepted import Range
from grader.questions.base import Judgement, Question, SpecKey
from grader.questions.blanks import NumberBlank
from grader.questions.numeric import Numeric
from grader.typed.intervals import End, Stretch, read_stretches
from grader.typed.numbers import Commas

if TYPE_CHECKING:
    from grader.variants.posing import Posing

_COUNTING = {"both": (True, True), "neither": (False, False), "low": (True, False), "high": (False, True)}
_WRONG_BRACKET = 0.5  # of the points
_WIDEST_SPELT = 50  # a platform that only matches text has room for the spellings of so many whole numbers
_LONGEST_END = 6  # places, in a solution


def _middle(low: Decimal, high: Decimal) -> Decimal:
    """With few places, and well inside."""
    exact, margin = CONTEXT.divide(CONTEXT.add(low, high), 2), CONTEXT.subtract(high, low) / 20
    return next((it for at in range(30) if abs((it := rounded(exact, at)) - exact) < margin), exact)


def _by_the_rule(posing: Posing) -> str:
    """Of two scores, the one that parts them under the rule for thresholds that the sheet states, if it does."""
    exercise = posing.exercise
    nodes = (node for tree in posing.ask.trees for node in reached(tree, exercise.definitions))
    if not any(node[0] == "call" and node[1] in ("score_at", "scores_of") for node in nodes):
        return ""
    return "low" if exercise.is_strict else "high" * ("threshold" in exercise.conventions)


@dataclass
class Interval(Question, kind="interval"):
    keys: ClassVar[dict[str, SpecKey]] = {
        "between": SpecKey("values", "The two ends. Anything between them is right."),
        "ends": SpecKey("word", "Which of the ends are right answers themselves.", False, tuple(_COUNTING)),
    }
    readers: ClassVar[dict[str, Callable[..., object]]] = {"interval": read_stretches}

    between: list[str] = field(default_factory=list)
    ends: str = ""  # unsaid, each end counts, as it does under one of the two usual rules for a threshold

    @classmethod
    def spec_problem(cls, parts: Mapping[str, Any]) -> str | None:
        return None if len(parts["between"]) == 2 else "'between:' takes two ends, as in [12, 19]."

    @staticmethod
    def _ends(posing: Posing) -> list[Decimal]:
        values = {posing.number(tree, "'between'").value for tree in posing.ask.parts["between"]}
        ends = sorted(value for value in values if value is not None)
        posing.require(len(ends) == 2, f"the ends of '{posing.ask.id}' must be defined, and must differ")
        return ends

    @classmethod
    def check(cls, posing: Posing) -> None:
        cls._ends(posing)

    @classmethod
    def pose(cls, posing: Posing) -> Interval:
        ask, ends = posing.ask, cls._ends(posing)
        exact = "..".join(show(rounded(end, places_for(end, _LONGEST_END))) for end in ends)
        between, counting = [*map(show, ends)], ask.parts.get("ends") or _by_the_rule(posing)
        return cls(
            posing.id, ask.points, exact, show(_middle(*ends)), ask.places, between=between, ends=counting
        )

    def takes_answers_to(self, before: Question) -> bool:
        return isinstance(before, Interval) or (isinstance(before, Numeric) and not before.is_in_percent)

    @property
    def _range(self) -> Range:
        return Range(*map(Decimal, self.between))

    @property
    def _counting(self) -> tuple[bool, bool]:
        return _COUNTING[self.ends or "both"]

    def read(self, text: str) -> list[Stretch]:
        size = max(map(abs, self._range))
        commas: Commas = "small" if size < 1000 else "unknown"
        reading = read_stretches(text, commas)
        if size > 1 and "%" in text and not min(map(self._share, reading)):
            return read_stretches(text.replace("%", ""), commas)  # the ends are percentages themselves
        return reading

    def _with_long_ends(self, typed: End | None) -> End | None:
        """An end such as 1/3 can only be written rounded, which may put it outside."""
        if not typed or not typed.value or self._range.holds(typed.value):
            return typed
        ends = (end for end in self._range if places_of(end) > _LONGEST_END)
        meant = next(
            (end for end in ends if is_rounding_of(typed.value, [end], places_for(end, self.places))), None
        )
        return typed if meant is None else End(meant, typed.is_included)

    def _holds(self, value: Decimal) -> bool:
        ends = zip(self._range, self._counting, strict=True)
        return self._range.holds(value) and all(counts or value != end for end, counts in ends)

    def _splits(self, cut: End, is_from_below: bool) -> bool:
        """`t <= 12` and `t < 19` part 12 from 19, and so do their opposites."""
        if cut.value not in self._range:
            return self._holds(cut.value)
        is_low, goes_down = cut.value == self._range.low, cut.is_included == is_from_below
        return is_low == goes_down or (bool(self.ends) and self._holds(cut.value))

    def _share(self, stretch: Stretch) -> float:
        low, high = stretch
        if not low or not high:
            # No split has both of its ends right, so there a condition is half of the line, and no cut.
            return self.ends != "both" and any(self._splits(cut, cut is high) for cut in stretch if cut)
        if low.value == high.value:
            return self._holds(low.value)
        meant = [
            End(end, typed.is_included)
            if typed.value and is_rounding_of(typed.value, [end], self.places)  # 0 is no way to write 0.001
            else typed
            for typed, end in zip((low, high), self._range, strict=True)
        ]
        if not all(self._range.holds(end.value) for end in meant):
            return 0
        return _WRONG_BRACKET if any(end.is_included and not self._holds(end.value) for end in meant) else 1

    def judge(self, reading: list[Stretch], lang: str) -> Judgement:
        reading = [Stretch(*map(self._with_long_ends, stretch)) for stretch in reading]
        share = min(map(self._share, reading))
        if share == 1:
            return Judgement("right", 1)
        if share:
            return Judgement("partial", share, note=say(lang, "interval.bracket"))
        is_at_an_end = all(self._range.holds(end.value) for stretch in reading for end in stretch if end)
        return Judgement("wrong", note=say(lang, "interval.at_an_end") * is_at_an_end)

    def read_as(self, reading: list[Stretch], lang: str) -> str:
        def told(stretch: Stretch) -> str:
            low, high = (end and local_numbers(show(rounded(end.value, 12)), lang) for end in stretch)
            below, above = ("≤" if end and end.is_included else "<" for end in stretch)
            if low == high:
                return str(low)
            return " ".join([*([low, below] if low else []), "x", *([above, high] if high else [])])

        return "; ".join(map(told, reading))

    def accepts(self) -> object:
        return self.between, self.ends

    def accepted_text(self, lang: str) -> str:
        low, high = (local_numbers(end, lang) for end in self.exact.split(".."))
        below, above = ("≤" if counts else "<" for counts in self._counting)
        return f"{low} {below} x {above} {high}"

    def right_answer(self, lang: str) -> str:
        low, high, one = (local_numbers(it, lang) for it in (*self.exact.split(".."), self.answer))
        return say(lang, f"interval.{self.ends or 'unsaid'}", low=low, high=high, example=one)

    def blank(self, lang: str, with_hints: bool) -> NumberBlank:
        places = min(max(map(places_of, self._range)), _LONGEST_END)
        places = max(places, places_of(Decimal(self.answer)))
        low, high = (UNITS[places + 4] * (not counts) for counts in self._counting)
        inside = Range(self._range.low + low, self._range.high - high).outward(places)
        return NumberBlank(say(lang, "interval.one_number"), self.answer, [inside], (), places)

    def losses(self) -> list[str]:
        is_wide = self._range.high - self._range.low > _WIDEST_SPELT
        wide = ["so wide an interval may be marked as a plain number, with no decimal comma"] * is_wide
        return ["asked for as one number; a condition or the whole interval is not read", *wide]
