"""An exercise file to an `Exercise`."""

import re
from collections.abc import Iterable

from grader.givens.base import Given
from grader.givens.registry import GIVENS
from grader.specs.conventions import SIGNED_LABELS, read_conventions
from grader.specs.metrics import read_metrics
from grader.specs.model import Condition, Exercise, Template, values_in
from grader.specs.on_sheet import on_sheet
from grader.specs.prose import as_written, counts_in
from grader.specs.questions import Questions
from grader.specs.schema import ExerciseSpec, GivenSpec
from grader.specs.scope import Scope
from grader.specs.shapes import validate
from grader.specs.source import Source, Where

_ID = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_-]{0,63}")
_RESERVED = ("and", "or", "not", "true", "false", "answer", "ask")
_HEADINGS = {"object": "table.object", "score": "table.score", "truth": "table.label"}


def check_ids(ids: Iterable[tuple[str, Where]], source: Source) -> None:
    """Ids are ASCII, so that no guess at an encoding can move a mark, and answer files ignore their case."""
    seen = set()
    for name, where in ids:
        if not _ID.fullmatch(name):
            raise source.error(
                where, f"'{name}' cannot be an id: use up to 64 Latin letters, digits, _ and -."
            )
        if name.lower() in seen:
            advice = " Give one of them another with 'id:'." if where[0] == "exercises" else ""
            raise source.error(where, f"The id '{name}' is used twice.{advice}")
        seen.add(name.lower())


def _read_given(name: str, spec: GivenSpec, scope: Scope) -> Given | None:
    """Add one entry to the scope. A derived value is only defined there, and gives None."""
    kinds = [key for key in GivenSpec.model_fields if key in GIVENS]
    keys = [key for key in kinds if getattr(spec, key) is not None]
    if len(keys) != 1:
        message = f"'{name}' needs exactly one of: {', '.join(kinds)}."
        raise scope.source.error(("given", name), message)
    if given := GIVENS[keys[0]].read(getattr(spec, keys[0]), scope, ("given", name, keys[0])):
        given.is_random |= any(scope.is_random(span.low) for span in given.spans.values())
        for called in given.names(name):
            scope.add_data(called, given.is_random)
    return given


def read_exercise(exercise_id: str, source: Source, of_set: Scope | None = None) -> Exercise:
    spec, scope = validate(ExerciseSpec, source), Scope(source, of_set)
    read_conventions(spec.conventions, scope)
    scope.has_signed_labels |= any(
        "-1" in ((it.scores and it.scores.labels) or ()) for it in spec.given.values()
    )
    read_metrics(spec.metrics, scope)
    check_ids(((name, ("ask", name)) for name in spec.ask), source)
    givens = {}
    for name, entry in spec.given.items():
        if not name.isidentifier() or name in scope or name.lower() in _RESERVED:
            raise source.error(
                ("given", name), f"'{name}' cannot be a name; choose another, such as 'model'."
            )
        if given := _read_given(name, entry, scope):
            givens[name] = given
    text = scope.template(spec.text, ("text",))
    shown = _shown_names(text, scope)
    questions = Questions(scope, shown, spec.places)
    asks = [questions.read(name, question) for name, question in spec.ask.items()]
    require = [
        Condition(scope.expression(condition, ("require", place)), condition, ("require", place))
        for place, condition in enumerate(spec.require)
    ]
    calls = [call for ask in asks for tree in ask.trees for call in questions.calls(tree)]
    rules = {str(rule): rule for call in calls for rule in scope.functions[call[1]].conventions_of(call)}
    return Exercise(
        id=exercise_id,
        source=source,
        title=scope.text(spec.title or {"en": exercise_id}, ("title",)),
        topic=spec.topic,
        level=spec.level or "",
        givens=givens,
        definitions=scope.definitions,
        require=require,
        text=text,
        shown=shown,
        counts_in_words=counts_in(as_written(next(iter(text.values())))),
        on_sheet=on_sheet(text, asks, givens, scope.definitions, rules.values()),
        conventions=[*["signed_labels"] * (scope.has_signed_labels and bool(rules)), *rules.values()],
        is_strict="above_threshold" in rules,
        is_worked_strictly="above_threshold" in scope.functions["at_threshold"].conventions,
        metrics=scope.metrics,
        functions=scope.functions,
        asks=asks,
        labels={
            name: scope.template(entry.label, ("given", name, "label"))
            for name, entry in spec.given.items()
            if entry.label
        },
        nouns={_HEADINGS[key]: scope.text(text, ("nouns", key)) for key, text in spec.nouns or () if text}
        | (SIGNED_LABELS if scope.has_signed_labels else {}),
    )


def _shown_names(text: Template, scope: Scope) -> list[str]:
    names = (tree[1] for tree in values_in(text) if tree[0] == "name")
    return [name for name in dict.fromkeys(names) if name in scope.definitions]
