"""Choices, answered by letter or by the option's text."""

import re
from typing import Any

from grader import limits
from grader.expressions.grammar import ExpressionError
from grader.language import pick
from grader.marking.model import Question
from grader.marking.spelling import tidy, worded
from grader.marking.verdict import Judgement

# On a Russian keyboard these are the letters that look like the sheet's, or stand in their place.
_AS_LATIN = str.maketrans("авсекмнртхбгд", "abcekmhptxbdd")
_LONE_LETTER = re.compile(r"(?:^|\s)([A-ZА-Я])$")
_TOKEN = re.compile(r"-?\d+(?:[./]\d+)*|[^\W\d_]+|[<>=≤≥%+]")
_BOOLEANS = {"true": "yes", "false": "no"}  # what a YAML library makes of Yes and No
# Tried in turn, since an option's text may hold a comma. The last parts "ACD", but not «все» or "A-C".
_SEPARATORS = (r"\n", r"[;\n]", r"[;,\n]|\b<typed.and>\b", r"[;,+&\s]", r"[,/.)\s]|(?-i:(?<=[A-Za-zА-Я])\B)")


def _folded(text: str) -> str:
    text = re.sub(r"(?<=\d),(?=\d)", ".", tidy(text).casefold().replace("ё", "е"))
    return " ".join(_TOKEN.findall(text))


def _latin(text: str) -> str:
    return text.translate(_AS_LATIN) if len(text) == 1 else text


def own_letter(text: str) -> str:
    """The A of "Model A", which a student may well type for that option."""
    found = _LONE_LETTER.search(text.rstrip(". "))
    return _latin(found[1].lower()).upper() if found else ""


def _spellings(option: dict[str, Any]) -> set[str]:
    texts = option["text"].values()
    # «Точность (precision)» may be typed whole or as either half.
    halves = [
        half for text in texts for pair in re.findall(r"^([^()]+)\(([^()]+)\)\.?$", text) for half in pair
    ]
    return {_folded(text) for text in (*texts, *halves, *map(own_letter, texts))} - {""}


def _option(question: Question, text: str) -> str | None:
    typed = _latin(_folded(text))
    letters = {str(option["letter"]).lower(): option for option in question.options}
    if typed in letters:
        return typed.upper()
    whole = [letter for letter, option in letters.items() if typed in map(_folded, option["text"].values())]
    found = whole or [letter for letter, option in letters.items() if typed in _spellings(option)]
    if len(found) == 1:
        return found[0].upper()
    if typed in _BOOLEANS:
        return _option(question, _BOOLEANS[typed])
    letter, _, rest = typed.partition(" ")  # "B) Recall"
    if _latin(letter) in letters and rest in _spellings(letters[_latin(letter)]):
        return _latin(letter).upper()
    return None


def read_choices(question: Question, text: str) -> list[str]:
    if len(text) > limits.EXPRESSION_CHARS:
        raise ExpressionError("too_long")
    if letter := _option(question, text):
        return [letter]
    text = worded(r"^<typed.label>\b").sub("", text)
    for separator in _SEPARATORS:
        parts = [part for part in worded(separator).split(text) if _folded(part)]
        letters = [_option(question, part) for part in parts]
        if letters and all(letters):
            chosen = sorted({letter for letter in letters if letter})
            if len(chosen) > 1 and question.kind == "choice":
                raise ExpressionError("one_option")
            return chosen
    raise ExpressionError("option", ", ".join(option["letter"] for option in question.options))


def judge_choice(question: Question, text: str, lang: str) -> Judgement:
    chosen = read_choices(question, text)
    right = {option["letter"] for option in question.options if option["right"]}
    if set(chosen) == right:
        return Judgement("right", 1, reading=chosen)
    wrong = [option for option in question.options if option["letter"] in chosen and not option["right"]]
    note = " ".join(pick(option["hint"], lang) for option in wrong if option.get("hint"))
    # The share of right options ticked, less the share of wrong ones: ticking everything earns nothing.
    share = len(right.intersection(chosen)) / len(right) - len(wrong) / max(
        len(question.options) - len(right), 1
    )
    share = round(max(share, 0), 4)
    return Judgement("partial" if share else "wrong", share, note=note, reading=chosen)
