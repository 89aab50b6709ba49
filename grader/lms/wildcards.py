"""What people type for a number, as patterns in which `*` is any text and the first match decides.

0.66 to 0.68 becomes `0.66*`, `0.67*` and `0.68`, after guards that keep `0.67/3` and `0.67%` from passing for 0.67.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import groupby
from math import ceil, floor
from operator import itemgetter
from typing import NamedTuple

from grader.expressions.decimals import CONTEXT, places_of
from grader.lms.prefixes import FINEST, TENS, Cover, Digits, Layer
from grader.lms.scales import Scale
from grader.questions.accepted import Range

_ZERO, _HALF = Decimal(0), Decimal("0.5")
# Arithmetic, or a second answer: the letters are those of "and" and "or".
_NOT_ONE_NUMBER = (
    *("*/*", "*:*", "*÷*", r"*\**", "*x*", "*х*", "*×*", "*+*", "*.*-*", "*,*-*", "*^*", "*e*"),
    *("*(*", "*=*", "*;*", "*.*,*", "*a*", "*o*", "*и*", "*%*%", "* * *%"),
)
_THOUSANDS = ("*,*,*", "*,*.*")
_PERCENT = itemgetter(2)
_MOST_HINTED_STEPS = 9


class Run(NamedTuple):
    """Patterns that follow one another and earn the same."""

    patterns: Sequence[str]
    percent: float = 0
    hint: str = ""


_NOT_A_DECIMAL = Run(("*%*", "*.* *", "*,* *"))


@lru_cache(maxsize=32_768)
def _spelled(sign: str, digits: int, number: int, end: str, in_full: bool) -> Sequence[str]:
    """With a point and with a comma, and a large one in groups.

    `in_full`, a number below 1 comes also without its zero, and a percent sign also after a space.
    """
    if in_full and end == "%":
        texts = _spelled(sign, digits, number, end, False)
        return (*texts, *[f"{text[:-1]} %" for text in texts])
    text = str(number).zfill(digits + 1)
    whole, part = (text[:-digits], text[-digits:] + end) if digits else (text, end)
    if len(whole) <= 3 and not digits and "*" not in end:
        return (f"{sign}{whole}{end}",)
    if len(whole) <= 3:
        usual = f"{sign}{whole}.{part}", f"{sign}{whole},{part}"
        return (*usual, f"{sign}.{part}") if in_full and digits and whole == "0" and "%" not in end else usual
    grouped = f"{int(whole):,}"
    starts = [
        (whole, "."),
        (whole, ","),
        (grouped, "."),
        *((grouped.replace(",", " "), mark) for mark in ".,"),
    ]
    has_mark = digits > 0 or "*" in end
    return [*dict.fromkeys(f"{sign}{start}{mark * has_mark}{part}" for start, mark in starts)]


class _Spelling:
    """Gathers the texts that count only as they stand. Those longer than asked get only their usual spellings."""

    def __init__(self, layers: Sequence[Layer], most: int):
        self.most = most
        self.texts: dict[str, float] = {}
        # Where only single values are right, as thresholds are, there is room for more zeros after them.
        self.zeros = 2 * all(low == high for low, high, _ in layers)
        above = [(max(low, 0), high, percent) for low, high, percent in layers if high >= 0]
        below = [(max(-high, 0), -low, percent) for low, high, percent in layers if low < 0]
        self.sides = [(sign, side) for sign, side in (("", above), ("-", below)) if side]

    def add(self, sign: str, numbers: Iterable[Digits], asked: int, end: str) -> None:
        texts, longest = self.texts, asked + self.zeros
        for digits, number, percent in numbers:
            in_full = digits <= longest or not percent
            if in_full or digits == asked + 1 or number % 10:
                for text in _spelled(sign, digits, number, end, in_full):
                    if text not in texts:
                        texts[text] = percent

    def patterns(self, shift: int, asked: int, depth: int, end: str) -> list[Run]:
        """With the point moved `shift` places to the right. Ranges are followed for `depth` places."""
        runs: list[Run] = []
        for sign, side in self.sides:
            cover, star = Cover(side, FINEST - shift, depth, self.most * (not end)), f"*{end}"
            self.add(sign, cover.exact, asked, end)
            for percent, alike in groupby(cover.prefixes, _PERCENT):
                texts: list[str] = []
                for digits, number, _ in alike:
                    texts += _spelled(sign, digits, number, star, True)
                runs.append(Run(texts, percent))
        return runs


@lru_cache(maxsize=4096)
def marking(scale: Scale, finer: int, most: int) -> list[Run]:
    """Decimals and percentages. Ranges are followed `finer` places past those asked, single values up to `most`."""
    layers, places, exceptions, is_percent = scale
    size = max([max(high, -low) for low, high, _ in layers]) // TENS[FINEST]
    has_percentages, spelling = is_percent or (places > 0 and size < 10), _Spelling(layers, most)
    shift = 0 if is_percent else 2
    for digits, number, percent in exceptions:
        spelling.add("-" * (number < 0), [(digits, abs(number), percent)], places, "")
        if has_percentages and digits >= shift:
            spelling.add("-" * (number < 0), [(digits - shift, abs(number), percent)], places - shift, "%")
    decimals, percentages = spelling.patterns(0, places, places + finer, ""), []
    if is_percent:  # the share itself is right too
        decimals += spelling.patterns(-2, places + 2, places + 2 + finer, "")
    if has_percentages:
        depth = max(places + (finer if is_percent else min(finer, 1)) - shift, 0)
        percentages = spelling.patterns(shift, max(places - shift, 0), depth, "%")
    earned = spelling.texts.__getitem__
    runs = [
        Run([*alike], it) for it, alike in groupby(sorted(spelling.texts, key=earned, reverse=True), earned)
    ]
    if decimals or percentages:
        guard = Run(_NOT_ONE_NUMBER + _THOUSANDS if size < 1000 else _NOT_ONE_NUMBER)
        runs += [guard, *percentages, _NOT_A_DECIMAL, *decimals]
    return runs


def hinted(span: Range, places: int, marks: str) -> list[str]:
    """A hint earns nothing and is repeated for each pattern, so its range is followed only roughly."""
    low, high = span
    sign, low, high = ("-", high.copy_abs(), low.copy_abs()) if high < 0 else ("", max(low, _ZERO), high)
    digits = places_of(low) if low == high else places
    while digits and (high - low).scaleb(digits, CONTEXT) > _MOST_HINTED_STEPS:
        digits -= 1
    start, top = ceil(low.scaleb(digits, CONTEXT)), high.scaleb(digits, CONTEXT)
    patterns, last_starred = [], floor(top - _HALF)
    for number in range(start, int(top) + 1)[:_MOST_HINTED_STEPS]:
        text = str(number).zfill(digits + 1)
        whole, part = text[: len(text) - digits], text[len(text) - digits :]
        rest = f"{part}*" if number <= last_starred else part
        # 0.50* does not match 0.5.
        for it in (rest,) if number % 10 and digits else dict.fromkeys((rest, part.rstrip("0"))):
            for mark in marks if it else ("",):
                patterns.append(f"{sign}{whole}{mark}{it}")
    return patterns
