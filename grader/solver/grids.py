"""Exhibits that are plain tables of words and numbers."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from grader.expressions.decimals import rounded, show
from grader.language import Text, languages, pick, say
from grader.solver.data import Classes
from grader.solver.quantity import Quantity

_PLACES = 4


def words(key: str, **texts: Text) -> Text:
    """A message in every language."""
    return {
        lang: say(lang, key, **{name: pick(text, lang) for name, text in texts.items()})
        for lang in languages()
    }


def _cell(cell: object) -> Text | str:
    if isinstance(cell, Quantity):
        return words("answer.undefined") if cell.value is None else show(rounded(cell.value, _PLACES))
    return cell if isinstance(cell, dict | str) else show(Decimal(str(cell)))


def grid(header: Sequence[object], rows: Iterable[Sequence[object]]) -> dict[str, Any]:
    """A cell is a Text, a string, a number or a Quantity."""
    return {"kind": "grid", "rows": [list(map(_cell, row)) for row in (header, *rows)]}


def class_table(classes: Classes, rows: str = "truth") -> dict[str, Any]:
    down, across = ("actual", "predicted") if rows == "truth" else ("predicted", "actual")
    counts = (classes if rows == "truth" else classes.transposed).rows
    return grid(
        ["", *(words(f"table.{across}_class", name=name) for name in classes.names)],
        (
            [words(f"table.{down}_class", name=name), *row]
            for name, row in zip(classes.names, counts, strict=True)
        ),
    )
