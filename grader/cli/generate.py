from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import Lang, Level, SetName
from grader.errors import InputError


def command(
    name: SetName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where students/ and teacher/ go.")],
    count: Annotated[int, typer.Option(min=1, metavar="N", help="How many variants.")],
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="By default a fresh secret.")] = None,
    feedback: Annotated[Level | None, typer.Option(help="What students see without you.")] = None,
    lang: Lang = None,
) -> None:
    """Draw a variant for each student, with the key."""
    import secrets

    from grader.classroom.handout import holds_work, write_handout
    from grader.marking.key import KEY_FILE, Key, writing_key
    from grader.marking.model import Student
    from grader.specs.sets import load_set
    from grader.variants.dealer import Dealer, assignment_of

    exercise_set = load_set(name)
    if (out / KEY_FILE).exists():
        raise InputError("There is a key here already; choose another --out.", out)
    assignment = assignment_of(
        exercise_set, lang or "en", feedback=feedback.value if feedback else exercise_set.feedback
    )
    dealer = Dealer(exercise_set, seed or secrets.token_hex(16))
    with writing_key(out / KEY_FILE) as writer:
        writer.set_meta(assignment=assignment, seed=dealer.seed)
        writer.put(dealer.deal(Student(f"v{number:03}")) for number in range(1, count + 1))
    with Key(out) as key:
        for variant in key.variants():
            if not holds_work(folder := out / "students" / variant.student.id):
                write_handout(folder, assignment, variant)
    print(f"Wrote {count} variants to {out / 'students'} and the key to {out / KEY_FILE}.")
