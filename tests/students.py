"""Simulated students. They work in `fractions`, and share no arithmetic with the marker."""

import operator
from fractions import Fraction
from functools import reduce
from math import floor, log, log2, sqrt

_OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": lambda base, power: Fraction(base**power),
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "sqrt": lambda value: _simplest(sqrt(value)),
    "ln": lambda value: Fraction(log(value)),
    "log2": lambda value: _simplest(log2(value)),
}


def _simplest(value):
    return Fraction(value).limit_denominator(10**9)


def cut(value, places):
    return Fraction(int(value * 10**places), 10**places)


def round_half_up(value, places):
    return Fraction(floor(abs(value) * 10**places + Fraction(1, 2)), 10**places) * (1 if value >= 0 else -1)


HABITS = (round_half_up, cut, round)


def digits(value, places):
    """A value that ends within `places`, written with that many."""
    whole, rest = divmod(abs(int(value * 10**places)), 10**places)
    return f"{'-' * (value < 0)}{whole}" + (f".{rest:0{places}}" if places else "")


def calculate(tree, values):
    kind, *parts = tree
    if kind in ("num", "name"):
        return Fraction(parts[0]) if kind == "num" else values[parts[0]]
    operation = _OPERATIONS[parts.pop(0) if kind == "call" else kind]
    results = [calculate(part, values) for part in parts]
    return operation(*results) if len(results) == 1 else reduce(operation, results)


def work_out(quantity, shorten=lambda value: value, route=None):
    """Follow a quantity's working, shortening every value before using it."""
    route = route or quantity.route
    if route is None:
        return Fraction(quantity.unsettled)
    values = {
        name: shorten(work_out(part, shorten)) if part.route else work_out(part)
        for name, part in route.inputs.items()
    }
    return calculate(route.formula.tree, values)


def honest_spellings(value, places):
    for habit in HABITS[:2]:
        short = habit(value, places)
        yield digits(short, places)
        yield digits(habit(value, places + 4), places + 4).replace(".", ",")
        yield digits(short * 100, max(places - 2, 0)).replace(".", ",") + " %"
        yield digits(short, places).replace(".", ",")


def early_rounders(quantity, places, keep):
    """What students type who round or cut on the way, by every route, and again at the end."""
    for route in quantity.routes:
        for kept in (keep, keep + 1):
            for habit in HABITS:
                result = work_out(quantity, lambda value, habit=habit, kept=kept: habit(value, kept), route)
                yield digits(habit(result, places), places)
                yield digits(habit(result, places + 1), places + 1)
