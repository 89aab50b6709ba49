"""A Canvas quiz in QTI 1.2: a group for each question, and in it an item for each variant."""

from collections.abc import Iterator
from hashlib import sha256
from xml.etree.ElementTree import Element, tostring

from grader.language import pick, say
from grader.lms import boxes, qti, words
from grader.lms.export import Export, Files, listed, zipped
from grader.lms.pools import Pool, groups_of, questions_in
from grader.marking.key import Key
from grader.marking.model import Block, Feedback, Problem, to_json
from grader.render.elements import Figure, elements
from grader.render.wording import digits
from grader.render.xml_file import add, large_xml_file, xml_file

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_SETTINGS = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS_RESOURCE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_EARLIER_PARTS = 12


def _ident(*parts: object) -> str:
    return f"g{sha256(to_json(parts).encode()).hexdigest()[:24]}"


def _context(problem: Problem, place: int, lang: str) -> str:
    """The prompts before this one, without which "Recall at that threshold" could not be answered."""
    earlier = problem.parts[max(place - _EARLIER_PARTS, 0) : place]
    items = "".join(f"<li>{words.prompt(part, lang)}</li>" for part in earlier)
    heading, ending = (words.paragraph(say(lang, f"lms.{name}")) for name in ("earlier", "this_part"))
    return f'<div style="color:#555">{heading}<ul>{items}</ul></div>{ending}' if items else ""


class _Package:
    def __init__(self, name: str, level: Feedback, lang: str):
        self.name, self.level, self.lang = name, level, lang
        self.files: Files = {}
        self.manifest = Element("manifest", identifier=_ident(name), xmlns=_MANIFEST)
        add(self.manifest, "organizations")
        self.resources = add(self.manifest, "resources")

    def _add_file(self, path: str, content: bytes, kind: str) -> Element:
        self.files[path] = content
        resource = add(self.resources, "resource", identifier=_ident(self.name, path), type=kind, href=path)
        add(resource, "file", href=path)
        return resource

    def _store(self, name: str, content: bytes) -> str:
        if (path := f"images/{name}") not in self.files:
            self._add_file(path, content, "webcontent")
        return f"%24IMS-CC-FILEBASE%24/{path}"

    def _without_figures(self, blocks: list[Block]) -> list[Block]:
        """A figure becomes a course file, which the quiz's settings do not hide."""
        return [
            block
            for block in blocks
            if not any(isinstance(item, Figure) for item in elements([block], self.lang))
        ]

    def _groups(self, quiz: str, pool: Pool) -> Iterator[str]:
        """Groups draw independently, so every item repeats its statement."""
        lang = self.lang
        statements = [words.statement(version.problem, lang, self._store) for version in pool.versions]
        for place, first in enumerate(pool.versions[0].questions):
            group = Element("section", ident=_ident(quiz, first.id), title=first.id)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", digits(first.points, 6))
            for number, ((problem, questions), statement) in enumerate(
                zip(pool.versions, statements, strict=True), 1
            ):
                part, question = problem.parts[place], questions[place]
                asked = words.asking(part, question, lang, words.how_without_marker(question, lang))
                ident, title = _ident(quiz, question.id, number), f"{question.id} {number:03}"
                html = f"{statement}{_context(problem, place, lang)}<p>{asked}</p>"
                item = qti.Item(group, ident, title, question, html, lang)
                # Canvas shows comments with the marks, so below `solution` they must not hold the answer.
                if self.level != "marks":
                    item.add_hints()
                if self.level in ("none", "solution"):
                    item.add_feedback(
                        words.worked(self._without_figures(part.solution), question, lang, self._store)
                    )
            yield tostring(group, "unicode")

    def _settings(self, quiz: str, title: str) -> bytes:
        root = Element("quiz", identifier=quiz, xmlns=_SETTINGS)
        settings = {
            "title": title,
            "quiz_type": "assignment",
            "shuffle_answers": "false",
            "hide_results": "always" if self.level == "none" else "",
            "show_correct_answers": "true" if self.level == "solution" else "false",
        }
        for name, value in settings.items():
            add(root, name, value)
        return xml_file(root).encode()

    def add_quiz(self, title: str, pools: list[Pool]) -> None:
        # Canvas takes a known ident for the same quiz, so one with other data must get another.
        quiz = _ident(
            self.name, title, [[version.problem.data for version in pool.versions] for pool in pools]
        )
        root = Element("questestinterop", xmlns=_QTI)
        section = add(add(root, "assessment", ident=quiz, title=title), "section", ident="root_section")
        content = large_xml_file(
            root, section, (group for pool in pools for group in self._groups(quiz, pool))
        )
        resource = self._add_file(f"{quiz}/{quiz}.xml", content, "imsqti_xmlv1p2")
        settings = self._add_file(
            f"{quiz}/assessment_meta.xml", self._settings(quiz, title), _SETTINGS_RESOURCE
        )
        resource.set("identifier", quiz)
        add(resource, "dependency", identifierref=settings.attrib["identifier"])


def export(key: Key, level: Feedback, lang: str) -> Export:
    groups, left_out = groups_of(key)
    package, title = _Package(key.assignment.set, level, lang), pick(key.assignment.title, lang)
    package.add_quiz(title, [pool for group in groups for pool in group.pools[: group.pick]])
    questions = questions_in(groups)
    notes = [
        "Import it as a QTI .zip file into Classic Quizzes."
        + " Students' results start hidden; set a manual posting policy to hide the score too."
        * (level == "none"),
        "Each question draws its own variant and repeats the statement. Wrong numbers get no hints.",
        *boxes.losses(questions, "Canvas"),
    ]
    if spare := [pool for group in groups for pool in group.pools[group.pick :]]:
        package.add_quiz(say(lang, "lms.spare", title=title), spare)
        notes.append(
            f"{listed(pool.id for pool in spare)}: Canvas cannot pick whole exercises, so everyone gets the first of "
            "each 'pick:' and these are in a second, spare quiz."
        )
    if many := listed(question.id for question in questions if question.kind == "choices"):
        notes.append(f"{many}: a partly right choice gets Canvas's own share of the points, not ours.")
    if undefined := listed(
        item.id for item in questions if item.kind in ("number", "count") and item.value is None
    ):
        notes.append(f"{undefined}: an undefined value is typed as {qti.UNDEFINED}.")
    manifest = {"imsmanifest.xml": xml_file(package.manifest).encode()}
    return Export(zipped(manifest | package.files), notes + left_out)
