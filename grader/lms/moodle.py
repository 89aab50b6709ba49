"""Moodle XML: a category for each exercise, and in it a cloze question for each variant."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import lcm
from xml.dom.minidom import Document, Element
from xml.etree import ElementTree

from grader.cores import on_all_cores
from grader.language import pick, say
from grader.lms import boxes, cloze, words
from grader.lms.export import Export, Files, listed
from grader.lms.pools import Group, Pool, Version, groups_of, questions_in
from grader.marking.key import Key
from grader.marking.model import Feedback, Question
from grader.render.xml_file import large_xml_file

_MOST_MARKS = 90_000  # Moodle stores a question's mark with five digits before the point
_LONGEST_TITLE = 120
_NODES = Document()


def _weights(questions: list[Question]) -> tuple[list[int], bool]:
    """Whole weights for each question's blanks, in proportion to the points, and whether they had to be scaled."""
    if not any(question.points for question in questions):
        return [1] * len(questions), True  # Moodle divides by their sum
    worth = [Fraction(item.points).limit_denominator(10_000) / boxes.blank_count(item) for item in questions]
    most = _MOST_MARKS / Fraction(sum(question.points for question in questions))
    scale = min(Fraction(lcm(*(share.denominator for share in worth))), most)
    return [round(share * scale) for share in worth], scale != 1


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    """`text` goes in CDATA: elsewhere Moodle's parser drops a space that stands next to an entity."""
    element = parent.appendChild(_NODES.createElement(tag))
    for name, value in attributes.items():
        element.setAttribute(name, value)
    if text is not None:
        _add(element, "text").appendChild(_NODES.createCDATASection(text.replace("]]>", "]]&gt;")))
    return element


def _entry(kind: str) -> Element:
    return _add(_NODES.createElement("quiz"), "question", type=kind)


def _written(element: Element) -> str:
    with element:  # frees its nodes, which refer to one another
        return element.toxml()


def _add_html(parent: Element, tag: str, write: Callable[[words.Store], str]) -> None:
    files: Files = {}

    def store(name: str, content: bytes) -> str:
        files[name] = content
        return f"@@PLUGINFILE@@/{name}"

    field = _add(parent, tag, write(store), format="html")
    for name, content in files.items():
        file = _add(field, "file", name=name, path="/", encoding="base64")
        file.appendChild(_NODES.createTextNode(b64encode(content).decode()))


def _how(question: Question, lang: str) -> str:
    how = words.how_without_marker(question, lang)
    return f"{how}; {say(lang, 'answer.places', count=question.places)}" if question.kind == "curve" else how


def _question(name: str, version: Version, weights: list[int], lang: str) -> str:
    problem, questions = version
    items = "".join(
        f"<li><p>{cloze.as_text(words.asking(part, question, lang, _how(question, lang)))}</p>"
        f"{cloze.blanks(question, weight, lang)}</li>"
        for part, question, weight in zip(problem.parts, questions, weights, strict=True)
    )
    asked = f"{cloze.instructions(questions, lang)}<ol>{items}</ol>"
    element = _entry("cloze")
    _add(element, "name", name)
    _add_html(
        element, "questiontext", lambda store: cloze.as_text(words.statement(problem, lang, store)) + asked
    )
    _add_html(element, "generalfeedback", lambda store: words.solution(problem, questions, lang, store))
    return _written(element)


def _slots(groups: list[Group]) -> Iterator[list[Pool]]:
    """What each random question of the quiz draws from. Slots share no exercise, so nobody gets one twice."""
    for group in groups:
        yield from (group.pools[start :: group.pick] for start in range(group.pick))


def _category(names: list[str]) -> str:
    path = "/".join(name.strip("/ ").replace("/", "//") for name in names)
    _add(element := _entry("category"), "category", f"$course$/top/{path}")
    return _written(element)


def export(key: Key, level: Feedback, lang: str) -> Export:
    groups, left_out = groups_of(key)
    writers: list[Callable[[], str]] = []
    marks, scaled = [], []
    top = f"{pick(key.assignment.title, lang)[:_LONGEST_TITLE]} ({key.assignment.set})"
    for number, slot in enumerate(_slots(groups), 1):
        titles = [f"{pick(pool.title, lang)[:_LONGEST_TITLE]} ({pool.id})" for pool in slot]
        category = f"{number:02}. {titles[0] if len(slot) == 1 else say(lang, 'lms.one_of')}"
        marks.append(f"    {category}{', with its subcategories' * (len(slot) > 1)}: {slot[0].points:g}")
        for pool, title in zip(slot, titles, strict=True):
            writers.append(partial(_category, [top, category] + [title] * (len(slot) > 1)))
            for place, version in enumerate(pool.versions, 1):
                weights, is_scaled = _weights(version.questions)
                scaled += [pool.id] * is_scaled
                writers.append(partial(_question, f"{pool.id} {place:03}", version, weights, lang))
    notes = [
        "\n".join(
            [
                "Import it as Moodle XML. Give a quiz one random question from each category, with these marks:",
                *marks,
            ]
        ),
        "By default a quiz shows the answers right after an attempt. In its Review options, untick all but "
        "'After the quiz is closed'." + " --feedback cannot set them." * (level != "none"),
        *boxes.losses(questions_in(groups), "Moodle"),
    ]
    if scaled:
        notes.append(
            f"{listed(scaled)}: weights are scaled to whole numbers; the marks above restore the points."
        )
    if picked := listed(pool.id for group in groups if group.pick > 1 for pool in group.pools):
        notes.append(
            f"{picked}: Moodle picks one exercise from each category, so some combinations never come up."
        )
    entries = on_all_cores(lambda some: (write() for write in some), writers)
    quiz = ElementTree.Element("quiz")
    return Export(large_xml_file(quiz, quiz, entries), notes + left_out, ".xml")
