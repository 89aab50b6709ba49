"""Which of an exercise's values a student is given. `rekey` must leave these as they were handed out."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from grader.expressions.decimals import show
from grader.expressions.evaluate import MATH_FUNCTIONS
from grader.expressions.grammar import Tree, names, walk
from grader.givens.base import Given
from grader.language import Text, catalog
from grader.solver.interpreter import TRUTH
from grader.specs.model import Ask, Template, values_in
from grader.specs.prose import as_written, numbers_in

STATEMENT, BEHIND = "text", ""
"""Places beside each question's prompt. Behind are the options' values, and what the draws or the words rest on."""

_RULES = "metrics"  # the place of what their `rule:` says


def is_constant(name: str, tree: Tree) -> bool:
    """Data written out, such as `100`, `1/8` or `table(8, 2, 1, 1)`."""
    return not name.startswith("ask.") and all(
        node[1] in (TRUTH if node[0] == "name" else ("table", "list", "range", *MATH_FUNCTIONS))
        for node in walk(tree)
        if node[0] in ("name", "call")
    )


def settings_of(call: Tree) -> Iterator[Tree]:
    """The calls whose last argument a default prompt states. One that has to be worked out stays unsaid."""
    while call[0] == "call":
        if f"setting.{call[1]}" in catalog("en") and call[-1][0] != "call":
            yield call
        call = call[2]


def _typed(template: Template) -> list[Tree]:
    return [("num", number) for parts in template.values() for number in numbers_in(as_written(parts))]


def _in_prompt(ask: Ask) -> list[Tree]:
    if ask.prompt:
        return values_in(ask.prompt) + _typed(ask.prompt)
    return [call[-1] for call in settings_of(ask.tree) if call[-1][0] != "num"] if ask.tree else []


def on_sheet(
    text: Template,
    asks: list[Ask],
    givens: Mapping[str, Given],
    definitions: Mapping[str, Tree],
    rules: Iterable[str | Text],
) -> dict[str, list[Tree]]:
    places = {STATEMENT: values_in(text) + _typed(text)} | {f"ask.{ask.id}": _in_prompt(ask) for ask in asks}
    typed = {tree[1] for trees in places.values() for tree in trees if tree[0] == "num"}
    ends = (end for given in givens.values() for span in given.spans.values() for end in span if end)
    told_in_words = (
        name
        for name, tree in definitions.items()
        if is_constant(name, tree)
        and (numbers := {show(Decimal(node[1])) for node in walk(tree) if node[0] == "num"})
        and numbers <= typed
    )
    own_rules = (words for rule in rules if not isinstance(rule, str) for words in rule.values())
    places[_RULES] = [("num", number) for words in own_rules for number in numbers_in(words)]
    places[BEHIND] = [
        *(tree for ask in asks for option in ask.options for tree in values_in(option.text)),
        *(("name", name) for name in (*(name for end in ends for name in names(end)), *told_in_words)),
    ]
    return {place: list(dict.fromkeys(trees)) for place, trees in places.items() if trees}
