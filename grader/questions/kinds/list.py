"""A list of numbers, in its order or in any."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, partial
from typing import TYPE_CHECKING, Any, ClassVar

from grader import limits
from grader.expressions.decimals import rounded, show
from grader.language import local_numbers, say
from grader.questions import pairing
from grader.questions.base import BY_VALUE, Field, Flaw, Judgement, Question, SpecKey
from grader.questions.blanks import GridBlank
from grader.questions.composite import Composite, Sorting
from grader.questions.kinds.count import Count
from grader.questions.kinds.number import Number
from grader.typed.lists import Entry, read_entries, read_list
from grader.typed.percents import as_percent

if TYPE_CHECKING:
    from grader.variants.chain import Chain
    from grader.variants.posing import Posing

_LONGEST_ECHO = 20
_MOST_IN_A_LINE = 4
_LARGEST_SHARE = 5  # that anyone would write without a percent sign


def _read_form(is_whole: bool, text: str, size: str = "", *_: str) -> list[Entry]:
    return read_list(text, int(size) if size.isdecimal() and len(size) < 4 else 0, is_whole)


@dataclass
class List(Composite, kind="list"):
    keys: ClassVar[dict[str, SpecKey]] = BY_VALUE | {
        "any_order": SpecKey("flag", "The items of a list may come in any order.", is_required=False)
    }
    readers: ClassVar[dict[str, Callable[..., object]]] = {
        "list": partial(_read_form, False),
        "counts": partial(_read_form, True),
    }
    words = "items"
    parts = tuple(map(str, range(limits.ANSWER_ITEMS + 1)))

    told_size: int = 0  # 0: the sheet does not say it, since finding it is part of the question
    left_out: int = 0  # how many objects were not picked, where the list picks some
    is_yes_or_no: bool = False
    is_by_falling_threshold: bool = False  # an order that only the sheet can tell

    @classmethod
    def fits(cls, posing: Posing) -> bool:
        return posing.shape is not None

    @classmethod
    def check(cls, posing: Posing) -> None:
        name, size = posing.ask.id, len(posing.answer.items)
        if size > limits.ANSWER_ITEMS:
            raise posing.error(
                f"A list as an answer is limited to {limits.ANSWER_ITEMS} items, and this one has {size:,}. "
                "Ask for some of them, as in x[1..10]."
            )
        posing.require(size > 0, f"the answer to '{name}' must have an item")
        is_defined = all(piece.answer.value is not None for piece in posing.pieces)
        posing.require(is_defined or not posing.ask.is_random, f"every item of '{name}' must be defined")

    @classmethod
    def pose(cls, posing: Posing) -> List:
        cls.check(posing)
        items, shape = cls.posed_items(posing), posing.shape
        assert shape
        return cls(
            posing.id,
            posing.ask.points,
            "",
            "; ".join(item.brief for item in items),
            max(item.places for item in items),
            items=items,
            told_size=len(items) * shape.is_size_plain,
            any_order=posing.is_in_any_order,
            left_out=shape.left_out,
            is_yes_or_no=posing.answer.is_condition,
            is_by_falling_threshold=shape.is_by_falling_threshold and not posing.is_in_any_order,
        )

    def link(self, posing: Posing, chain: Chain) -> None:
        super().link(posing, chain)
        self.exact = "; ".join(item.exact for item in self.items)

    def takes_answers_to(self, before: Question) -> bool:
        return (
            isinstance(before, List)
            and before.told_size in (0, len(self.items))
            and before.is_yes_or_no == self.is_yes_or_no
            and (self.is_by_falling_threshold or self.any_order or not before.is_by_falling_threshold)
        )

    def lets_trap_pass(self, slip: Any, posing: Posing) -> bool:
        return self.flaw(slip) >= Flaw.SAME_WHEN_SHORT

    @property
    def _is_whole(self) -> bool:
        return all(isinstance(item, Count) for item in self.items)

    @property
    def form(self) -> str:
        return ("counts" if self._is_whole else "list") + f":{self.told_size}" * bool(self.told_size)

    # Marking.

    def read(self, text: str) -> list[Entry]:
        return read_entries(text, self.told_size, self._is_whole)

    def read_as(self, reading: list[Entry], lang: str) -> str:
        def shown(entry: Entry) -> str:
            if len(entry.ways) != 1 or entry.has_percent_sign:
                return entry.text[:_LONGEST_ECHO] or "?"
            if (value := entry.ways[0].value) is None:
                return say(lang, "answer.undefined")
            return local_numbers(show(rounded(value, min(max(entry.ways[0].places, 4), limits.PLACES))), lang)

        return f"{say(lang, 'items.size', count=len(reading))}: {'; '.join(map(shown, reading))}"

    def judge(self, reading: list[Entry], lang: str) -> Judgement:
        if not any(entry.ways for entry in reading):
            return Judgement("blank")
        entries = self._on_one_scale(
            [entry for entry in reading if entry.ways] if self.any_order else reading
        )

        @cache
        def judged(place: int, typed: int) -> Judgement:
            item, entry = self.items[place], entries[typed]
            if not entry.ways:
                return Judgement("unreadable" if entry.is_unreadable else "blank")
            return item.judge(item.as_meant(entry.ways, entry.has_percent_sign), lang)

        pair = pairing.in_any_order if self.any_order else pairing.in_order
        pairs = pair(len(self.items), len(entries), lambda place, typed: judged(place, typed).share)
        pieces = {
            item.id: judged(place, pairs[place]) if place in pairs else Judgement("blank")
            for place, item in enumerate(self.items)
        }
        labels = {
            self.items[place].id: str(pairs[place] + 1) for place in sorted(pairs, key=pairs.__getitem__)
        }
        extra = sum(bool(entry.ways) for place, entry in enumerate(entries) if place not in pairs.values())
        remarks = [say(lang, "items.too_many")] * bool(extra)
        remarks += [say(lang, "items.too_few")] * (len(entries) < len(self.items))
        cost = self._cost(extra, sum(piece.status == "wrong" for piece in pieces.values()))
        if self.is_yes_or_no and len({piece.reading for piece in pieces.values()}) == 1 < len(
            {it.value for it in self.items}
        ):
            cost = 1  # one answer to every item shows nothing
        mistakes = self.mistakes_giving([*self._numbers(entries)])
        return self.judgement(pieces, Sorting(labels, mistakes, remarks, lang), reading, cost)

    def _on_one_scale(self, entries: list[Entry]) -> list[Entry]:
        """Nobody types some bare items in percent and the others as shares, so most of them settle it."""
        bare = [
            (place, entry.ways[0], self.items[min(place, len(self.items) - 1)])
            for place, entry in enumerate(entries)
            if entry.ways
            and not entry.has_percent_sign
            and entry.ways[0].fraction is None
            and self.items[0].is_in_percent
        ]
        telling = [
            (abs(typed.value), item.as_meant([typed]) == typed) for _, typed, item in bare if typed.value
        ]
        is_one_in_percent = any(size > _LARGEST_SHARE and not fits for size, fits in telling)
        are_shares = 2 * sum(fits for _, fits in telling) > len(telling) and not is_one_in_percent
        settled = {
            place: Entry(entries[place].text, [typed if are_shares else as_percent(typed)], True)
            for place, typed, _ in bare
        }
        return [settled.get(place, entry) for place, entry in enumerate(entries)]

    def _numbers(self, entries: list[Entry]) -> Iterator[Decimal | None]:
        items = (self.items[min(place, len(self.items) - 1)] for place in range(len(entries)))
        numbers = (
            item.as_meant(entry.ways, entry.has_percent_sign).value if entry.ways else None
            for item, entry in zip(items, entries, strict=True)
        )
        return iter(sorted(numbers, key=pairing.rising)) if self.any_order else numbers

    def _cost(self, extra: int, wrong: int) -> float:
        """A needless item cancels a right one. Where some objects are picked, picking them all earns nothing."""
        cost = extra / len(self.items)
        return (
            max(cost, (extra + wrong) / self.left_out) if self.any_order and self.left_out and extra else cost
        )

    def followed(
        self,
        pieces: Mapping[str, Judgement],
        questions: Mapping[str, Question],
        earlier: Mapping[str, Judgement],
    ) -> dict[str, Judgement]:
        """One slip in a running total costs its own item, and nothing of those after it."""
        followed = super().followed(pieces, questions, earlier)
        statuses = [piece.status for piece in followed.values()]
        if "carried" in statuses and statuses.count("wrong") + statuses.count("partial") == 1:
            unseen = dict.fromkeys(earlier, Judgement("blank"))
            for name, piece in super().followed(pieces, questions, unseen).items():
                if piece.status == followed[name].status == "carried":
                    followed[name].share = 1
        return followed

    def accepts(self) -> object:
        return super().accepts(), self.any_order

    # Sheets and solutions.

    def _each(self, lang: str) -> str:
        if self.is_yes_or_no or self._is_whole:
            return say(lang, "items.yes_or_no" if self.is_yes_or_no else "items.whole")
        numbers = (item for item in self.items if isinstance(item, Number))
        return max(numbers, key=lambda item: (item.places, item.keep)).how_to_answer(lang)

    def _order(self, lang: str) -> list[str]:
        return [say(lang, "items.by_falling_threshold")] * self.is_by_falling_threshold

    def how_to_answer(self, lang: str) -> str:
        what = say(lang, "items.size", count=self.told_size) if self.told_size else say(lang, "items.numbers")
        how = say(lang, "answer.list_in_any_order" if self.any_order else "answer.list", what=what)
        return "; ".join([how, *self._order(lang), self._each(lang)])

    def field(self, lang: str) -> Field:
        return Field("line" if 0 < self.told_size <= _MOST_IN_A_LINE else "lines", self.how_to_answer(lang))

    def right_answer(self, lang: str) -> str:
        return "; ".join(
            item.right_answer(lang) if item.value is None else local_numbers(item.brief, lang)
            for item in self.items
        )

    def accepted_text(self, lang: str) -> str:
        each = say(lang, "items.paper_in_any_order" if self.any_order else "items.paper")
        others = (
            say(lang, "items.paper_item", place=place, accepted=item.accepted_text(lang))
            for place, item in enumerate(self.items, 1)
            if isinstance(item, Number) and item.rough
        )
        return " ".join([each, *others])

    # Platforms that do not run our marker.

    def blank(self, lang: str, with_hints: bool) -> GridBlank:
        cells, in_percent = self.cells(lang), self.items[0].is_in_percent
        how = [say(lang, "items.boxes_rising" if self.any_order else "items.boxes"), *self._order(lang)]
        how += [say(lang, "items.yes_or_no")] * self.is_yes_or_no + [say(lang, "lms.in_percent")] * in_percent
        return GridBlank(
            "; ".join(how),
            [say(lang, "items.item"), say(lang, "items.value")],
            {place: [cell] for place, cell in enumerate(cells, 1)},
            0 if self._is_whole else self.places - 2 * in_percent,
            self.menu(cells, 100 if in_percent else 1),
        )

    def losses(self) -> list[str]:
        return super().losses() + ["the boxes show how many items there are"] * (not self.told_size)
