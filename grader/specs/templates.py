"""A spec's texts: their languages, their LaTeX and their `<< slots >>`."""

import re
from collections.abc import Callable

from grader.errors import InputError, did_you_mean
from grader.expressions.grammar import Tree
from grader.givens.registry import VIEWS
from grader.language import MATH, Text, catalog, languages
from grader.specs.model import Slot, Template
from grader.specs.pictures import with_pictures
from grader.specs.prose import MARK, slots_standing_alone
from grader.specs.source import Source, Where

NUMBER_VIEWS = ("percent", "fraction", "money")
LIST_VIEWS = ("rows", "columns", "inline")
_SLOT = re.compile(r"<<((?:(?!<<).){1,1100}?)>>", re.DOTALL)
_OTHER_SLOT = re.compile(r"\{\{ *([^\W\d]\w*[^{}]{0,100}?) *\}\}")

Reader = Callable[[str, Where, int], Tree]
"""Reads an expression that stands on a given line."""


def words_in(markdown: str) -> list[str]:
    """`F1`, `TP`, slots and formulas are not words: they read the same in any language."""
    prose = MATH.sub("", _SLOT.sub("1", re.sub(r"\]\([^()]*\)", "]", markdown)))
    return [word for word in re.findall(r"[^\W\d_]{2,}", prose) if not word.isupper()]


def _by_language(markdown: str) -> Text:
    """A plain text gets the plurals and the decimal mark of the language that it is written in."""
    letters = "".join(words_in(markdown)).lower()
    if not letters:
        return dict.fromkeys(languages() if "<<" in markdown else ["en"], markdown)
    counts = {lang: len(re.findall(catalog(lang)["language.letters"], letters)) for lang in languages()}
    return {max(["en", *counts], key=counts.__getitem__): markdown}


def checked_text(text: Text, source: Source, where: Where) -> Text:
    text = {lang.lower(): markdown for lang, markdown in text.items()} or {"en": ""}
    for lang, markdown in text.items():
        if not re.fullmatch(r"[a-z]{2}", lang):
            advice = "A text with ': ' or ',' in it needs quotes around it."
            raise source.error(
                (*where, lang), f"'{lang}' is not a language ({', '.join(languages())}). {advice}"
            )
        _check_math(markdown, source, source.line((*where, lang)))
    text = _by_language(text["en"]) if list(text) == ["en"] else text
    return {lang: with_pictures(markdown, lang, source, where) for lang, markdown in text.items()}


def _check_math(markdown: str, source: Source, line: int) -> None:
    if "$" not in markdown:
        return
    from math_core import LatexError, LatexToMathML

    masked = _SLOT.sub(lambda slot: "1" + "\n" * slot[0].count("\n"), markdown)
    for formula in MATH.finditer(masked):
        try:
            LatexToMathML(fancy_error=False).convert_with_local_state(
                formula[1] or formula[2], displaystyle=False
            )
        except LatexError as error:
            at = source.line_with(formula[0], line + masked.count("\n", 0, formula.start()))
            raise InputError(f"Bad LaTeX in {formula[0][:60]}: {error}", source.file, at) from None


def read_template(text: Text, source: Source, where: Where, expression: Reader) -> Template:
    written = checked_text(text, source, where).items()
    return Template(
        {lang: _parts(it, source, source.line((*where, lang)), expression) for lang, it in written}
    )


def _parts(markdown: str, source: Source, line: int, expression: Reader) -> list[str | Slot]:
    masked = _SLOT.sub(lambda slot: "1" * len(slot[0]), markdown)
    if (stray := masked.find("<<")) >= 0:
        raise InputError("'<<' is never closed by '>>'.", source.file, line + markdown.count("\n", 0, stray))
    if other := _OTHER_SLOT.search(MATH.sub("", masked)):
        message = f"A value goes between << and >>. Did you mean '<< {other[1]} >>'?"
        raise InputError(message, source.file, source.line_with(other[0], line))
    in_math = bytearray(len(markdown))
    for formula in MATH.finditer(masked):
        in_math[formula.start() : formula.end()] = b"\1" * len(formula[0])
    parts: list[str | Slot] = []
    done = 0
    alone = slots_standing_alone(_SLOT.sub(MARK, markdown.replace(MARK, "?")))
    for place, slot in enumerate(_SLOT.finditer(markdown)):
        line += markdown.count("\n", done, slot.start())
        at = source.line_with(slot[0], line)
        read = _slot(slot[1], bool(in_math[slot.start()]), source, at, expression)
        parts += [markdown[done : slot.start()], read._replace(stands_alone=place in alone)]
        line, done = line + slot[0].count("\n"), slot.end()
    return [*parts, markdown[done:]]


def _slot(content: str, in_math: bool, source: Source, line: int, expression: Reader) -> Slot:
    values, _, view = (part.strip() for part in content.partition("|"))
    known = [*NUMBER_VIEWS, *LIST_VIEWS, *VIEWS]
    if view and "," not in view and view not in known:
        raise InputError(f"Unknown view '{view}'.{did_you_mean(view, known)}", source.file, line)
    return Slot(tuple(expression(value, (), line) for value in values.split(";")), view, in_math, line)
