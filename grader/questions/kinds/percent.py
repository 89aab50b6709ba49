"""A share that is asked for in percent. The key holds it as a share, and so do the answers that follow from it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, ClassVar

from grader.expressions.decimals import CONTEXT, is_rounding_of, places_of, show
from grader.language import local_numbers, say
from grader.questions.accepted import Range
from grader.questions.base import CLOSE, CLOSE_SHARE, Judgement
from grader.questions.blanks import Blank, NumberBlank
from grader.questions.kinds.number import Number
from grader.questions.leeway import USUAL_PLACES
from grader.questions.numeric import Numeric
from grader.questions.rounded import TOO_FEW_DIGITS
from grader.typed.numbers import Typed, read_number
from grader.typed.percents import as_percent, has_percent_sign

if TYPE_CHECKING:
    from grader.variants.posing import Posing


def _hundredfold(value: Decimal | str) -> Decimal:
    return Decimal(value).scaleb(2, CONTEXT)


def _in_percent(span: Range) -> Range:
    return Range(*map(_hundredfold, span))


@dataclass
class Percent(Number, kind="percent"):
    can_be_named, is_in_percent = False, True
    readers: ClassVar[dict[str, Callable[[str], object]]] = {
        "percent": lambda text: read_number(text, "decimal")
    }

    @classmethod
    def fits(cls, posing: Posing) -> bool:
        return bool(posing.quantity) and posing.is_in_percent

    @classmethod
    def pose(cls, posing: Posing) -> Number:
        if posing.is_hundredfold:
            why = "With 'unit: percent'" if posing.ask.is_in_percent else "This was handed out in percent, so"
            raise posing.error(f"{why} the value is a share, such as 0.43 for 43%. Leave out the factor 100.")
        question = super().pose(posing)
        if question.value is not None:
            question.answer = f"{_hundredfold(question.answer):f}%"
        return question

    @classmethod
    def places_asked(cls, posing: Posing, has_steps: bool) -> tuple[int, bool]:
        """Unless the spec sets them, one place of a percentage will do where two are asked."""
        ask, before = posing.ask, posing.before
        places, may_be_short = ask.places + 2, not ask.sets_places
        if isinstance(before, Number) and (typed := before.places_typed + 2 * before.is_hundredfold) < places:
            return typed, before.places > before.places_typed
        return places - may_be_short, may_be_short

    @property
    def was_random(self) -> bool:
        return False

    @property
    def habits(self) -> Sequence[int]:
        return range(USUAL_PLACES, self.places + 2)

    @property
    def form(self) -> str:
        return self.kind

    def read(self, text: str) -> Typed:
        return self.as_meant([read_number(text, "decimal")], has_percent_sign(text))

    def as_meant(self, ways: Sequence[Typed], has_percent_sign: bool = False) -> Typed:
        """A bare number is in percent, unless it is plainly the share itself."""
        if ways[0].fraction is not None and abs(ways[0].fraction) < 1 and not has_percent_sign:
            return super().as_meant([ways[0], as_percent(ways[0])])
        may_be_a_share = abs(ways[0].value or Decimal(0)) <= 1 or abs(Decimal(self.value or 0)) >= 1
        return super().as_meant(ways if has_percent_sign else [as_percent(ways[0]), *ways[:may_be_a_share]])

    def judge(self, reading: Typed, lang: str) -> Judgement:
        """Too few places cost no more than being close does, as long as the whole percent is right."""
        judgement, number = super().judge(reading, lang), reading.value
        if judgement.status == "right" or number is None or self.value is None or reading.fraction:
            return judgement
        is_short = max(reading.places, places_of(number)) < self.places and abs(number) >= Decimal("0.02")
        is_unexplained = {*judgement.mistakes} <= {CLOSE, TOO_FEW_DIGITS} and not self.is_miscount(reading)
        if is_short and is_unexplained and is_rounding_of(number, [Decimal(self.value)], USUAL_PLACES):
            return Judgement(
                "partial", CLOSE_SHARE, [CLOSE], self.hint(TOO_FEW_DIGITS, lang), number, reading
            )
        return judgement

    def how_to_answer(self, lang: str) -> str:
        places = say(lang, "answer.places", count=max(self.places - 2, 0))
        how = say(lang, "answer.percent", places=places)
        return f"{how}; {say(lang, 'answer.keep', count=self.keep)}" if self.keep else how

    @property
    def brief(self) -> str:
        is_exact = self.value is not None and places_of(Decimal(self.value)) <= self.places
        return f"{show(_hundredfold(self.value or '0'))}%" if is_exact else self.answer

    def right_answer(self, lang: str) -> str:
        if self.value is None:
            return super().right_answer(lang)
        return "≈ " * (places_of(Decimal(self.value)) > self.places) + local_numbers(self.brief, lang)

    def answer_markdown(self, lang: str) -> str:
        return self.right_answer(lang)

    def accepted_text(self, lang: str) -> str:
        return "" if self.value is None else local_numbers(self.accepts().listed(shift=2), lang) + " (%)"

    def wrong_ranges(self, right: list[Range], lang: str) -> Iterator[tuple[Range, str]]:
        return Numeric.wrong_ranges(self, right, lang)

    def blank(self, lang: str, with_hints: bool) -> Blank:
        """A platform knows one scale, so the share itself is not taken."""
        blank = super().blank(lang, with_hints)
        if not isinstance(blank, NumberBlank):
            return blank
        return NumberBlank(
            blank.how,
            self.answer.removesuffix("%"),
            [*map(_in_percent, blank.right)],
            [(_in_percent(span), hint) for span, hint in blank.wrong],
            max(blank.places - 2, 0),
            close=[*map(_in_percent, blank.close)],
            blamed=[*map(_in_percent, blank.blamed)],
            is_percent=True,
        )
