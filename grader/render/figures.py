"""The figures, as SVG with alt text."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import truediv
from typing import Any

from grader import curves
from grader.blocks import (
    Block,
    Confusion,
    CurveFigure,
    EqualF,
    Plot,
    ScoreLine,
    TypedPath,
    block_from_json,
    class_name,
)
from grader.key.encoding import to_json
from grader.language import local_numbers, say
from grader.render import descriptions, elements, plots, svg, wording
from grader.render.svg import BLUE, INK, MUTED, RULE, RUST, TINTS, Picture, Point, Ticks, place

_MOST_GRID_LINES, _MOST_TICK_LABELS = 40, 8
_MOST_LABELLED_DOTS = 16
_F_LEVELS = (0.2, 0.4, 0.6, 0.8)

Drawing = tuple[int, int, list[str]]
"""Width, height and shapes."""


@lru_cache(maxsize=256)
def _ticks(lang: str, cells: int = 0) -> Ticks:
    """A line for each object where they can be told apart, else a line at each tenth."""
    if not 0 < cells <= _MOST_GRID_LINES:
        return tuple((n / 10, "" if n % 2 else wording.number(n / 10, lang)) for n in range(11))
    stride = 1 if cells <= _MOST_TICK_LABELS else -(-cells // 5)
    labelled = {*range(0, cells - stride + 1, stride), cells}
    return tuple((n / cells, elements.share(n, cells) if n in labelled else "") for n in range(cells + 1))


def _axes(kind: str, lang: str, columns: int = 0, rows: int = 0) -> str:
    return svg.axes(_ticks(lang, columns), _ticks(lang, rows), *curves.axes(kind, lang))


def _letters(block: CurveFigure) -> list[str]:
    """On a PR curve, whose heights no grid line tells, the precisions stand wherever the letters leave room."""
    if not block.marks:
        return []
    points, shares = block.points(truediv), block.points(elements.share)
    labels, every = plots.Labels(points), range(len(points)) if len(points) <= _MOST_LABELLED_DOTS else ()
    told = dict.fromkeys([*(index for _, index in block.marks), *every]) if block.curve == "pr" else {}
    return [
        *labels.letters([(letter, points[index]) for letter, index in block.marks]),
        *labels.values([(shares[index][1], points[index]) for index in told if 0 < points[index][1] < 1]),
    ]


def _roc(block: CurveFigure, lang: str) -> Drawing:
    positives, negatives = block.counts[-1]
    points = block.points(truediv)
    chance = svg.path([place(0, 0), place(1, 1)], stroke=MUTED, stroke_dasharray="2 5", stroke_opacity=0.7)
    area = svg.shaded(points) if block.area else ""
    grid = _axes("roc", lang, negatives, positives)
    return svg.WIDTH, svg.HEIGHT, [area, grid, chance, svg.curve(points), *svg.dots(points), *_letters(block)]


def _pr_path(block: CurveFigure, points: list[Point]) -> list[Point]:
    """The line that the rule of the block's area draws through the `points` of the PR curve."""
    area, (positives, negatives) = block.area, block.counts[-1]
    path: list[Point] = [(0, curves.PR_STARTS[area])] if area in curves.PR_STARTS else []
    for ((tp0, fp0), (tp, fp)), point in zip(pairwise([(0, 0), *block.counts]), points, strict=True):
        if tp > tp0 and (area == "average_precision" or (area == "pr_auc_interpolated" and not path)):
            path.append((path[-1][0] if path else 0, point[1]))
        elif tp > tp0 and area == "pr_auc_interpolated":
            between = ((tp0 + (tp - tp0) * n / 8, fp0 + (fp - fp0) * n / 8) for n in range(1, 8))
            path += [curves.point("pr", *counts, positives, negatives, truediv) for counts in between]
        path.append(point)
    return path


def _pieces(path: list[Point], ends: list[float]) -> Iterator[str]:
    for number, (start, end) in enumerate(pairwise([0, *ends])):
        top = [point for point in path if start <= point[0] <= end]
        yield svg.shaded(top, number)
        yield svg.path([place(end, 0), place(*top[-1])], stroke=BLUE, stroke_width=0.7)


def _precisions(counts: Sequence[Sequence[int]], points: list[Point]) -> Iterator[str]:
    """Each point's precision beside it, unless its neighbour's is in the way."""
    last = (0.0, 0.0)
    for ((earlier_tp, _), (tp, fp)), point in zip(pairwise([(0, 0), *counts]), points, strict=True):
        x, y = place(*point)
        if tp and fp and (abs(x - last[0]) > 30 or abs(y - last[1]) > 10):
            at = (x + 7, y + 4) if point[0] == 1 else (x - 5, y - 6 if tp > earlier_tp else y + 12)
            anchor = "start" if point[0] == 1 else "end"
            yield svg.haloed(at, elements.share(tp, tp + fp), font_size=11, text_anchor=anchor)
            last = x, y


def _pr(block: CurveFigure, lang: str) -> Drawing:
    positives, points = block.counts[-1][0], block.points(truediv)
    path = _pr_path(block, points)
    ends = [tp / positives for tp in block.pieces]
    shapes = list(_pieces(path, ends)) if ends else [svg.shaded(path)] if block.area else []
    shapes += [_axes("pr", lang, positives), svg.curve(path), *svg.dots(points)]
    for number, (start, end) in enumerate(pairwise([0, *ends]), 1):
        if end - start > 0.06:
            shapes.append(svg.text(place((start + end) / 2, 0.035), "S", str(number), font_style="italic"))
    if len(points) <= _MOST_LABELLED_DOTS and not block.marks:
        shapes += _precisions(block.counts, points)
    return svg.WIDTH, svg.HEIGHT, [*shapes, *_letters(block)]


def _level_line(level: float, weight: float) -> list[Point]:
    """Where F-beta equals `level`, from the top edge to the right one. `weight` is beta squared."""
    level, weight = max(level, 1e-3), min(max(weight, 1e-6), 1e6)  # past these the line no longer moves
    total = (1 + weight) / level  # = 1/P + weight/R
    first, last = weight / (total - 1), 1 / (total - weight)
    recalls = [first + (1 - first) * n / 12 for n in range(13)]
    precisions = [last + (1 - last) * n / 12 for n in range(13)]
    points = [(r, 1 / (total - weight / r)) for r in recalls] + [
        (weight / (total - 1 / p), p) for p in precisions
    ]
    return [place(*point) for point in sorted(points)]


@lru_cache(maxsize=64)
def _levels(beta: str, lang: str) -> str:
    shapes = [_axes("pr", lang)]
    for level in _F_LEVELS:
        line = _level_line(level, float(beta) ** 2)
        shapes.append(svg.path(line, stroke=MUTED, stroke_dasharray="5 3"))
        (x, y), label = line[0 if float(beta) > 1 else -1], wording.number(level, lang)
        shapes.append(
            svg.text((x, y - 6) if float(beta) > 1 else (x + 15, y + 4), label, font_size=11, fill=MUTED)
        )
    caption = say(lang, "figure.equal_f", beta=local_numbers(beta, lang)).rstrip(".")
    return svg.group(*shapes, svg.text((svg.LEFT + svg.SIDE / 2, svg.HEIGHT + 12), caption, fill=MUTED))


def _equal_f(block: EqualF, lang: str) -> Drawing:
    weight, lines, marks = float(block.beta) ** 2, [], []
    for name, (tp, fp, fn, tn) in zip(descriptions.model_names(block, lang), block.models, strict=False):
        if not (tp + fp and tp + fn):
            continue
        x, y = place(*curves.point("pr", tp, fp, tp + fn, fp + tn, truediv))
        if block.worked and tp:
            level = (1 + weight) * tp / ((1 + weight) * tp + weight * fn + fp)
            lines.append(svg.path(_level_line(level, weight), stroke=BLUE, stroke_width=2))
        side, anchor = (-1, "end") if tp > fn else (1, "start")
        marks.append(svg.dot((x, y), 5.5, fill=INK, stroke="#fff", stroke_width=1.5))
        if name:
            marks.append(svg.haloed((x + 9 * side, y + 4), name, font_weight="bold", text_anchor=anchor))
    return svg.WIDTH, svg.HEIGHT + 18, [_levels(block.beta, lang), *lines, *marks]


@lru_cache(maxsize=32)
def _on_two_lines(x: float, y: float, words: str) -> tuple[str, str]:
    spaces = [at for at, letter in enumerate(f"{words} ") if letter == " "]
    middle = min(spaces, key=lambda at: abs(2 * at - len(words)))
    first, second = words[:middle], words[middle + 1 :]
    return svg.text((x, y), first, fill=MUTED), svg.text((x, y + 15), second, fill=MUTED)


def _confusion(block: Confusion, lang: str) -> Drawing:
    head, *rows = elements.confusion_rows(block, lang)
    left, top, width, height = 110, 40, 112, 50
    shapes: list[str] = []
    for row, (name, *cells) in enumerate(rows):
        y = top + row * height
        shapes += _on_two_lines(left + (row + 0.5) * width, 16, head[row + 1])
        shapes += _on_two_lines(left / 2 - 2, y + 22, name)
        for column, cell in enumerate(cells):
            x, fill = left + column * width, TINTS[0] if row == column else "#fff"
            shapes.append(svg.box((x, y), width, height, fill=fill, stroke=MUTED))
            shapes.append(svg.text((x + width / 2, y + 31), cell, font_size=min(17, 180 // len(cell))))
    return svg.WIDTH, top + 2 * height + 4, shapes


def _score_line(block: ScoreLine, lang: str) -> Drawing:
    low, high = elements.score_range(block)
    left, length, lanes, bottom = 76, 270, {1: 50, 0: 106}, 140

    def across(value: str | float) -> float:
        return left + (float(value) - low) / (high - low) * length

    shapes = []
    if cut := block.threshold:
        x, words = across(cut), f"{say(lang, 'table.threshold')} {local_numbers(cut, lang)}"
        shapes += [
            svg.box((x, 20), left + length + 12 - x, bottom - 20, fill=TINTS[0]),
            svg.path([(x, 20), (x, bottom)], stroke=INK, stroke_dasharray="4 3"),
            svg.text((min(x, 315), 14), words),
            svg.text(
                (left + length + 12, bottom + 33),
                f"{say(lang, 'table.predicted_positive')} →",
                text_anchor="end",
                fill=BLUE,
            ),
        ]
    shapes.append(svg.path([(left, bottom), (left + length, bottom)], stroke=MUTED))
    for end in (low, (low + high) / 2, high):
        shapes.append(svg.path([(across(end), bottom), (across(end), bottom + 4)], stroke=MUTED))
        shapes.append(
            svg.text((across(end), bottom + 17), local_numbers(f"{end:g}", lang), fill=MUTED, font_size=11)
        )
    is_labelled = not elements.is_crowded(block)
    for side, y in lanes.items():
        shapes.append(svg.path([(left, y), (left + length, y)], stroke=RULE))
        shapes.append(
            svg.text(
                (2, y + 4), say(lang, "figure.class", label=class_name(block, side)), text_anchor="start"
            )
        )
        lane = Counter(
            value for value, label in zip(block.values, block.labels, strict=True) if label == side
        )
        for number, value in enumerate(sorted(lane, key=float)):
            x, copies = across(value), lane[value]
            shapes.append(svg.dot((x, y), 5, fill=BLUE) if side else svg.square((x, y)))
            words = f"{local_numbers(value, lang) * is_labelled}{f' ×{copies}' * (copies > 1)}".strip()
            if words:
                shapes.append(svg.haloed((x, y + (19 if number % 2 else -10)), words, font_size=11))
    return 364, bottom + (40 if cut else 24), shapes


def _typed_path(block: TypedPath, lang: str) -> Drawing:
    """A point far outside is drawn at the margin."""
    axes = [curves.Axis(*axis) for axis in block.axes or ((0, 1), (0, 1))]
    typed, right = (plots.in_the_square(points, axes) for points in (block.typed, block.right))
    theirs = [place(*(min(max(value, -0.06), 1.06) for value in point)) for point in typed]
    dashes: dict[str, Any] = {"stroke": RUST, "stroke_width": 2, "stroke_dasharray": "6 4"}
    band: dict[str, Any] = {"stroke": TINTS[1], "stroke_width": 7, "stroke_linecap": "round"}
    key = svg.HEIGHT + 10
    shapes = [plots.frame(block.names, axes, lang) if block.axes else _axes(block.curve, lang)]
    if block.right:
        line = [place(*point) for point in right]
        shapes.append(svg.path(line, [(172, key), (198, key)], **band))
        shapes.append(svg.text((208, key + 4), say(lang, "figure.right"), text_anchor="start"))
    shapes.append(svg.path(theirs, [(40, key), (70, key)], **dashes))
    shapes += [svg.square(point, 3) for point in [*theirs[: svg.MOST_DOTS], (55, key)]]
    shapes.append(svg.text((78, key + 4), say(lang, "figure.yours"), text_anchor="start"))
    return svg.WIDTH, svg.HEIGHT + 22, shapes


def _empty_grid(block: elements.EmptyGrid, lang: str) -> Drawing:
    if block.axes:
        return (
            svg.WIDTH,
            svg.HEIGHT,
            [plots.frame(block.names, [curves.Axis(*it) for it in block.axes], lang)],
        )
    cells = (block.negatives, block.positives) if block.curve == "roc" else (block.positives,)
    return svg.WIDTH, svg.HEIGHT, [_axes(block.curve, lang, *cells)]


_DRAWERS: dict[type, Callable[[Any, str], Drawing]] = {
    Confusion: _confusion,
    ScoreLine: _score_line,
    CurveFigure: lambda block, lang: (_roc if block.curve == "roc" else _pr)(block, lang),
    Plot: plots.plot,
    EqualF: _equal_f,
    TypedPath: _typed_path,
    elements.EmptyGrid: _empty_grid,
}


def draw(block: Block, lang: str) -> Picture:
    return _draw(to_json(block), lang)


@lru_cache(maxsize=1024)
def _draw(block_json: str, lang: str) -> Picture:
    block = block_from_json(json.loads(block_json))
    width, height, shapes = _DRAWERS[type(block)](block, lang)
    return svg.picture(width, height, descriptions.described(block, lang), shapes)
