"""A question's blank in the terms of a Moodle cloze, for `templates/lms/moodle.xml`.

Every typed box is a SHORTANSWER. A NUMERICAL box would read `1/3` as 1, refuse `0,75`, and flag `undefined`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from grader import limits
from grader.expressions.decimals import CONTEXT, show
from grader.language import catalog, languages, local_numbers
from grader.lms import fractions, wildcards
from grader.lms.prefixes import FINEST, TENS
from grader.lms.scales import FULL, Scale, plain_scale, scale_of
from grader.lms.wildcards import Run
from grader.questions import Question
from grader.questions.accepted import Range
from grader.questions.blanks import ChoiceBlank, GridBlank, NumberBlank, UndefinedBlank

_SYNTAX = str.maketrans({sign: f"&#{ord(sign)};" for sign in "{}~#\\"} | {"&": "&amp;"})
_OPENS_A_BLANK = re.compile(r"\{(?=\d*:|#)")
_HUNDREDS = re.compile(r"-?\d{3}")
_MOST_PATTERNS = 500  # at about 1,100 PHP's matching gives up, and Moodle shows the box's source as text
_WIDEST_CLOSE = 5  # whole numbers, for whose spellings there is surely room
_NARROWEST, _WIDEST = 16, 60  # Moodle draws no box wider


class Box(NamedTuple):
    """The first match wins, and the first pattern is shown as the right answer."""

    type: str
    runs: Sequence[Run]


def as_text(html: Markup) -> Markup:
    """HTML in which Moodle finds no blank."""
    return Markup(_OPENS_A_BLANK.sub("&#123;", str(html))) if "{" in html else html


def _escaped(html: Markup) -> str:
    """Inside a blank Moodle decodes entities once, and then drops a backslash before } or #."""
    return re.sub(r"\\(?=[}#])", "&#92;", str(html)).translate(_SYNTAX)


@lru_cache(maxsize=1024)
def _hint(text: str) -> str:
    return _escaped(escape(text))


@cache
def _undefined_words(lang: str) -> list[str]:
    words = (word for code in (lang, *languages()) for word in catalog(code)["lms.undefined_spellings"])
    return [*dict.fromkeys(words)]


def _within(span: Range) -> str:
    half = CONTEXT.divide(CONTEXT.subtract(span.high, span.low), 2)
    return f"{show(CONTEXT.add(span.low, half))}:{show(half)}"


@lru_cache(maxsize=8192)
def _hinting(low: str, high: str, places: int, lang: str, width: int) -> list[str]:
    """The ends come as text, since a Decimal is slow to hash."""
    marks = "".join(dict.fromkeys("." + catalog(lang)["language.decimal_mark"]))
    return _fitting(wildcards.hinted(Range(Decimal(low), Decimal(high)), places, marks), width)


def _fitting(patterns: list[str], width: int) -> list[str]:
    return patterns if width == _WIDEST else [text for text in patterns if len(text) <= width]


def width_for(question: Question, lang: str) -> int:
    """Moodle makes a box as wide as its longest pattern, so all the boxes of an exercise get the largest of these."""
    digits, exact = question.places, 0
    if question.field(lang).shape == "number":
        digits = max(digits, sum(map(str.isdigit, question.answer)))
        exact = len(question.exact) * (fractions.fraction_of(question.exact) is not None)
    spelt = digits * 4 // 3 + 7  # with groups, a sign, a point, finer digits and a star
    return min(max(_NARROWEST, exact, spelt), _WIDEST)


def losses(question: Question, lang: str) -> list[str]:
    """What a box cannot do, beside the question's own `losses`."""
    has_hundreds = _HUNDREDS.match(question.answer) and question.field(lang).shape == "number"
    blank = question.blank(lang, with_hints=False) if has_hundreds else None
    is_wide = isinstance(blank, NumberBlank) and any(high - low > _WIDEST_CLOSE for low, high in blank.close)
    return [
        "so large a value may earn no part credit for a close answer, "
        "and may be marked as a plain number, with no decimal comma or % sign"
    ] * is_wide


@dataclass
class Boxes:
    """The boxes of one variant."""

    lang: str
    inline: Callable[[str], Markup]
    denominators: Sequence[int]
    width: int
    close_share: float

    def of(self, question: Question, blank: NumberBlank | UndefinedBlank | ChoiceBlank) -> Box:
        if isinstance(blank, ChoiceBlank):
            return self._choice(blank)
        if isinstance(blank, NumberBlank):
            return self._number(
                blank, scale_of(question, blank, self.close_share, self.lang), self.denominators, finer=2
            )
        wrong = ((Range(value, value), hint) for value, hint in blank.wrong)
        words = _undefined_words(self.lang)
        return self._typed([Run(words, FULL)], _MOST_PATTERNS - len(words), wrong, 0)

    def of_grid(self, grid: GridBlank) -> dict[tuple[int, int], Box]:
        """A coordinate is a single division, by the size of a class or by the row's number, so it strays less."""
        exact = (fractions.fraction_of(cell.exact) for cells in grid.rows.values() for cell in cells)
        sizes = sorted({value.denominator for value in exact if value})
        return {
            (row, column): self._number(
                cell.blank,
                plain_scale(cell.blank),
                [row, *sizes[::-1], *self.denominators[:2]],
                finer=1,
            )
            for row, cells in grid.rows.items()
            for column, cell in enumerate(cells)
            if cell.blank
        }

    def of_letters(self, options: Sequence[tuple[str, str]], blank: ChoiceBlank) -> Box:
        pairs = zip(options, blank.offers, strict=True)
        return self._choice(
            blank._replace(offers=[it._replace(markdown=letter) for (letter, _), it in pairs])
        )

    def _choice(self, blank: ChoiceBlank) -> Box:
        """As in our marker, the wrong boxes together cancel the right ones."""
        wrong = sum(not offer.is_right for offer in blank.offers)
        penalty = -FULL / wrong if blank.is_many and wrong else 0
        runs = [
            Run([_escaped(self.inline(markdown))], FULL if is_right else penalty, _hint(hint))
            for markdown, is_right, hint in blank.offers
        ]
        return Box("MULTIRESPONSE" if blank.is_many else "MULTICHOICE_V", runs)

    def _typed(self, runs: list[Run], room: int, wrong: Iterable[tuple[Range, str]], places: int) -> Box:
        for (low, high), hint in wrong:
            patterns = _hinting(str(low), str(high), places, self.lang, self.width) if hint else ()
            if patterns and (room := room - len(patterns)) >= 0:
                runs.append(Run(patterns, 0, _hint(hint)))
        return Box("SHORTANSWER", [*runs, Run(["?" * self.width])])

    def _number(self, blank: NumberBlank, scale: Scale, denominators: Sequence[int], finer: int) -> Box:
        texts = [local_numbers(blank.shown, self.lang), blank.shown.replace("-", "−")]
        value = fractions.fraction_of(blank.exact)
        if value is not None and (blank.places or value.denominator > 1):
            texts += _fitting(fractions.spellings(value, denominators), self.width)
        first = Run([*dict.fromkeys(texts)], FULL)
        earning = sum([high - low for low, high, percent in scale.layers if percent])
        if earning // TENS[FINEST] < _MOST_PATTERNS:
            # Where rounding on the way gives too many results, the longest are left out.
            for fewer in range(finer + 1):
                most = 0 if fewer else limits.NUMBER_DIGITS
                runs = [first, *wildcards.marking(scale, finer - fewer, most)]
                if (room := _MOST_PATTERNS - sum([len(run.patterns) for run in runs])) >= 0:
                    return self._typed(runs, room, blank.wrong, blank.places)
        # No patterns can spell hundreds of whole numbers. Part credit is given up before the right spellings are.
        if len(right := tuple(it for it in scale.layers if it[-1] == FULL)) < len(scale.layers):
            return self._number(blank, scale._replace(layers=right), denominators, finer)
        ranges = [f"{blank.shown}:0", *map(_within, blank.right)][:_MOST_PATTERNS]
        return Box("NUMERICAL", [Run(ranges, FULL), Run([f"-{'9' * (self.width - 1)}:0"])])
