"""A teacher's own curve, such as gains or lift, typed as its points or only as their heights."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar

from grader import curves, limits
from grader.blocks import Block, TypedPath
from grader.expressions.decimals import UNITS, places_for, rounded, show
from grader.expressions.grammar import names
from grader.language import Text, local_numbers, pick, say
from grader.questions.accepted import around
from grader.questions.base import Judgement, Question
from grader.questions.follow import unrounded
from grader.questions.kinds.curve import Curve, places_to_ask
from grader.questions.kinds.exact import Exact
from grader.questions.own_paths import best_own_reading
from grader.questions.paths import Result, coordinate
from grader.typed.points import Heights, Point, read_any_points, read_points_or_heights

if TYPE_CHECKING:
    from grader.variants.chain import Chain
    from grader.variants.posing import Posing


@dataclass
class OwnCurve(Curve, kind="own_curve"):
    readers: ClassVar[dict[str, Callable[..., object]]] = {
        "own_curve": read_any_points,
        "heights": read_points_or_heights,
    }

    names: list[Text] = field(default_factory=list)  # of the axes
    gives_x: bool = False  # so the y values alone are an answer
    follow: list[list[Any]] = field(default_factory=list)  # each coordinate over earlier answers, or None
    worked_out: list[list[Any]] = field(default_factory=list)  # each is a point, axis, value and bounds

    @classmethod
    def fits(cls, posing: Posing) -> bool:
        curve = posing.answer
        return isinstance(curve, curves.Curve) and bool(curve.points) and curve.kind == curves.OWN

    @classmethod
    def pose(cls, posing: Posing) -> OwnCurve:
        curve, exercise = posing.answer, posing.exercise
        tops = (max(abs(point[side]) for point in curve.points) for side in (0, 1))
        places = max(places_for(coordinate(str(top)), posing.ask.places) for top in tops)
        question = cls(posing.id, posing.ask.points, places=places_to_ask(posing, places))
        question.curve, question.path = curve.kind, question.record(curve) or []
        question.exact = question.answer = "; ".join(f"({x}, {y})" for x, y in question._shown)
        question.names = curve.making.axis_names(posing.solver, exercise.all_labels, posing.words)
        question.gives_x = curve.making.gives_x(exercise.shown)
        return question

    def link(self, posing: Posing, chain: Chain) -> None:
        making = posing.answer.making
        is_short = len(self.path) <= limits.ANSWER_ITEMS
        formulas = making.formulas(chain.implied | chain.asked) if is_short else []
        self.follow = formulas if any(map(any, formulas)) else []
        super().link(posing, chain)
        for index, side, number in making.worked_out() if is_short else ():
            if side or not self.gives_x:
                self.worked_out.append([index, side, show(number.value), *number.bounds])
                chain.implied[number.identity] = ("name", self._id_of(index, side))

    def takes_answers_to(self, before: Question) -> bool:
        """Heights alone mean something only at the same places."""
        if not isinstance(before, OwnCurve):
            return False
        same_places = [x for x, _ in before.path] == [x for x, _ in self.path]
        return not before.gives_x or (self.gives_x and same_places)

    def _id_of(self, index: int, side: int) -> str:
        return f"{self.id}@{'xy'[side]}{index}"

    def record(self, slip: Any) -> list[list[str]] | None:
        points = slip.points if isinstance(slip, curves.Curve) else ()
        return [[*map(curves.written, point)] for point in points] or None

    def _as_shown(self, point: list[str]) -> list[str]:
        return [curves.short(value, self.places + 4) for value in point]

    @property
    def form(self) -> str:
        return "heights" if self.gives_x else self.kind

    def read(self, text: str) -> Any:
        return read_points_or_heights(text, len(self._thresholds)) if self.gives_x else read_any_points(text)

    def read_as(self, reading: Any, lang: str) -> str:
        if not isinstance(reading, Heights):
            return ""
        values = local_numbers("; ".join(show(rounded(value, self.places + 1)) for value in reading), lang)
        return f"{self._axes(lang)[1]}: {values}"

    def judge(self, reading: Any, lang: str) -> Judgement:
        """As it was typed, it may be in other units or have no x, so only the path as it was taken is evidence."""
        judgement = super().judge(reading, lang)
        return replace(judgement, evidence=judgement.evidence and judgement.reading)

    def _typed_for(self, index: int, path: list[Point]) -> Point | None:
        """The point of a path, as it was taken, that stands for one of the right ones."""
        if not self.gives_x:
            return path[index] if len(path) == len(self.path) else None
        x = coordinate(self.path[index][0])
        return next((point for point in path if abs(point[0] - x) < UNITS[self.places]), None)

    def passed_on(self, judgement: Judgement) -> Iterator[tuple[Question, Judgement]]:
        path = judgement.reading or []
        is_varied = len({y for _, y in path}) > 1
        for index, side, value, *bounds in self.worked_out:
            number = Exact(self._id_of(index, side), 0, places=self.places, value=value, bounds=bounds)
            if not (point := self._typed_for(index, path)):
                yield number, Judgement("blank")
                continue
            is_right = around(Decimal(value), self.places).holds(point[side])
            yield (
                number,
                Judgement("right" if is_right else "wrong", reading=point[side], is_among_others=is_varied),
            )

    def _earlier_values(
        self, questions: Mapping[str, Any], earlier: Mapping[str, Judgement]
    ) -> Iterator[tuple[str, Decimal, bool]]:
        """Each answer that the curve rests on, and whether it is wrong. One that was left out counts as right."""
        for name in {name for point in self.follow for tree in point if tree for name in names(tree)}:
            if not isinstance(own := earlier[name].reading, Decimal):
                yield name, Decimal(questions[name].value or "nan"), False
            elif questions[name].is_possible(own):
                yield name, own, earlier[name].status != "right"

    def follow_through(
        self, alone: Judgement, questions: Mapping[str, Any], earlier: Mapping[str, Judgement]
    ) -> Judgement:
        found = [*self._earlier_values(questions, earlier)]
        values = {name: value for name, value, _ in found}
        # One number typed everywhere shows no method.
        if not found or (len(found) > 1 and len({*values.values()}) == 1):
            return alone
        with suppress(ArithmeticError, KeyError):
            path = [
                [show(unrounded(tree, values)) if tree else it for tree, it in zip(*sides, strict=True)]
                for sides in zip(self.follow, self.path, strict=True)
            ]
            _, astray, points = self._best(path, alone.evidence)
            if astray is None and any(is_wrong for _, _, is_wrong in found):
                return Judgement("carried", alone.share, reading=points, evidence=points)
            if astray is None:
                return Judgement("right", 1, reading=points)
        return alone

    def _best(self, path: list[list[str]], typed: list[Point]) -> Result:
        return best_own_reading(path, self.places, typed)

    def _is_same(self, path: list[list[str]], typed: list[Point]) -> bool:
        return self._best(path, typed)[1] is None

    def _warning(self, reading: list[Point], lang: str) -> str:
        return ""

    def _axes(self, lang: str) -> list[str]:
        return [pick(name, lang) for name in self.names]

    def how_to_answer(self, lang: str) -> str:
        (x, y), places = self._axes(lang), say(lang, "answer.places", count=self.places)
        return say(lang, f"answer.{self.form}", x=x, y=y, places=places)

    def sketch(self, reading: list[Point], with_answer: bool) -> Block:
        across, up = ([Fraction(point[side]) for point in self.path] for side in (0, 1))
        stops = [x for x, _ in self._shown] if self.gives_x else []
        axes = [
            (curves.axis_around if self.gives_x else curves.veiled_axis)(across),
            curves.veiled_axis(up),
        ]
        typed = [[float(x), float(y)] for x, y in reading]
        return TypedPath(self.curve, typed, self._shown * with_answer, self.names, axes, stops)

    @property
    def _thresholds(self) -> list[list[str]]:
        return self._shown[1:] if self.path[0] == ["0", "0"] else self._shown

    def _are_asked(self, is_last: bool) -> tuple[bool, bool]:
        """An x that the statement gives is not asked, and nor is the end of a curve from (0, 0) to (1, 1)."""
        is_known = is_last and (self.path[0], self.path[-1]) == (["0", "0"], ["1", "1"])
        return not is_known and not self.gives_x, not is_known
