"""What a student typed, to a number: tidy the spelling, then read it with the one grammar."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from grader import limits
from grader.expressions.decimals import CONTEXT, is_rounding_of, places_of, settle
from grader.expressions.evaluate import compile_tree
from grader.expressions.grammar import ExpressionError, parse, walk
from grader.typed.spelling import tidy, with_usual_functions, worded

Commas = Literal["decimal", "count", "small", "unknown"]
"""What the question lets us assume about `1,200`: a decimal comma, a whole number, a value under 1000, or nothing."""


class Typed(NamedTuple):
    value: Decimal | None  # None: "undefined"
    is_decimal: bool  # holds a decimal or a percentage, so it may be a rounding
    places: int = 0  # as written, if it is one number: 0.50 has two, and so has 50%
    fraction: Decimal | None = (
        None  # the exact value that whole numbers claim, as in `25/30` or `25/30 = 0.83`
    )
    working: Decimal | None = None  # the value of arithmetic on decimals, as in `1.11/1.53 = 0.73`


# 12, 0.5, 0,5 or 2/3. A comma before just three digits may mark thousands, so it takes the long way.
_PLAIN = re.compile(
    r"(-?[0-9]{1,15})(?:\.([0-9]{1,30})|(?:(?<=^0),|,(?![0-9]{3}$))([0-9]{1,30})|/([1-9][0-9]{0,14}))?"
)
_BLANK = re.compile(r"[\s?_.…~\-‐-―−]*|null|todo", re.IGNORECASE)
_FUNCTIONS = ("sqrt", "ln", "log2", "exp")

# Around the answer. The plain strings here and below are patterns for `worded`.
_LEAD_IN = (
    r"^(?!sqrt|ln|log(?:2|10)?\(|exp\()[^\W\d][\w ()-]{0,40}: *"  # "F1: ", though in ln(2):2 the colon divides
    r"|^\[1\] (?=[-\d])"  # as R prints a number
    r"|[=-]>|\b(?:<typed.about>|<typed.label>(?: - )?)(?:(?<= )|(?!\w)\.?)"
)
# Words before the number, as in "MAE is 7" and "MAE — 7", but none that would make it another number.
_WORDS_BEFORE = (
    r"^(?:(?!(?:<typed.not_nouns>|<typed.changes_a_number>|<typed.not>|<typed.or>|<typed.undefined>"
    r"|<typed.below>|<typed.above>|<typed.at_most>|<typed.outside>|<typed.up_to>|log\w*|ln\d+|exp\d+|sqrt\d+|[eе]\d*)\b)"
    r"[^\W\d]\w+(?:-\w\w+)? ){1,6}(?:- )?(?=-?[.,]?\d)"
)
_SPACED_MINUS = r"\b((?:<typed.is>|<typed.about>) )- (?=[.,]?\d)"  # no one puts a dash after these words
_INEQUALITY = re.compile(r"[<>≤≥≠±]|!=|\+/-|^\+-")
_LIST = r"\b<typed.or>\b|[\d%)] ?(;|, ) ?[^\s=]"
_NUMBER_THEN_NAME = re.compile(r"[-\d.,/%]+[ ,][^\W\d]\w*")  # the middle of `P=0.5 R=0.67`
# Words in brackets. A number among them is set for something, as in (beta=2), and is no second answer.
_REMARK = (
    r"(?<=[\d%)]) ?\((?!<typed.percent>|<typed.undefined>|sqrt|ln|log|exp\(|e(?![\w.]))[^\W\d]"
    r"(?:[^\d()]|(?<=[^\W\d])\d|(?:= ?|(?<=\w )(?<!or )(?<!или )(?<!about ))[\d.,/]+(?![\d.,/]))*\)$"
)
_BRACKETED_LAST = re.compile(
    r"(?=[-\d√]|[eе]\^|exp|sqrt|ln|log|\(.*[\d%] [(\[])(.*?[\d%)]) [(\[]=? ?(-?(?:[^-+()\[\]]|\([^()]*\))+)[)\]]"
)
_ONE_NUMBER = re.compile(r"[-\d.,/% ]+")
_UNDEFINED = r"(?:\.?<typed.undefined>(?!\w)|0 ?/ ?0(?=\.?$| \())\.?(?P<rest>.*)"
_REASON = r"(?:\D|0 ?/ ?0|<typed.by_zero>)*| ?\([^\W\d].*\)\.?"  # no number in it may pass for an answer

# Inside it.
_SPACE_FROM_A_PHONE = re.compile(r"^(-?0[.,]|\d\d?[.,](?=.*%)) (\d+ ?%?)$")  # 0, 67 and 43. 33%
_UNIT = r"[$€£¥₽₴₸₹]|(?<=\d) ?(?:°[CСF]?|[x*х])$|^<typed.units> ?|(?<=[\d ])<typed.units>\.?$"
_NOUN = (  # 12 emails, but not 12 thousand
    r"(?<=[\d%)]) (?!.*\b(?:<typed.not_nouns>|<typed.or>|<typed.not>|<typed.undefined>)\b)"
    r"(?:[^\W\d_]{2,}[ .-]{0,2}){1,4}$"
)
_DIGITS_IN_GROUPS = re.compile(r"(?<=\d[.,]\d{3})(?: \d{3})*(?: \d{1,3})(?![\d.,/])")  # 0.666 666 7
_SPACED_EXPONENT = re.compile(r"(?<=\d) ?[eе] ?([-+]?) ?(?=\d+$)", re.IGNORECASE)
_STRAY_STOP = re.compile(r"(?<=[\d)%]) ?[.,;!?]+$|(?<=\d)\.{2,}(?![\d.])|(?<=\d)\.(?=[*/)\]])")
_NUMBER = re.compile(r"(?:\d[\d.,]*|[.,]\d[\d.,]*)")
_THOUSANDS_BY_SPACES = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[ '_]\d{3})+(?!\d)")
_THOUSANDS_BY_COMMAS = re.compile(r"[1-9]\d{0,2}((,\d{3}){2,}|(,\d{3})+\.\d+)")
_THOUSANDS_BY_POINTS = re.compile(r"[1-9]\d{0,2}((\.\d{3}){2,}|(\.\d{3})+,\d+)")
COMMA_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_SURELY_A_DECIMAL_COMMA = re.compile(r"(?<![\d.,])0,\d|\d,\d\d?(?![\d,])|^[\d,]+ ?%$")
_REPEATING = re.compile(r"(\d+)\.(\d*)\((\d+)\)")
_MIXED_NUMBER = re.compile(r"(?<![\d./^])(\d+) (\d+)/(\d+)(?![\d.])")
_QUOTIENT_IN_PERCENT = re.compile(r"^(\d+/\d+|[^%]*/ ?\([^()%]*\)) ?%$")  # 200/3% is not 200 over 3%
_TIMES_AS_A_LETTER = re.compile(r"(?<=[\d)%]) ?[xх] ?(?=[\d(.√])")
_CALL_WITHOUT_BRACKETS = re.compile(r"(√|sqrt|ln|exp) ?([\d.]+|e\b)")
_EULER = re.compile(r"(?<![^\W\d])(?:[eе]|\(e\))(?!\w|(?<=\d.)[-+]\d)")  # but not the e of 6.7e-1
_TIMES_LEFT_OUT = re.compile(r"(?<!log2)(?<!log10)(?<=[\d)]) ?(?=\(|sqrt|ln|log|exp)|(?<=\))(?=\d)")
_LONE_DECIMAL = re.compile(r"[-+]? ?\d*(?:\.(\d*))?(?:e[-+]?\d+)? ?(%?)")
_DECIMAL_AS_A_FRACTION = re.compile(r"[-+(]* ?\d+\)? ?/ ?\(?1(00+)\)*")  # 67/100
_AS_THE_GRAMMAR_HAS_THEM = str.maketrans("[]{}:", "()()/")


def is_blank(text: str) -> bool:
    return not text[:1].isdigit() and len(text) <= limits.EXPRESSION_CHARS and bool(_BLANK.fullmatch(text))


def is_labelled(text: str) -> bool:
    """Whether words stand before the number. Among several numbers, they may say which one it is."""
    return bool(worded(_WORDS_BEFORE).match(text) and not worded(_LEAD_IN).match(text))


def _terms(text: str) -> list[str]:
    """Rule 7: in a chain the last term is the answer, and two answers are none."""
    text = worded(_LEAD_IN).sub("=", worded(_SPACED_MINUS).sub(r"\1-", text))
    if _INEQUALITY.search(text):
        raise ExpressionError("inequality")
    terms = [term.strip() for term in re.split(r"(?<!\()(?<!\( )=", text) if term.strip()]
    is_a_list = worded(_LIST).search(re.sub(r"\([^()]*\)", "()", text))
    if is_a_list or any(map(_NUMBER_THEN_NAME.fullmatch, terms[1:-1])):
        raise ExpressionError("two_answers")
    return [*terms[:-1], worded(_WORDS_BEFORE).sub("", terms[-1])] if terms else [""]


def _is_undefined(text: str) -> bool:
    found = worded(_UNDEFINED).fullmatch(text)
    if not found or found["rest"].lstrip()[:1] == "=":
        return False
    if not worded(_REASON).fullmatch(found["rest"]) or worded(r"^\W*<typed.or>\b").match(found["rest"]):
        raise ExpressionError("two_answers")  # "undefined, so F1 = 0"
    return True


def _digits(token: str, commas: Commas) -> str:
    """One number with its separators resolved."""
    if _THOUSANDS_BY_COMMAS.fullmatch(token):
        return token.replace(",", "")
    if _THOUSANDS_BY_POINTS.fullmatch(token):
        return token.replace(".", "").replace(",", ".")
    if COMMA_OR_THOUSANDS.fullmatch(token) and commas != "decimal":
        if token.endswith(",000") or commas == "unknown":
            raise ExpressionError("comma", token)
        if commas == "count":
            return token.replace(",", "")
    return token.replace(",", ".")


def _repeating(match: re.Match[str]) -> str:
    whole, fixed, period = match.groups()
    return f"({whole}.{fixed or 0}+{period}/{'9' * len(period)}{'0' * len(fixed)})"


def _mixed_number(match: re.Match[str]) -> str:
    return f"({match[1]}+{match[2]}/{match[3]})" if int(match[2]) < int(match[3]) else match[0]


def _with_plain_numbers(text: str, commas: Commas) -> str:
    text = _THOUSANDS_BY_SPACES.sub(lambda number: re.sub(r"\D", "", number[0]), text)
    if _SURELY_A_DECIMAL_COMMA.search(text):
        commas = "decimal"
    elif commas != "count" and not _NUMBER.fullmatch(text.lstrip("-")):
        commas = "unknown"  # inside arithmetic even a rate may be built from thousands
    text = _NUMBER.sub(lambda token: _digits(token[0], commas), text)
    return _MIXED_NUMBER.sub(_mixed_number, _REPEATING.sub(_repeating, text))


def _as_expression(text: str, commas: Commas) -> str:
    text = worded(r" ?<typed.percent>(?!\w)").sub("%", text)
    text = _STRAY_STOP.sub("", worded(_NOUN).sub("", worded(_UNIT).sub("", text).strip())).strip()
    text = _DIGITS_IN_GROUPS.sub(
        lambda digits: digits[0].replace(" ", ""), _SPACED_EXPONENT.sub(r"e\1", text)
    )
    text = _with_plain_numbers(text, commas).lower().translate(_AS_THE_GRAMMAR_HAS_THEM)
    if commas != "count":
        text = _QUOTIENT_IN_PERCENT.sub(r"(\1)%", text)
    text = _TIMES_AS_A_LETTER.sub("*", text)
    text = _CALL_WITHOUT_BRACKETS.sub(r"\1(\2)", text).replace("√", "sqrt")
    text = _EULER.sub("(e)", text)
    return _TIMES_LEFT_OUT.sub("*", re.sub(r"log ?\(", "ln(", text))


def _said_twice(text: str, commas: Commas) -> Typed | None:
    """The finer of the two in `0.67 (2/3)`. None for a product, such as `2 (0.5*0.8)`."""
    halves = _BRACKETED_LAST.fullmatch(text)
    if not halves or halves[1].count("(") != halves[1].count(")"):
        return None
    coarse, fine = sorted(
        (_calculate(half, commas) for half in halves.groups()), key=lambda half: places_of(half[0])
    )
    if is_rounding_of(coarse[0], [fine[0]], 2):
        return fine[1]
    if all(map(_ONE_NUMBER.fullmatch, halves.groups())):
        raise ExpressionError("two_answers")
    return None


def read_in_full(text: str, commas: Commas) -> Typed:
    if len(text) > limits.EXPRESSION_CHARS:
        raise ExpressionError("too_long")
    text = _SPACE_FROM_A_PHONE.sub(r"\1\2", tidy(text))
    if worded(r"\(<typed.or>\b").search(text):
        raise ExpressionError("two_answers")
    if _is_undefined(text):
        return Typed(None, False)
    *working, text = _terms(worded(_REMARK).sub("", text))
    if _is_undefined(text):
        return Typed(None, False)
    return _with_working(_said_twice(text, commas) or _calculate(text, commas)[1], working, commas)


def _with_working(answer: Typed, terms: list[str], commas: Commas) -> Typed:
    """The arithmetic that leads to an answer shows how it was got. Working that gives another number is ignored."""
    assert answer.value is not None
    shown = [answer]
    for term in terms[-3:][::-1]:
        with suppress(ExpressionError):
            value, typed = _calculate(term, commas)
            if is_rounding_of(answer.value, [value], 2):
                shown.append(typed)
    if (working := next((item.working for item in shown if item.working is not None), None)) is not None:
        return answer._replace(fraction=None, working=working)
    return answer._replace(
        fraction=next((item.fraction for item in shown if item.fraction is not None), None)
    )


def _described(value: Decimal, source: str) -> Typed:
    is_decimal = bool(re.search(r"[.%]|\de", source))
    if lone := _LONE_DECIMAL.fullmatch(source):
        return Typed(value, is_decimal, 0 if "e" in source else len(lone[1] or "") + 2 * len(lone[2]))
    if is_decimal:
        return Typed(value, True, working=value)
    spelt = _DECIMAL_AS_A_FRACTION.fullmatch(source)
    return Typed(value, False, len(spelt[1])) if spelt else Typed(value, False, fraction=value)


def _calculate(text: str, commas: Commas) -> tuple[Decimal, Typed]:
    source = _as_expression(text, commas)
    tree = with_usual_functions(parse(source))
    for node in walk(tree):
        if node[0] in ("name", "text") or (
            node[0] == "call" and (node[1] not in _FUNCTIONS or len(node) != 3)
        ):
            raise ExpressionError("name", node[1][:30])
        if node[0] in ("and", "or", "not"):
            raise ExpressionError("two_answers")
    try:
        value = compile_tree(tree)({})
    except OverflowError:
        raise ExpressionError("too_large") from None
    except ArithmeticError as error:
        raise ExpressionError("too_large" if type(error).__name__ == "Overflow" else "no_value") from None
    if value.copy_abs() > limits.MAGNITUDE:
        raise ExpressionError("too_large")
    return settle(value), _described(settle(value), source)


@lru_cache(maxsize=2048)  # a class types the same numbers again and again
def read_number(text: str, commas: Commas = "unknown") -> Typed:
    """Raises ExpressionError. Plain numbers, which most answers are, need no grammar."""
    plain = _PLAIN.fullmatch(text)
    if not plain:
        return read_in_full(text, commas)
    whole, after_point, after_comma, bottom = plain.groups()
    if bottom:
        value = settle(CONTEXT.divide(Decimal(whole), Decimal(bottom)))
        return _described(value, text) if bottom.endswith("00") else Typed(value, False, 0, value)
    places = after_point or after_comma
    return Typed(Decimal(f"{whole}.{places}" if places else whole), bool(places), len(places or ""))
