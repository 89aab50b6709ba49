"""The files to print: every variant's sheet, the answers for whoever marks them, and the worked solutions."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from grader.errors import InputError
from grader.expressions.decimals import CONTEXT, UNITS, cut, rounded, show
from grader.files import write_whole
from grader.language import local_numbers, pick, say
from grader.marking.model import Assignment, Part, Problem, Question, Variant
from grader.render import wording
from grader.render.typst_markup import array, from_blocks, from_markdown
from grader.render.typst_math import literal

_BOXES = {"curve": "100mm,20mm", "table": "75mm,9mm"}
_USUAL_BOX = "45mm,9mm"
_MOST_KEPT_TOGETHER = 8
_SET_AT_ONCE = 120_000  # characters of source, which is some forty sheets or six solutions
_PAST_BUILT_IN_FONTS = re.compile(
    r"[^\x00-\u052f\u1e00-\u27ff]"
)  # they have Latin, Greek, Cyrillic and signs

Written = Callable[[str, Part, Question, str], str]
"""Typst for one question, from its label, its words, itself and the language."""


def require_pdf() -> None:
    if not (find_spec("typst") and find_spec("pypdf")):
        raise InputError('PDFs need the `pdf` extra. Install it with: pip install "rocgrade[pdf]"')


def _words(lang: str, key: str) -> str:
    return literal(say(lang, key))


def _options(question: Question, lang: str) -> list[str]:
    return [
        f"[#{literal(option['letter'] + ') ')}{from_markdown(pick(option['text'], lang), True)}]"
        for option in question.options
    ]


def _field(label: str, part: Part, question: Question, lang: str) -> str:
    start = f"{literal(label)},[{from_markdown(pick(part.prompt, lang), True)}]"
    how = literal(wording.details(question, lang, ticked=True))
    if question.options:
        return f"#choice({start},{how},{str(question.kind == 'choice').lower()},{','.join(_options(question, lang))})"
    return f"#field({start},{how},{_BOXES.get(question.kind, _USUAL_BOX)})"


def _worked(label: str, part: Part, question: Question, lang: str) -> str:
    options = _options(question, lang)
    return (
        f"#part({literal(label)},[{from_markdown(pick(part.prompt, lang), True)}])"
        + (f"#list(marker:none,{','.join(options)})" if options else "")
        + from_blocks(part.solution, lang)
        + f"#answer({_words(lang, 'page.answer')},[{from_markdown(wording.answer_markdown(question, lang), True)}])"
    )


def _problem(number: int, problem: Problem, variant: Variant, lang: str, written: Written) -> str:
    rules = " ".join(wording.conventions(problem, lang))
    opening = (
        f"#problem({literal(f'{number}. {pick(problem.title, lang)}')})"
        + from_blocks(problem.blocks(lang), lang)
        + (f"#block(small({literal(rules)}))" if rules else "")
    )
    parts = [written(*asked, lang) for asked in wording.asked(number, problem, variant)]
    # Nobody should have to turn the page between the data and a box.
    together = len(parts) - 1 if written is _field and len(parts) <= _MOST_KEPT_TOGETHER else 0
    start = f"#leading({str(number > 1).lower()})[{opening}#v(0.3em){''.join(parts[:together])}]"
    return start + "".join(parts[together:])


def _sheet(title: str, intro: str, variant: Variant, lang: str, written: Written) -> str:
    problems = (_problem(*numbered, variant, lang, written) for numbered in enumerate(variant.problems, 1))
    return f"#sheet({literal(title)},{literal(wording.whose(variant, lang))})[{intro}{''.join(problems)}]\n"


def _accepted(question: Question, lang: str) -> str:
    """Marking rule 1 as a range, then the answers outside it that rounding early gives (rule 2)."""
    if question.kind == "table":
        return say(lang, "paper.any_table")
    if question.kind != "number" or not question.low or question.any_of:
        return ""
    low, high = Decimal(question.low), Decimal(question.high)
    unit = UNITS[question.places + 2]
    ends = low.quantize(unit, ROUND_CEILING, CONTEXT), high.quantize(unit, ROUND_FLOOR, CONTEXT)
    early = {
        shorten(Decimal(value), question.places) for value in question.early for shorten in (rounded, cut)
    }
    others = (f"{value:f}" for value in sorted(early) if not low <= value <= high)
    return local_numbers("; ".join([" … ".join(map(show, ends)), *others]), lang)


def _answers(variant: Variant, lang: str) -> str:
    head = ",".join(_words(lang, key) for key in ("page.answer", "paper.accepted", "report.points"))
    rows = (
        (
            label,
            wording.right_answer(question, lang),
            _accepted(question, lang),
            wording.number(question.points, lang),
        )
        for numbered in enumerate(variant.problems, 1)
        for label, _, question in wording.asked(*numbered, variant)
    )
    return f'#answers({literal(wording.whose(variant, lang))},("",{head}),{array(rows)})\n'


def _batches(pieces: Iterable[str]) -> Iterator[str]:
    batch = ""
    for piece in pieces:
        if batch and len(batch) + len(piece) > _SET_AT_ONCE:
            yield batch
            batch = ""
        batch += piece
    yield batch


def _typeset(path: Path, preamble: str, pieces: Iterable[str]) -> Path:
    """A few variants at a time, because Typst takes megabytes of memory for every page that it holds."""
    import typst

    documents = []
    for batch in _batches(pieces):
        source = preamble + batch
        # Looking through the computer's fonts is slow, and would make the pages differ from one to another.
        compiler = typst.Compiler(ignore_system_fonts=not _PAST_BUILT_IN_FONTS.search(source))
        try:
            document = compiler.compile(source.encode(errors="replace"), format="pdf", pdf_tags=False)
        except typst.TypstError as error:
            raise InputError(f"The PDF could not be set: {error.message}", path) from None
        assert isinstance(document, bytes)
        documents.append(document)
    write_whole(path, _joined(documents) if len(documents) > 1 else documents[0])
    return path


def _joined(documents: list[bytes]) -> bytes:
    from pypdf import PdfWriter

    writer, joined = PdfWriter(BytesIO(documents[0])), BytesIO()
    for document in documents[1:]:
        writer.append(BytesIO(document))
    writer.write(joined)
    return joined.getvalue()


def write_pdfs(
    assignment: Assignment, variants: Iterable[Variant], folder: Path, solutions: bool
) -> list[Path]:
    """`problems.pdf`, `answers.pdf` and, if asked for, `solutions.pdf`, in the assignment's language."""
    require_pdf()
    lang, everyone = assignment.lang, list(variants)
    title = pick(assignment.title, lang)
    style = (Path(__file__).with_name("assets") / "paper.typ").read_text(encoding="utf-8")
    style += f"#show: paper.with({literal(title)},{literal(lang[:2])})\n"
    key = (
        f"#show: key.with({literal(title)},{_words(lang, 'paper.answers')},{_words(lang, 'paper.legend')})\n"
    )
    rule = literal(f"{wording.rule(lang)} {say(lang, 'paper.undefined')}")
    intro = f"#name-line({_words(lang, 'paper.name')},{_words(lang, 'paper.group')})#block(small({rule}))"
    paths = [
        _typeset(
            folder / "problems.pdf", style, (_sheet(title, intro, item, lang, _field) for item in everyone)
        ),
        _typeset(folder / "answers.pdf", style + key, (_answers(item, lang) for item in everyone)),
    ]
    if solutions:
        title += f" · {say(lang, 'page.solutions')}"
        paths.append(
            _typeset(
                folder / "solutions.pdf", style, (_sheet(title, "", item, lang, _worked) for item in everyone)
            )
        )
    return paths
