"""One question as a QTI 1.2 item, in the dialect that Canvas reads."""

from decimal import Decimal
from fractions import Fraction
from html import escape
from xml.etree.ElementTree import Element

from grader.expressions.decimals import show
from grader.language import pick, say
from grader.lms import boxes, words
from grader.marking.model import Question
from grader.render.wording import digits
from grader.render.xml_file import add

UNDEFINED = "-999"
"""What to type for an undefined value: a numeric box takes no words, and a text box would give it away."""

_TYPES = {
    "choice": "multiple_choice_question",
    "choices": "multiple_answers_question",
    "curve": "multiple_dropdowns_question",
}
_RESPONSE = "response1"


def _add_html(parent: Element, path: str, html: str) -> Element:
    return add(parent, f"{path}/mattext", html, texttype="text/html")


class Item:
    """`html` is all that stands above the answer's box."""

    def __init__(self, parent: Element, ident: str, title: str, question: Question, html: str, lang: str):
        self.question = boxes.table_as_choice(question) if question.kind == "table" else question
        self.lang = lang
        self.element = add(parent, "item", ident=ident, title=title)
        metadata = add(self.element, "itemmetadata/qtimetadata")
        kind = _TYPES.get(self.question.kind, "numerical_question")
        for label, entry in (("question_type", kind), ("points_possible", digits(question.points, 6))):
            field = add(metadata, "qtimetadatafield")
            add(field, "fieldlabel", label)
            add(field, "fieldentry", entry)
        self.presentation = add(self.element, "presentation")
        text = _add_html(self.presentation, "material", "")
        self.scoring = add(self.element, "resprocessing")
        add(self.scoring, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
        ask = (
            self._choice
            if self.question.options
            else self._curve
            if question.kind == "curve"
            else self._number
        )
        text.text = f"<div>{html}{ask()}</div>"

    def _earning(self, score: str = "100", action: str = "Set") -> Element:
        """An empty condition under which the answer earns `score`."""
        rule = add(self.scoring, "respcondition", **{"continue": "No" if action == "Set" else "Yes"})
        condition = add(rule, "conditionvar")
        add(rule, "setvar", score, action=action, varname="SCORE")
        return condition

    def add_feedback(self, html: str, option: str = "") -> None:
        """Shown to everyone, or only to those who chose `option`."""
        name = f"{option or 'general'}_fb"
        self.scoring.insert(1, rule := Element("respcondition", {"continue": "Yes"}))
        if option:
            add(rule, "conditionvar/varequal", option, respident=_RESPONSE)
        else:
            add(rule, "conditionvar/other")
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=name)
        _add_html(add(self.element, "itemfeedback", ident=name), "flow_mat/material", html)

    def _number(self) -> str:
        """Canvas gives full marks to every listed range, so mistakes cannot be listed for their hints."""
        question = self.question
        response = add(self.presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
        add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
        undefined = [boxes.Range(Decimal(UNDEFINED), Decimal(UNDEFINED))]
        for low, high in undefined if question.value is None else boxes.accepted(question):
            condition = self._earning()
            add(condition, "vargte", show(low), respident=_RESPONSE)
            add(condition, "varlte", show(high), respident=_RESPONSE)
        if_undefined = say(self.lang, "lms.if_undefined", answer=UNDEFINED)
        return words.paragraph(f"{say(self.lang, 'lms.decimals_only')} {if_undefined}")

    def _choice(self) -> str:
        is_many = self.question.kind == "choices"
        response = add(
            self.presentation,
            "response_lid",
            ident=_RESPONSE,
            rcardinality="Multiple" if is_many else "Single",
        )
        choices = add(response, "render_choice")
        condition = add(self._earning(), "and") if is_many else self._earning()
        for place, option in enumerate(self.question.options, 1):
            ident = f"option{place}"
            _add_html(
                add(choices, "response_label", ident=ident), "material", words.option(option, self.lang)
            )
            if option["right"] or is_many:
                add(condition, "varequal" if option["right"] else "not/varequal", ident, respident=_RESPONSE)
        return ""

    def add_hints(self) -> None:
        for place, option in enumerate(self.question.options, 1):
            if option.get("hint") and not option["right"]:
                self.add_feedback(escape(pick(option["hint"], self.lang)), f"option{place}")

    def _curve(self) -> str:
        """A menu for each coordinate. All offer the same values: those of this curve and of its mistaken twins."""
        table = boxes.curve_table(self.question)
        paths = (self.question.path, *self.question.mistakes.values())
        points = (point for path in paths for rank in table for point in path[rank - 1 : rank + 1])
        values = sorted({"0", "1", *(value for point in points for value in point)}, key=Fraction)
        share = f"{100 / boxes.blank_count(self.question):.2f}"

        def written(name: str, cell: boxes.Cell) -> str:
            if not cell.is_asked:
                return cell.exact
            response = add(self.presentation, "response_lid", ident=f"response_{name}")
            add(response, "material/mattext", name)
            menu = add(response, "render_choice")
            for place, value in enumerate(values):
                add(
                    add(menu, "response_label", ident=f"{name}_{place}"),
                    "material/mattext",
                    value,
                    texttype="text/plain",
                )
            right = f"{name}_{values.index(cell.exact)}"
            add(self._earning(share, "Add"), "varequal", right, respident=f"response_{name}")
            return f"[{name}]"

        rows = [
            [str(rank), written(f"point{rank}x", x), written(f"point{rank}y", y)]
            for rank, (x, y) in table.items()
        ]
        return words.table([words.curve_heading(self.question, self.lang), *rows])
