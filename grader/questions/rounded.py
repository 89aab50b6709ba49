"""Judging a number that may be rounded, by marking rules 1 to 4."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import chain, groupby
from typing import Any

from grader.expressions.decimals import (
    CONTEXT,
    UNITS,
    distance,
    interval,
    is_rounding_of,
    places_of,
    rounded,
    shortenings,
)
from grader.expressions.floats import is_near
from grader.language import say
from grader.questions import follow
from grader.questions.accepted import Range, Window, spellings
from grader.questions.base import CLOSE, CLOSE_SHARE, Judgement
from grader.questions.leeway import SPARE_PLACES, USUAL_PLACES, closeness, most_stray, widened
from grader.questions.numeric import SELDOM, Numeric
from grader.typed.numbers import Typed

TOO_FEW_DIGITS, TOO_EARLY = "too_few_digits", "rounded_too_early"
_WIDEST_REPORTS = [4 * unit for unit in UNITS]  # by places; `reported_as` never reaches so far
_REPORTED_WITHIN = 1.3  # units in the last place; no result that is further off is worth a closer look
_STORED_PLACES = 8
_FLOAT_NOISE = 10.0 ** (1 - _STORED_PLACES)


def _between(low: Decimal, high: Decimal, results: Sequence[str]) -> list[Decimal]:
    return [result for result in map(Decimal, results) if low <= result <= high]


def _is_among(number: Decimal, results: Sequence[str]) -> bool:
    """To the last place that the key stores."""
    noise = UNITS[_STORED_PLACES] * max(number.copy_abs(), UNITS[0])
    low, high = CONTEXT.subtract(number, noise), CONTEXT.add(number, noise)
    return bool(_between(low, high, results))


def _digits(typed: Typed) -> int:
    assert typed.value is not None
    return max(typed.places, places_of(typed.value))


@dataclass
class Rounded(Numeric):
    low: str = ""  # from here to `high`, and `early`, is what the sheet's own rule leads to
    high: str = ""
    early: list[str] = field(default_factory=list)
    spare: int = SPARE_PLACES  # more places on the way than in the answer, by the sheet's rule
    keep: int = 0  # places to keep on the way, where that is too few
    fewest: int = 0  # places in a right answer, where fewer than `places` will do
    rough: list[str] = field(default_factory=list)  # what fewer places than the sheet says give, rising
    mixed: list[str] = field(default_factory=list)  # the same, by rarer routes or in only some values
    has_steps: bool = False
    traps: list[str] = field(default_factory=list)  # mistakes that never get the benefit of a doubt

    @property
    def places_kept(self) -> int:
        """On the way to the answer, as the sheet says."""
        return self.keep or self.places + self.spare

    @property
    def places_typed(self) -> int:
        return self.fewest or self.places

    @property
    def places_fitted(self) -> int:
        return self.places_typed

    @property
    def habits(self) -> Sequence[int]:
        first = self.places_typed if self.spare else self.places_kept
        return range(first, max(first, self.places) + 2)

    @property
    def follows_unrounded(self) -> bool:
        return bool(self.spare)

    @property
    def window(self) -> Window:
        return Window(self.low, self.high, self.early, self.places)

    def accepts(self) -> Window:
        if self.value is None or not (self.fewest or self.rough or self.mixed):
            return self.window
        value, (low, high), fewest = Decimal(self.value), self.window.near, self.places_typed
        most = most_stray(value)
        reach = most + UNITS[fewest]
        rough, mixed = (
            _between(CONTEXT.subtract(value, reach), CONTEXT.add(value, reach), it)
            for it in (self.rough, self.mixed)
        )
        spans = spellings([value, *rough], fewest, self.places)
        for result in mixed:
            for digits in (fewest,) if self.fewest else (fewest, fewest + 1):
                one, other = shortenings(result, digits)
                spans += (one, one), (other, other)
        outside = sorted([span for span in spans if span[0] < low or high < span[1]])
        # A set would do, but a Decimal is slow to hash.
        also = [Range(*span) for span, _ in groupby(outside) if abs(span[0] - value) <= most]
        if self.is_in_percent:
            also = [span for span in also if self._is_right(span.low)]
        elif also:
            wrong = sorted(map(float, chain(*self.mistakes.values(), self.miscounts)))
            margin = _REPORTED_WITHIN * 10**-fewest
            also = [it for it in also if not is_near(float(it.low), wrong, margin) or self._is_right(it.low)]
        return Window(self.low, self.high, self.early, self.places, also)

    def _is_right(self, number: Decimal) -> bool:
        typed = Typed(number, True)
        return self.is_accepted(typed) or self._is_tolerated(typed, self.diagnose(typed))

    def is_accepted(self, typed: Typed) -> bool:
        """Rule 1: what is right whatever else gives it."""
        number = typed.value
        if number is None or self.value is None:
            return number is None and self.value is None
        if self.spare and typed.fraction is not None:
            return typed.fraction == Decimal(self.value)
        if Decimal(self.low) <= number <= Decimal(self.high) and (
            typed.is_decimal or self._is_the_value(number)
        ):
            return typed.working is None or not (self.spare and self._mistakes_in_working(typed))
        return bool(self.early) and self.window.is_early(number)

    def _is_the_value(self, number: Decimal) -> bool:
        return number == (value := Decimal(self.value or 0)) or is_rounding_of(number, [value], self.places)

    def _is_own_result(self, number: Decimal) -> bool:
        return self.window.near.holds(number) or _is_among(number, [*self.rough, *self.mixed])

    def _mistakes_in_working(self, typed: Typed) -> list[str]:
        if (working := typed.working) is None or self._is_own_result(working):
            return []
        return [name for name, record in self.mistakes.items() if _is_among(working, record)]

    def _shows_a_right_method(self, typed: Typed) -> bool:
        if (working := typed.working) is None or not self._is_own_result(working):
            return False
        return not any(_is_among(working, record) for record in (*self.mistakes.values(), self.miscounts))

    def reported(self, typed: Typed, records: Iterable[tuple[str, Sequence[str]]]) -> list[str]:
        assert typed.value is not None
        if typed.fraction is not None:
            return [name for name, record in records if _is_among(typed.fraction, record)]
        number, found = typed.value, []
        near, margin = float(number), _REPORTED_WITHIN * 10**-self.places_typed
        for name, record in records:
            for item in record:  # a generator would double the cost of this, the marker's busiest line
                if abs(float(item) - near) <= margin:
                    if self.comes_from(number, Decimal(record[0]), typed.places) or self._is_rounding_of_any(
                        typed, record[1:]
                    ):
                        found.append(name)
                    break
        return found

    def reported_as(self, result: Decimal) -> Range:
        return widened(result, self.places) if self.fewest else Range(*interval(result, self.places))

    def comes_from(self, number: Decimal, result: Decimal, written: int = 0) -> bool:
        fewest = self.places_typed
        if distance(number, result) > _WIDEST_REPORTS[fewest]:
            return False
        return is_rounding_of(number, [result], max(fewest, written)) or self.reported_as(result).holds(
            number
        )

    def _is_rounding_of_any(self, typed: Typed, results: Sequence[str]) -> bool:
        assert typed.value is not None
        digits = max(_digits(typed), self.places_typed)
        if digits >= _STORED_PLACES:
            return _is_among(typed.value, results)
        return is_rounding_of(typed.value, map(Decimal, results), digits)

    def _is_beyond_rounding(self, typed: Typed) -> bool:
        """Most wrong answers are so far from every result that they need no closer look."""
        number = float(typed.value or 0)
        low = high = float(self.value or 0)
        for rising in (self.rough, self.mixed):
            if rising:
                low, high = min(low, float(rising[0])), max(high, float(rising[-1]))
        margin = _REPORTED_WITHIN * 10**-self.places_typed + abs(number) * _FLOAT_NOISE
        return typed.working is None and not low - margin <= number <= high + margin

    def _is_early(self, typed: Typed) -> bool:
        """Whether rounding early, or to the usual two places, gives this."""
        assert self.value is not None and typed.value is not None
        if typed.fraction is not None:
            return False
        # The results of shortening only some values are so many that they would fill a third place.
        rough_places = USUAL_PLACES if self.is_in_percent else self.fewest
        is_telling = self.fewest and rough_places < _digits(typed) <= self.places
        results = [self.value, *self.rough, *(() if is_telling else self.mixed)]
        return (
            self._is_rounding_of_any(typed, results)
            or (
                places_of(typed.value) <= (rough_places if self.fewest else self.places)
                and _is_among(typed.value, self.mixed)
            )
            or self._shows_a_right_method(typed)
        )

    def _strays(self, number: Decimal, limit: Callable[[Decimal], Decimal] = most_stray) -> bool:
        assert self.value is not None
        return distance(number, value := Decimal(self.value)) > limit(value)

    def _is_tolerated(self, typed: Typed, mistakes: list[str]) -> bool:
        """Rule 2."""
        assert typed.value is not None
        if self._strays(typed.value) or not self._is_early(typed):
            return False
        return not (mistakes or self.is_miscount(typed)) or self._shows_a_right_method(typed)

    def _is_inseparable(self, record: Sequence[str]) -> bool:
        return Decimal(self.low) <= rounded(Decimal(record[0]), self.places) <= Decimal(self.high)

    def _is_far_fetched(self, mistake: str, typed: Typed) -> bool:
        is_seldom = mistake in SELDOM and mistake not in self.hints and typed.fraction is None
        return is_seldom and bool(self.fewest) and self._is_rounding_of_any(typed, [self.value or "0"])

    def diagnose(self, typed: Typed) -> list[str]:
        """A mistake that these data cannot tell from the right method is never blamed."""
        if self.value is None:
            return super().diagnose(typed)
        shown = self._mistakes_in_working(typed)
        return [
            name
            for name in shown or self.reported(typed, self.mistakes.items())
            if not self._is_inseparable(self.mistakes[name])
            and (shown or not self._is_far_fetched(name, typed))
        ]

    def judge(self, reading: Typed, lang: str) -> Judgement:
        number = reading.value
        if number is None or self.value is None:
            return super().judge(reading, lang)
        if self.is_accepted(reading):
            return Judgement("right", 1, reading=number)
        mistakes = self.diagnose(reading)
        is_near = not self._is_beyond_rounding(reading)
        if is_near and self._is_tolerated(reading, mistakes):
            return Judgement("right", 1, reading=number, evidence=reading)
        if self._is_close(reading, mistakes, is_near):
            note = say(lang, "feedback.in_doubt") if mistakes else ""
            return Judgement("partial", CLOSE_SHARE, [CLOSE], note, number, reading)
        slips = self._slips_of_form(reading)
        if not slips and is_near and not (mistakes and self._strays(number)) and self._is_early(reading):
            slips = [TOO_EARLY]
        return self.blamed(reading, mistakes + slips, lang)

    def _is_close(self, typed: Typed, mistakes: list[str], is_near: bool) -> bool:
        """Rule 3. The right method is close however far its early rounding has led."""
        number = typed.value
        assert number is not None
        if not self.has_steps or number in (0, 1) or not self.is_possible(number):
            return False
        if not mistakes and not self._strays(number, closeness):
            return True
        return (
            is_near
            and (
                self._is_early(typed)
                or (typed.fraction is None and self._is_rounding_of_any(typed, self.mixed))
            )
            and not self.is_miscount(typed)
            and not any(self._is_the_likely_cause(name, typed) for name in mistakes)
        )

    def _is_the_likely_cause(self, mistake: str, typed: Typed) -> bool:
        """Of an answer that the right method gives too, when it is rounded early."""
        assert typed.value is not None
        if typed.working is not None or mistake in self.traps:
            return not self._shows_a_right_method(typed)
        digits = self.places_typed if self._strays(typed.value) else self.places
        return self.comes_from(typed.value, Decimal(self.mistakes[mistake][0]), max(digits, typed.places))

    def _slips_of_form(self, typed: Typed) -> list[str]:
        """The mistakes that need no formula."""
        assert self.value is not None and typed.value is not None
        value, number = Decimal(self.value), typed.value
        if typed.fraction is None and typed.places < self.places:
            # A bare 0 or 1 is seldom a rounding, unless of a value as close as 0.002 or 0.996.
            digits = _digits(typed) or 2 * (abs(value) < 1)
            if digits < self.places and is_rounding_of(number, [value], digits):
                return [TOO_FEW_DIGITS]
        may_be_percent = abs(value) <= 1 < abs(number) and not self.is_in_percent
        return ["percent_sign_missing"] * (may_be_percent and self._is_right(number.scaleb(-2, CONTEXT)))

    def follow_through(
        self, alone: Judgement, questions: Mapping[str, Any], earlier: Mapping[str, Judgement]
    ) -> Judgement:
        """Rule 4: the student's own earlier answers say more than a coincidence does."""
        if self.value is None or not (self.follow or self.follow_curve or self.follow_cases):
            return super().follow_through(alone, questions, earlier)
        typed = alone.evidence
        if alone.status != "right" and self._reuses(typed, bool(alone.mistakes), questions, earlier):
            if self.spare:
                return Judgement("right", 1, reading=alone.reading)
            return alone if alone.mistakes else replace(alone, mistakes=[TOO_EARLY])
        followed = super().follow_through(alone, questions, earlier)
        if alone.status != "right" or followed is alone:
            return followed
        # An earlier answer that was only close is no evidence against this one.
        is_after_a_slip = any(
            earlier[name].status != "right" and CLOSE not in earlier[name].mistakes and earlier[name].reading
            for name in follow.sources(self)
        )
        return followed if is_after_a_slip and followed.status == "carried" else alone

    def _reuses(
        self, typed: Typed, is_doubtful: bool, questions: Mapping[str, Any], earlier: Mapping[str, Judgement]
    ) -> bool:
        assert typed.value is not None
        if typed.working is not None and self._mistakes_in_working(typed):
            return False
        for result in follow.reused_results(self, questions, earlier):
            if typed.fraction is not None:
                fits = typed.fraction == result
            else:
                fits = self.comes_from(typed.value, result, self.places if is_doubtful else typed.places)
            if fits and self.is_possible(result):
                return True
        return False

    def is_likelier(self, typed: Typed, wrongly: list[Decimal], rightly: list[Decimal]) -> bool:
        number = typed.value
        assert number is not None
        shown = typed.fraction if typed.working is None else typed.working
        if shown is not None and (shown in wrongly or shown in rightly):
            return shown not in rightly
        if wrongly[0] == rightly[0]:
            return False
        if max(_digits(typed), self.places_typed) < self.places:
            return True
        if rounded(rightly[0], max(_digits(typed), self.places)) == number:
            return False
        return distance(number, wrongly[0]) < distance(number, rightly[0])
