"""report.html: how the class did, and what needs the teacher's eye."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from statistics import mean, median

from grader.classroom.batch import Batch
from grader.classroom.copying import Match
from grader.classroom.gradebook import Move
from grader.language import pick, say
from grader.marking.mark import mistake_name
from grader.render.html import page
from grader.render.wording import number, who

STATUSES = ("marked", "missing", "unreadable", "wrong_variant")
TELLING = 0.5  # a quiz that would show fewer of whole copies than this is too small to tell

_MOST_ROWS = 300
_MOST_BARS = 16
_HARD, _EASY, _WEAK = 0.3, 0.95, 0.1
_ENOUGH_TO_JUDGE = 20


class _Html(str):
    """A cell that is markup already. Any other cell is escaped."""


class _Report:
    def __init__(self, batch: Batch):
        self.batch, self.lang = batch, batch.lang
        self.scores = [result.score for result in batch.results if result.score is not None]
        self.maximum = max(result.max_score for result in batch.results)

    def words(self, key: str, **values: object) -> str:
        return say(self.lang, f"class.{key}", **values)

    def note(self, key: str, **values: object) -> str:
        return f'<p class="rules">{escape(self.words(key, **values))}</p>'

    def figure(self, value: float | None) -> str:
        return "—" if value is None else number(value, self.lang)

    def who(self, student_id: str) -> str:
        return who(self.batch.directory.students[student_id])

    def section(self, key: str, *parts: str) -> str:
        return (
            f'<section id="{key}"><h2>{escape(self.words(key))}</h2>\n{"".join(parts)}</section>\n'
            if any(parts)
            else ""
        )

    def table(self, headings: str, rows: Iterable[Sequence[object]], most: int = _MOST_ROWS) -> str:
        def row(tag: str, cells: Iterable[object]) -> str:
            html = (cell if isinstance(cell, _Html) else escape(str(cell)) for cell in cells)
            return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in html)}</tr>\n"

        if not (rows := list(rows)):
            return ""
        body = row("th", map(self.words, headings.split())) + "".join(
            row("td", cells) for cells in rows[:most]
        )
        more = self.note("more", count=len(rows) - most) if len(rows) > most else ""
        return f'<div class="exhibits"><table>\n{body}</table></div>{more}'

    def tiles(self) -> str:
        counts = Counter[str](result.status for result in self.batch.results)
        tiles = [(status, str(counts[status])) for status in STATUSES]
        if self.scores:
            tiles += [("mean", self.figure(mean(self.scores))), ("median", self.figure(median(self.scores)))]
        cells = "".join(
            f"<div><dd>{value}</dd><dt>{escape(self.words(key))}</dt></div>" for key, value in tiles
        )
        return f'<dl class="tiles">{cells}</dl>\n'

    def histogram(self) -> str:
        if not self.scores:
            return ""
        top = max(self.maximum, *self.scores, 1)
        widths = (step * 10**power for power in range(20) for step in (1, 2, 5))
        width = next(width for width in widths if top / width < _MOST_BARS)
        counts = Counter(int(score // width) for score in self.scores)
        tallest, bars = max(counts.values()), int(top // width) + 1
        step, shapes = 700 / bars, []
        for bar in range(bars):
            height, middle = 150 * counts[bar] / tallest, (bar + 0.5) * step
            shapes.append(
                f'<rect x="{middle - step * 0.45:.1f}" y="{170 - height:.1f}" '
                f'width="{step * 0.9:.1f}" height="{height:.1f}"/>'
                f'<text x="{middle:.1f}" y="{164 - height:.1f}">{counts[bar] or ""}</text>'
                f'<text x="{middle:.1f}" y="190">{bar * width}</text>'
            )
        caption = self.words("histogram", max=self.figure(self.maximum))
        return (
            f'<svg class="histogram" viewBox="0 0 700 196" role="img" aria-label="{escape(caption)}">{"".join(shapes)}'
            f'<path d="M0 170.5H700"/></svg><p class="rules">{escape(caption)}</p>'
        )

    def questions(self) -> str:
        rows = []
        for name in filter(self.batch.statistics.questions.__contains__, self.batch.questions):
            question = self.batch.statistics.questions[name]
            share, link, count = question.difficulty, question.discrimination, len(question.shares)
            remarks = {
                "hard": share < _HARD,
                "easy": share > _EASY,
                "weak": link is not None and link < _WEAK,
            }
            remark = next(
                (key for key, holds in remarks.items() if holds and count >= _ENOUGH_TO_JUDGE), None
            )
            bar = _Html(f'<span class="bar"><i style="width:{share:.0%}"></i></span>{share:.0%}')
            left_out = question.statuses["blank"] + question.statuses["unreadable"]
            rows.append([name, count, bar, self.figure(link), left_out, self.words(remark) if remark else ""])
        table = self.table("question students difficulty discrimination no_answer remark", rows, len(rows))
        return table and table + self.note("questions_note")

    def mistakes(self) -> str:
        rows = []
        for name, mistake in self.batch.statistics.common_mistakes():
            question = self.batch.statistics.questions[name]
            sure, maybe = question.mistakes[mistake], question.possible_mistakes[mistake]
            text = self.words(
                "took",
                count=sure or maybe,
                total=len(question.shares),
                mistake=mistake_name(mistake, self.lang),
            )
            remark = (
                self.words("maybe_more", count=maybe)
                if sure and maybe
                else ""
                if sure
                else self.words("maybe")
            )
            rows.append([name, f"{text} {remark}".strip()])
        return self.table("question mistake", rows)

    def chance(self, chance: float) -> str:
        if chance < 1e-6:
            return self.words("tiny_chance")
        return self.words("one_in", count=f"{float(f'{1 / chance:.2g}'):,.0f}".replace(",", "\u202f"))

    def copying(self, matches: list[Match], shown: float) -> str:
        borrowed = [[self.who(item.student), item.file, self.who(item.owner)] for item in self.batch.borrowed]
        alike = [
            [
                self.who(item.student),
                ", ".join(map(self.who, item.classmates[:3])),
                ", ".join(item.questions),
                self.chance(item.chance),
            ]
            for item in matches
        ]
        verdict = "too_small" if shown < TELLING else "" if matches else "no_matches"
        return "".join(
            [
                self.table("student file fingerprint_of", borrowed, len(borrowed)),
                self.table("student answers_of question chance", alike, len(alike)),
                f"<p>{escape(self.words(verdict))}</p>" if verdict else "",
                self.note("partly", share=f"{shown:.0%}") if TELLING <= shown < _EASY else "",
                self.note("copying_note"),
            ]
        )

    def attention(self) -> str:
        results = [result for result in self.batch.results if result.notes or result.score is None]
        results.sort(key=lambda result: (result.status == "missing", result.status == "marked"))
        rows = [
            [self.who(item.student.id), self.words(item.status), " ".join(item.notes)[:400]]
            for item in results
        ]
        return self.table("student status remark", rows)


def class_page(batch: Batch, matches: list[Match], shown: float, moves: list[Move]) -> str:
    report = _Report(batch)
    moved = [
        [report.who(move.student), report.figure(move.before), report.figure(move.after)] for move in moves
    ]
    set_aside = [[item.file, report.words(item.kind), item.student, item.detail] for item in batch.set_aside]
    body = [
        report.tiles(),
        report.section("scores", report.histogram()),
        report.section("questions", report.questions()),
        report.section("mistakes", report.mistakes()),
        report.section("copying", report.copying(matches, shown)),
        report.section("moved", report.table("student before after", moved)),
        report.section("set_aside", report.table("file status student remark", set_aside)),
        report.section("attention", report.attention()),
    ]
    return page(
        batch.lang,
        pick(batch.key.assignment.title, batch.lang),
        report.words("title"),
        "".join(body),
        "class.css",
    )
