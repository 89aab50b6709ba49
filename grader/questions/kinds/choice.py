"""One option of several, answered by its letter or its text."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, ClassVar

from grader.expressions.grammar import ExpressionError
from grader.language import pick, say
from grader.questions.base import NO_FOLLOW_THROUGH, Field, Judgement, Option, Question, SpecKey
from grader.questions.blanks import ChoiceBlank, Offer
from grader.questions.follow import options_that_follow
from grader.questions.options import are_distinct, letters_for, name_each_other, read_letters, staying

if TYPE_CHECKING:
    from grader.variants.chain import Chain
    from grader.variants.posing import Posing


@dataclass
class Choice(Question, kind="choice"):
    keys: ClassVar[dict[str, SpecKey]] = {
        "options": SpecKey("options"),
        "keep_order": SpecKey("flag", "The options are not shuffled.", is_required=False),
    }
    is_many: ClassVar[bool] = False

    options: list[Option] = field(default_factory=list)  # as the student saw them
    follow: dict[str, Any] = field(default_factory=dict)  # each option's condition over earlier answers

    def __post_init__(self) -> None:
        self.options = [Option(**item) if isinstance(item, dict) else item for item in self.options]

    @classmethod
    def spec_problem(cls, parts: Mapping[str, Any]) -> str | None:
        conditions = [option.right for option in parts["options"]]
        if set(conditions) == {("name", "false")}:
            return "No option has 'right:' with true or a condition."
        if not parts.get("many") and conditions.count(("name", "true")) > 1:
            return "Several options are right. If that is meant, add 'many: true'."
        return None

    @classmethod
    def fits(cls, posing: Posing) -> bool:
        return bool(posing.ask.parts.get("many")) == cls.is_many

    @classmethod
    def require_sound(cls, rights: list[bool], posing: Posing) -> None:
        posing.require(sum(rights) == 1, f"exactly one option of '{posing.ask.id}' must be right")

    @classmethod
    def check(cls, posing: Posing) -> None:
        cls.require_sound([posing.holds(option.right, "'right'") for option in posing.ask.options], posing)
        texts = [posing.words(option.text) for option in posing.ask.options]
        posing.require(are_distinct(texts), f"the options of '{posing.ask.id}' must all differ")

    @classmethod
    def pose(cls, posing: Posing) -> Choice:
        written = [
            Option("", posing.words(option.text), posing.holds(option.right, "'right'"), option.hint, place)
            for place, option in enumerate(posing.ask.options)
        ]
        if posing.before:
            options = posing.as_handed_out(written, cls.is_many)
        else:
            texts = [option.text for option in written]
            by_letter = name_each_other(texts, posing.wording)
            is_fixed = by_letter or "keep_order" in posing.ask.parts
            order = posing.shuffled(
                [stays or is_fixed for stays in staying(texts, posing.exercise.is_random)]
            )
            options = [written[at] for at in sorted(order, key=lambda at: posing.ask.options[at].is_last)]
            for option, letter in zip(
                options, ascii_uppercase if by_letter else letters_for(options), strict=False
            ):
                option.letter = letter
        cls.require_sound([option.right for option in options], posing)
        # A sheet that asked for one letter goes on doing so, and then each right option earns the points.
        kind = type(posing.before) if isinstance(posing.before, Choice) else cls
        right = [option.letter for option in options if option.right]
        exact = ", ".join(right)
        return kind(posing.id, posing.ask.points, exact, exact if kind.is_many else right[0], options=options)

    def link(self, posing: Posing, chain: Chain) -> None:
        conditions = {}
        for option in self.options:
            same = (item.right for item in posing.ask.options if posing.words(item.text) == option.text)
            conditions[option.letter] = (
                next(same, ("name", str(option.right).lower()))
                if posing.before
                else posing.ask.options[option.place].right
            )
        self.follow = chain.add_choice(self.id, conditions)

    def read(self, text: str) -> list[str]:
        chosen = read_letters(self.options, text)
        if len(chosen) > 1 and not self.is_many:
            raise ExpressionError("one_option")
        return chosen

    def judge(self, reading: list[str], lang: str) -> Judgement:
        right = self.accepts()
        if set(reading) == right or (not self.is_many and reading[0] in right):
            return Judgement("right", 1, reading=reading)
        wrong = [option for option in self.options if option.letter in reading and not option.right]
        reasons = [
            pick(option.hint, lang) if option.hint else say(lang, f"{self.kind}.wrong", letter=option.letter)
            for option in wrong
        ]
        if self.is_many and not right.issubset(reading):
            reasons.append(say(lang, "choices.missed"))
        # The share of right options ticked, less the share of wrong ones: ticking everything earns nothing.
        share = len(right.intersection(reading)) / len(right)
        share = round(max(share - len(wrong) / max(len(self.options) - len(right), 1), 0), 4)
        note = " ".join(dict.fromkeys(reasons))
        return Judgement("partial" if share else "wrong", share, [], note, reading, evidence=reading)

    def follow_through(
        self, alone: Judgement, questions: Mapping[str, Any], earlier: Mapping[str, Judgement]
    ) -> Judgement:
        following = options_that_follow(self.follow, questions, earlier) if self.follow else None
        if following and (following == set(alone.reading) if self.is_many else alone.reading[0] in following):
            return Judgement("carried", alone.share, reading=alone.reading)
        return alone

    def accepts(self) -> set[str]:
        return {option.letter for option in self.options if option.right}

    def shown_options(self) -> list[Option]:
        return self.options

    def field(self, lang: str) -> Field:
        options = [(option.letter, pick(option.text, lang)) for option in self.options]
        return Field("several" if self.is_many else "one", say(lang, f"page.{self.kind}"), options)

    def answer_markdown(self, lang: str) -> str:
        return "; ".join(f"{item.letter}) {pick(item.text, lang)}" for item in self.options if item.right)

    def blank(self, lang: str, with_hints: bool) -> ChoiceBlank:
        offers = [
            Offer(
                pick(option.text, lang), option.right, "" if option.right else pick(option.hint or {}, lang)
            )
            for option in self.options
        ]
        return ChoiceBlank(say(lang, f"lms.{self.kind}"), offers, self.is_many)

    def losses(self) -> list[str]:
        return [NO_FOLLOW_THROUGH] * bool(self.follow)
