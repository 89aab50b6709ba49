"""The letters of options, and reading which options are meant."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from string import ascii_uppercase

from grader import limits
from grader.expressions.grammar import ExpressionError
from grader.language import Text, pick
from grader.misreading import mended_answer
from grader.questions.base import Option
from grader.typed.numbers import read_number
from grader.typed.spelling import tidy, worded

# On a Russian keyboard these are the letters that look like the sheet's, or stand in their place.
_AS_LATIN = str.maketrans("авсекмнртхбгд", "abcekmhptxbdd")
_LONE_LETTER = re.compile(r"(?:^|\s)([A-ZА-Я])$")
_TOKEN = re.compile(r"-?\d+(?:[./]\d+)*|[^\W\d_]+|[<>=≤≥%+\ufffd]")  # the last was a letter once
_ONE_NUMBER = re.compile(r"[-−$]*\d[\d.,/%$ ]*")
_LABELLED = re.compile(r"(\D*[^\W\d] )(?:[A-ZА-Я]|[1-9]|I{2,3}|IV)")
_ABOUT_THE_OTHERS = r"\W*(?:<typed.last_option>)\b"
_CAPITAL = re.compile(r"(?<![^\W_])[A-Z](?![^\W_])")
_ONLY_LETTERS = r"(?:(?:<typed.among_options>|(?-i:[A-Z]))\b[ ,.&()]*)+"
_DENIAL = r"\b<typed.not>\b"
_BOOLEANS = {"true": "yes", "false": "no"}  # what a YAML library makes of Yes and No
# Tried in turn, since an option's text may hold a comma. The last parts "ACD", but not «все» or "A-C".
_SEPARATORS = (r"\n", r"[;\n]", r"[;,\n]|\b<typed.and>\b", r"[;,+&\s]", r"[,/.)\s]|(?-i:(?<=[A-Za-zА-Я])\B)")


def _folded(text: str) -> str:
    text = re.sub(r"(?<=\d),(?=\d)", ".", tidy(text).casefold().replace("ё", "е"))
    return " ".join(_TOKEN.findall(text))


def _latin(text: str) -> str:
    return text.translate(_AS_LATIN) if len(text) == 1 else text


def _alike(text: str) -> str:
    """«Модель А» has a Latin letter on the sheet, and a Russian one as typed."""
    return " ".join(map(_latin, _folded(text).split()))


@lru_cache(maxsize=1024)
def _as_compared(text: str) -> object:
    """0.5 and 1/2 are one option, and so are two that differ only in case or spaces."""
    with suppress(ExpressionError):
        if _ONE_NUMBER.fullmatch(text):
            return read_number(text, "decimal").value
    return " ".join(text.casefold().split())


def are_distinct(texts: Sequence[Text]) -> bool:
    langs = {lang for text in texts for lang in text}
    return all(len({_as_compared(pick(text, lang)) for text in texts}) == len(texts) for lang in langs)


@lru_cache(maxsize=1024)
def _is_about_the_others(text: str) -> bool:
    return bool(worded(_ABOUT_THE_OTHERS).match(text))


def staying(texts: Sequence[Text], is_random: bool) -> list[bool]:
    """Which options keep their place: "None of the above", and "Model A" beside "Model B".

    The letters of fixed data are the same in every release, so there the models are shuffled.
    """
    labels = [_LABELLED.fullmatch(pick(text, "en").rstrip(". ")) for text in texts]
    stems = [label[1] if label else None for label in labels]
    return [
        any(map(_is_about_the_others, text.values())) or (is_random and bool(stem) and stems.count(stem) > 1)
        for text, stem in zip(texts, stems, strict=True)
    ]


def name_each_other(texts: Sequence[Text], around: Callable[[], str]) -> bool:
    """Whether "Both A and B" means the options above it, as it does if no words `around` have a B of their own."""
    for place, text in enumerate(texts):
        for words in filter(worded(_ONLY_LETTERS).fullmatch, text.values()):
            letters = {*_CAPITAL.findall(words)}
            others = (it for text in texts[:place] for it in text.values())
            is_own = letters.intersection(_CAPITAL.findall(" ".join([around(), *others]))) - {"A"}
            return len(letters) > 1 and letters <= {*ascii_uppercase[:place]} and not is_own
    return False


@lru_cache(maxsize=1024)
def _own_letter(text: str) -> str:
    """The A of "Model A", which a student may well type for that option."""
    found = _LONE_LETTER.search(text.rstrip(". "))
    return _latin(found[1].lower()).upper() if found else ""


def letters_for(options: Sequence[Option]) -> str:
    """Beside "Model A" and "Model B" the letters A and B would be ambiguous."""
    taken = {_own_letter(text) for option in options for text in option.text.values()}
    if taken.isdisjoint(ascii_uppercase[: len(options)]):
        return ascii_uppercase
    return "".join(letter for letter in "KLMNPQRSTUVWXYZGHJ" if letter not in taken)


def _spellings(option: Option) -> set[str]:
    texts = option.text.values()
    # «Точность (precision)» may be typed whole or as either half.
    halves = [
        half for text in texts for pair in re.findall(r"^([^()]+)\(([^()]+)\)\.?$", text) for half in pair
    ]
    return {_alike(text) for text in (*texts, *halves, *map(_own_letter, texts))} - {""}


def _option(options: Sequence[Option], text: str) -> str | None:
    typed = _alike(text)
    letters = {option.letter.lower(): option for option in options}
    if typed in letters:
        return typed.upper()
    whole = [letter for letter, option in letters.items() if typed in map(_alike, option.text.values())]
    found = whole or [letter for letter, option in letters.items() if typed in _spellings(option)]
    if len(found) == 1:
        return found[0].upper()
    if typed in _BOOLEANS:
        return _option(options, _BOOLEANS[typed])
    letter, _, rest = typed.partition(" ")  # "B) Recall"
    if _latin(letter) in letters and rest in _spellings(letters[_latin(letter)]):
        return _latin(letter).upper()
    return None


def _by_a_word(options: Sequence[Option], text: str) -> list[str]:
    """`falls` for "It falls", where no other option has those words and this one does not deny them."""
    typed = f" {_alike(text)} "
    found = [
        (option.letter, words)
        for option in options
        for words in (f" {_alike(words)} " for words in option.text.values())
        if typed in words
    ]
    is_denied = any(worded(_DENIAL).search(words.replace(typed, " ")) for _, words in found)
    is_telling = re.search(r"[^\W\d]{3}", typed) and not worded(r" <typed.idle> ").fullmatch(typed)
    letters = {letter for letter, _ in found}
    return [*letters] if len(letters) == 1 and is_telling and not is_denied else []


def read_letters(options: Sequence[Option], text: str) -> list[str]:
    if len(text) > limits.EXPRESSION_CHARS:
        raise ExpressionError("too_long")
    if letter := _option(options, text):
        return [letter]
    text = worded(r"^<typed.label>\b").sub("", mended_answer(text))
    for separator in _SEPARATORS:
        parts = [part for part in worded(separator).split(text) if _folded(part)]
        letters = [_option(options, part) for part in parts]
        if letters and all(letters):
            return sorted({letter for letter in letters if letter})
    if found := _by_a_word(options, text):
        return found
    raise ExpressionError("option", ", ".join(option.letter for option in options))
