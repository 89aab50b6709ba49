"""What the words that a teacher typed say in numbers. A slot's value is never read back out of a text."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from grader.expressions.decimals import show

MARK = "\ue000"
"""Stands for a slot."""

_COUNT = re.compile(rf"(?<![\w.,/{MARK}])(?:\d{{1,15}}|{MARK})(?![.,/][\d{MARK}]|[\w{MARK}]| ?%)")
_NUMBER = re.compile(r"(?<![\w.,])[0-9]{1,30}(?:[.,][0-9]{1,30})?")
_CAPTION = re.compile(r"(?:^|\n\n|[.!?]\s)([^\n.!?*:$]{1,30}):\Z")


def as_written(parts: Iterable[object]) -> str:
    return "".join(part if isinstance(part, str) else MARK for part in parts)


def trimmed(words: str) -> str:
    """A full stop that is left alone after a table is no text."""
    words = words.strip()
    return words if words.strip(" .\n") else ""


def _plain(words: str) -> str:
    """Numbers spelt the same inside a formula and outside it, with their thousands run together."""
    words = re.sub(rf"\$*{MARK}\$*", MARK, words).replace(r"\%", "%").replace("{,}", ",")
    return re.sub(r"(?<=\d)(?:[\u00a0 ,]|\\,)(?=\d{3}\b)", "", words)


@lru_cache(maxsize=1024)
def counts_in(words: str) -> frozenset[int]:
    """Whole numbers that are no part of a decimal, a fraction, a percentage or a name."""
    return frozenset(int(found) for found in _COUNT.findall(_plain(words)) if found != MARK)


def slots_standing_alone(words: str) -> set[int]:
    """The slots, by their order, that `counts_in` would count if a whole number were typed there."""
    if MARK not in words:
        return set()
    words = _plain(words)
    starts = {found.start() for found in _COUNT.finditer(words)}
    return {place for place, slot in enumerate(re.finditer(MARK, words)) if slot.start() in starts}


def numbers_in(words: str) -> list[str]:
    """Every number, in one spelling."""
    words = re.sub(r"(?<![\d.,])0,(?=\d)", "0.", words)  # 0,125 has no thousands
    return [show(Decimal(found.replace(",", "."))) for found in _NUMBER.findall(_plain(words))]


@lru_cache(maxsize=1024)
def caption_in(words: str) -> str:
    """The "Model A" of words that end in "Model A:"."""
    found = _CAPTION.search(words.strip())
    return found[1].strip() if found else ""
