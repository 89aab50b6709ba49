"""Evaluates a spec's expressions on one variant's data, rightly or with one known mistake."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from grader import limits
from grader.expressions.evaluate import COMPARE, MATH_FUNCTIONS
from grader.expressions.grammar import Tree, operands, rewrite, walk
from grader.language import pick
from grader.solver import itemwise
from grader.solver.quantity import Formula, Quantity, Route, constant
from grader.solver.registry import (
    FUNCTIONS,
    Function,
    Functions,
    Kinds,
    SolverError,
    UndefinedError,
    defined,
    wrong_kind,
)
from grader.solver.series import Series
from grader.values import AnyOf

_ARITHMETIC = ("+", "-", "*", "/", "^", "neg")
_KEEPS_COUNTS = ("+", "-", "*", "name")
TRUTH = {"true": True, "false": False}
OWN_FUNCTIONS = {**MATH_FUNCTIONS, "if": 3, "defined": 1}
"""Those that no metric can replace, and how many arguments they take (None: two or more)."""


def is_arithmetic(tree: Tree) -> bool:
    return tree[0] in _ARITHMETIC or (tree[0] == "call" and tree[1] in MATH_FUNCTIONS)


@lru_cache(maxsize=4096)
def as_formula(tree: Tree) -> tuple[Formula, dict[str, Tree], bool]:
    """Arithmetic as one formula, the expressions that feed it, and whether counts in give a count out."""
    inputs: dict[Tree, str] = {}

    def name_input(node: Tree) -> Tree | None:
        if node[0] == "num" or is_arithmetic(node):
            return None
        return ("name", inputs.setdefault(node, node[1] if node[0] == "name" else f"#{len(inputs)}"))

    formula = rewrite(tree, name_input)
    keeps_counts = bool(inputs) and all(node[0] in _KEEPS_COUNTS for node in walk(formula))
    return Formula(formula), {name: node for node, name in inputs.items()}, keeps_counts


@lru_cache(maxsize=4096)
def _literal(digits: str) -> Quantity:
    return constant(digits)


def _as_kind(value: Any, kinds: Kinds, user: str) -> Any:
    if isinstance(value, kinds):
        return value
    if isinstance(value, AnyOf) and issubclass(Quantity, kinds):
        if len(value.values) > 1:
            raise UndefinedError("the best value is reached more than once, and one place is needed")
        return constant(value.values[0])
    raise wrong_kind(user, kinds, value)


class Interpreter:
    def __init__(
        self,
        data: Mapping[str, Any],
        definitions: Mapping[str, Tree],
        mistake: str = "",
        functions: Functions = FUNCTIONS,
        within: Hashable = None,
    ):
        """`within` is the metric, with its arguments, whose formulas these are."""
        self.data, self.definitions, self.mistake = data, definitions, mistake
        self.functions, self.within = functions, within
        self.slips = 0  # how many times the mistake has changed a result
        self._known: dict[Tree, tuple[Any, bool]] = {}
        self._work = 0

    def with_data(self, data: Mapping[str, Any], mistake: str = "") -> "Interpreter":
        return Interpreter({**self.data, **data}, self.definitions, mistake, self.functions)

    def with_mistake(self, mistake: str, shown: Collection[str]) -> "Interpreter":
        """A student who makes this mistake. What the statement shows is read, not worked out."""
        return self.with_data({name: self.value(("name", name)) for name in shown}, mistake)

    def supposing(self, values: Mapping[Tree, Any]) -> "Interpreter":
        other = self.with_data({})
        other._known = {tree: (value, False) for tree, value in values.items()}
        return other

    def value(self, tree: Tree) -> Any:
        if known := self._known.get(tree):
            self.slips += known[1]
            return known[0]
        before, kind = self.slips, tree[0]
        if kind == "name":
            value = self.data[tree[1]] if tree[1] in self.data else self._defined(tree[1])
        elif kind == "call" and tree[1] not in MATH_FUNCTIONS:
            value = self._call(tree)
        elif kind == "num":
            value = _literal(tree[1])
        elif kind == "call" or kind in _ARITHMETIC:
            value = self.calculated(tree)
        elif kind in COMPARE:
            value = self._compare(tree)
        else:
            value = {"en": tree[1]} if kind == "text" else self._connect(tree)
        self._known[tree] = value, self.slips > before
        return value

    def has_used(self, tree: Tree) -> bool:
        """False for the branch of an `if` that was not taken."""
        return tree in self._known

    def used(self, names: Iterable[str]) -> list[tuple[str, Any]]:
        """Those of these names that it `has_used`, with their values."""
        return [(name, known[0]) for name in names if (known := self._known.get(("name", name)))]

    def has_applied(self, call: Tree) -> bool:
        """To its arguments as they are, and not to each item of a list."""
        return self.has_used(call) and not any(self._splits(call))

    def expect(self, tree: Tree, kind: type, user: str = "This") -> Any:
        value = self.value(tree)
        return value if type(value) is kind else _as_kind(value, kind, user)

    def function(self, tree: Tree) -> Function | None:
        return self.functions.get(tree[1]) if tree[0] == "call" else None

    def _values(self, call: Tree) -> list[Any]:
        return [self.value(call[2])] if len(call) == 3 else [self.value(part) for part in call[2:]]

    def _splits(self, call: Tree) -> list[bool]:
        kinds = zip(self._values(call), self.functions[call[1]].takes, strict=False)
        return [isinstance(value, Series) and not isinstance(value, kind) for value, kind in kinds]

    def arguments(self, call: Tree) -> list[Any]:
        return self._checked(call, self._values(call))

    def _checked(self, call: Tree, values: Any) -> list[Any]:
        kinds = zip(values, self.functions[call[1]].takes, strict=False)
        return [_as_kind(value, kind, f"{call[1]}()") for value, kind in kinds]

    def apply(self, call: Tree, compute: Callable[..., Any]) -> Any:
        """The function of `call`, or one of its mistakes, which gives None where it has no room."""
        function, values = self.functions[call[1]], self._values(call)
        if len(values) == 1 and type(values[0]) is function.takes[0] is not Series:
            return compute(*values)
        if Series not in map(type, values):
            fit = all(map(isinstance, values, function.takes))
            return compute(*(values if fit else self._checked(call, values)))
        self._spend(values, function.weight)
        if not any(splits := self._splits(call)):
            return compute(*self._checked(call, values))
        rows = [self._checked(call, row) for row in itemwise.rows(values, splits)]
        results = [compute(*row) for row in rows]
        if rows and all(result is None for result in results):
            return None
        items = [function.compute(*row) if it is None else it for it, row in zip(results, rows, strict=True)]
        return itemwise.mapped(call, function.words("metric"), items, values)

    def estimates(self, call: Tree) -> dict[str, float]:
        function, values = self.functions[call[1]], self._values(call)
        fit = function.estimates and all(map(isinstance, values, function.takes))
        return function.estimates(*values) if fit and function.estimates else {}

    def _spend(self, values: list[Any], operations: int = 1) -> None:
        self._work += operations * max(len(value.items) for value in values if isinstance(value, Series))
        if self._work > limits.LIST_WORK:
            raise SolverError(
                f"An exercise is limited to {limits.LIST_WORK:,} operations on the items of lists."
            )

    def _defined(self, name: str) -> Any:
        if name not in self.definitions:
            return TRUTH[name]
        value = self.value(definition := self.definitions[name])
        is_named = isinstance(value, Series) and not name.startswith("ask.") and definition[0] != "name"
        return value.called(name) if is_named else value

    def _operands(self, tree: Tree) -> list[Any]:
        """Of an operation on lists."""
        values = [*map(self.value, operands(tree))]
        self._spend(values)
        return [_as_kind(value, Quantity, "") if isinstance(value, AnyOf) else value for value in values]

    def calculated(self, tree: Tree) -> Quantity | Series:
        formula, parts, keeps_counts = as_formula(tree)
        inputs, are_numbers = {}, True
        for name, part in parts.items():
            inputs[name] = value = self.value(part)
            are_numbers &= type(value) is Quantity
        if not are_numbers:
            if Series in map(type, inputs.values()):
                return itemwise.calculated(tree, self._operands(tree), not self.mistake)
            inputs = {name: _as_kind(value, Quantity, "Arithmetic") for name, value in inputs.items()}
        route = Route(formula, inputs)
        result = Quantity(route.result(), route, None, (tree, self.within) if self.within else tree)
        result.is_count = keeps_counts and route.has_only_counts()
        if result.value is None and not self.mistake and route.is_too_large():
            raise SolverError(itemwise.TOO_LARGE)
        return result

    def _call(self, tree: Tree) -> Any:
        if tree[1] == "if":
            if isinstance(self.value(tree[2]), Series):
                return itemwise.decided(tree, self._operands(tree))
            return self.value(tree[3] if self.expect(tree[2], bool, "if()") else tree[4])
        if tree[1] == "defined":
            return self.expect(tree[2], Quantity, "defined()").value is not None
        if not (function := self.functions.get(tree[1])):
            raise SolverError(f"Unknown function '{tree[1]}'.")
        slip = self.mistake and function.mistakes.get(self.mistake)
        if slip and (mistaken := self.apply(tree, slip)) is not None:
            self.slips += 1
            return mistaken
        return self.apply(tree, function.compute)

    def _compare(self, tree: Tree) -> bool | Series:
        sign, left, right = tree
        if isinstance(one := self.value(left), Series) or isinstance(other := self.value(right), Series):
            return itemwise.decided(tree, self._operands(tree))
        if type(one) is type(other) is Quantity:
            return bool(COMPARE[sign](defined(one), defined(other)))
        if isinstance(one, dict) and sign in ("==", "!="):
            sides = [pick(self.expect(side, dict, f"'{sign}'"), "en") for side in (left, right)]
        else:
            sides = [defined(self.expect(side, Quantity, f"'{sign}'")) for side in (left, right)]
        return bool(COMPARE[sign](*sides))

    def _connect(self, tree: Tree) -> bool | Series:
        """`and` and `or` stop at the first condition that settles them."""
        sign: str = tree[0]
        for part in operands(tree):
            if isinstance(self.value(part), Series):
                return itemwise.decided(tree, self._operands(tree))
            holds: bool = self.expect(part, bool, f"'{sign}'")
            if sign == "not" or holds == (sign == "or"):
                return holds != (sign == "not")
        return sign == "and"
