"""Write the seminar's solutions anew: `python solutions/regenerate.py`."""

import sys
from pathlib import Path

from grader.cli.lookup import practice
from grader.files import write_whole
from grader.language import languages
from grader.render.answer_file import FILE_NAME, answer_file
from grader.render.markdown import write_solution

SET = "seminar"


def regenerate(folder: Path) -> None:
    assignment, variant = practice(SET, None, from_bank=True)
    for stale in folder.glob("figures/*.svg"):
        stale.unlink()
    write_whole(folder / FILE_NAME, answer_file(assignment, variant, filled=True))
    for lang in languages():
        print(f"Wrote {write_solution(assignment, variant, lang, folder)}")


if __name__ == "__main__":
    regenerate(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name(SET))
