"""Every metric that a user's data allows, as blocks to print, figures, and JSON."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from grader import limits
from grader.expressions.decimals import show
from grader.language import catalog, local_numbers, pick, say
from grader.own_data.labels import (
    DataError,
    are_plain,
    class_names,
    classes_of,
    is_among,
    listed,
    positive_names,
    require_shared_classes,
    table_of,
)
from grader.own_data.measure import Measure, as_quantity, curve_figure
from grader.own_data.reading import Columns
from grader.solver import exhibits
from grader.solver.class_metrics import AVERAGED
from grader.solver.data import AnyOf, Classes, Scores, Table
from grader.solver.grids import class_table, grid
from grader.solver.losses import LOSSES, are_probabilities
from grader.solver.ranking_metrics import PR_AREAS
from grader.solver.steps import Block

_OF_A_TABLE = (
    *("accuracy", "baseline_accuracy", "balanced_accuracy", "prevalence", "precision", "recall"),
    *("specificity", "npv", "fpr", "fnr", "lr_positive", "lr_negative", "mcc", "kappa", "f1"),
)
_WITH_SETTINGS: dict[type, dict[tuple[str, ...], tuple[str, ...]]] = {
    Table: {
        ("beta",): ("f_beta",),
        ("prevalence",): ("precision_at_prevalence", "npv_at_prevalence"),
        ("fp_cost", "fn_cost"): ("cost",),
    },
    Scores: {
        ("fp_cost", "fn_cost"): ("best_threshold", "least_cost"),
        ("min_precision",): ("best_threshold_for_precision", "best_recall"),
        ("k",): ("precision_at_k", "recall_at_k"),
    },
}
_USUAL_THRESHOLD, _USUAL_BETA = Decimal("0.5"), Decimal(2)
_LONGEST_READ, _LONGEST_IN_JSON = 22, 200  # characters of an exact value
_MOST_WORKED = 20  # objects whose steps are shown unasked


@dataclass
class Summary:
    settings: dict[str, Decimal]  # threshold, and the names in _WITH_SETTINGS
    table: Table | None = None
    scores: Scores | None = None
    classes: Classes | None = None
    positive: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.measures: list[Measure] = []
        if self.table is not None:
            self.settings = {"beta": _USUAL_BETA, **self.settings}
            self._add(self.table, *_OF_A_TABLE)
        if self.scores:
            losses = LOSSES if are_probabilities(self.scores) else ()
            self._add(self.scores, "roc_auc", "gini", "rank_sum", *losses, *PR_AREAS)
        if self.classes:
            averages = (f"{kind}_{name}" for kind in ("macro", "micro", "weighted") for name in AVERAGED)
            self._add(self.classes, "overall_accuracy", *averages)

    def _add(self, data: Any, *names: str) -> None:
        self.measures += [Measure(name, (data,)) for name in names]
        for needed, further in _WITH_SETTINGS.get(type(data), {}).items():
            if self.settings.keys() >= set(needed):
                values = [as_quantity(self.settings[name]) for name in needed]
                self.measures += [Measure(name, (data, *values)) for name in further]

    @classmethod
    def of(cls, columns: Columns, positive: str | None, settings: dict[str, Decimal], lang: str) -> "Summary":
        truth, values, predicted = columns
        names = class_names(*filter(None, (truth, predicted)))
        if predicted:
            require_shared_classes(truth, predicted, lang)
            if positive is None and len(names) > 2 and not are_plain(names):
                return cls(settings, classes=classes_of(truth, predicted, lang))
        chosen = positive_names(names, positive, "--positive", lang)
        scores = None if values is None else Scores(is_among(truth, chosen), values)
        table = table_of(truth, predicted, chosen) if predicted else None
        if scores and not predicted and are_probabilities(scores):
            settings = {"threshold": _USUAL_THRESHOLD, **settings}
        if scores and "threshold" in settings:
            table = scores.at(settings["threshold"])
        return cls(settings, table, scores, positive=chosen)

    def require_settings_used(self, lang: str) -> None:
        """An option that was silently ignored would pass one number off as another."""
        used = {"threshold"} if self.scores else set()
        for data in (self.table, self.scores):
            used.update(name for needed in _WITH_SETTINGS.get(type(data), ()) for name in needed)
        for name in self.settings.keys() - used:
            raise DataError(say(lang, "data.unused_option", option="--" + name.replace("_", "-")))

    @property
    def size(self) -> int:
        if self.scores:
            return len(self.scores.values)
        return sum(self.classes.sizes if self.classes else self.table or ())

    @property
    def is_small(self) -> bool:
        if self.classes:
            return len(self.classes.rows) <= 4
        return not self.scores or self.size <= _MOST_WORKED

    def _by_class(self) -> list[tuple[str, Table, list[Measure]]]:
        return [
            (pick(name, "en"), table, [Measure(metric, (table,)) for metric in AVERAGED])
            for name, table in (
                zip(self.classes.names, self.classes.tables, strict=True) if self.classes else ()
            )
        ]

    def as_json(self) -> dict[str, Any]:
        content: dict[str, Any] = {"objects": self.size}
        if self.positive:
            content["positive"] = self.positive[0]
        content["settings"] = {name: float(value) for name, value in self.settings.items()}
        if self.table is not None:
            content["table"] = self.table._asdict()
        if self.classes:
            content["rows"] = self.classes.rows
            content["classes"] = [
                {"name": name, "table": table._asdict(), "metrics": _json(measures)}
                for name, table, measures in self._by_class()
            ]
        return content | {"metrics": _json(self.measures)}

    def figures(self) -> dict[str, Block]:
        figures = {} if self.table is None else {"confusion": exhibits.named_cells(self.table)}
        if self.scores and len(self.scores.positives):
            figures |= {name: curve_figure("pr", self.scores, name) for name in PR_AREAS}
            if len(self.scores.negatives):
                figures["roc"] = curve_figure("roc", self.scores, "roc_auc")
        return figures

    def blocks(self, lang: str) -> list[Block]:
        blocks = [_note(self._about(lang))]
        if self.table is not None:
            blocks.append(exhibits.worked(exhibits.confusion(self.table)))
        if self.classes:
            blocks += [class_table(self.classes)] if len(self.classes.rows) <= limits.CLASSES else []
            header = [say(lang, "table.class"), "n", *(say(lang, f"metric.{name}") for name in AVERAGED)]
            rows = (
                [{"en": name}, table.tp + table.fn, *(measure.in_decimals(lang) for measure in measures)]
                for name, table, measures in self._by_class()
            )
            blocks.append(grid(header, rows))
        areas = [measure for measure in self.measures if measure.name in PR_AREAS]
        listed_rows = [[title(m, lang), *_cells(m, lang)] for m in self.measures if m.name not in PR_AREAS]
        sides = [say(lang, "data.value"), say(lang, "data.exact")]
        blocks.append(grid([say(lang, "data.metric"), *sides], listed_rows))
        if areas:
            header = [say(lang, "data.pr_areas"), *(say(lang, f"data.{name}") for name in PR_AREAS)]
            blocks.append(
                grid(header, list(zip(sides, *(_cells(area, lang) for area in areas), strict=True)))
            )
        if any(measure.exact(_LONGEST_READ) is None for measure in self.measures):
            blocks.append(_note(say(lang, "data.decimal_note")))
        return blocks

    def _about(self, lang: str) -> str:
        about = [say(lang, "data.objects", count=self.size)]
        if self.positive:
            about.append(say(lang, "data.positive", name=listed(self.positive)))
        if "threshold" in self.settings:
            about.append(
                say(lang, "data.threshold", value=local_numbers(show(self.settings["threshold"]), lang))
            )
        elif self.table is None and self.scores:
            about.append(say(lang, "data.no_threshold"))
        return " ".join(about)

    def working(self, lang: str) -> list[Block]:
        blocks = [_note(say(lang, "data.steps"))]
        done: set[Any] = set()
        for measure in self.measures:
            blocks += [block for block in measure.exhibits() if block not in blocks]
            if (steps := measure.steps(done, lang)) and steps[-1] not in blocks:
                blocks += steps
        return blocks


def _note(text: str) -> Block:
    """A class's name stays text, whatever Markdown signs it holds."""
    return {
        "kind": "markdown",
        "text": "".join(f"\\{sign}" if sign in "\\$*_<>`[]&#" else sign for sign in text),
    }


def title(measure: Measure, lang: str) -> str:
    name, setting = say(lang, f"metric.{measure.name}"), f"setting.{measure.name}"
    if setting not in catalog("en"):
        return name
    return f"{name} {say(lang, setting, value=local_numbers(show(measure.arguments[-1].value), lang))}"


def _cells(measure: Measure, lang: str) -> list[str]:
    has_one = measure.values and not isinstance(measure.result, AnyOf)
    exact = measure.exact(_LONGEST_READ) or say(lang, "data.decimal_only")
    return [measure.in_decimals(lang), exact if has_one else ""]


def _json(measures: list[Measure]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for measure in measures:
        values = list(map(float, measure.values))
        entries[measure.name] = {"exact": measure.exact(_LONGEST_IN_JSON), "value": next(iter(values), None)}
        if isinstance(measure.result, AnyOf):
            entries[measure.name]["any_of"] = values
    return entries
