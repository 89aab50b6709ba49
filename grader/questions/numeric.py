"""What the kinds that are answered by one number share: reading it, naming its mistakes and following through."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar

from grader.expressions.decimals import places_of, show
from grader.questions import follow
from grader.questions.accepted import Exactly, Range, Window, is_within, merged
from grader.questions.base import BY_VALUE, NO_FOLLOW_THROUGH, Field, Judgement, Question, SpecKey
from grader.questions.blanks import Blank, NumberBlank
from grader.questions.leeway import stored
from grader.typed.numbers import Commas, Typed, read_number

if TYPE_CHECKING:
    from grader.solver.quantity import Quantity
    from grader.variants.chain import Chain
    from grader.variants.posing import Posing


_SAME_SIZE = 5  # times
MISCOUNTED = "miscounted"
SELDOM = {"divided_by_total", "complement_given", "ties_left_out", "roc_auc_for_pr", "hits_not_doubled"}
"""Mistakes that are not blamed where a commoner one, or the right value to two places, is the same number."""


@dataclass
class Numeric(Question):
    """As it stands, only exact values are right. A mistake's record is its value, then others that it may give."""

    keys: ClassVar[dict[str, SpecKey]] = BY_VALUE
    is_calculated = True
    is_in_percent: ClassVar[bool] = False  # how it is asked for; every value here is still a share

    value: str | None = None  # None: undefined
    bounds: list[int | None] = field(default_factory=lambda: [None, None])  # what is possible at all
    miscounts: list[str] = field(default_factory=list)  # the values when one pair or one rank is off
    follow: list[Any] = field(default_factory=list)  # formulas over earlier answers
    follow_wrongly: dict[str, list[Any]] = field(default_factory=dict)  # the same, for each known mistake
    follow_curve: dict[str, Any] | None = None  # an area under the student's own curve
    follow_cases: dict[str, dict[str, str]] = field(default_factory=dict)  # by question, and what was chosen
    totals: list[Any] = field(default_factory=list)  # [question ids ("" if not asked), their stated sum]

    def link(self, posing: Posing, chain: Chain) -> None:
        if quantity := posing.quantity:
            self.exact = quantity.exact_text
            self.miscounts = [value for value in stored(posing.miscounts) if not self.lets_pass([value])]
            chain.add_number(self, posing)

    def takes_answers_to(self, before: Question) -> bool:
        return isinstance(before, Numeric) and self.is_in_percent >= before.is_in_percent

    def record(self, slip: Quantity) -> list[str] | None:
        return None if slip.value is None else [show(slip.value)]

    def lets_pass(self, record: list[str]) -> bool:
        return self.is_accepted(Typed(Decimal(record[0]), True))

    @property
    def commas(self) -> Commas:
        if self.bounds[1] is not None:
            return "decimal"
        if self.value is not None and abs(Decimal(self.value)) >= 1000:
            return "unknown"
        return "decimal" if self.places >= 3 else "small"

    def read(self, text: str) -> Typed:
        return read_number(text, self.commas)

    def as_meant(self, ways: Sequence[Typed], has_percent_sign: bool = False) -> Typed:
        """Of two readings that are a hundred times apart or more: the first, unless the other is of the right size."""
        value = abs(Decimal(self.value or 0))
        fitting = (
            it for it in ways[1:] if it.value and value / _SAME_SIZE < abs(it.value) < value * _SAME_SIZE
        )
        return next(fitting, ways[0])

    @property
    def brief(self) -> str:
        """`answer` as an item of a list, with no idle zeros."""
        is_exact = self.value is not None and places_of(Decimal(self.value)) <= self.places
        return str(self.value) if is_exact else self.answer

    def judge(self, reading: Typed, lang: str) -> Judgement:
        if self.is_accepted(reading):
            return Judgement("right", 1, reading=reading.value)
        return (
            Judgement("wrong")
            if reading.value is None
            else self.blamed(reading, self.diagnose(reading), lang)
        )

    def blamed(self, typed: Typed, mistakes: list[str], lang: str) -> Judgement:
        """Where a miscount gives the same number, no method is sure to be the cause."""
        if mistakes[1:]:
            mistakes = [name for name in mistakes if name not in SELDOM or name in self.hints] or mistakes
        if not self.is_miscount(typed):
            return Judgement("wrong", 0, mistakes, "", typed.value, typed)
        note = "" if mistakes else self.hint(MISCOUNTED, lang)
        return Judgement("wrong", 0, mistakes and [*mistakes, MISCOUNTED], note, typed.value, typed)

    def follow_through(
        self, alone: Judgement, questions: Mapping[str, Any], earlier: Mapping[str, Judgement]
    ) -> Judgement:
        if not follow.has_a_slip(self.id, earlier):
            return alone
        number = alone.reading
        carried = follow.carried_results(self, number, questions, earlier)
        wrongly = {
            name: results
            for name, formulas in self.follow_wrongly.items()
            if (results := [*follow.from_slips(self, number, formulas, questions, earlier)])
        }
        if carried and not any(self.is_likelier(alone.evidence, some, carried) for some in wrongly.values()):
            return Judgement("carried", reading=number)
        shown = [name for name, results in wrongly.items() if alone.evidence.working in results]
        if wrongly:
            return Judgement("wrong", mistakes=shown or [*wrongly], reading=number)
        is_open = self.follows_unrounded and alone.status != "right"
        if is_open and follow.is_from_unrounded_slips(self, number, questions, earlier):
            return Judgement("carried", reading=number)
        return alone

    @property
    def follows_unrounded(self) -> bool:
        """Whether a wrong answer may have been worked on with more places than were typed."""
        return False

    def is_likelier(self, typed: Typed, wrongly: list[Decimal], rightly: list[Decimal]) -> bool:
        """Whether a mistake explains the answer better than the right method, when both give it."""
        return False

    @abstractmethod
    def accepts(self) -> Exactly | Window: ...

    def is_accepted(self, typed: Typed) -> bool:
        accepted = self.accepts()
        return typed.value is not None and isinstance(accepted, Exactly) and accepted.holds(typed.value)

    def comes_from(self, number: Decimal, result: Decimal) -> bool:
        """Whether `number` is how a student would report `result` for this question."""
        return number == result

    def reported(self, typed: Typed, records: Iterable[tuple[str, Sequence[str]]]) -> list[str]:
        """The names of those records for which this is what a student types who has got one of their values."""
        return [name for name, record in records if typed.value == Decimal(record[0])]

    def diagnose(self, typed: Typed) -> list[str]:
        """Marking rule 6."""
        return self.reported(typed, self.mistakes.items())

    def is_miscount(self, typed: Typed) -> bool:
        return bool(self.miscounts and self.reported(typed, [(it, [it]) for it in self.miscounts]))

    def is_possible(self, number: Decimal) -> bool:
        low, high = self.bounds
        return (low is None or number >= low) and (high is None or number <= high)

    @property
    def habits(self) -> Sequence[int]:
        """The places that students are likely to keep on the way."""
        return self.places, self.places + 1

    @property
    def places_fitted(self) -> int:
        """The fewest to which a carried answer may be rounded."""
        return self.places

    @property
    def places_typed(self) -> int:
        """The fewest that a right answer has."""
        return self.places

    def right_values(self) -> list[str]:
        """What an honest student's answer is a rounding of."""
        return [] if self.value is None else [self.value]

    def field(self, lang: str) -> Field:
        return Field("number", self.how_to_answer(lang))

    def mistake_range(self, record: list[str]) -> Range:
        return Exactly(record[:1], self.places).ranges()[0]

    def wrong_ranges(self, right: list[Range], lang: str) -> Iterator[tuple[Range, str]]:
        """Wrong decimals that have a hint. Mistakes whose ranges meet share one, which offers them all."""
        ranges = {
            name: self.mistake_range(record)
            for name, record in self.mistakes.items()
            if not is_within(Decimal(record[0]), right)
        }
        for span in merged(ranges.values()):
            names = [name for name, (low, _) in ranges.items() if span.low <= low <= span.high]
            yield span, self.advice(names, lang)

    def blank(self, lang: str, with_hints: bool) -> Blank:
        right = self.accepts().ranges()
        wrong = list(self.wrong_ranges(right, lang)) if with_hints else []
        return NumberBlank(self.how_to_answer(lang), self.answer, right, wrong, self.places_typed, self.exact)

    def losses(self) -> list[str]:
        is_linked = bool(self.follow or self.follow_curve or self.follow_cases)
        return [NO_FOLLOW_THROUGH] * is_linked
