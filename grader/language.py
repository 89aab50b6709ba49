"""What students read, looked up in `languages/<code>.json` and `<code>.<area>.json`."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

Text = dict[str, str]
"""One text by language code."""

# A sum of money, and then words with no LaTeX among them.
_PRICE = (
    r"-?\d[\d.,/\u00a0]{0,40}[kKM]?(?:/[^\W\d]{2,}[,.]?\s+[\w(]|[,.;:)!?]?\s+(?=(?:[(—–]|[^\W\d_])[^$\\^_{]*\$)"
    r"[^$]*?(?:[а-яё]|[a-z]{2}(?<!\bln)(?<!\blog)[.,:;!?)]*\s+(?:[(—–-]\s*)?[\w$]))"
)
MATH = re.compile(
    r"\$(?<!\\\$)\$([^$]+)\$\$"  # a search is far quicker if the sign comes before the look back
    rf"|\$(?<!\\\$)(?![\s),;/]|\.\s|(?<=\d\$)[-–]\d|{_PRICE})((?:[^$\\\n]|\\.|\n(?!\n))+)(?<!\s)\$(?!\d)"
)
"""LaTeX in a text's Markdown: displayed or inline. "From $5 to $10" and "$5 a month or 50$" are not formulas."""

_FOLDER = Path(__file__).with_name("languages")
_DECIMAL_POINT = re.compile(r"\.(?<=\d\.)(?=\d)")


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted({path.name.split(".")[0] for path in _FOLDER.glob("*.json")}))


@cache
def catalog(lang: str) -> dict[str, Any]:
    files = sorted(_FOLDER.glob(f"{lang}.*json"))
    return {key: text for path in files for key, text in json.loads(path.read_bytes()).items()}


def say(lang: str, key: str, /, **values: object) -> str:
    """The message `key`. A message with plural forms is a list, chosen by the value `count`."""
    message: str | list[str] = catalog(lang).get(key) or catalog("en")[key]
    if isinstance(message, list):
        message = plural(lang, int(str(values["count"])), message)
    return message.format_map(values) if values else message


@cache
def in_every_language(key: str) -> Text:
    return {lang: say(lang, key) for lang in languages()}


def plural(lang: str, count: int, forms: list[str]) -> str:
    """The form for `count`. A rule is [modulus, low, high, form]; the first that fits wins."""
    for modulus, low, high, form in catalog(lang)["language.plural_rules"]:
        if low <= (abs(count) % modulus if modulus else abs(count)) <= high:
            return forms[min(int(form), len(forms) - 1)]
    return forms[-1]


def pick(text: Text, lang: str) -> str:
    return text.get(lang) or text.get("en") or next(iter(text.values()), "")


def read_alike(one: Text, other: Text) -> bool:
    """Whether two texts are the same in some language."""
    return not one.items().isdisjoint(other.items())


def local_numbers(text: str, lang: str, latex: bool = False) -> str:
    """`text` with the language's decimal mark."""
    if "." not in text or (mark := catalog(lang)["language.decimal_mark"]) == ".":
        return text
    return _DECIMAL_POINT.sub(f"{{{mark}}}" if latex else mark, text)


def point_text(x: object, y: object, lang: str) -> str:
    """A point that no line break will part."""
    return say(lang, "curve.point", x=x, y=y).replace(" ", "\u00a0")


@cache
def words(key: str) -> str:
    """A regular expression for the words under `key` in every language: students may type any of them."""
    return "|".join(sorted({word for lang in languages() for word in catalog(lang)[key]}, key=len)[::-1])
