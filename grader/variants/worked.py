"""The worked solution of each question: the reasoning, its tables and figures, its steps, and what they show."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from grader.blocks import Block, Confusion, CurveFigure, EqualF, Markdown, Outcome, ScoreLine, ScoreList, Step
from grader.expressions.decimals import is_whole, places_of, rounded, show
from grader.expressions.evaluate import COMPARE
from grader.expressions.grammar import Tree, operands
from grader.language import Text, catalog, languages, local_numbers, pick
from grader.questions import Question
from grader.questions.leeway import USUAL_PLACES
from grader.questions.numeric import Numeric
from grader.solver import exhibits, numerals
from grader.solver.data import Classes, Scores
from grader.solver.grids import grid, words
from grader.solver.pair_methods import method_for
from grader.solver.quantity import Quantity
from grader.solver.series import Series
from grader.solver.steps import compared, comparison, steps
from grader.specs.model import Ask, Template, values_in
from grader.values import Table
from grader.variants import texts
from grader.variants.naming import Naming
from grader.variants.posing import unrounded


class Worked:
    """One problem's solutions, asked for in order: what an earlier one showed is not shown again."""

    def __init__(self, statement: texts.Statement):
        self.exercise, self.solver, self.statement = statement.exercise, statement.solver, statement
        self.naming = Naming(statement)
        self.visited: set[Tree] = {("name", name) for name in self.exercise.shown}
        given_away = map(self.solver.value, self.visited)
        self.done: set[Any] = {value.identity or value for value in given_away if isinstance(value, Quantity)}
        self.exhibited: list[Block] = []
        self.has_classes = False
        self.shown = [block for blocks in statement.blocks.values() for block in blocks]
        self.rows = next((block.rows for block in self.shown if isinstance(block, Confusion)), "prediction")
        types = set(map(type, self.shown))
        self.hides_scores = CurveFigure in types and not types & {ScoreList, ScoreLine}
        self.asked: dict[Scores, set[str]] = defaultdict(set)  # the functions of each score list so far
        self.is_explained = False  # the present question has its own reasoning, in place of the stock one

    def solution(self, ask: Ask, question: Question) -> list[Block]:
        self.is_explained = bool(ask.explain)
        blocks = self._prose(ask.explain)
        if not ask.tree:
            blocks += self._choice(ask, question.places, question.field("en").shape == "several")
            return blocks + self._prose(ask.remark)
        value = self.solver.value(ask.tree)
        if not isinstance(value, Quantity):
            blocks += self._captioned(ask.tree, list(self._exhibits(ask.tree)))
            blocks += self._fresh([exhibits.named_cells(value)] if isinstance(value, Table) else [])
            blocks += self._steps(ask, value, question.places) if isinstance(value, Series) else []
            self._note_asked(ask.tree)
            return blocks + self._prose(ask.remark)
        opening, result = self._method(ask.tree, value)
        work = _last_labelled(self._unrounded(ask.tree) + self._steps(ask, result, question.places))
        self.done.add(value.identity or value)
        self._note_asked(ask.tree)
        if isinstance(question, Numeric) and question.is_in_percent:  # its own answer has the sign
            return [*blocks, *self._captioned(ask.tree, opening), *work, *self._prose(ask.remark)]
        unit = self.naming.written(ask.unit) if ask.unit else {}
        work[-1] = _as_an_amount(work[-1], result, question.places) if unit else work[-1]
        blocks += [*self._captioned(ask.tree, opening), *work, *self._prose(ask.remark)]
        return blocks + _outcome(result, question.places, unit)

    def _unrounded(self, tree: Tree) -> list[Any]:
        number = unrounded(tree, self.solver)
        is_new = number and number.route and (number.identity or number) not in self.done
        return self._steps(None, number, USUAL_PLACES, is_asked=False) if number and is_new else []

    def _prose(self, template: Template | None) -> list[Block]:
        """A solution is one list for all languages, so the tables and figures follow all of the words."""
        if not template:
            return []
        if text := template.fixed:
            return [Markdown(text)] * any(text.values())
        written = texts.Statement(self.exercise, self.solver, template).blocks
        text = {
            lang: "\n\n".join(str(block.text) for block in blocks if isinstance(block, Markdown))
            for lang, blocks in written.items()
        }
        drawn = (block for block in next(iter(written.values())) if not isinstance(block, Markdown))
        named = [self._as_worked(block, template) for block in drawn]
        return [Markdown(text)] * any(text.values()) + self._fresh(named)

    def _as_worked(self, block: Block, template: Template) -> Block:
        if isinstance(block, EqualF):
            trees = values_in(template)
            tables = {tuple(it): tree for tree in trees if isinstance(it := self.solver.value(tree), Table)}
            names = [self.naming.caption(tables[tuple(cells)]) for cells in block.models]
            return replace(block, names=names if any(names) else None, worked=True)
        return replace(block, worked=True) if isinstance(block, Confusion) else block

    def _method(self, tree: Tree, value: Quantity) -> tuple[list[Block], Quantity]:
        """What stands before the steps, and `value` with the working that the steps are to show."""
        function, data = self._call(tree)
        if isinstance(data, Scores) and (method := method_for(function, data, self._known(data))):
            self.visited.add(tree)
            reasoning = self._reasoning(words(f"method.{method.name}") if method.name else {})
            return reasoning + self._fresh(method.exhibits), method.result
        if function and self._is_told(function, tree[2]):
            return [], replace(value, route=None, memo={})
        return list(self._exhibits(tree)), value

    def _is_told(self, function: str, data: Tree) -> bool:
        """Whether the explanation gets this count from the story, so that the whole table would come too soon."""
        return self.is_explained and function in (*Table._fields, "total") and self._is_story_table(data)

    def _is_story_table(self, tree: Tree) -> bool:
        while tree[0] == "name" and tree[1] in self.solver.definitions:
            tree = self.solver.definitions[tree[1]]
        return tree[0] != "call" or tree[1] in ("table", "if")

    def _steps(
        self, ask: Ask | None, value: Quantity | Series, places: int, is_asked: bool = True
    ) -> list[Any]:
        labels = self.naming.labels(ask, value if is_asked else None)
        named = {} if ask and (ask.explain or ask.label) else self.naming.names()
        return list(steps(value, places, self.done, is_asked, labels, named))

    def _call(self, tree: Tree) -> tuple[str, Any]:
        """The function that `tree` calls, if it is built in, and the data that it is given."""
        is_built_in = (function := self.solver.function(tree)) and function not in self.exercise.metrics
        return (tree[1], self.solver.value(tree[2])) if is_built_in else ("", None)

    def _note_asked(self, tree: Tree) -> None:
        function, data = self._call(tree)
        if isinstance(data, Scores):
            self.asked[data].add(function)

    def _known(self, scores: Scores) -> set[str]:
        """What was asked of these scores, and the curves that stand in their place."""
        figures = self.shown if self.hides_scores else []
        drawn = (it for it in figures if isinstance(it, CurveFigure) and it.counts == scores.counts)
        return self.asked[scores] | {f"{figure.curve}_curve" for figure in drawn}

    def _captioned(self, tree: Tree, blocks: list[Block]) -> list[Block]:
        has_table = any(isinstance(block, Confusion) for block in blocks)
        caption = self.naming.caption(tree) if has_table else {}
        return [Markdown(caption, is_caption=True), *blocks] if caption else blocks

    def _choice(self, ask: Ask, places: int, is_many: bool) -> list[Block]:
        """The numbers that the options compare, each under the name of its data, and then how they compare."""
        blocks: list[Block] = []
        verdicts: dict[frozenset[Tree], Block] = {}
        caption: Text = {}
        for option in ask.options:
            for sides in self._compared(option.right):
                for side in sides:
                    work, value = list(self._exhibits(side)), self.solver.value(side)
                    if _is_worked_out(value) and (value.identity or value) not in self.done:
                        work += self._steps(ask, value, places, is_asked=False)
                    if work and (named := self.naming.caption(side)) and named != caption:
                        caption = named
                        blocks.append(Markdown(named, is_caption=True))
                    blocks += work
                decides = is_many or self.solver.value(option.right)
                if decides and len(sides) == 2 and any(map(_is_worked_out, map(self.solver.value, sides))):
                    verdicts.setdefault(frozenset(sides), self._verdict(sides, places))
        return self._with_models_together(blocks) + list(verdicts.values())

    def _verdict(self, sides: tuple[Tree, ...], places: int) -> Block:
        """Each number stands under its name."""
        left, right = (self.solver.expect(side, Quantity) for side in sides)
        one, other = self.naming.sides(*sides)
        if (left.symbol and sides[1][0] == "num") or not (one or other):
            return comparison(left, right, places)
        return grid(
            ["", one or "", "", other or ""], [[words("meaning.comparison"), *compared(left, right, places)]]
        )

    def _compared(self, tree: Tree) -> Iterator[tuple[Tree, ...]]:
        """The two sides of each comparison in a condition, and what each `defined` asks about."""
        if not self.solver.has_used(tree) or not isinstance(self.solver.value(tree), bool):
            return  # a later condition of `and` or `or` may never have been reached
        if tree[0] in COMPARE or tree[:2] == ("call", "defined"):
            yield tuple(operands(tree))
        elif tree[0] == "name" and tree[1] in self.solver.definitions:
            yield from self._compared(self.solver.definitions[tree[1]])
        else:
            for part in operands(tree):
                yield from self._compared(part)

    def _with_models_together(self, blocks: list[Block]) -> list[Block]:
        """Models that are compared by F-beta share one figure, after their steps."""
        by_beta: dict[str, list[list[int]]] = {}
        for block in blocks:
            if isinstance(block, EqualF):
                by_beta.setdefault(block.beta, []).extend(block.models)
        figures = [
            EqualF(beta, models, [self.statement.caption_of(Table(*cells)) for cells in models], worked=True)
            for beta, models in by_beta.items()
        ]
        return [*(block for block in blocks if not isinstance(block, EqualF)), *figures]

    def _exhibits(self, tree: Tree) -> Iterator[Block]:
        """From the inside out: the scores, then the table that they give, then the figure of its metric."""
        if tree[0] == "num" or tree in self.visited or (tree[0] == "name" and not self.solver.has_used(tree)):
            return
        self.visited.add(tree)
        if tree[0] == "name" and tree[1] in self.solver.definitions:
            yield from self._exhibits(self.solver.definitions[tree[1]])
        for part in operands(tree):
            yield from self._exhibits(part)
        if (function := self.solver.function(tree)) and self.solver.has_applied(tree):
            arguments = self.solver.arguments(tree)
            # Beside a table of several classes, the "class 1" of a binary one would name the wrong thing.
            self.has_classes |= isinstance(arguments[0], Classes)
            if isinstance(arguments[0], Table) and not self.has_classes:
                yield from self._fresh([exhibits.named_cells(arguments[0])])
            shown = [*function.exhibits(*arguments)] if function.exhibits else []
            leads_back_to_lists = isinstance(self.solver.value(tree), Quantity | Series | bool)
            if not leads_back_to_lists:
                shown += [argument for argument in arguments if isinstance(argument, Series)]
            drawn = self._fresh([it for item in shown for it in self._as_blocks(item)])
            has_class_counts = drawn and isinstance(arguments[0], Classes)
            method = words("method.class_counts") if has_class_counts else function.words("method")
            yield from self._reasoning(method) + drawn

    def _as_blocks(self, item: Block | Series) -> list[Block]:
        return self._steps(None, item, USUAL_PLACES) if isinstance(item, Series) else [item]

    def _reasoning(self, method: Text) -> list[Block]:
        stock = self._fresh([Markdown(method)] if method else [])
        return [] if self.is_explained else stock

    def _turned(self, table: Confusion) -> Confusion:
        return table if table.rows == self.rows else replace(table, rows=self.rows)

    def _fresh(self, blocks: list[Block]) -> list[Block]:
        """Those not yet shown. A confusion table is turned the way the statement has it."""
        if not blocks:
            return []
        blocks = exhibits.without_scores(blocks) if self.hides_scores else blocks
        turned = [
            self._turned(block) if isinstance(block, Confusion) else self.naming.with_nouns(block)
            for block in blocks
        ]
        fresh = [block for block in turned if block not in self.exhibited]
        self.exhibited += fresh
        return fresh


def _is_worked_out(value: Any) -> bool:
    return isinstance(value, Quantity) and bool(value.metric or value.identity)


def _last_labelled(work: list[Any]) -> list[Any]:
    """Or the last step would seem to stand under the label of the one before."""
    *earlier, last = work
    if not earlier or last.label or f"meaning.{last.metric}" in catalog("en"):
        return work
    key = f"metric.{last.metric}"
    return [*earlier, last.under(words(key if key in catalog("en") else "step.result"))]


def _padded(value: Decimal, places: int) -> str:
    """43.50 for an amount of 43.5, but 43 for 43."""
    return show(value) if is_whole(value) or places_of(value) > places else f"{rounded(value, places):f}"


def _as_an_amount(step: Step, quantity: Quantity, places: int) -> Step:
    if quantity.value is None or not step.plain.endswith(f" {show(quantity.value)}"):
        return step
    zeros = _padded(quantity.value, places).removeprefix(show(quantity.value))
    return replace(step, latex=step.latex + zeros, plain=step.plain + zeros)


def _outcome(quantity: Quantity, places: int, unit: Text) -> list[Block]:
    """An amount, or a value whose fraction helps nobody, is answered by its decimal alone."""
    value = quantity.value
    if value is None:
        return []
    if not unit and (is_whole(value) or numerals.keeps_its_fraction(quantity)):
        return []
    short = rounded(value, places)
    if short == value:
        number = _padded(value, places) if unit else show(value)
    else:
        number = f"{show(value)} ≈ {short:f}" if numerals.as_decimal(quantity) else f"≈ {short:f}"
    return [
        Outcome({lang: f"{local_numbers(number, lang)} {pick(unit, lang)}".strip() for lang in languages()})
    ]
