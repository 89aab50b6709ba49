"""Moodle XML: a category for each exercise, and in it a cloze question for each variant.

A cloze cannot hold an essay, so what the teacher marks has a category of its own.
"""

from base64 import b64encode
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate, product
from math import lcm
from typing import Any, NamedTuple

from grader.cores import on_all_cores
from grader.key.meta import Feedback
from grader.key.store import Key
from grader.language import pick, say
from grader.lms import cloze
from grader.lms.export import Export, listed
from grader.lms.fractions import denominators
from grader.lms.pools import Group, Kept, Pool, groups_of, losses, points_of
from grader.lms.saving import stamp_of
from grader.lms.words import HostedHtml, words
from grader.questions import Question
from grader.questions.blanks import EssayBlank
from grader.render.templating import macros
from grader.render.xml_file import xml_bytes

_MOST_MARKS = 90_000  # Moodle stores a question's mark with five digits before the point
_LONGEST_TITLE = 120
# A process writes several variants of one exercise in a turn, since they share many patterns and most words.
_LONGEST_TURN, _FEWEST_TURNS = 15, 24
_SECONDS_A_QUESTION = 0.0015
_IMPORT_MEMORY = 350 * 10**6  # of the 384 MiB that an import gets at the least
_MEMORY_A_BYTE, _MEMORY_A_PATTERN = 5, 550  # Moodle reads the whole file before it stores a question


class _Noted(NamedTuple):
    """What the export needs of a question before and after it is written."""

    id: str
    points: float
    blank_count: int
    width: int
    losses: tuple[str, ...]


def _noted(lang: str, question: Question) -> _Noted:
    width = cloze.width_for(question, lang)
    lost = (*question.losses(), *cloze.losses(question, lang))
    return _Noted(question.id, question.points, question.blank_count, width, lost)


class _Piece(NamedTuple):
    """The questions of an exercise that make one Moodle question."""

    name: str
    pool: Pool
    places: Sequence[int]
    is_essay: bool

    @property
    def points(self) -> float:
        return points_of(self.pool.first.questions[place] for place in self.places)


@cache
def _weights(questions: tuple[tuple[float, int], ...]) -> tuple[list[int], bool]:
    """Whole weights for each question's blanks, from its points and their count, and whether they had to be scaled."""
    total = sum(points for points, _ in questions)
    if not total:
        return [1] * len(questions), True  # Moodle divides by their sum
    worth = [Fraction(points).limit_denominator(10_000) / count for points, count in questions]
    scale = min(Fraction(lcm(*(share.denominator for share in worth))), _MOST_MARKS / Fraction(total))
    return [round(share * scale) for share in worth], scale != 1


def _weights_of(questions: Sequence[Question | _Noted]) -> tuple[list[int], bool]:
    return _weights(tuple((question.points, question.blank_count) for question in questions))


def _field(tag: str, lang: str, write: Callable[[HostedHtml], str]) -> tuple[str, str, dict[str, str]]:
    """A field of HTML, with the figures that it holds."""
    files: dict[str, str] = {}

    def store(name: str, content: bytes) -> str:
        files[name] = b64encode(content).decode()
        return f"@@PLUGINFILE@@/{name}"

    return tag, write(HostedHtml(lang, store)), files


def _question(
    name: str,
    kept: Kept,
    places: Sequence[int],
    is_essay: bool,
    width: int,
    close_share: float,
    lang: str,
) -> str:
    version = kept.opened()
    whole, moodle, questions = (
        version.section(lang),
        macros("lms/moodle.xml"),
        [version.questions[place] for place in places],
    )
    section = whole._replace(items=[whole.items[place] for place in places])
    solution = _field("generalfeedback", lang, partial(words().solution, section))
    if is_essay:
        text = _field("questiontext", lang, partial(moodle.essay_asked, section, whole.items[: places[0]]))
        return str(moodle.essay(name, points_of(questions), [text, solution, ("graderinfo", *solution[1:])]))
    blanks = (question.blank(lang, with_hints=True) for question in questions)
    weighted = list(zip(section.items, blanks, _weights_of(questions)[0], strict=True))

    def asked(html: HostedHtml) -> Any:
        boxes = cloze.Boxes(lang, html.inline, denominators(version.problem), width, close_share)
        return moodle.asked(section, weighted, html, cloze.as_text, boxes)

    question: str = moodle.question(name, [_field("questiontext", lang, asked), solution])
    return question


_Asked = tuple[str, Kept, Sequence[int], bool, int]


def _encoded(close_share: float, lang: str, turn: list[_Asked]) -> list[bytes]:
    return [xml_bytes(_question(*asked, close_share, lang)) for asked in turn]


def _essays_in(pool: Pool, lang: str) -> list[int]:
    blanks = (question.blank(lang, with_hints=False) for question in pool.first.questions)
    return [place for place, blank in enumerate(blanks) if isinstance(blank, EssayBlank)]


def _apart(pools: list[Pool], lang: str) -> Iterator[list[_Piece]]:
    """Where the quiz picks among exercises, each must stay one question, or its points would not stay whole."""
    if pools[1:]:
        yield [_Piece(it.id, it, range(len(it.first.questions)), bool(_essays_in(it, lang))) for it in pools]
        return
    pool, essays = pools[0], _essays_in(pools[0], lang)
    questions = pool.first.questions
    if boxes := [place for place in range(len(questions)) if place not in essays]:
        yield [_Piece(pool.id, pool, boxes, False)]
    yield from ([_Piece(questions[place].id, pool, [place], True)] for place in essays)


def _slots(groups: list[Group], lang: str) -> Iterator[list[_Piece]]:
    """What each random question of the quiz draws from. Slots share no exercise, so nobody gets one twice."""
    for group in groups:
        for start in range(group.pick):
            yield from _apart(group.pools[start :: group.pick], lang)


def _category(names: list[str]) -> str:
    path = "/".join(name.strip("/ ").replace("/", "//") for name in names)
    return str(macros("lms/moodle.xml").category(f"$course$/top/{path}"))


def _turn(piece: _Piece, start: int, size: int) -> list[_Asked]:
    width = max(it.width for noted in piece.pool.noted for it in noted)
    versions = enumerate(piece.pool.versions[start : start + size], start + 1)
    return [(f"{piece.name} {number:03}", it, piece.places, piece.is_essay, width) for number, it in versions]


def _written(pieces: list[_Piece], close_share: float, lang: str) -> dict[str, list[bytes]]:
    """Each piece's questions. Variants are added to all in turn, for as long as Moodle could import them."""
    most = max(len(piece.pool.versions) for piece in pieces)
    size = min(_LONGEST_TURN, 1 + most * len(pieces) // _FEWEST_TURNS)
    starts = [*product(range(0, most, size), pieces)]
    write = partial(map, partial(_encoded, close_share, lang))
    turns = [_turn(piece, start, size) for start, piece in starts]
    results = on_all_cores(write, turns, "Writing questions", _SECONDS_A_QUESTION * size)
    written: dict[str, list[bytes]] = {piece.name: [] for piece in pieces}
    memory = [0] * most  # that each variant of the whole quiz takes
    for (start, piece), questions in zip(starts, results, strict=True):
        written[piece.name] += questions
        for place, question in enumerate(questions, start):
            memory[place] += _MEMORY_A_BYTE * len(question) + _MEMORY_A_PATTERN * question.count(b"~")
        if piece is pieces[-1] and sum(memory) > _IMPORT_MEMORY:
            break
    fitting = max(bisect_right([*accumulate(memory)], _IMPORT_MEMORY), 1)
    return {name: questions[:fitting] for name, questions in written.items()}


def _notes(
    groups: list[Group], pieces: list[_Piece], written: dict[str, list[bytes]], level: Feedback
) -> Iterator[str]:
    boxed = [
        (it.name, [one[place] for place in it.places])
        for it in pieces
        if not it.is_essay
        for one in it.pool.noted
    ]
    yield (
        "By default a quiz shows the answers right after an attempt. In its Review options, untick all but "
        "'After the quiz is closed'." + " --feedback cannot set them." * (level != "none")
    )
    yield "Moodle takes a decimal, a percentage or a fraction, but no arithmetic; the statements say so."
    yield from losses((it.id, it.losses) for _, questions in boxed for it in questions)
    if essays := listed(piece.name for piece in pieces if piece.is_essay and piece.name != piece.pool.id):
        yield (
            f"{essays}: an essay that you mark in Moodle, which shows you the model answer. "
            "It draws its own variant and repeats the statement."
        )
    if wholes := listed(piece.name for piece in pieces if piece.is_essay and piece.name == piece.pool.id):
        yield (
            f"{wholes}: Moodle cannot mark all of this exercise, and under 'pick:' it must stay one question. "
            "So it is one essay, and you mark all of it, with the model answers beside you."
        )
    if scaled := listed(name for name, questions in boxed if _weights_of(questions)[1]):
        yield f"{scaled}: weights are scaled to whole numbers; the marks above restore the points."
    if picked := listed(pool.id for group in groups if group.pick > 1 for pool in group.pools):
        yield f"{picked}: Moodle picks one exercise from each category, so some combinations never come up."
    if any(len(written[piece.name]) < len(piece.pool.versions) for piece in pieces):
        yield (
            f"Only the first {max(map(len, written.values()))} variants of each exercise are exported: "
            "Moodle would run out of memory on a larger file."
        )


def export(key: Key, level: Feedback, lang: str) -> Export:
    groups, left_out = groups_of(key, partial(_noted, lang))
    slots = [*_slots(groups, lang)]
    pieces = [piece for slot in slots for piece in slot]
    written = _written(pieces, key.assignment.close, lang)
    moodle = macros("lms/moodle.xml")
    xml = [xml_bytes(moodle.opening())]
    marks = ["Import it as Moodle XML. Give a quiz one random question from each category, with these marks:"]
    top = f"{pick(key.assignment.title, lang)[:_LONGEST_TITLE]} ({key.assignment.set})"
    for number, slot in enumerate(slots, 1):
        titles = [f"{pick(piece.pool.title, lang)[:_LONGEST_TITLE]} ({piece.name})" for piece in slot]
        category = f"{number:02}. {titles[0] if len(slot) == 1 else say(lang, 'lms.one_of')}"
        marks.append(f"    {category}{', with its subcategories' * (len(slot) > 1)}: {slot[0].points:g}")
        for piece, title in zip(slot, titles, strict=True):
            xml += [xml_bytes(_category([top, category] + [title] * (len(slot) > 1))), *written[piece.name]]
    xml.append(xml_bytes(moodle.closing(stamp_of(key, "moodle"))))
    notes = ["\n".join(marks), *_notes(groups, pieces, written, level), *left_out]
    signs = {"": (_category([]).partition("$")[0], f"({key.assignment.set})/01. ")}
    return Export(xml, notes, signs, ".xml")
