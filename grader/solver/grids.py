"""Exhibits that are plain tables of words and numbers."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

from grader.blocks import Grid
from grader.expressions.decimals import rounded, show
from grader.language import Text, in_every_language, languages, pick, say
from grader.solver.data import Classes
from grader.solver.quantity import Quantity

_PLACES = 4
_MOST_ROWS, _KEPT_AT_AN_END = 20, 6


def words(key: str, **texts: Text) -> Text:
    """A message in every language."""
    if not texts:
        return in_every_language(key)
    return {
        lang: say(lang, key, **{name: pick(text, lang) for name, text in texts.items()})
        for lang in languages()
    }


def yes_or_no(holds: bool) -> Text:
    return words("table.yes" if holds else "table.no")


def _cell(cell: object) -> Text | str:
    if type(cell) is int:
        return str(cell)
    if isinstance(cell, bool):
        return yes_or_no(cell)
    if isinstance(cell, Quantity):
        return words("answer.undefined") if cell.value is None else show(rounded(cell.value, _PLACES))
    return cell if isinstance(cell, (dict, str)) else show(Decimal(str(cell)))


def grid(header: Sequence[object], rows: Iterable[Sequence[object]], skipped: int = 0) -> Grid:
    """A cell is a Text, a string, a condition, a number or a Quantity."""
    return Grid([list(map(_cell, row)) for row in (header, *rows)], skipped)


def kept_rows(count: int, around: int | None = None) -> list[int]:
    """The rows that a solution shows: of a long table, its two ends and those next to the row `around`."""
    if count <= _MOST_ROWS:
        return list(range(count))
    near = () if around is None else range(max(around - 1, 0), min(around + 2, count))
    return sorted({*range(_KEPT_AT_AN_END), *near, *range(count - _KEPT_AT_AN_END, count)})


def long_grid(
    header: Sequence[object], count: int, row: Callable[[int], Sequence[object]], around: int | None = None
) -> Grid:
    """A grid of `count` rows, with dots for those that are left out. Only the others are worked out."""
    kept = kept_rows(count, around)
    rows: list[Sequence[object]] = []
    for before, place in zip([-1, *kept], kept, strict=False):
        rows += [["…"] * len(header)] * (place > before + 1) + [row(place)]
    return grid(header, rows, count - len(kept))


def best_rows_grid(
    header: Sequence[object],
    are_best: list[bool],
    row: Callable[[int], Sequence[object]],
    pointer: str = "table.best",
) -> Grid:
    """A long grid whose last column points at each best row."""
    mark = words(pointer)
    return long_grid(
        [*header, ""],
        len(are_best),
        lambda place: [*row(place), mark if are_best[place] else ""],
        are_best.index(True) if any(are_best) else None,
    )


def class_table(classes: Classes, rows: str = "truth") -> Grid:
    down, across = ("actual", "predicted") if rows == "truth" else ("predicted", "actual")
    counts = (classes if rows == "truth" else classes.transposed).rows
    return grid(
        ["", *(words(f"table.{across}_class", name=name) for name in classes.names)],
        (
            [words(f"table.{down}_class", name=name), *row]
            for name, row in zip(classes.names, counts, strict=True)
        ),
    )
