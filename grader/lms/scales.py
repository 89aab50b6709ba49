"""What each typed number earns in a box, for a platform that can give part credit."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import product
from typing import NamedTuple

from grader.expressions.decimals import CONTEXT, UNITS, places_of
from grader.lms.prefixes import Digits, Layer, layer
from grader.questions import Question
from grader.questions.accepted import Range
from grader.questions.blanks import NumberBlank

FULL = 100
_MOST_DOUBTFUL = 5


class Scale(NamedTuple):
    """What each number earns."""

    layers: tuple[Layer, ...]  # the right ones last
    places: int  # as asked
    exceptions: tuple[Digits, ...] = ()  # numbers that, with just these digits, earn otherwise
    is_percent: bool = False  # so the sign may follow, and changes nothing


def _inward(span: Range, places: int) -> Range:
    unit = UNITS[places]
    return Range(
        span.low.quantize(unit, ROUND_CEILING, CONTEXT), span.high.quantize(unit, ROUND_FLOOR, CONTEXT)
    )


def _doubtful(blank: NumberBlank, refused: Sequence[Range]) -> Iterator[tuple[Decimal, int]]:
    """Likely answers, with their places, on which ranges are too rough and the marker is asked."""
    fewest = blank.places
    if fewest < blank.places_asked:  # 0.57 may be right, and 0.570 not
        short = (low for low, high in blank.right if low == high and places_of(low) <= fewest)
        yield from ((value, blank.places_asked) for value in short)
    for span in blank.close if refused else ():
        low, high = (int(end.scaleb(fewest)) for end in _inward(span, fewest))
        values = (Decimal(number).scaleb(-fewest) for number in range(low, high + 1)[:_MOST_DOUBTFUL])
        shared = (value for value in values if any(other.holds(value) for other in refused))
        yield from product(shared, range(fewest, blank.places_asked + 1))


def plain_scale(blank: NumberBlank) -> Scale:
    """With no part credit, and no doubt."""
    return Scale(
        tuple([layer(*span, FULL) for span in blank.right]), blank.places_asked, (), blank.is_percent
    )


def scale_of(question: Question, blank: NumberBlank, close_share: float, lang: str) -> Scale:
    asked, percent = blank.places_asked, FULL * close_share
    if not blank.close and not blank.blamed and blank.places == asked:
        return plain_scale(blank)
    # Half credit is followed only to the places asked, which spares many patterns.
    close = [_inward(span, asked) for span in blank.close if percent]
    refused = [span for span, _ in blank.wrong if any(map(span.meets, close))]
    ranked = ((close, percent), (blank.blamed, 0), (blank.right, FULL))
    exceptions = []
    for value, digits in _doubtful(blank, refused):
        judgement = question.judge(question.read(f"{value:.{digits}f}"), lang)
        earned = FULL if judgement.status == "right" else percent * bool(judgement.share)
        exceptions.append((digits, int(value.scaleb(digits)), earned))
        if digits == asked and earned < FULL:  # nor does one more zero make it right
            exceptions.append((digits + 1, int(value.scaleb(digits + 1)), earned))
    layers = tuple([layer(*span, earned) for spans, earned in ranked for span in spans])
    return Scale(layers, asked, tuple(exceptions), blank.is_percent)
