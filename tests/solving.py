"""Running the solver on plain Python data, as a spec's expression would."""

from decimal import Decimal

from grader.expressions.grammar import parse
from grader.solver.data import Classes, Scores
from grader.solver.interpreter import Interpreter


def scores(labels, values):
    return Scores.of(labels, [Decimal(str(value)) for value in values])


def classes(rows):
    return Classes(tuple(map(tuple, rows)), tuple({"en": f"class {n}"} for n in range(len(rows))))


def solve(expression, mistake="", **data):
    return Interpreter(data, {}, mistake).value(parse(expression))


def number(expression, mistake="", **data):
    """The value as a float; nan where it is undefined, as scikit-learn has it."""
    value = solve(expression, mistake, **data).value
    return float("nan" if value is None else value)


SEMINAR = scores([1, 0, 0, 1, 0], [0.7, 0.2, 0.3, 0.25, 0.1])
