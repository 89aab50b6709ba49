"""An exercise file to an `Exercise`."""

import re
from collections.abc import Iterable

from grader.errors import did_you_mean
from grader.expressions.grammar import Tree, reached, rewrite
from grader.solver.registry import FUNCTIONS, Function
from grader.specs.givens import read_given
from grader.specs.model import Ask, Condition, Exercise, Option, Slot, Template
from grader.specs.schema import ExerciseSpec, QuestionSpec, validate
from grader.specs.scope import Scope
from grader.specs.source import Source, Where

_ID = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_-]{0,63}")
_RESERVED = ("and", "or", "not", "true", "false", "answer", "ask")
_YES_NO = {"yes": "true", "no": "false"}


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


def read_exercise(exercise_id: str, source: Source) -> Exercise:
    spec, scope = validate(ExerciseSpec, source), Scope(source)
    check_ids(((name, ("ask", name)) for name in spec.ask), source)
    givens = {}
    for name, entry in spec.given.items():
        if not name.isidentifier() or name in scope or name.lower() in _RESERVED:
            raise source.error(
                ("given", name), f"'{name}' cannot be a name; choose another, such as 'model'."
            )
        if given := read_given(name, entry, scope):
            givens[name] = given
    text = scope.template(spec.text, ("text",))
    shown = _shown_names(text, scope)
    questions = _Questions(scope, shown, spec.places)
    asks = [questions.read(name, question) for name, question in spec.ask.items()]
    require = [
        Condition(scope.expression(condition, ("require", place)), condition, ("require", place))
        for place, condition in enumerate(spec.require)
    ]
    used = [function for ask in asks for tree in _trees(ask) for function in _functions(tree, scope, shown)]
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
        conventions=list(dict.fromkeys(rule for function in used for rule in function.conventions)),
        asks=asks,
    )


def _trees(ask: Ask) -> list[Tree]:
    return [ask.tree] if ask.tree else [option.right for option in ask.options]


def _functions(tree: Tree, scope: Scope, shown: list[str]) -> list[Function]:
    """The functions that a student applies to get from the statement to `tree`."""
    return [
        FUNCTIONS[node[1]]
        for node in reached(tree, scope.definitions, shown)
        if node[0] == "call" and node[1] in FUNCTIONS
    ]


def _shown_names(text: Template, scope: Scope) -> list[str]:
    slots = [part for parts in text.values() for part in parts if isinstance(part, Slot)]
    trees = [tree for slot in slots for tree in slot.values]
    return list(
        dict.fromkeys(tree[1] for tree in trees if tree[0] == "name" and tree[1] in scope.definitions)
    )


def _shape_problem(name: str, spec: QuestionSpec) -> str | None:
    is_a_setting = name in ("prompt", "traps", "explain") or (
        name in ("points", "places") and re.fullmatch(r"[\d.,]+", spec.value or "")
    )
    if is_a_setting:
        return f"'{name}:' stands among the questions. Indent it under its question, level with 'value:'."
    if sum(map(bool, (spec.value, spec.options, spec.such_that))) != 1:
        return f"'{name}' needs exactly one of: value, options, such_that."
    if bool(spec.such_that) != bool(spec.example):
        return "'such_that:' and 'example:' go together."
    if spec.many and not spec.options:
        return "'many:' goes with 'options:'."
    if (spec.traps or spec.mistakes) and not spec.value:
        return "'traps:' and 'mistakes:' go with 'value:'. An option takes a 'hint:'."
    return None


class _Questions:
    def __init__(self, scope: Scope, shown: list[str], places: int):
        self.scope, self.shown, self.places = scope, shown, places
        self.asked: dict[Tree, Tree] = {}

    def read(self, name: str, spec: QuestionSpec) -> Ask:
        scope, where = self.scope, ("ask", name)
        if problem := _shape_problem(name, spec):
            raise scope.source.error(where, problem)
        traps = [trap for item in spec.traps for trap in re.split(r"\s*,\s*", item)]
        traps = [trap if trap in spec.mistakes else trap.lower() for trap in traps]
        tree = self._value(name, spec.value) if spec.value else None
        known = (
            [mistake for used in _functions(tree, scope, self.shown) for mistake in used.mistakes]
            if tree
            else []
        )
        own = {
            mistake: (
                scope.expression(entry.value, (*where, "mistakes", mistake, "value")),
                scope.text(entry.hint, (*where, "mistakes", mistake, "hint")),
            )
            for mistake, entry in spec.mistakes.items()
        }
        known = [mistake for mistake in dict.fromkeys(known) if mistake not in own]
        for trap in traps:
            if trap not in known and trap not in own:
                message = (
                    f"'{trap}' is not a known mistake of this question.{did_you_mean(trap, [*known, *own])}"
                )
                raise scope.source.error((*where, "traps"), message)
        if spec.example:
            tree = scope.expression(spec.example, (*where, "example"))
            scope.add_data("answer")
        options = self._options(spec, where)
        return Ask(
            id=name,
            tree=tree,
            options=options,
            many=spec.many,
            conditions=[
                scope.expression(condition, (*where, "such_that", place))
                for place, condition in enumerate(spec.such_that or ())
            ],
            kind=spec.kind,
            prompt=scope.template(spec.prompt, (*where, "prompt")) if spec.prompt else None,
            explain=scope.template(spec.explain, (*where, "explain")) if spec.explain else None,
            points=spec.points,
            places=self.places if spec.places is None else spec.places,
            traps=traps,
            known_mistakes=known,
            own_mistakes=own,
            is_random=any(map(scope.is_random, [tree] if tree else [option.right for option in options])),
        )

    def _value(self, name: str, text: str) -> Tree:
        """Arithmetic that an earlier part asked for is linked to that part, so that it follows through."""
        written = self.scope.expression(text, ("ask", name, "value"))
        tree = rewrite(written, self.asked.get)
        self.scope.define(f"ask.{name}", tree)
        if written[0] in ("+", "-", "*", "/", "^"):
            self.asked.setdefault(written, ("name", f"ask.{name}"))
        if name.isidentifier() and name not in self.scope:
            self.scope.define(name, ("name", f"ask.{name}"))
        return tree

    def _options(self, spec: QuestionSpec, where: Where) -> list[Option]:
        options = [
            Option(
                self.scope.template(option.text, (*where, "options", place, "text")),
                self.scope.expression(
                    _YES_NO.get(option.right.lower(), option.right), (*where, "options", place, "right")
                ),
                option.hint and self.scope.text(option.hint, (*where, "options", place, "hint")),
            )
            for place, option in enumerate(spec.options or ())
        ]
        if options and all(option.right == ("name", "false") for option in options):
            raise self.scope.source.error(where, "No option has 'right:' with true or a condition.")
        if not spec.many and sum(option.right == ("name", "true") for option in options) > 1:
            raise self.scope.source.error(
                where, "Several options are right. If that is meant, add 'many: true'."
            )
        return options
