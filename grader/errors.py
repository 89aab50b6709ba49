"""The one error that users see."""

from collections.abc import Iterable
from os import PathLike


class InputError(Exception):
    """Input that cannot be used. The CLI prints it without a traceback and exits with status 2."""

    def __init__(self, message: str, file: str | PathLike[str] | None = None, line: int | None = None):
        super().__init__(message, file, line)
        self.message, self.file, self.line = message, file, line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


def closest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    matches = get_close_matches(word[:100].casefold(), by_folded, n=1)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a sentence about an unknown name: the nearest known name, or else a short list."""
    names = list(known)
    if match := closest(word, names):
        return f" Did you mean '{match}'?"
    return f" Choose from: {', '.join(names)}." if 0 < len(names) <= 15 else ""
