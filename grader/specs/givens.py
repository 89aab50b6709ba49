"""The `given:` part of an exercise."""

from decimal import Decimal
from typing import Any

from grader.expressions.grammar import ExpressionError, Tree, names, parse
from grader.language import Text, languages
from grader.solver.data import Table
from grader.specs.model import Given, Span
from grader.specs.pools import read_pool
from grader.specs.schema import ClassesSpec, ConfusionSpec, GivenSpec, Model, ScoresSpec
from grader.specs.scope import Scope
from grader.specs.source import Where


def read_given(name: str, spec: GivenSpec, scope: Scope) -> Given | None:
    """Add one entry to the scope. A derived value is only defined there, and gives None."""
    where = ("given", name)
    kinds = [kind for kind, content in spec if content is not None]
    if len(kinds) != 1:
        raise scope.source.error(
            where, f"'{name}' needs exactly one of: {', '.join(GivenSpec.model_fields)}."
        )
    if spec.value is not None:
        span = scope.span(spec.value, where)
        if span.high is None:
            scope.define(name, span.low)
            return None
        given = Given("number", {"value": span})
    else:
        given = _READERS[kinds[0]](getattr(spec, kinds[0]), scope, (*where, kinds[0]))
    given.is_random |= any(scope.is_random(span.low) for span in given.spans.values())
    for field in given.choices[0] if given.choices else [""]:
        scope.add_data(f"{name}.{field}" if field else name, given.is_random)
    return given


def _spans(spec: Model, scope: Scope, where: Where) -> dict[str, Span]:
    return {name: scope.span(text, (*where, name)) for name, text in spec if isinstance(text, str)}


def _flags(spec: Model) -> frozenset[str]:
    return frozenset(name for name, value in spec if value is True)


def _confusion(spec: ConfusionSpec, scope: Scope, where: Where) -> Given:
    spans = _spans(spec, scope, where)
    missing = [cell for cell in Table._fields if cell not in spans]
    if "total" not in spans and (missing or "share" in spans):
        raise scope.source.error(where, "A table needs 'total:', or else all of tp, fp, fn and tn.")
    if "share" in spans and "positives" in spans:
        raise scope.source.error(where, "Give 'share:' or 'positives:', not both.")
    is_random = len(missing) > 1 or any(span.high for span in spans.values())
    return Given("confusion", spans, _flags(spec), is_random=is_random)


def _classes(spec: ClassesSpec, scope: Scope, where: Where) -> Given:
    size = len(spec.names)
    if bool(spec.rows) == bool(spec.right) or bool(spec.right) != bool(spec.wrong):
        raise scope.source.error(where, "Classes need 'right:' and 'wrong:', or else 'rows:'.")
    if spec.rows and {len(spec.rows), *map(len, spec.rows)} != {size}:
        raise scope.source.error((*where, "rows"), f"{size} names need {size} rows of {size} counts.")

    def cell(row: int, column: int) -> Span:
        if spec.rows:
            return scope.span(spec.rows[row][column], (*where, "rows", row, column))
        side = "right" if row == column else "wrong"
        ranges = getattr(spec, side)
        if len(ranges) not in (1, size):
            raise scope.source.error((*where, side), f"'{side}:' is one range, or a list of {size}.")
        return scope.span(ranges[row % len(ranges)], (*where, side, row))

    spans = {f"{row} {column}": cell(row, column) for row in range(size) for column in range(size)}
    titles = [scope.text(name, (*where, "names", place)) for place, name in enumerate(spec.names)]
    return Given("classes", spans, names=titles, is_random=any(span.high for span in spans.values()))


def _sampled_scores(spec: ScoresSpec, scope: Scope, where: Where) -> Given:
    if not (spec.file and spec.positives and spec.negatives) or spec.labels or spec.values:
        raise scope.source.error(where, "Scores from a file need 'file:', 'positives:' and 'negatives:'.")
    grid = scope.expression(spec.grid or "0.01", (*where, "grid"))
    if grid[0] != "num" or Decimal(grid[1]) < Decimal("1e-12"):
        raise scope.source.error((*where, "grid"), "'grid' is a plain number above 0, such as 0.01.")
    ranges = spec.model_fields_set & {"positives", "negatives", "ties", "auc"}
    spans = {name: scope.span(getattr(spec, name), (*where, name)) for name in sorted(ranges)}
    pools, name = scope.source.data, str(where[1])
    if name not in pools:
        pools[name] = read_pool(spec, Decimal(grid[1]), scope.source, where)
    return Given("sampled_scores", {**spans, "grid": Span(grid, None, grid)}, _flags(spec), pool=pools[name])


def _scores(spec: ScoresSpec, scope: Scope, where: Where) -> Given:
    if spec.file or spec.label_column or spec.score_column or spec.positive_class:
        return _sampled_scores(spec, scope, where)
    if spec.labels is None and spec.values is None and spec.positives and spec.negatives:
        return Given("scores", _spans(spec, scope, where), _flags(spec))
    if not spec.labels or not spec.values or spec.model_fields_set - {"labels", "values"}:
        raise scope.source.error(
            where, "Scores need 'positives:' and 'negatives:', or only 'labels:' and 'values:'."
        )
    if len(spec.labels) != len(spec.values):
        message = (
            f"There are {len(spec.labels)} labels but {len(spec.values)} values. Write decimals with a point."
        )
        raise scope.source.error((*where, "values"), message)
    values = []
    for place, text in enumerate(spec.values):
        tree = scope.expression(text.removeprefix("-"), (*where, "values", place))
        if tree != ("num", text.removeprefix("-")):
            raise scope.source.error((*where, "values", place), f"A score is a plain number, not '{text}'.")
        values.append(Decimal(text))
    return Given("fixed_scores", labels=list(map(int, spec.labels)), values=values, is_random=False)


def _is_text(item: Any) -> bool:
    return isinstance(item, dict) and bool(set(item) & set(languages()))


def _plain_value(item: Any, scope: Scope, where: Where) -> Tree | Text:
    """A number, a condition such as `true`, or else a text."""
    if _is_text(item) and all(isinstance(text, str) for text in item.values()):
        return scope.text(item, where)
    if not isinstance(item, str):
        raise scope.source.error(where, "This should be a number, a text, or a text in several languages.")
    try:
        is_value = not set(names(parse(item))) - {"true", "false"}
    except ExpressionError as error:
        is_value = error.reason == "too_large"  # refused below, not taken for a text
    return scope.expression(item, where) if is_value else scope.text({"en": item}, where)


def _one_of(items: list[Any], scope: Scope, where: Where) -> Given:
    choices = []
    for place, item in enumerate(items):
        fields = item if isinstance(item, dict) and item and not _is_text(item) else {"": item}
        choices.append(
            {name: _plain_value(value, scope, (*where, place, name)) for name, value in fields.items()}
        )
        if choices[-1].keys() != choices[0].keys():
            raise scope.source.error(
                (*where, place), "Every item of 'one_of' needs the same fields as the first."
            )
        if any(type(value) is not type(choices[0][name]) for name, value in choices[-1].items()):
            raise scope.source.error(
                (*where, place), "'one_of' mixes numbers and texts here. A range or a formula is not an item."
            )
    return Given("one_of", choices=choices, is_random=len(choices) > 1)


_READERS: dict[str, Any] = {
    "confusion": _confusion,
    "classes": _classes,
    "scores": _scores,
    "one_of": _one_of,
}
