"""The cells of a confusion table, and the ways to misread one. Its metrics are declared in `metrics/`."""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache, partial

from grader.solver.quantity import NOT_NEGATIVE, Quantity
from grader.solver.registry import declare
from grader.values import Table

SWAPPED, OTHER_CLASS = "fp_fn_swapped", "wrong_positive_class"
MISREADINGS: dict[str, Callable[[Table], Table]] = {
    SWAPPED: lambda table: Table(table.tp, table.fn, table.fp, table.tn),
    OTHER_CLASS: lambda table: Table(table.tn, table.fn, table.fp, table.tp),
}


def misread(compute: Callable[..., Quantity], mistake: str, table: Table, *rest: Quantity) -> Quantity:
    return compute(MISREADINGS[mistake](table), *rest)


def _declare_cell(name: str, *misreadings: str) -> None:
    symbol = name.upper()

    @lru_cache(maxsize=64)
    def compute(table: Table) -> Quantity:
        count, identity = Decimal(getattr(table, name)), (name, table)
        return Quantity(count, None, None, identity, name, symbol, is_count=True, bounds=NOT_NEGATIVE)

    declare(name, (Table,), compute, mistakes={it: partial(misread, compute, it) for it in misreadings})


_declare_cell("tp", OTHER_CLASS)
_declare_cell("fp", SWAPPED, OTHER_CLASS)
_declare_cell("fn", SWAPPED, OTHER_CLASS)
_declare_cell("tn", OTHER_CLASS)
