"""A metric that is declared by its formulas: in `metrics/`, or by a teacher in the same form."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from math import nan
from typing import Any

from grader.blocks import Block
from grader.curves import Curve
from grader.expressions import printing
from grader.expressions.evaluate import Compiled, compile_tree
from grader.expressions.floats import FLOATS
from grader.expressions.grammar import Tree, rewrite, walk
from grader.language import Text, catalog
from grader.solver import near_misses, table_formulas
from grader.solver.cells import MISREADINGS, misread
from grader.solver.data import Classes, Scores
from grader.solver.declaration import Declaration
from grader.solver.interpreter import Interpreter, is_arithmetic
from grader.solver.itemwise import as_number, rows
from grader.solver.quantity import USUAL_ROUTES, Formula, Quantity, Route, constant
from grader.solver.registry import Function, Functions, Kinds, SolverError, UndefinedError, wrong_kind
from grader.solver.series import Series, plain
from grader.values import Table

_ANY_DATA = (Quantity, Series, Table, Classes, Scores, Curve, bool)
_ZERO = "zero_for_undefined"
_BY_A_WRONG_FORMULA = "-"  # no function knows this mistake, and its results may be of any size
_PROBE = Table(37, 11, 5, 83)  # no two metrics of the family agree on it


class Metric(Function):
    """Nothing is parsed until it is used."""

    def __init__(self, name: str, declared: Declaration, functions: Functions, **details: Any):
        """Its formulas call `functions`, and those of its mistakes may call the metric itself too."""
        super().__init__(name, compute=lru_cache(maxsize=64)(self._compute), **details)
        self.declared, self.functions = declared, functions
        self._key = f"{name}()" if declared.words else name  # so that no built-in one lends it its words

    def words(self, part: str) -> Text:
        return self.declared.words.get(part, {}) if self.declared.words else super().words(part)

    @cached_property
    def _calls(self) -> list[Tree]:
        nodes = walk(self.declared.ways[0].tree)
        return [*dict.fromkeys(node for node in nodes if node[0] == "call" and node[1] in self.functions)]

    @cached_property
    def _used(self) -> list[Function]:
        return [self.functions[call[1]] for call in self._calls]

    @cached_property
    def _with_itself(self) -> Functions:
        return {**self.functions, self.name: self}

    # Values.

    def _solver(self, arguments: Sequence[Any], mistake: str = "") -> Interpreter:
        named = zip(self.declared.of, arguments, strict=True)
        data = {name: value.called(name) if isinstance(value, Series) else value for name, value in named}
        functions = self._with_itself if mistake == _BY_A_WRONG_FORMULA else self.functions
        return Interpreter(data, {}, mistake, functions, within=(self._key, *map(plain, arguments)))

    def _solved(self, way: Formula, solver: Interpreter) -> Any:
        try:
            value = solver.value(way.tree)
            # Another metric is an input of this one, and has a step of its own.
            return solver.calculated(way.tree) if isinstance(value, Quantity) and value.metric else value
        except SolverError as error:
            if str(error).startswith("In the metric"):
                raise
            raise SolverError(f"In the metric {self.name}(): {error}") from None

    def _value(self, way: Formula, arguments: Sequence[Any], mistake: str = "") -> Any:
        quick = self._direct.get(way)
        return quick.quantity(arguments) if quick else self._solved(way, self._solver(arguments, mistake))

    def _another_way(self, way: Formula, arguments: Sequence[Any]) -> Quantity:
        if not isinstance(other := self._value(way, arguments), Quantity):
            raise wrong_kind(f"'also' of {self.name}()", Quantity, other)
        return other

    def _routes(self, value: Decimal | None, arguments: Sequence[Any]) -> Iterator[Route]:
        for way in self.declared.ways:
            if way in self._direct and not self.declared.words:  # the tests check the built-in ones
                yield self._direct[way].route(arguments)
            elif (other := self._another_way(way, arguments)).value in (None, value):
                yield from other.routes
            else:
                raise SolverError(f"Each formula under 'also:' of {self.name}() must give its 'value:'.")

    def _with_other_ways(self, found: Series, arguments: Sequence[Any]) -> list[Quantity]:
        """Each item takes the routes of the same item of every other formula."""

        def routes(*same: Quantity) -> Iterator[Route]:
            if any(item.value not in (None, same[0].value) for item in same):
                raise SolverError(f"Each formula under 'also:' of {self.name}() must give its 'value:'.")
            return (route for item in same for route in item.routes)

        lists = [found, *(self._value(way, arguments) for way in self.declared.ways[1:])]
        ways = ([*map(as_number, row)] for row in rows(lists))
        return [replace(same[0], all_routes=partial(routes, *same), memo={}) for same in ways]

    def _compute(self, *arguments: Any) -> Any:
        declared = self.declared
        for condition in declared.require:
            if not self._solver(arguments).expect(condition.tree, bool, "'require'"):
                raise UndefinedError(f"{self.name}() needs {printing.plain(condition.tree)}")
        found = self._value(declared.ways[0], arguments)
        if isinstance(found, Series):
            items = self._with_other_ways(found, arguments) if declared.ways[1:] else found.items
            return replace(found.called(declared.symbol), items=items, label=self.words("metric"))
        if not isinstance(found, Quantity):
            return found
        is_fresh = found.value is not None and declared.ways[0] in self._direct
        if found.value is None:
            others = (self._another_way(way, arguments) for way in declared.ways[1:])
            found = next((other for other in others if other.value is not None), found)
        named = found if is_fresh else found.copy()  # the solver may have handed it to others too
        named.miscounts, named.usual_routes, named.memo = None, USUAL_ROUTES, {}
        has_one_route = is_fresh and len(declared.ways) == 1
        named.all_routes = None if has_one_route else partial(self._routes, found.value, arguments)
        named.identity = (
            self._key,
            *(arguments if is_fresh and len(arguments) == 1 else map(plain, arguments)),
        )
        named.metric, named.symbol, named.bounds = self._key, declared.symbol, declared.bounds
        named.is_count = found.is_count if declared.is_count is None else declared.is_count
        named.has_steps |= declared.has_steps
        named.rivals = None if named.is_count or not self._in_floats else partial(self._rivals, arguments[0])
        named.words = (self.words("metric"), self.words("meaning")) if declared.words else None
        return named

    # Mistakes.

    def _by_wrong_formula(self, mistake: str, *arguments: Any) -> Any:
        slip = self._value(self.declared.mistakes[mistake], arguments, _BY_A_WRONG_FORMULA)
        if self.declared.words and type(slip) is not type(right := self.compute(*arguments)):
            raise wrong_kind(f"The mistake '{mistake}' of {self.name}()", type(right), slip)
        return slip

    def _on_the_way(self, mistake: str, *arguments: Any) -> Any:
        solver = self._solver(arguments, mistake)
        slip = self._solved(self.declared.ways[0], solver)
        return slip if solver.slips else None

    def _zero(self, *arguments: Any) -> Quantity | None:
        right = self.compute(*arguments)
        return constant(0) if isinstance(right, Quantity) and right.value is None else None

    @cached_property
    def _taken_over(self) -> list[str]:
        every = (mistake for function in self._used for mistake in function.mistakes)
        wanted = every if self.declared.inherits is None else self.declared.inherits
        return [name for name in dict.fromkeys(wanted) if name not in (*self.declared.mistakes, _ZERO)]

    @cached_property
    def inherited(self) -> Sequence[str]:  # type: ignore[override]
        return self._taken_over if self.declared.inherits is None else ()

    @cached_property
    def mistakes(self) -> Mapping[str, Callable[..., Any]]:  # type: ignore[override]
        mistakes = {name: partial(self._by_wrong_formula, name) for name in self.declared.mistakes}
        for name in self._taken_over:
            is_misread = name in MISREADINGS and self._in_floats
            mistakes[name] = (
                partial(misread, self.compute, name) if is_misread else partial(self._on_the_way, name)
            )
        return {**mistakes, _ZERO: self._zero}

    @cached_property
    def hints(self) -> Mapping[str, Text]:  # type: ignore[override]
        inner = {name: hint for function in self._used for name, hint in function.hints.items()}
        return {name: hint for name, hint in inner.items() if name in self._taken_over} | {
            **self.declared.hints
        }

    # What the sheet and the solution say.

    @cached_property
    def conventions(self) -> Sequence[str | Text]:  # type: ignore[override]
        """Its own rule takes the place of other metrics' rules, and never of those for thresholds and ties."""
        inner = [
            rule for call, it in zip(self._calls, self._used, strict=True) for rule in it.conventions_of(call)
        ]
        if own := self.declared.words.get("convention"):
            return [*(rule for rule in inner if isinstance(rule, str)), own]
        return [*inner, *[self._key] * (f"convention.{self._key}" in catalog("en"))]

    @cached_property
    def exhibits(self) -> Callable[..., Sequence[Block | Series]] | None:  # type: ignore[override]
        calls = [(call, it.exhibits) for call, it in zip(self._calls, self._used, strict=True) if it.exhibits]

        def drawn(*arguments: Any) -> list[Block | Series]:
            (solver := self._solver(arguments)).value(self.declared.ways[0].tree)
            direct = ((call, draw) for call, draw in calls if solver.has_applied(call))
            return [block for call, draw in direct for block in draw(*solver.arguments(call))]

        return drawn if calls else None

    # A metric of one confusion table is a formula over its cells, which is quick to estimate.

    def _expanded(self, formula: Formula, further: Sequence[Tree], functions: Functions) -> Tree:
        table, *names = self.declared.of
        values = dict(zip(names, further, strict=True))

        def in_terms_of_cells(node: Tree) -> Tree | None:
            if node[0] == "num" or is_arithmetic(node):
                return None
            if node[0] == "name" and node[1] in values:
                return values[node[1]]
            if node[0] != "call" or node[1] not in functions or node[2] != ("name", table):
                raise SolverError(f"{self.name}() is not a metric of a confusion table.")
            return in_cells(functions[node[1]], [rewrite(part, in_terms_of_cells) for part in node[3:]])

        return rewrite(formula.tree, in_terms_of_cells)

    def in_cells(self, further: Sequence[Tree]) -> Tree:
        """A formula in counts is defined wherever the metric is."""
        ways = self.declared.ways
        in_counts = (way for way in ways if any(node[1] in Table._fields for node in walk(way.tree)))
        return self._expanded(next(in_counts, ways[0]), further, self.functions)

    @cached_property
    def _further(self) -> list[Tree]:
        return [("name", name) for name in table_formulas.further_names(len(self.declared.of) - 1)]

    @cached_property
    def _direct(self) -> dict[Formula, table_formulas.Direct]:
        declared, found = self.declared, {}
        for formulas, functions in (
            (declared.ways, self.functions),
            (declared.mistakes.values(), self._with_itself),
        ):
            for formula in formulas if self._in_floats else ():
                with suppress(SolverError):
                    self._expanded(formula, self._further, functions)
                    found[formula] = table_formulas.direct(formula.tree, declared.of, functions)
        return {formula: quick for formula, quick in found.items() if quick}

    @cached_property
    def _in_floats(self) -> dict[str, Compiled]:
        """Empty for a metric of anything else."""
        further = self._further
        trees = {}
        with suppress(SolverError):
            trees[""] = self.in_cells(further)
            for name, formula in self.declared.mistakes.items():
                with suppress(SolverError):
                    trees[name] = self._expanded(formula, further, self._with_itself)
        return {name: compile_tree(tree, FLOATS) for name, tree in trees.items()}

    @cached_property
    def takes(self) -> tuple[Kinds, ...]:  # type: ignore[override]
        first, other = (Table, Quantity) if self._in_floats else (_ANY_DATA, _ANY_DATA)
        return (first, *[other] * (len(self.declared.of) - 1))

    @cached_property
    def estimates(self) -> Callable[..., dict[str, float]] | None:  # type: ignore[override]
        formulas, misreadings = self._in_floats, [name for name in self._taken_over if name in MISREADINGS]

        never_asked = {_ZERO: lambda _: nan}  # no random variant asks for an undefined value
        return partial(table_formulas.estimates, formulas | never_asked, misreadings) if formulas else None

    @cached_property
    def _among_rivals(self) -> str:
        """What the family calls this metric, which is no wrong method here."""
        if len(self.declared.of) > 1 or not self.declared.words:
            return self.declared.symbol
        value = table_formulas.estimates(self._in_floats, (), _PROBE)[""]
        return next(
            (name for name, it in near_misses.of_table(_PROBE).items() if abs(it - value) < 1e-12), ""
        )

    def _rivals(self, table: Table) -> list[float]:
        return near_misses.others_of_table(table, self._among_rivals)


def in_cells(function: Function, further: Sequence[Tree]) -> Tree:
    """A metric as a formula over TP, FP, FN and TN alone, which the marker can apply to any table."""
    return _in_cells(function, *further)


@lru_cache(maxsize=256)
def _in_cells(function: Function, *further: Tree) -> Tree:
    if isinstance(function, Metric):
        return function.in_cells(further)
    if function.name not in Table._fields:
        raise SolverError(f"{function.name}() is not a metric of a confusion table.")
    return ("name", function.name.upper())
