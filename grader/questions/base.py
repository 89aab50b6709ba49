"""What every kind of question does, from its keys in a spec to its blank in an LMS."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from grader.discovery import import_all
from grader.language import Text, catalog, pick, say

if TYPE_CHECKING:
    from grader.blocks import Block
    from grader.questions.blanks import Blank
    from grader.variants.chain import Chain
    from grader.variants.posing import Posing

Status = Literal["right", "carried", "partial", "wrong", "blank", "unreadable", "pending"]

_FOLDER = "grader.questions.kinds"

CLOSE = "close"
"""The name of a partly right answer that is near the right one. Its share of the points is the set's."""

CLOSE_SHARE = 0.5
NO_FOLLOW_THROUGH = "no credit for following through from a wrong earlier answer"


class Flaw(IntEnum):
    """How badly some data tell a wrong method from the right one."""

    NONE = 0
    NEAR = 1  # some ways of rounding early make them look alike
    SAME_WHEN_SHORT = 2  # to two places, where three are asked
    PASSES = 3


class _Kinds(Mapping[str, type["Question"]]):
    """By name, and in the order of the names. Marking a sheet loads only the kinds that are on it."""

    def __init__(self) -> None:
        self.loaded: dict[str, type[Question]] = {}
        self._is_whole = False

    def _load_all(self) -> dict[str, type[Question]]:
        if not self._is_whole:
            import_all(_FOLDER)
            self._is_whole = True
        return self.loaded

    def __getitem__(self, name: str) -> type[Question]:
        if name not in self.loaded:
            import_all(_FOLDER, only=name)
        return self.loaded.get(name) or self._load_all()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._load_all()))

    def __len__(self) -> int:
        return len(self._load_all())


KINDS = _Kinds()


@dataclass(slots=True)
class Judgement:
    """What a question makes of one answer."""

    status: Status
    share: float = 0  # of the question's points
    mistakes: list[str] = field(default_factory=list)  # every known mistake that fits
    note: str = ""  # says more than the status, so it counts as a hint
    reading: Any = None  # the answer as it was understood: a Decimal, points, letters or cells
    evidence: Any = None  # what else was read, while the earlier answers may still change the verdict
    # Of an answer that is several numbers:
    pieces: dict[str, Judgement] = field(default_factory=dict)  # by the id of each of `Question.pieces`
    cost: float = 0  # the share that needless numbers take away
    is_among_others: bool = False  # this piece was typed beside different ones

    def added_up(self) -> Judgement:
        """With the share and the status that its pieces give it."""
        statuses = {piece.status for piece in self.pieces.values()}
        earned = sum(piece.share for piece in self.pieces.values()) / len(self.pieces) - self.cost
        self.share = earned if earned > 1e-9 else 0
        if statuses <= {"right", "carried"} and not self.cost:
            self.status = "carried" if "carried" in statuses else "right"
        else:
            self.status = "partial" if self.share else "wrong"
        return self


@dataclass
class Option:
    letter: str
    text: Text
    right: bool
    hint: Text | None = None
    place: int = -1  # among the spec's options when it was dealt: a clue for `rekey`, and never what it means


class SpecKey(NamedTuple):
    """A key of a question in a spec. `specs/questions.py` reads each shape."""

    shape: Literal["value", "values", "conditions", "flag", "options", "word", "formula", "ranges", "things"]
    description: str | None = None
    is_required: bool = True
    words: tuple[str, ...] = ()  # what a `word` may be


class Field(NamedTuple):
    """Where the answer goes on a page or on paper. It holds no answer."""

    shape: Literal["number", "line", "lines", "prose", "one", "several"]
    how: str
    options: Sequence[tuple[str, str]] = ()  # the letter and Markdown of each, to tick `one` or `several`
    cells: Sequence[str] = ()  # of a confusion table, which a page gives a box each


BY_VALUE = {"value": SpecKey("value")}
"""The keys of the kinds that are told apart by what their `value:` gives."""


@dataclass
class Question(ABC):
    """All that is needed to mark one answer. Numbers are decimal strings and formulas are trees, as in JSON."""

    kind: ClassVar[str]
    keys: ClassVar[dict[str, SpecKey]]  # in a spec; the first one asks for this kind
    can_be_named: ClassVar[bool] = False  # by a spec's `kind:`
    readers: ClassVar[dict[str, Callable[..., object]]] = {}  # by `form`, for a check with no key
    parts: ClassVar[tuple[str, ...]] = ()  # names that may head the lines of one answer
    is_prose: ClassVar[bool] = False  # every line of the answer is kept as typed, and the teacher marks it
    # For `grade check`:
    is_calculated: ClassVar[bool] = False
    has_few_values: ClassVar[bool] = False
    lazy_guesses: ClassVar[tuple[str, ...]] = ()

    id: str
    points: float = 1
    exact: str = ""  # `16/25`, `undefined`, option letters, points or cells
    answer: str = ""  # a right answer, as a student would type it
    places: int = 2
    mistakes: dict[str, Any] = field(default_factory=dict)  # what `record` made of each
    hints: dict[str, Text] = field(default_factory=dict)  # for the spec's own mistakes
    veiled: list[str] = field(default_factory=list)  # mistakes that give the answer to another question

    def __init_subclass__(cls, kind: str = "") -> None:
        if kind:
            cls.kind, KINDS.loaded[kind] = kind, cls

    def as_json(self) -> dict[str, Any]:
        defaults = _defaults(type(self))
        return {"kind": self.kind} | {name: it for name, it in vars(self).items() if it != defaults[name]}

    # From a spec and one variant's data.

    @classmethod
    def spec_problem(cls, parts: Mapping[str, Any]) -> str | None:
        """What is wrong with these keys' values, whatever the data."""
        return None

    @classmethod
    def fits(cls, posing: Posing) -> bool:
        """Whether this is the one meant, of the kinds that share their first key."""
        return True

    @classmethod  # noqa: B027
    def check(cls, posing: Posing) -> None:
        """Turn down data that make no sound question, by `posing.require`. Every draw comes here."""

    @classmethod
    @abstractmethod
    def pose(cls, posing: Posing) -> Question: ...

    def link(self, posing: Posing, chain: Chain) -> None:  # noqa: B027
        """On the chosen draw only: what is slow to work out, and what follows from earlier questions."""

    def takes_answers_to(self, before: Question) -> bool:
        """Whether what a student typed for that question, as its sheet asked, means the same here. For `rekey`."""
        return type(before) is type(self)

    # Known mistakes. A slip is the solver's value under one.

    def record(self, slip: Any) -> Any:
        """A slip as the key holds it, or None if it leads to no answer."""
        return None

    def lets_pass(self, record: Any) -> bool:
        """Whether a student who makes this mistake may be marked right."""
        return False

    def flaw(self, slip: Any) -> Flaw:
        """Every draw comes here, before `link`."""
        passes = (record := self.record(slip)) is not None and self.lets_pass(record)
        return Flaw.PASSES if passes else Flaw.NONE

    def flaw_at(self, number: float) -> Flaw:
        """`flaw`, for a slip of which only an estimate is at hand."""
        return Flaw.NONE

    def lets_trap_pass(self, slip: Any, posing: Posing) -> bool:
        """`lets_pass`, for every way of rounding: early, late, or to too few places."""
        return self.flaw(slip) is Flaw.PASSES

    def unnamed_flaws(self, posing: Posing) -> Iterator[tuple[str, Flaw]]:
        """The `flaw` of each wrong method that has no name and no hint, under a label that every draw shares."""
        yield from ()

    def hint(self, mistake: str, lang: str) -> str:
        """It says what the student has worked out instead, unless that would answer another question."""
        if mistake in self.hints:
            return pick(self.hints[mistake], lang)
        return _stock_hint(mistake, mistake in self.veiled, lang)

    def advice(self, mistakes: Sequence[str], lang: str) -> str:
        """The hint for a mistake, or numbered hints where several give one answer."""
        if len(mistakes) == 1:
            return self.hint(mistakes[0], lang)
        hints = [*{self.hint(mistake, lang): None for mistake in mistakes}]
        if len(hints) < 2:
            return "".join(hints)
        numbered = (f"({number}) {text}" for number, text in enumerate(hints, 1))
        return " ".join([say(lang, "feedback.possibilities"), *numbered])

    # Marking.

    @abstractmethod
    def read(self, text: str) -> Any:
        """What was typed, as a value for `judge`. Raises ExpressionError."""

    def read_as(self, reading: Any, lang: str) -> str:
        """How a served sheet says that it read this, if the kind has words of its own. It gives no answer away."""
        return ""

    @classmethod
    def parts_in(cls, form: str) -> tuple[str, ...]:
        """`parts`, for a check with no key."""
        return cls.parts

    @property
    def pieces(self) -> Sequence[Question]:
        """The numbers of an answer that has several. Later questions follow from each by its id."""
        return ()

    def passed_on(self, judgement: Judgement) -> Iterable[tuple[Question, Judgement]]:
        """Numbers inside the answer that earn nothing by themselves, but that later questions may follow from."""
        return ()

    @abstractmethod
    def judge(self, reading: Any, lang: str) -> Judgement:
        """The answer on its own merits."""

    def follow_through(
        self, alone: Judgement, questions: Mapping[str, Question], earlier: Mapping[str, Judgement]
    ) -> Judgement:
        """A judgement that has `evidence`, in the light of the student's earlier answers."""
        return alone

    @abstractmethod
    def accepts(self) -> object:
        """All that is right, in a form that is equal only where the same answers are."""

    def accepted_text(self, lang: str) -> str:
        """What is right beside `right_answer`, for whoever marks on paper."""
        return ""

    @property
    def form(self) -> str:
        """How a handout's footer names this question. It must give no answer away."""
        return self.kind

    # Sheets and solutions.

    def how_to_answer(self, lang: str) -> str:
        """Where the answer is typed."""
        return say(lang, f"answer.{self.kind}")

    def field(self, lang: str) -> Field:
        return Field("line", self.how_to_answer(lang))

    def shown_options(self) -> Sequence[Option]:
        return ()

    def right_answer(self, lang: str) -> str:
        """For a solution, in plain text."""
        return self.answer

    def answer_markdown(self, lang: str) -> str:
        """`right_answer` for a format that can set a fraction, and has room for an option's words."""
        return self.right_answer(lang)

    def sketch(self, reading: Any, with_answer: bool) -> Block | None:
        """A picture of what the student typed."""
        return None

    # Platforms that do not run our marker.

    @abstractmethod
    def blank(self, lang: str, with_hints: bool) -> Blank: ...

    @property
    def blank_count(self) -> int:
        """How many boxes share the points."""
        return 1

    def losses(self) -> list[str]:
        """What the teacher is told that such a platform does differently."""
        return []


@cache
def _stock_hint(mistake: str, is_veiled: bool, lang: str) -> str:
    is_told = f"instead.{mistake}" in catalog("en") and not is_veiled
    return " ".join(say(lang, f"{part}.{mistake}") for part in ("instead", "hint")[not is_told :])


@cache
def _defaults(kind: type[Question]) -> dict[str, Any]:
    return {
        item.name: item.default if item.default_factory is MISSING else item.default_factory()
        for item in fields(kind)
    }
