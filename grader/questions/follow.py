"""Marking rule 5: a slip is charged once."""

from __future__ import annotations

import marshal
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from functools import cache, cached_property, lru_cache, partial
from itertools import chain, combinations, pairwise, product
from typing import TYPE_CHECKING, Any

from grader.expressions.decimals import (
    COMPARED_PLACES,
    CONTEXT,
    UNITS,
    distance,
    is_rounding_of,
    is_whole,
    places_of,
    rounded,
    settle,
    show,
)
from grader.expressions.evaluate import DECIMALS, Arithmetic, Compiled, compile_tree
from grader.expressions.grammar import Tree, as_tree, names, rewrite, substitute
from grader.questions.base import Judgement

if TYPE_CHECKING:
    from grader.questions.numeric import Numeric

Questions = Mapping[str, "Numeric"]
Earlier = Mapping[str, Judgement]
Values = dict[str, Decimal]
Step = Callable[[Decimal], Decimal]

_NEARLY_WHOLE = Decimal("0.15")
_HALF = Decimal("0.5")
_MOST_APART = 3  # slips that are each moved their own way
_LEAST_REACH = Decimal("0.02")
TO_WHOLE = {"round": ROUND_HALF_UP, "floor": ROUND_FLOOR, "ceil": ROUND_CEILING}


def _whole(value: Decimal) -> Decimal:
    """The count behind a rounded share."""
    if distance(value, count := rounded(value, 0)) > _NEARLY_WHOLE:
        raise ArithmeticError
    return count


def _median(*values: Decimal) -> Decimal:
    ordered = sorted(values)
    return CONTEXT.divide(CONTEXT.add(ordered[(len(values) - 1) // 2], ordered[len(values) // 2]), 2)


def _to_whole(way: str, value: Decimal) -> Decimal:
    return settle(value).to_integral_value(way)


_STEP = "#step"
_ARITHMETIC: Arithmetic = {
    **DECIMALS,
    **{name: partial(_to_whole, way) for name, way in TO_WHOLE.items()},
    "step": lambda step, value: step(value),
    "whole": _whole,
    "median": _median,
}


def _prepared(tree: Tree, with_steps: bool) -> Tree:
    """The way of shortening comes with the values, so that one compiled formula serves them all."""

    def prepared(node: Tree) -> Tree | None:
        if node[:2] == ("call", "step"):
            inner = _prepared(node[2], with_steps)
            return ("call", "step", ("name", _STEP), inner) if with_steps else inner
        if node[0] == "^" and node[1][0] == node[2][0] == "num":  # a power is slow to work out each time
            with suppress(ArithmeticError):
                return "num", str(compile_tree(node)({}))
        return None

    return rewrite(tree, prepared)


class _Formula:
    def __init__(self, tree: Tree):
        self.tree, self.names = tree, names(tree)

    @cached_property
    def with_steps(self) -> Compiled:
        return compile_tree(_prepared(self.tree, True), _ARITHMETIC)

    @cached_property
    def unrounded(self) -> Compiled:
        return compile_tree(_prepared(self.tree, False), _ARITHMETIC)


@lru_cache(maxsize=4096)
def _shared(marshalled: bytes) -> _Formula:
    return _Formula(as_tree(marshal.loads(marshalled)))


def _formula(tree: Any) -> _Formula:
    """Most variants have the same formulas. The key holds them as lists, which do not hash."""
    return _shared(marshal.dumps(tree, 2))


def unrounded(formula: Any, values: Values) -> Decimal:
    return settle(_formula(formula).unrounded(values))


class _Link:
    """A formula over earlier answers. A part that was left blank may still have been worked out rightly on paper."""

    def __init__(self, formula: Any, questions: Questions, earlier: Earlier):
        self._formula, self._questions = _formula(formula), questions
        self.names = self._formula.names
        self.own = _own_values(self.names, earlier)

    def value(self, used: Values, step: Step | None = None) -> Any:
        """With this way of shortening. Raises ArithmeticError where it has none."""
        values: dict[str, Any] = {**used, _STEP: step}
        for name in self.names:
            if name not in used:
                if not (true := self._questions[name].value):
                    raise ArithmeticError
                values[name] = Decimal(true)
        return (self._formula.with_steps if step else self._formula.unrounded)(values)


@cache
def _shortening(digits: int, way: str) -> Step:
    return lambda value: settle(value).quantize(UNITS[digits], way, CONTEXT)


def _steps(habits: Sequence[int], on_the_way: list[Decimal]) -> Iterator[Step]:
    """The ways a student may shorten these values, but for those that would change none."""
    longest = max(map(places_of, on_the_way), default=0)
    for digits in habits:
        if digits < longest:
            yield from (_shortening(digits, ROUND_HALF_UP), _shortening(digits, ROUND_DOWN))


def _fitting(question: Numeric, number: Decimal, compute: Callable[[Step], Decimal]) -> list[Decimal]:
    """The results that `number` is a way of reporting."""
    places, on_the_way, found = question.places_fitted, [], []
    low, high = CONTEXT.subtract(number, UNITS[places]), CONTEXT.add(number, UNITS[places])

    def noting(value: Decimal) -> Decimal:
        on_the_way.append(value)
        return value

    # `_steps` is lazy, so it sees what the first evaluation has noted.
    for step in chain([noting], _steps(question.habits, on_the_way)):
        try:
            result = settle(compute(step))
            fits = (low <= result <= high and is_rounding_of(number, [result], places)) or (
                step is noting and question.comes_from(number, result)
            )
        except ArithmeticError:
            continue
        if fits and question.is_possible(result):
            found.append(result)
    return found


def _own_values(ids: Sequence[str], earlier: Earlier) -> Values:
    own = {}
    for name in ids:
        if name in earlier and isinstance(reading := earlier[name].reading, Decimal):
            own[name] = reading
    return own


def _slips(own: Values, earlier: Earlier) -> Values:
    return {name: value for name, value in own.items() if earlier[name].status != "right"}


def _are_possible(own: Values, questions: Questions) -> bool:
    return all(questions[name].is_possible(value) for name, value in own.items())


def _can_carry(
    question: Numeric, number: Decimal, own: Values, questions: Questions, earlier: Earlier
) -> bool:
    # One number typed everywhere shows no method, and nor does the 1/2 that two equal ones give.
    is_constant = len(values := {*own.values()}) == 1 and (
        number in values or (len(own) > 1 and 2 * number in (0, 1, 2))
    )
    is_constant = is_constant and not any(earlier[name].is_among_others for name in own)
    if is_constant or not _are_possible(own, questions):
        return False
    for ids, total in question.totals:
        cells = _own_values(ids, earlier)
        uses_a_wrong_one = any(name in own and earlier[name].status != "right" for name in ids)
        missing = total - sum(cells.values())
        if uses_a_wrong_one and (missing < 0 or (missing and len(cells) == len(ids))):
            return False
    return True


def _area(points: list[tuple[Decimal, Decimal]], rule: dict[str, Any], step: Step) -> Decimal:
    piece = compile_tree(rule["piece"])
    is_extended = points[0][0] and rule["start"] is not None
    path = [(Decimal(0), Decimal(rule["start"])), *points] if is_extended else points
    area = Decimal(0)
    for (x0, y0), (x1, y1) in pairwise(path):
        area = CONTEXT.add(area, step(piece({"x0": x0, "y0": y0, "x1": x1, "y1": y1})))
    return area


def _is_a_curve(points: list[tuple[Decimal, Decimal]], is_of_rates: bool) -> bool:
    """The area under a diagonal, a level line or the edges of the square shows no method."""
    coordinates = {coordinate for point in points for coordinate in point}
    return (
        len(points) > 2
        and (all(0 <= it <= 1 for it in coordinates) if is_of_rates else len({y for _, y in points}) > 1)
        and all(before[0] <= after[0] for before, after in pairwise(points))
        and not coordinates <= {0, 1}
        and any(x != y for x, y in points)
    )


def _from_curve(question: Numeric, number: Decimal, earlier: Earlier) -> Iterator[Decimal]:
    rule = question.follow_curve
    if not rule or earlier[rule["curve"]].status not in ("wrong", "partial", "carried"):
        return
    curve = earlier[rule["curve"]]
    for points in (curve.reading, curve.evidence):  # as it was taken, and as it was typed
        if rule["start"] is None and points[0][0] > points[-1][0]:
            points = points[::-1]
        if _is_a_curve(points, rule["start"] is not None):
            yield from _fitting(question, number, partial(_area, points, rule))


def _from_choice(question: Numeric, number: Decimal, earlier: Earlier) -> Iterator[Decimal]:
    """The value at the threshold, or under the option, that the student chose."""
    for source, values in question.follow_cases.items():
        chosen = earlier[source].reading
        if earlier[source].status in ("wrong", "carried") and chosen not in (None, number):
            value = values.get(show(chosen) if isinstance(chosen, Decimal) else "".join(chosen))
            if value and question.comes_from(number, Decimal(value)):
                yield Decimal(value)


def _links(formulas: list[Any], questions: Questions, earlier: Earlier) -> Iterator[_Link]:
    """Each formula, and again with the parts that were left blank worked out from the answers before them."""
    for formula in formulas:
        yield (link := _Link(formula, questions, earlier))
        if len(link.own) < len(link.names) and (
            skipped := [
                name for name in link.names if earlier[name].reading is None and questions[name].follow
            ]
        ):
            yield _Link(
                substitute(formula, {name: questions[name].follow[0] for name in skipped}), questions, earlier
            )


def sources(question: Numeric) -> list[str]:
    """The earlier questions that this one may follow from."""
    curve = [question.follow_curve["curve"]] if question.follow_curve else []
    return [
        *(name for tree in question.follow for name in _formula(tree).names),
        *curve,
        *question.follow_cases,
    ]


def _as_used(own: Values, slips: Values) -> list[Values]:
    """A student who typed a right 0.33 may have gone on with 0.33 or with 1/3. The last has only the slips."""
    if len(own) - len(slips) < 2:
        return [slips] if len(own) == len(slips) else [own, slips]
    rights = [item for item in own.items() if item[0] not in slips]
    sizes = range(len(rights) - 1, 0, -1) if len(rights) <= 3 else ()
    return [own, *[slips | dict(some) for size in sizes for some in combinations(rights, size)], slips]


def _with_slips(
    question: Numeric, number: Decimal, formulas: list[Any], questions: Questions, earlier: Earlier
) -> Iterator[tuple[_Link, Values]]:
    for link in _links(formulas, questions, earlier):
        if (slips := _slips(link.own, earlier)) and _can_carry(
            question, number, link.own, questions, earlier
        ):
            yield link, slips


def _are_items(slips: Values, earlier: Earlier) -> bool:
    return all(earlier[name].is_among_others for name in slips)


def from_slips(
    question: Numeric, number: Decimal, formulas: list[Any], questions: Questions, earlier: Earlier
) -> Iterator[Decimal]:
    """What these formulas give from answers of which some are wrong, where `number` reports that."""
    for link, slips in _with_slips(question, number, formulas, questions, earlier):
        for used in _as_used(link.own, slips):
            yield from _fitting(question, number, partial(link.value, used))
        if _are_items(slips, earlier):
            yield from _before_rounding(question, number, link, slips, questions)


def is_from_unrounded_slips(
    question: Numeric, number: Decimal, questions: Questions, earlier: Earlier
) -> bool:
    """Whether the right method gives `number` to a student who kept more places than they typed, as the sheet says."""
    return any(
        distance(number, result) <= max(abs(result) / 5, _LEAST_REACH)  # a touchy formula gives any number
        for link, slips in _with_slips(question, number, question.follow, questions, earlier)
        if not _are_items(slips, earlier)
        for result in _before_rounding(question, number, link, slips, questions)
    )


def _before_rounding(
    question: Numeric, number: Decimal, link: _Link, slips: Values, questions: Questions
) -> Iterator[Decimal]:
    """An answer is written down rounded, and worked on with all the digits that the calculator has."""
    units = {
        name: UNITS[min(max(places_of(value), questions[name].places_typed), COMPARED_PLACES)]
        for name, value in slips.items()
        if not (is_whole(value) and is_whole(Decimal(questions[name].value or 0)))
    }
    if not units:
        return
    shifts = [{name: slips[name] + unit * way for name, unit in units.items()} for way in (-_HALF, _HALF)]
    if len(units) <= _MOST_APART:
        ends = product(*([shifted[name] for shifted in shifts] for name in units))
        shifts = [dict(zip(units, values, strict=True)) for values in ends]
    with suppress(ArithmeticError):
        result, *_ = results = [settle(link.value(slips | shifted)) for shifted in ({}, *shifts)]
        low, high = min(results), max(results)
        is_between = low <= number <= high or any(question.comes_from(number, end) for end in (low, high))
        if is_between and question.is_possible(number):
            yield result


def has_a_slip(question_id: str, earlier: Earlier) -> bool:
    """Whether an earlier answer to the same exercise is there, and is not right."""
    exercise = question_id.partition(".")[0] + "."
    for name in reversed([*earlier]):
        if not name.startswith(exercise):
            break
        if earlier[name].status != "right" and earlier[name].reading is not None:
            return True
    return False


def carried_results(
    question: Numeric, number: Decimal, questions: Questions, earlier: Earlier
) -> list[Decimal]:
    return [
        *_from_curve(question, number, earlier),
        *_from_choice(question, number, earlier),
        *from_slips(question, number, question.follow, questions, earlier),
    ]


def reused_results(question: Numeric, questions: Questions, earlier: Earlier) -> Iterator[Decimal]:
    """What the right method gives from earlier right answers, just as they were typed."""
    for link in _links(question.follow, questions, earlier):
        for used in () if _slips(link.own, earlier) else _as_used(link.own, {})[:-1]:
            try:
                yield settle(link.value(used))
            except ArithmeticError:
                continue


def options_that_follow(
    conditions: Mapping[str, Any], questions: Questions, earlier: Earlier
) -> set[str] | None:
    """The options that would be right if the student's earlier answers were. None unless one of those is wrong."""
    links = {letter: _Link(tree, questions, earlier) for letter, tree in conditions.items()}
    own = {name: value for link in links.values() for name, value in link.own.items()}
    if _slips(own, earlier) and _are_possible(own, questions):
        with suppress(ArithmeticError):
            return {letter for letter, link in links.items() if link.value(link.own)}
    return None
