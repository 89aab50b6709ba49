"""The files to print: every variant's sheet, the answers for whoever marks them, and the worked solutions."""

from collections.abc import Callable, Iterable
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from importlib.util import find_spec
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

Written = Callable[[str, Part, Question, str], str]
"""Typst for one question, from its label, its words, itself and the language."""


def require_pdf() -> None:
    if not find_spec("typst"):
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
    return (
        f"#problem({literal(f'{number}. {pick(problem.title, lang)}')}){from_blocks(problem.blocks(lang), lang)}"
        + (f"#block(small({literal(rules)}))" if rules else "")
        + "".join(written(*asked, lang) for asked in wording.asked(number, problem, variant))
    )


def _sheets(title: str, intro: str, variants: list[Variant], lang: str, written: Written) -> str:
    return "\n".join(
        f"#sheet({literal(title)},{literal(wording.whose(variant, lang))})[{intro}"
        + "".join(_problem(*numbered, variant, lang, written) for numbered in enumerate(variant.problems, 1))
        + "]"
        for variant in variants
    )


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


def _answer_table(title: str, variants: list[Variant], lang: str) -> str:
    head = f'("",{",".join(_words(lang, key) for key in ("page.answer", "paper.accepted", "report.points"))})'
    tables = []
    for variant in variants:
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
        tables.append(f"#answers({literal(wording.whose(variant, lang))},{head},{array(rows)})")
    return f"#key({literal(title)},{_words(lang, 'paper.answers')},{_words(lang, 'paper.legend')})[{''.join(tables)}]"


def write_pdfs(
    assignment: Assignment, variants: Iterable[Variant], folder: Path, solutions: bool
) -> list[Path]:
    """`problems.pdf`, `answers.pdf` and, if asked for, `solutions.pdf`, in the assignment's language."""
    require_pdf()
    import typst

    lang, everyone = assignment.lang, list(variants)
    title = pick(assignment.title, lang)
    rule = literal(f"{wording.rule(lang)} {say(lang, 'paper.undefined')}")
    intro = f"#name-line({_words(lang, 'paper.name')},{_words(lang, 'paper.group')})#block(small({rule}))"
    bodies = {
        "problems.pdf": _sheets(title, intro, everyone, lang, _field),
        "answers.pdf": _answer_table(title, everyone, lang),
    }
    if solutions:
        bodies["solutions.pdf"] = _sheets(
            f"{title} · {say(lang, 'page.solutions')}", "", everyone, lang, _worked
        )
    style = (Path(__file__).with_name("assets") / "paper.typ").read_text(encoding="utf-8")
    style += f"#show: paper.with({literal(title)},{literal(lang[:2])})\n"
    compiler = typst.Compiler(ignore_system_fonts=True)  # the same pages on every computer
    for name, body in bodies.items():
        try:
            pdf = compiler.compile((style + body).encode(errors="replace"), format="pdf", pdf_tags=False)
        except typst.TypstError as error:
            raise InputError(f"The PDF could not be set: {error.message}", folder / name) from None
        assert isinstance(pdf, bytes)
        write_whole(folder / name, pdf)
    return [folder / name for name in bodies]
