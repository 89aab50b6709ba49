"""The worked solution of each question: its tables and figures, its steps and the teacher's explanation."""

import re
from collections.abc import Iterator
from typing import Any

from grader.expressions.evaluate import COMPARE
from grader.expressions.grammar import Tree, operands
from grader.language import Text
from grader.marking.model import Block
from grader.solver import exhibits
from grader.solver.data import Classes, Scores, Table
from grader.solver.interpreter import Interpreter
from grader.solver.quantity import Quantity
from grader.solver.registry import FUNCTIONS
from grader.solver.steps import comparison, steps
from grader.specs.model import Ask, Exercise
from grader.variants import texts

_CAPTION = re.compile(r"(?:^|\n\n|[.!?]\s)([^\n.!?*:$]{1,30}):\Z")


class Worked:
    """One problem's solutions, asked for in order: what an earlier one showed is not shown again."""

    def __init__(self, exercise: Exercise, solver: Interpreter, statement: dict[str, list[Block]]):
        self.exercise, self.solver, self.statement = exercise, solver, statement
        given_away = [solver.value(("name", name)) for name in exercise.shown]
        self.done: set[Any] = {value.identity or value for value in given_away if isinstance(value, Quantity)}
        self.visited: set[Tree] = {("name", name) for name in exercise.shown}
        self.exhibited: list[Block] = []
        self.has_classes = False
        tables = (block for blocks in statement.values() for block in blocks if block["kind"] == "confusion")
        self.rows = next(tables, {"rows": "prediction"})["rows"]
        kinds = {block["kind"] for blocks in statement.values() for block in blocks}
        self.hides_scores = bool(kinds & {"roc", "pr"}) and not kinds & {"scores", "score_line"}

    def solution(self, ask: Ask, places: int) -> list[Block]:
        if ask.tree:
            blocks = list(self._exhibits(ask.tree))
            if isinstance(value := self.solver.value(ask.tree), Quantity):
                blocks += steps(value, places, self.done)
            elif isinstance(value, Table):
                blocks += self._fresh([exhibits.named_cells(value)])
        else:
            blocks = self._choice(ask, places)
        if ask.explain:
            blocks.append({"kind": "markdown", "text": texts.inline(ask.explain, self.exercise, self.solver)})
        return blocks

    def _choice(self, ask: Ask, places: int) -> list[Block]:
        """The numbers that the options compare, each under the name of its data, and then how they compare."""
        blocks: list[Block] = []
        verdicts: dict[frozenset[Tree], Block] = {}
        caption: Text = {}
        for option in ask.options:
            for sides in self._compared(option.right):
                for side in sides:
                    work, value = list(self._exhibits(side)), self.solver.value(side)
                    if _is_worked_out(value) and (value.identity or value) not in self.done:
                        work += steps(value, places, self.done, is_asked=False)
                    if work and (named := self._caption(side)) and named != caption:
                        caption = named
                        blocks.append({"kind": "markdown", "text": {k: f"**{v}**" for k, v in named.items()}})
                    blocks += work
                values = list(map(self.solver.value, sides))
                decides = ask.many or self.solver.value(option.right)
                if decides and len(values) == 2 and any(map(_is_worked_out, values)):
                    verdicts.setdefault(frozenset(sides), comparison(values[0], values[1], places))
        return self._with_models_together(blocks) + list(verdicts.values())

    def _compared(self, tree: Tree) -> Iterator[tuple[Tree, ...]]:
        """The two sides of each comparison in a condition, and what each `defined` asks about."""
        if not self.solver.has_used(tree) or not isinstance(self.solver.value(tree), bool):
            return  # a later condition of `and` or `or` may never have been reached
        if tree[0] in COMPARE or tree[:2] == ("call", "defined"):
            yield tuple(operands(tree))
        elif tree[0] == "name" and tree[1] in self.exercise.definitions:
            yield from self._compared(self.exercise.definitions[tree[1]])
        else:
            for part in operands(tree):
                yield from self._compared(part)

    def _caption(self, tree: Tree) -> Text:
        """What the statement calls the data of `tree`."""
        while tree[0] == "name" and isinstance(self.solver.value(tree), Quantity):
            tree = self.exercise.definitions.get(tree[1], ("num", "0"))
        while tree[0] == "call" and tree[1] in FUNCTIONS:
            tree = tree[2]
        data = self.solver.value(tree)
        if isinstance(data, Table):
            return self._caption_of({"cells": list(data)})
        return self._caption_of(exhibits.score_list(data)) if isinstance(data, Scores) else {}

    def _caption_of(self, content: Block) -> Text:
        """The "Model A" of a statement that says "Model A:" just before the one table with this content."""
        caption = {}
        for lang, blocks in self.statement.items():
            at = [
                place
                for place, block in enumerate(blocks)
                if all(block.get(k) == v for k, v in content.items())
            ]
            if len(at) == 1 and at[0] and (found := _CAPTION.search(blocks[at[0] - 1].get("text", ""))):
                caption[lang] = found[1].strip()
        shown = sum(block["kind"] in ("confusion", "scores") for block in next(iter(self.statement.values())))
        return caption if shown > 1 and len(caption) == len(self.statement) else {}

    def _with_models_together(self, blocks: list[Block]) -> list[Block]:
        """Models that are compared by F-beta share one figure, after their steps."""
        by_beta: dict[str, list[list[int]]] = {}
        for block in blocks:
            if block["kind"] == "equal_f":
                by_beta.setdefault(block["beta"], []).extend(block["models"])
        figures = [
            {
                "kind": "equal_f",
                "beta": beta,
                "models": models,
                "names": [self._caption_of({"cells": m}) for m in models],
            }
            for beta, models in by_beta.items()
        ]
        return [block for block in blocks if block["kind"] != "equal_f"] + list(map(exhibits.worked, figures))

    def _exhibits(self, tree: Tree) -> Iterator[Block]:
        """From the inside out: the scores, then the table that they give, then the figure of its metric."""
        if tree in self.visited or (tree[0] == "name" and not self.solver.has_used(tree)):
            return
        self.visited.add(tree)
        if tree[0] == "name" and tree[1] in self.exercise.definitions:
            yield from self._exhibits(self.exercise.definitions[tree[1]])
        for part in operands(tree):
            yield from self._exhibits(part)
        if tree[0] == "call" and (function := FUNCTIONS.get(tree[1])) and self.solver.has_used(tree):
            arguments = self.solver.arguments(tree)
            # Beside a table of several classes, the "class 1" of a binary one would name the wrong thing.
            self.has_classes |= isinstance(arguments[0], Classes)
            if isinstance(arguments[0], Table) and not self.has_classes:
                yield from self._fresh([exhibits.named_cells(arguments[0])])
            if function.exhibits:
                yield from self._fresh(function.exhibits(*arguments))

    def _fresh(self, blocks: list[Block]) -> list[Block]:
        """Those not yet shown. A confusion table is turned the way the statement has it."""
        blocks = exhibits.without_scores(blocks) if self.hides_scores else blocks
        turned = [{**block, "rows": self.rows} if block["kind"] == "confusion" else block for block in blocks]
        fresh = [block for block in turned if block not in self.exhibited]
        self.exhibited += fresh
        return fresh


def _is_worked_out(value: Any) -> bool:
    return isinstance(value, Quantity) and bool(value.metric or value.identity)
