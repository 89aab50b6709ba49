"""Marking rule 2: what honest early rounding can lead to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial, reduce
from itertools import islice, product
from math import copysign, floor, inf, isfinite, prod
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.expressions.evaluate import Arithmetic, Compiled, compile_tree
from grader.expressions.floats import FLOATS
from grader.expressions.grammar import LEAVES, Tree, operands, with_operands
from grader.questions.steps import has_values_on_the_way

if TYPE_CHECKING:
    from grader.solver.quantity import Formula, Quantity, Route

Shorten = Callable[[float], float]
Lanes = list[Any]
"""One value as eight students have it, who are all followed at once. None is after a division by zero.

They come in pairs, of whom one rounds and one cuts. What a pair shortens is its style: what comes straight from
the data, the last formula's inputs, every value that has a name, or the result of every operation too.
"""

_FIRST, _LAST, _NAMED, _ALL, _LANES = range(0, 10, 2)
MOST_DIGITS = 11  # that a float can be rounded to
_NOISE = 1e-7  # of a unit
_MOST_INPUTS = 16
_MOST_MIXES = 36
_MOST_VALUES = 24
_MOST_GROUPINGS = 4


class Habit(NamedTuple):
    digits: int
    cuts: bool


@cache
def _shortening(habit: Habit, at_a_half: float = _NOISE) -> Shorten:
    scale, lift = 10.0**habit.digits, _NOISE if habit.cuts else 0.5 + at_a_half
    return lambda value: (
        floor(value * scale + lift) / scale
        if value > 0.0
        else copysign(floor(lift - value * scale) / scale, value)
    )


@cache
def _shortenings(habit: Habit) -> Callable[[set[float]], set[float]]:
    """A half may go down, as in Python."""
    up, down = _shortening(habit), _shortening(habit, -_NOISE)
    nearly_a_half = inf if habit.cuts else 0.4 * 10.0**-habit.digits

    def shortened(values: set[float]) -> set[float]:
        found = set()
        for value in values:
            found.add(short := up(value))
            if abs(short - value) > nearly_a_half:
                found.add(down(value))
        return found

    return shortened


@cache
def _habits(digits: int) -> tuple[Habit, Habit]:
    return Habit(digits, False), Habit(digits, True)


def _regrouped(tree: Tree) -> Iterator[Tree]:
    """The orders in which a product is worked out: (2*P)*R or 2*(P*R), and (w*h)/2 or w*(h/2)."""
    for some in product(*map(_groupings, operands(tree))):
        yield (node := with_operands(tree, some))
        match node:
            case ("*" | "/" as sign, ("*", first, second), third):
                if sign == "*" or "num" in (first[0], third[0]):
                    yield ("*", first, (sign, second, third))


def _groupings(tree: Tree) -> list[Tree]:
    return [*islice(_regrouped(tree), _MOST_GROUPINGS)]


def _with_steps(tree: Tree, is_last: bool = True) -> Tree:
    if tree[0] in LEAVES:
        return tree
    node = with_operands(tree, [_with_steps(part, False) for part in operands(tree)])
    return node if is_last else ("call", "step", node)


def _or_none(apply: Callable[..., float], *values: Any) -> float | None:
    try:
        return apply(*values)
    except (ArithmeticError, TypeError):
        return None


def _in_each_lane(apply: Callable[..., float]) -> Callable[..., Lanes]:
    def applied(*operands: Sequence[Any]) -> Lanes:
        try:
            return [*map(apply, *operands)]
        except (ArithmeticError, TypeError):
            return [*map(partial(_or_none, apply), *operands)]

    return applied


@cache
def _pair_shortening(digits: int) -> Callable[[Any, Any], Lanes]:
    rounds, cuts = map(_shortening, _habits(digits))

    def shortened(rounded: Any, cut: Any) -> Lanes:
        try:
            return [rounds(rounded), cuts(cut)]
        except (ArithmeticError, TypeError):
            return [_or_none(rounds, rounded), _or_none(cuts, cut)]

    return shortened


@lru_cache(maxsize=4096)
def _in_lanes(formula: Formula, digits: int) -> Compiled:
    arithmetic = {sign: _in_each_lane(apply) for sign, apply in FLOATS.items()}
    add, shortened = arithmetic["sum"], _pair_shortening(digits)
    arithmetic |= {
        "num": lambda number: [float(number)] * _LANES,
        "sum": lambda terms: add([*zip(*terms, strict=False)]),
        "step": lambda lanes: lanes[:_ALL] + shortened(lanes[_ALL], lanes[_ALL + 1]),
    }
    return compile_tree(_with_steps(formula.tree), arithmetic)


def _worked_out(route: Route) -> list[str]:
    """Data is copied and counts are exact, so neither is ever rounded."""
    return [name for name, part in route.inputs.items() if part.route and not part.is_count]


def _by_names(route: Route, digits: int) -> Lanes | None:
    """The pair who shorten every value that has a name, alone. None if they have nothing to shorten here."""
    rounded, cut, is_worked = {}, {}, False
    for name, part in route.inputs.items():
        if part.route and not part.is_count:
            if not (pair := part.memo.get(key := ("by names", digits))):
                pair = _by_names(part.route, digits) or [part.approximate] * 2
                pair = part.memo[key] = _pair_shortening(digits)(*pair)
            (rounded[name], cut[name]), is_worked = pair, True
        else:
            rounded[name] = cut[name] = part.approximate
    compute = route.formula.in_floats
    return [_or_none(compute, rounded), _or_none(compute, cut)] if is_worked else None


def outline(quantity: Quantity, digits: int) -> list[float]:
    """The results of rounding, and of cutting, each value on the usual route. Enough to recognise a mistake."""
    if not (quantity.route and (pair := _by_names(quantity.route, min(digits, MOST_DIGITS)))):
        return []
    return [result for result in pair if result is not None and isfinite(result)]


def _as_input(part: Quantity, digits: int) -> Lanes:
    if not part.route or part.is_count:
        return [part.approximate] * _LANES
    lanes: Lanes | None = part.memo.get(digits)
    if not lanes:
        shortened = _pair_shortening(digits)
        lanes = shortened(part.approximate, part.approximate) * 4
        if (is_worked := _worked_out(part.route)) or has_values_on_the_way(part.route):
            found = _by_route(part.route, digits)
            lanes[_ALL:] = shortened(*found[_ALL:])
            if is_worked:
                lanes[:_LAST], lanes[_NAMED:_ALL] = found[:_LAST], shortened(*found[_NAMED:_ALL])
        part.memo[digits] = lanes
    return lanes


def _by_route(route: Route, digits: int) -> Lanes:
    inputs = {}
    for name, part in route.inputs.items():
        inputs[name] = _as_input(part, digits)
    lanes: Lanes = _in_lanes(route.formula, digits)(inputs)
    return lanes


def _routes(quantity: Quantity) -> list[Route]:
    """Those on which there is anything to round."""
    if "with steps" not in quantity.memo:
        quantity.memo["with steps"] = [route for route in quantity.routes if has_values_on_the_way(route)]
    routes: list[Route] = quantity.memo["with steps"]
    return routes


def _by_habit_on(route: Route, digits: int) -> set[float | None]:
    worked, lanes = _worked_out(route), _by_route(route, digits)
    inner = [*filter(None, by_habit(route.inputs[worked[0]], digits))] if len(worked) == 1 else []
    if not inner and None not in lanes:
        return {*(lanes if worked else lanes[_ALL:])}
    values = {name: part.approximate for name, part in route.inputs.items()}
    results: set[float | None] = set()
    for lane, habit in enumerate(_habits(digits), _FIRST if worked else _ALL):
        if None in (by_style := lanes[lane::2]):
            results.add(None)
            continue
        results.update(by_style)
        try:
            for value in dict.fromkeys(map(_shortening(habit), inner)):
                values[worked[0]] = value
                results.add(route.formula.in_floats(values))
        except ArithmeticError:
            results.add(None)
    return results


def by_habit(quantity: Quantity, digits: int, usual: bool = False) -> set[float | None]:
    """The results of keeping to one habit and one style, by every route or by the `usual` ones.

    None stands for a division by zero.
    """
    if (key := ("by habit", digits)) not in quantity.memo:
        wanted = quantity.routes[: quantity.usual_routes]
        quantity.memo[key] = by_all, by_usual = set(), set()
        for route in _routes(quantity):
            by_all |= (results := _by_habit_on(route, digits))
            if route in wanted:
                by_usual |= results
    found: set[float | None] = quantity.memo[key][usual]
    return found


@cache
def _every_way(habit: Habit) -> Arithmetic:
    """Arithmetic on sets of values, in which each step is shortened or not."""
    shortened = _shortenings(habit)

    def lifted(apply: Callable[..., float]) -> Callable[..., set[float]]:
        def on_sets(first: set[float], second: set[float] | None = None) -> set[float]:
            results = set()
            try:
                if second is None:
                    return {*map(apply, first)}
                for one in first:
                    for other in second:
                        results.add(apply(one, other))
            except ArithmeticError:
                return set()
            return results if len(results) <= _MOST_VALUES else {round(value, 10) for value in results}

        return on_sets

    def step(values: set[float]) -> set[float]:
        short = shortened(values)
        return short | values if len(values) <= _MOST_VALUES else {*sorted(short)[:: len(short) // 50 + 1]}

    arithmetic: dict[str, Any] = {sign: lifted(apply) for sign, apply in FLOATS.items()}
    add = arithmetic["+"]
    return arithmetic | {
        "num": lambda digits: {float(digits)},
        "sum": lambda terms: reduce(lambda total, term: add(step(total), term), terms),
        "step": step,
    }


@lru_cache(maxsize=1024)
def _in_every_way(formula: Formula, habit: Habit) -> list[Compiled]:
    return [compile_tree(_with_steps(tree), _every_way(habit)) for tree in _groupings(formula.tree)]


def _spellings(part: Quantity, habit: Habit) -> set[float]:
    """What an input that is worked out may be shortened to."""
    found: set[float] | None = part.memo.get(habit)
    if found is None:
        found = part.memo[habit] = _shortenings(habit)({part.approximate, *_mixed(part, habit)})
    return found


def _input_sets(route: Route, habit: Habit) -> list[dict[str, set[float]]]:
    """The inputs are all shortened, or none is."""
    exact, changed, mixes = {}, {}, 1
    for name, part in route.inputs.items():
        exact[name] = value = {part.approximate}
        if part.route and not part.is_count and (short := _spellings(part, habit)) != value:
            changed[name], mixes = short, mixes * len(short)
    if not changed:
        return [exact]
    if len(changed) > 2 or not 1 < mixes <= _MOST_MIXES:
        return [exact | changed, exact]
    # One value at a time, since a formula may use an input twice.
    choices = product(*[[(name, {it}) for it in short] for name, short in changed.items()])
    return [*(exact | dict(values) for values in choices), exact]


def _add_each_its_own_way(results: set[float], route: Route, digits: int) -> None:
    """Two or three inputs, of which each is kept, rounded or cut."""
    choices = [{part.approximate, *_as_input(part, digits)[_LAST:_NAMED]} for part in route.inputs.values()]
    compute, names = route.formula.in_floats, route.inputs
    with suppress(ArithmeticError):
        for values in product(*choices) if prod(map(len, choices)) <= _MOST_MIXES else ():
            results.add(compute(dict(zip(names, values, strict=True))))


def _mixed(quantity: Quantity, habit: Habit) -> set[float]:
    results: set[float] = set()
    for route in _routes(quantity):
        if len(route.inputs) <= _MOST_INPUTS:
            try:
                groupings = _in_every_way(route.formula, habit)
                for values in _input_sets(route, habit):
                    for compute in groupings:
                        results |= compute(values)
            except ArithmeticError:
                continue
    return results


def by_any_part(quantity: Quantity, digits: int) -> set[float]:
    """The results of rounding or cutting any parts of the formulas, and leaving the others."""
    if (key := ("by any part", digits)) not in quantity.memo:
        rounds, cuts = _habits(digits)
        quantity.memo[key] = results = _mixed(quantity, rounds) | _mixed(quantity, cuts)
        for route in _routes(quantity):
            _add_each_its_own_way(results, route, digits)
    found: set[float] = quantity.memo[key]
    return found
