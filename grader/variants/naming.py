"""What a solution calls its tables and numbers: the spec's labels first, and then what the sheet says."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from grader.blocks import Block, Grid
from grader.expressions.grammar import Tree
from grader.language import Text, catalog
from grader.solver.grids import words
from grader.solver.quantity import Quantity
from grader.solver.series import Series
from grader.specs.model import Ask, Template
from grader.variants import texts


class Naming:
    def __init__(self, statement: texts.Statement):
        self.exercise, self.solver, self.statement = statement.exercise, statement.solver, statement
        self._asks = {f"ask.{ask.id}": ask for ask in self.exercise.asks}
        self._labels = self.exercise.all_labels

    def written(self, template: Template) -> Text:
        return texts.inline(template, self.exercise, self.solver)

    def _numbers(self, names: Iterable[str]) -> dict[Quantity, str]:
        """Those that the solver has needed so far; any other may be undefined on these data."""
        return {value: name for name, value in self.solver.used(names) if isinstance(value, Quantity)}

    def names(self) -> dict[Quantity, str]:
        """The spec's own name for each number."""
        known = [*self.solver.data, *self.exercise.definitions]
        return self._numbers([name for name in known if not name.startswith("ask.")])

    def _lists(self) -> dict[Any, Text]:
        used = self.solver.used(self._labels)
        return {it.label_key: self.written(self._labels[name]) for name, it in used if isinstance(it, Series)}

    def labels(self, ask: Ask | None, answer: Quantity | Series | None) -> dict[Any, Text]:
        """For the steps of one question. A derived value with no label goes by its name."""
        labels: dict[Any, Text] = {
            value: {"en": name.replace("_", " ")}
            for value, name in self._numbers(self.exercise.definitions).items()
            if not value.symbol and value is not answer and not name.startswith("ask.")
        }
        for value, name in self._numbers(self.exercise.labels).items():
            labels[value] = self.written(self.exercise.labels[name])
        if answer and ask and ask.label:
            labels[answer.label_key if isinstance(answer, Series) else answer] = self.written(ask.label)
        return self._lists() | self.exercise.nouns | labels

    def caption(self, tree: Tree) -> Text:
        """Of the data that `tree` is worked out from."""
        while tree[0] == "name" and isinstance(self.solver.value(tree), Quantity):
            tree = self.solver.definitions.get(tree[1], ("num", "0"))
        while self.solver.function(tree):
            tree = tree[2]
        if tree[0] == "name" and tree[1] in self.exercise.labels:
            return self.written(self.exercise.labels[tree[1]])
        return self.statement.caption_of(self.solver.value(tree))

    def sides(self, left: Tree, right: Tree) -> tuple[Text, Text]:
        """Of a comparison. One metric of two tables goes by the tables' captions."""
        if left[0] == "call" and left[:2] == right[:2] and self.caption(left) and self.caption(right):
            return self.caption(left), self.caption(right)
        return self._side(left), self._side(right)

    def _side(self, tree: Tree) -> Text:
        """Nothing for a number that is written out."""
        if tree[0] == "name":
            if ask := self._asks.get(tree[1]) or self._asks.get(self._defined_as(tree[1])):
                return self._answer(ask)
            label = self.exercise.labels.get(tree[1])
            return self.written(label) if label else {"en": tree[1].replace("_", " ")}
        if not (function := self.solver.function(tree)) or not (name := function.words("metric")):
            return {}
        caption = self.caption(tree)
        return words("step.of", metric=name, data=caption) if caption else name

    def _defined_as(self, name: str) -> str:
        tree = self.exercise.definitions.get(name, ("num", "0"))
        return str(tree[1]) if tree[0] == "name" else ""

    def _answer(self, ask: Ask) -> Text:
        if ask.label:
            return self.written(ask.label)
        prompt = texts.prompt(ask, self.exercise, self.solver)
        has_markup = any(sign in text for text in prompt.values() for sign in (*"$*`", "!["))
        return {"en": ask.id.replace("_", " ")} if has_markup else prompt

    def with_nouns(self, block: Block) -> Block:
        block = texts.with_axis_names(block, self.exercise, self.solver)
        if not self.exercise.nouns or not isinstance(block, Grid):
            return block.with_nouns(self.exercise.nouns)
        own, (usual, *rows) = self.exercise.nouns, block.rows
        nouns = [(words(key), noun) for key, noun in own.items() if key in catalog("en")]
        header = [next((noun for known, noun in nouns if known == cell), cell) for cell in usual]
        are_classes = [cell == words("table.label") for cell in usual]
        rows = [
            [
                own.get(f"class.{cell}", cell) if is_class else cell
                for cell, is_class in zip(row, are_classes, strict=True)
            ]
            for row in rows
        ]
        return replace(block, rows=[header, *rows])
