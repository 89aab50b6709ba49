"""A number that may be rounded or cut, or a value that is undefined. `rounded.py` judges it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from math import floor
from typing import TYPE_CHECKING, Any, ClassVar

from grader import limits
from grader.curves import Curve
from grader.expressions.decimals import CONTEXT, interval, places_for, rounded, shortenings, show
from grader.language import local_numbers, say
from grader.questions import leeway
from grader.questions.accepted import Range, around, is_within, reach
from grader.questions.base import Flaw
from grader.questions.blanks import Blank, NumberBlank, UndefinedBlank
from grader.questions.early_rounding import by_any_part, by_habit, outline
from grader.questions.kinds.count import Count
from grader.questions.numeric import MISCOUNTED
from grader.questions.rounded import TOO_FEW_DIGITS, Rounded
from grader.questions.steps import has_several_steps
from grader.typed.numbers import Typed, read_number
from grader.typed.percents import has_percent_sign

if TYPE_CHECKING:
    from grader.solver.quantity import Quantity
    from grader.specs.model import Ask
    from grader.variants.chain import Chain
    from grader.variants.posing import Posing

_UNDEFINED = "undefined"
_LONGEST_EXACT = 36  # characters, in a solution
_NOISE = 1e-9


@lru_cache(maxsize=4096)
def _asked(
    value: Decimal, places: int, gets_one_more: bool, has_steps: bool, is_widened: bool, most: tuple[int, int]
) -> dict[str, Any]:
    """Neither the fewest places that will do nor those asked rise past their `most`."""
    fewest, places = (
        max(min(places_for(value, places), most[0]), places),
        max(min(places_for(value, places + gets_one_more), most[1]), places + gets_one_more),
    )
    near = leeway.widened(value, places, has_steps) if is_widened else Range(*interval(value, places))
    return {
        "value": show(value),
        "answer": format(rounded(value, places), "f"),
        "places": places,
        "fewest": fewest if fewest < places else 0,
        **leeway.ends_of(near),
    }


def _shortened(value: float, places: int) -> tuple[float, float]:
    scale = 10**places if value >= 0 else -(10**places)
    return floor(value * scale + 0.5 + _NOISE) / scale, floor(value * scale + _NOISE) / scale


@lru_cache(maxsize=16)
def _reach(value: str | None, places: int) -> tuple[float, float]:
    """The value, and how far from it no number can be taken for it."""
    number = float(value or "nan")
    return number, 2 * 10**-places * max(abs(number), 1)


def _lands(number: float, places: int, low: float, high: float) -> bool:
    """Whether it lies from `low` to `high`, as it is or shortened."""
    unit = 1.5 * 10**-places
    if not low - unit < number < high + unit:
        return False
    one, other = _shortened(number, places)
    return low <= number <= high or low <= one <= high or low <= other <= high


@lru_cache(maxsize=4096)
def _mistake_range(fewest: int, places: int, *record: str) -> Range:
    span = reach(results := [*map(Decimal, record)], fewest)
    low, high = interval(results[0], places)
    return Range(min(low, span.low), max(high, span.high)).outward(places)


@lru_cache(maxsize=64)
def _how(places: int, keep: int, lang: str) -> str:
    how = say(lang, "answer.places", count=places)
    return f"{how}; {say(lang, 'answer.keep', count=keep)}" if keep else how


def _without_its_sign(percentage: Typed) -> Typed:
    value, fraction, working = (
        None if it is None else it.scaleb(2, CONTEXT)
        for it in (percentage.value, percentage.fraction, percentage.working)
    )
    return Typed(value, percentage.is_decimal, max(percentage.places - 2, 0), fraction, working)


def _number_before(posing: Posing) -> Number | None:
    """As it was handed out, when it is solved again."""
    return posing.before if posing.before and isinstance(posing.before, Number) else None


@dataclass
class Number(Rounded, kind="number"):
    can_be_named = True
    readers: ClassVar[dict[str, Callable[[str], object]]] = {
        "number": lambda text: read_number(text, "unknown"),
        "rate": lambda text: read_number(text, "decimal"),
    }

    is_hundredfold: bool = False  # its formula has a factor of 100, so a % sign may be just its unit

    @classmethod
    def fits(cls, posing: Posing) -> bool:
        if posing.quantity:
            return not Count.fits(posing) and not posing.is_in_percent
        return isinstance(posing.answer, Curve) and not posing.answer.points

    @classmethod
    def pose(cls, posing: Posing) -> Number:
        quantity, ask, before = posing.quantity, posing.ask, _number_before(posing)
        bounds = list(quantity.bounds if quantity else (None, None))
        spare = before.spare if before else leeway.SPARE_PLACES
        if not quantity or (value := quantity.value) is None:
            return cls(posing.id, ask.points, _UNDEFINED, _UNDEFINED, ask.places, bounds=bounds, spare=spare)
        has_steps, is_random = has_several_steps(quantity), ask.is_random
        if before:
            has_steps |= before.has_steps
            is_random |= before.was_random
        is_widened = bool(is_random and spare)
        most = (before.places_typed, before.places) if before else (limits.PLACES, limits.PLACES)
        asked = _asked(
            value,
            *cls.places_asked(posing, has_steps),
            has_steps,
            is_widened,
            (0, 0) if ask.is_a_rounding else most,
        )
        return cls(posing.id, ask.points, bounds=bounds, spare=spare, has_steps=has_steps, **asked)

    @classmethod
    def places_asked(cls, posing: Posing, has_steps: bool) -> tuple[int, bool]:
        """The fewest that will do, and whether one more is asked for. An edit may ease them, and never tighten them."""
        ask, before = posing.ask, _number_before(posing)
        if not before:
            return ask.places, has_steps and ask.is_random and not ask.sets_places
        places = min(ask.places, before.places_typed)
        is_eased = ask.sets_places and ask.places < before.places
        had_one_more = before.places > places_for(Decimal(before.value or 0), places)
        return places, has_steps and had_one_more and not is_eased

    @property
    def was_random(self) -> bool:
        """As far as the places tell."""
        return bool(self.fewest)

    def link(self, posing: Posing, chain: Chain) -> None:
        if (quantity := posing.quantity) and self.value is not None:
            first = max(min(posing.ask.places, self.places_typed), leeway.USUAL_PLACES)
            if (key := (self.low, self.high, self.places, first, self.spare)) not in quantity.memo:
                quantity.memo[key] = self._with_early_rounding(quantity, first)
            vars(self).update(quantity.memo[key])
            if before := _number_before(posing):
                self._as_its_sheet_said(quantity, before)
                self._keep_its_rounding(posing.ask, before)
            self._widen_traps(posing, first)
            self.is_hundredfold = not self.is_in_percent and posing.is_hundredfold
        super().link(posing, chain)
        if not self.spare:
            self.follow_wrongly = {}  # what was carried on such a sheet stays so

    def _with_early_rounding(self, quantity: Quantity, first: int) -> dict[str, Any]:
        near, usual = self.window.near, self.places + leeway.SPARE_PLACES
        if self.fewest and self.spare and leeway.is_steady(quantity, first):
            return leeway.early_rounding(
                quantity, near, first, max(first + 2, self.places + 1), self.has_steps
            )
        keep = leeway.places_to_keep(quantity, self.places)
        if self.spare:
            near = leeway.with_results(near, quantity, self.places, keep)
        return {
            "keep": keep if keep > usual else 0,
            **leeway.ends_of(near),
            **leeway.early_rounding(quantity, near, first, keep, self.has_steps),
        }

    def _as_its_sheet_said(self, quantity: Quantity, before: Number) -> None:
        """Whatever followed from the places that the sheet said to keep stays right."""
        is_same = (before.value, before.places) == (self.value, self.places)
        if not self.spare or before.places == self.places:
            self.keep = before.keep
        if is_same:
            self.early = before.early
            self.low, self.high = (
                min(self.low, before.low, key=Decimal),
                max(self.high, before.high, key=Decimal),
            )
            self.rough, self.mixed = (
                sorted({*getattr(self, name), *getattr(before, name)}, key=Decimal)
                for name in ("rough", "mixed")
            )
        elif not self.spare:
            self.early = leeway.allowed_without_spare_places(quantity, self.places, self.places_kept)

    def _keep_its_rounding(self, ask: Ask, before: Number) -> None:
        """A key of 0.1.0 held round(x, 3) where this one holds x, and that may round another way."""
        short = show(rounded(Decimal(self.value or 0), ask.places))
        if ask.is_a_rounding and before.value == short != self.value:
            self.early = sorted({*self.early, *before.early, short}, key=Decimal)

    def _widen_traps(self, posing: Posing, first: int) -> None:
        """No way of rounding a trap on the way may pass for an early rounding of the right method."""
        value = float(self.value or 0)
        self.traps = [
            name for name in posing.ask.traps if name in self.mistakes and (self.has_steps or self.rough)
        ]
        for name in self.traps:
            slip, scale = posing.slips[name], max(abs(value), 1)
            results = [short for short in _shortened(slip.approximate, 1) if abs(short - value) < 0.1 * scale]
            if abs(slip.approximate - value) < 0.05 * scale:
                results += filter(None, (*by_habit(slip, first), *by_any_part(slip, first)))
            self.mistakes[name] = [*dict.fromkeys([*self.mistakes[name], *leeway.stored(results)])]

    def read(self, text: str) -> Typed:
        typed = super().read(text)
        return self.as_meant([typed], has_percent_sign(text)) if self.is_hundredfold else typed

    def as_meant(self, ways: Sequence[Typed], has_percent_sign: bool = False) -> Typed:
        if self.is_hundredfold and has_percent_sign:
            ways = [*map(_without_its_sign, ways), *ways]
        return super().as_meant(ways)

    def record(self, slip: Quantity | Curve) -> list[str] | None:
        if isinstance(slip, Curve) or slip.value is None:
            return None
        if (key := ("record", self.places, self.places_typed, self.has_steps)) not in slip.memo:
            early = leeway.stored(outline(slip, self.places_typed)) if self.has_steps else ()
            slip.memo[key] = [*dict.fromkeys([show(rounded(slip.value, self.places + 8)), *early])]
        record: list[str] = slip.memo[key]
        return record

    def lets_pass(self, record: list[str]) -> bool:
        return self.value is not None and self._passes(float(record[0]))

    def _passes(self, number: float) -> bool:
        return _lands(number, self.places, float(self.low), float(self.high))

    def flaw_at(self, number: float) -> Flaw:
        value, most = _reach(self.value, self.places_typed)
        if not -most < number - value < most:
            return Flaw.NONE
        if self._passes(number):
            return Flaw.PASSES
        if self.fewest and _shortened(value, self.fewest)[0] in _shortened(number, self.fewest):
            return Flaw.SAME_WHEN_SHORT
        return Flaw.NEAR if self.has_steps else Flaw.NONE

    def flaw(self, slip: Quantity | Curve) -> Flaw:
        return Flaw.NONE if isinstance(slip, Curve) else self.flaw_at(slip.approximate)

    def unnamed_flaws(self, posing: Posing) -> Iterator[tuple[str, Flaw]]:
        if (miscounts := posing.miscounts) and (flaw := max(map(self.flaw_at, miscounts))):
            yield MISCOUNTED, flaw
        value = float(self.value or "nan")
        margin = 1.5 * 10**-self.places_typed
        for place, number in enumerate(posing.rivals):
            if -margin < number - value < margin:
                yield str(place), self.flaw_at(number)

    def lets_trap_pass(self, slip: Quantity, posing: Posing) -> bool:
        quantity = posing.quantity
        if not quantity or self.value is None or slip.value is None:
            return False
        value, mistaken, fewest = quantity.approximate, slip.approximate, self.places_typed
        if abs(mistaken - value) > (0.15 if fewest > 1 else 2.5) * max(abs(value), 1):
            return False

        first, low, high = max(fewest, leeway.USUAL_PLACES), float(self.low), float(self.high)
        own = [value, *outline(quantity, first)]
        # What follows from a student's own rounded answers is right, whatever else gives it.
        if _lands(mistaken, self.places, min(own) - value + low, max(own) - value + high):
            return True
        for result in (mistaken, *outline(slip, first)):
            for typed in (result, *_shortened(result, fewest)):
                if _lands(typed, self.places, low, high):
                    return True
        shortened = {short for result in own for short in _shortened(result, fewest)}
        for digits in range(1, fewest):
            for short in _shortened(mistaken, digits) if abs(mistaken) >= 10**-digits else ():
                if short in shortened or _lands(short, self.places, low, high):
                    return True
        return False

    def right_values(self) -> list[str]:
        return [*super().right_values(), *self.early, *self.rough]

    def accepted_text(self, lang: str) -> str:
        return "" if self.value is None else local_numbers(self.accepts().listed(), lang)

    @property
    def form(self) -> str:
        return self.kind if self.bounds[1] is None else "rate"

    def how_to_answer(self, lang: str) -> str:
        return _how(self.places, self.keep, lang)

    def _decimal(self) -> tuple[str, str]:
        """The value as a solution gives it, and its sign: = or ≈."""
        assert self.value is not None
        return ("=", self.value) if Decimal(self.value) == Decimal(self.answer) else ("≈", self.answer)

    def right_answer(self, lang: str) -> str:
        if self.value is None:
            return say(lang, "answer.undefined")
        sign, decimal = self._decimal()
        if self.exact == decimal:
            return self.exact
        start = f"{self.exact} {sign}" if len(self.exact) <= _LONGEST_EXACT else "≈"
        return f"{start} {local_numbers(decimal, lang)}"

    def answer_markdown(self, lang: str) -> str:
        if self.value is None:
            return self.right_answer(lang)
        sign, decimal = self._decimal()
        top, _, bottom = self.exact.removeprefix("-").partition("/")
        if top.isdigit() and bottom.isdigit() and len(self.exact) <= _LONGEST_EXACT:
            minus, relation = "-" * self.exact.startswith("-"), r"\approx" if sign == "≈" else sign
            return (
                rf"${minus}\dfrac{{{top}}}{{{bottom}}} {relation} {local_numbers(decimal, lang, latex=True)}$"
            )
        # The last step has just shown a root or a logarithm in full.
        return f"≈ {local_numbers(decimal, lang)}" if sign == "≈" else self.right_answer(lang)

    def mistake_range(self, record: list[str]) -> Range:
        return _mistake_range(self.places_typed, self.places, *record)

    def wrong_ranges(self, right: list[Range], lang: str) -> Iterator[tuple[Range, str]]:
        yield from super().wrong_ranges(right, lang)
        value = Decimal(self.value or 0)
        if Decimal("0.02") <= abs(value) <= 1:
            percent = (bound.scaleb(2, CONTEXT) for bound in around(value, self.places_typed))
            yield Range(*percent), say(lang, "lms.percent")
        for short in sorted(set(shortenings(value, max(self.places_typed - 1, 0)))):
            if short and not is_within(short, right) and not is_within(short, self._close_ranges()):
                yield Range(short, short), self.hint(TOO_FEW_DIGITS, lang)

    def _close_ranges(self) -> list[Range]:
        if not self.has_steps:
            return []
        margin = leeway.closeness(value := Decimal(self.value or 0))
        return [Range(value - margin, value + margin).outward(self.places, 2)]

    def blank(self, lang: str, with_hints: bool) -> Blank:
        if self.value is None:
            wrong = [
                (rounded(Decimal(record[0]), self.places), self.hint(name, lang))
                for name, record in self.mistakes.items()
            ]
            return UndefinedBlank(self.how_to_answer(lang), wrong)
        blank = super().blank(lang, with_hints)
        assert isinstance(blank, NumberBlank)
        close = self._close_ranges()
        return blank._replace(close=close, blamed=[it for span in close for it in self._blamed_ranges(span)])

    def _blamed_ranges(self, span: Range) -> Iterator[Range]:
        """What known mistakes give in `span`, to all the places asked. And 0 and 1 are never close."""
        yield from (Range(it, it) for it in (Decimal(0), Decimal(1)) if span.holds(it))
        near = [record for record in self.mistakes.values() if span.meets(self.mistake_range(record))]
        for first, *others in ([*map(Decimal, record)] for record in near):
            if span.meets(reach([first, *others], self.places_typed)):
                yield self.reported_as(first)
                yield from (reach([other], self.places) for other in others)
