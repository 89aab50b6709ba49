"""What a student makes up: the values that each thing may hold, and how feedback tells what they come to."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from grader import limits
from grader.expressions.decimals import CONTEXT, is_whole, rounded, settle, show
from grader.language import local_numbers, say


def told(name: str, value: Decimal | None, lang: str) -> str:
    if value is None:
        return f"{name}: {say(lang, 'answer.undefined')}"
    short = rounded(settle(value), 4)
    return f"{name} {'=' if short == settle(value) else '≈'} {local_numbers(show(short), lang)}"


class Thing(NamedTuple):
    name: str
    shape: str  # "list", "number" or "table"
    fewest: int  # items of a list
    most: int
    one_of: Sequence[str] = ()
    low: str = ""
    high: str = ""
    step: str = ""  # none: any number between the ends

    @property
    def form(self) -> str:
        """As `typed/constructions.py` takes it."""
        if self.shape == "list":
            marks = [self.low, self.step] if self.step else self.one_of
            are_whole = bool(marks) and all(is_whole(Decimal(it)) for it in marks)
            return f"{self.name}[{self.fewest}-{self.most}{'-whole' * are_whole}]"
        return self.name + "[table]" * (self.shape == "table")

    def allows(self, value: Decimal) -> bool:
        if self.shape == "table" and not (0 <= value <= limits.COUNT and is_whole(value)):
            return False
        if not self.low:
            return not self.one_of or value in map(Decimal, self.one_of)
        steps = CONTEXT.divide(CONTEXT.subtract(value, Decimal(self.low)), Decimal(self.step or 1))
        return Decimal(self.low) <= value <= Decimal(self.high) and (not self.step or is_whole(settle(steps)))

    def allows_all_of(self, other: "Thing") -> bool:
        if other.one_of:
            return all(self.allows(Decimal(value)) for value in other.one_of)
        if not self.low:
            return not self.one_of
        if not other.low or (self.step and not other.step):
            return False
        low, high, step = (Decimal(it or 0) for it in (other.low, other.high, other.step))
        last = high - (high - low) % step if step else high
        return all(map(self.allows, (low, min(low + step, last), last)))

    def allowed(self, lang: str) -> str:
        if self.one_of:
            return say(lang, "answer.or").join(local_numbers(value, lang) for value in self.one_of)
        if not self.low:
            return say(lang, "construction.counts") * (self.shape == "table")
        low, high, step = (local_numbers(it, lang) for it in (self.low, self.high, self.step))
        key = "stepped_span" if step else "span"
        if step == "1" and is_whole(Decimal(self.low)):
            key = "whole_span"
        return say(lang, f"construction.{key}", low=low, high=high, step=step)

    def described(self, lang: str) -> str:
        if self.shape != "list":
            what = say(lang, f"construction.{self.shape}")
        elif self.fewest == self.most:
            what = say(lang, "construction.numbers", count=self.most)
        else:
            what = say(lang, "construction.size", fewest=self.fewest, most=self.most)
        return ", ".join(filter(None, (what, self.allowed(lang))))
