"""What a student typed, to a number: tidy the spelling, then read it with the one grammar."""

import re
import unicodedata
from decimal import Decimal
from functools import cache
from typing import Literal, NamedTuple

from grader import limits
from grader.expressions.decimals import CONTEXT, distance, settle
from grader.expressions.evaluate import compile_tree
from grader.expressions.grammar import ExpressionError, parse, walk
from grader.language import words

Commas = Literal["decimal", "count", "small", "unknown"]
"""What the question lets us assume about `1,200`: a decimal comma, a whole number, a value under 1000, or nothing."""


class Typed(NamedTuple):
    value: Decimal | None  # None: "undefined"
    is_decimal: bool  # holds a decimal or a percentage, so rule 1 applies and not rule 3


_PLAIN = re.compile(r"(-?[0-9]{1,15})(?:\.([0-9]{1,30})|,(?![0-9]{3}$)([0-9]{1,30})|/([1-9][0-9]{0,14}))?")
_BLANK = re.compile(r"[\s?_.…~\-‐-―−]*|null|todo", re.IGNORECASE)
_SIGNS = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—―−➖﹣", "-"),
        **dict.fromkeys("×⋅·∙•∗✕✖⨯", "*"),
        **dict.fromkeys("÷∕⁄∶", "/"),
        **dict.fromkeys("≈≃≅~→⇒", "="),
        **dict.fromkeys('"“”„‟«»‹›‘‚`\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad', ""),
        "’": "'",
        "٫": ".",
        "٪": "%",
        "\t": " ",
        "\n": " ",
    }
)
_SUPERSCRIPTS = re.compile("(?<=[\\d)%])[⁻⁰¹²³⁴-⁹]+(?![⁰¹²³⁴-⁹⁄])")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_LATEX = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\[dt]?frac\s*(\d)\s*(\d)", r"\\frac{\1}{\2}"),
        (r"(?<![\d.,^])(\d+)\s*\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1 \2/\3"),
        (r"\{,\}", ","),
        (r"\\overline\{(\d+)\}", r"(\1)"),
        (r"\\(cdot|times)", "*"),
        (r"\\div|(?<=\d)\\(?=\d)", "/"),
        (r"\\approx", "="),
        (r"\\[,;: ]", " "),
        (r"\\(left|right|text|mathrm|[()\[\]!])|\\(?=%|sqrt|ln|log)", ""),
    )
]
_FRACTION = re.compile(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}|(\^|sqrt|ln)\s*\{([^{}]*)\}")
_NUMBER = re.compile(r"(?:\d[\d.,]*|[.,]\d[\d.,]*)")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[ ']\d{3})+(?!\d)")
_COMMA_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_WITH_A_NOTE = re.compile(r"([-\d.,/% ]*[\d%]) +\(=? *([-\d.,/% ]+)\)")
_FUNCTIONS = ("sqrt", "ln", "log2")


@cache
def _worded(pattern: str) -> re.Pattern[str]:
    """A pattern in which `<key>` stands for those words in every language."""
    return re.compile(re.sub(r"<(typed\.\w+)>", lambda key: f"(?:{words(key[1])})", pattern), re.IGNORECASE)


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(text))


def tidy(text: str) -> str:
    """One spelling for each sign, space and digit."""
    if not text.isascii():
        text = _SUPERSCRIPTS.sub(lambda power: f"^({unicodedata.normalize('NFKC', power[0])})", text)
        text = unicodedata.normalize("NFKC", _VULGAR.sub(r" \g<0>", text))
        text = re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text)
    text = re.sub(" +", " ", text.translate(_SIGNS)).strip(" '")
    return _without_latex(text) if "\\" in text or "{" in text else text


def _without_latex(text: str) -> str:
    for pattern, replacement in _LATEX:
        text = pattern.sub(replacement, text)
    for _ in range(limits.NESTING):
        text, found = _FRACTION.subn(lambda m: f"{m[3]}({m[4]})" if m[3] else f"(({m[1]})/({m[2]}))", text)
        if not found:
            break
    return text


def _last_term(text: str) -> str:
    """Rule 7: in a chain the last term is the answer, and two answers are none."""
    text = _worded(r"^[^\W\d][\w ()-]{0,40}: *|\b<typed.about>(?!\w)\.?").sub("=", text)
    text = re.sub(r"[=-]>", "=", text)
    if re.search(r"[<>≤≥≠±]|!=", text):
        raise ExpressionError("inequality")
    *earlier, last = [term.strip() for term in text.split("=") if term.strip()] or [""]
    outside_brackets = re.sub(r"\([^()]*\)", "()", text)
    listed = _worded(r"\b<typed.or>\b|[\d%)] ?(;|, ) ?[^\s=]").search(outside_brackets)
    if listed or any(re.fullmatch(r"[-\d.,/%]+[ ,][^\W\d]\w*", term) for term in earlier[1:]):
        raise ExpressionError("two_answers")
    return last


def _digits(token: str, commas: Commas) -> str:
    """One number with its separators resolved."""
    if re.fullmatch(r"[1-9]\d{0,2}((,\d{3}){2,}|(,\d{3})+\.\d+)", token):
        return token.replace(",", "")
    if re.fullmatch(r"[1-9]\d{0,2}((\.\d{3}){2,}|(\.\d{3})+,\d+)", token):
        return token.replace(".", "").replace(",", ".")
    if _COMMA_OR_THOUSANDS.fullmatch(token) and commas != "decimal":
        if token.endswith(",000") or commas == "unknown":
            raise ExpressionError("comma", token)
        if commas == "count":
            return token.replace(",", "")
    return token.replace(",", ".")


def _repeating(match: re.Match[str]) -> str:
    whole, fixed, period = match.groups()
    return f"({whole}.{fixed or 0}+{period}/{'9' * len(period)}{'0' * len(fixed)})"


def _as_expression(text: str, commas: Commas) -> str:
    text = _worded(r" ?<typed.percent>(?!\w)").sub("%", text)
    text = _worded(r"[$€£¥₽₴₸₹]|^<typed.units> ?|(?<=[\d ])<typed.units>\.?$").sub("", text)
    text = re.sub(r"(?<=[\d)%])[.,;!]+$|(?<=\d)\.{2,}", "", text.strip()).strip()
    text = _GROUPED.sub(lambda number: re.sub("[ ']", "", number[0]), text)
    if re.search(r"(?<![\d.,])0,\d|\d,\d\d?(?![\d,])|^[\d,]+ ?%$", text):
        commas = "decimal"
    elif commas != "count" and not _NUMBER.fullmatch(text.lstrip("-")):
        commas = "unknown"  # inside arithmetic even a rate may be built from thousands
    text = _NUMBER.sub(lambda token: _digits(token[0], commas), text)
    text = re.sub(r"(\d+)\.(\d*)\((\d+)\)", _repeating, text)
    text = re.sub(r"(?<![\d./^])(\d+) (\d+)/(\d+)(?![\d.])", _mixed_number, text)
    text = text.lower().translate(str.maketrans("[]{}:", "()()/"))
    text = re.sub(r"(?<=[\d)%]) ?[xх] ?(?=[\d(.√])", "*", text)
    text = re.sub(r"(√|sqrt|ln) ?([\d.]+)", r"\1(\2)", text).replace("√", "sqrt")
    text = re.sub(r"\blog ?\(", "ln(", text)
    return re.sub(r"(?<!log2)(?<=[\d)]) ?(?=\(|sqrt|ln)|(?<=\))(?=\d)", "*", text)


def _mixed_number(match: re.Match[str]) -> str:
    return f"({match[1]}+{match[2]}/{match[3]})" if int(match[2]) < int(match[3]) else match[0]


def read_in_full(text: str, commas: Commas) -> Typed:
    if len(text) > limits.EXPRESSION_CHARS:
        raise ExpressionError("too_long")
    text = _last_term(tidy(text))
    if _worded(r"(<typed.undefined>|0 ?/ ?0)\.?( ?\(.*\))?").fullmatch(text):
        return Typed(None, False)
    if note := _WITH_A_NOTE.fullmatch(text):  # "2/3 (0.67)" says one thing twice
        first, second = (_calculate(part, commas) for part in note.groups())
        if distance(first.value or Decimal(0), second.value or Decimal(0)) >= Decimal("0.01"):
            raise ExpressionError("two_answers")
        return first
    return _calculate(text, commas)


def _calculate(text: str, commas: Commas) -> Typed:
    source = _as_expression(text, commas)
    tree = parse(source)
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
    return Typed(settle(value), bool(re.search(r"[.%]|\de", source)))


def read_number(text: str, commas: Commas = "unknown") -> Typed:
    """Raises ExpressionError. Plain numbers, which most answers are, need no grammar."""
    plain = _PLAIN.fullmatch(text)
    if not plain:
        return read_in_full(text, commas)
    whole, after_point, after_comma, bottom = plain.groups()
    if bottom:
        return Typed(settle(CONTEXT.divide(Decimal(whole), Decimal(bottom))), False)
    places = after_point or after_comma
    return Typed(Decimal(f"{whole}.{places}" if places else whole), bool(places))
