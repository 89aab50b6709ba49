"""Figures in words. Portable."""

from collections.abc import Sequence

from grader.language import local_numbers, pick, say
from grader.marking.model import Block
from grader.render import wording
from grader.render.elements import confusion_rows, share


def listed(points: Sequence[Sequence[object]], lang: str) -> str:
    return "; ".join(wording.point(x, y, lang) for x, y in points)


def described(block: Block, lang: str) -> str:
    """A figure in words: its alt text, and all that a statement needs where there are no pictures."""
    kind = block["kind"]
    if kind == "confusion":
        head, *rows = confusion_rows(block, lang)
        cells = (f"{row[0]}, {head[place].lower()}: {row[place]}" for row in rows for place in (1, 2))
        return say(lang, "figure.confusion", cells="; ".join(cells))
    if kind == "score_line":
        scored = list(zip(block["values"], block["labels"], strict=True))
        ones, zeros = ("; ".join(v for v, label in scored if label == side) or "—" for side in (1, 0))
        words = say(lang, "figure.score_line", positives=ones, negatives=zeros)
        cut = f" {say(lang, 'table.threshold')}: {block['threshold']}." if block["threshold"] else ""
        return local_numbers(words + cut, lang)
    if kind == "equal_f":
        points = [(share(tp, tp + fn), share(tp, tp + fp)) for tp, fp, fn, _ in block["models"]]
        models = "; ".join(
            f"{name} {wording.point(*point, lang)}".strip()
            for name, point in zip(model_names(block, lang), points, strict=False)
        )
        words = say(lang, "figure.equal_f", beta=local_numbers(block["beta"], lang))
        return f"{words} {say(lang, 'figure.models', points=models)}" if models else words
    positives, negatives = block["counts"][-1]
    if kind == "roc":
        points = [(share(fp, negatives), share(tp, positives)) for tp, fp in ((0, 0), *block["counts"])]
    else:
        points = [(share(tp, positives), share(tp, tp + fp)) for tp, fp in block["counts"]]
    if block.get("worked") and len(points) > 30:
        return say(lang, f"metric.{kind}_curve")
    return say(lang, f"figure.{kind}_points", points=listed(points, lang))


def model_names(block: Block, lang: str) -> Sequence[str]:
    """As the statement calls them, in a solution; else letters in order, if there are several."""
    if "names" in block:
        return [pick(name, lang) for name in block["names"]]
    return "ABCD" if len(block["models"]) > 1 else [""]
