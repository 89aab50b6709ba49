"""A progress bar on a terminal, for work that turns out to be long."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_PATIENCE = 0.5  # seconds; quicker work shows nothing and is spared the import


def progress(items: Iterable[Item], label: str, total: int) -> Iterator[Item]:
    rest, start = iter(items), time.monotonic()
    is_watched = sys.stderr.isatty()
    for done, item in enumerate(rest, 1):
        yield item
        if is_watched and time.monotonic() - start > _PATIENCE:
            from rich.console import Console
            from rich.progress import track

            yield from track(rest, label, total, completed=done, console=Console(stderr=True), transient=True)
