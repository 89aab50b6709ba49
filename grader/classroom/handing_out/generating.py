"""Making a key, and adding late students and make-ups to it."""

import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.handing_out.frozen import freeze, frozen_set, is_frozen, migrate
from grader.classroom.handing_out.papers import Papers
from grader.classroom.roster.directory import Directory, only
from grader.classroom.roster.names import fits
from grader.classroom.roster.reading import Roster
from grader.errors import InputError, did_you_mean
from grader.key.meta import Feedback, Meta
from grader.key.model import Student, fold
from grader.key.store import Key
from grader.key.writing import KeyWriter, adding_to_key, replacing_key
from grader.render.answer_file import FILE_NAME
from grader.specs.model import ExerciseSet
from grader.variants.dealer import Dealer, assignment_of
from grader.variants.whole_class import dealt_rows


@dataclass
class Order:
    """What the teacher asked for. A setting that is None is the key's, or else the default."""

    set: ExerciseSet
    roster: Roster
    seed: str | None = None
    feedback: Feedback | None = None
    lang: str | None = None
    make_ups: list[str] = field(default_factory=list)
    attempt: int = 1


@dataclass
class Dealt:
    new: list[Student]
    twins: int = 0
    make_ups: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # in the key, and no longer on the roster
    is_spec_edited: bool = False


def usual_id_column(path: Path) -> str:
    if not path.exists():
        return ""
    with Key(path) as key:
        return key.meta.id_column


def _deal(dealer: Dealer, students: Sequence[Student], writer: KeyWriter) -> None:
    with closing(dealt_rows(dealer, students)) as rows:
        for student, row in rows:
            writer.put_rows(student, [row])


def start_key(order: Order, path: Path) -> Dealt:
    if order.make_ups:
        raise InputError(
            "There is no key here, and a make-up is for a student who has a variant.", path.parents[1]
        )
    if stray := next((path.parents[1] / "students").glob(f"*/{FILE_NAME}"), None):
        message = "This handout's key is gone, and a new one would not fit it. Put teacher/ back, or choose another --out."
        raise InputError(message, stray)
    dealer = Dealer(order.set, order.seed or secrets.token_hex(16))
    assignment = assignment_of(order.set, order.lang or "en", feedback=order.feedback or order.set.feedback)
    with replacing_key(
        path, Meta(assignment, dealer.seed, freeze(order.set, path), order.roster.column)
    ) as writer:
        _deal(dealer, order.roster.students, writer)
    return Dealt(order.roster.students, dealer.twins)


def _check_settings(order: Order, key: Key) -> None:
    assignment = key.assignment
    if order.set.id not in (assignment.set, Path(key.spec.sources[0].name).stem):
        raise InputError(
            f"This key is for '{assignment.set}', not '{order.set.id}'. Choose another --out.", key.path
        )
    kept = {"seed": key.meta.seed, "feedback": assignment.feedback, "lang": assignment.lang}
    for option, value in kept.items():
        if getattr(order, option) not in (None, "", value):
            message = (
                f"This key was made with another --{option}. Leave the option out, or choose another --out."
            )
            raise InputError(message, key.path)


def _sort_out(roster: Roster, directory: Directory) -> tuple[list[Student], dict[str, Student]]:
    """The roster's newcomers, and its students who are in the key, with their details brought up to date."""
    by_id = {fold(name): name for name in directory.students}
    listed = {fold(student.id) for student in roster.students}
    new, known = [], {}
    for student in roster.students:
        name = by_id.get(fold(student.id))
        if name and student == directory.students[name] and name not in student.aliases:
            known[name] = student
            continue
        if name:
            owners = directory.by_code(student.email) or directory.by_name(student.name)
            if owners and name not in owners and directory.students[name].name != student.name:
                message = (
                    f"The id '{student.id}' now has the name or email of '{min(owners)}'. Ids must not move."
                )
                raise InputError(message, roster.file)
            if _is_another(student, old := directory.students[name]):
                message = (
                    f"The id '{student.id}' belongs to {old.name}, and now has another name and email. Give "
                    f"{student.name} an id of their own. If they are one person, change one of the two at a time."
                )
                raise InputError(message, roster.file)
        else:  # the same person under another id: 7 for 007, or an email for a number
            name = only(directory.by_code(student.email) or directory.by_code(student.id))
            if (
                not name
                or fold(name) in listed
                or name in known
                or not _may_be(student, directory.students[name])
            ):
                new.append(student)
                continue
        old = directory.students[name]
        aliases = [
            alias for alias in dict.fromkeys([*old.aliases, student.id, *student.aliases]) if alias != name
        ]
        known[name] = Student(
            name, student.name or old.name, student.email or old.email, aliases, student.lang or old.lang
        )
    return new, known


def _is_another(student: Student, old: Student) -> bool:
    """A newcomer under a used id would be sent its owner's link and marks."""
    is_known = student.name and old.name and student.email and old.email
    return bool(is_known) and fold(student.email) != fold(old.email) and not fits(old.name, student.name)


def _may_be(student: Student, old: Student) -> bool:
    if student.email and old.email:
        return fold(student.email) == fold(old.email)
    return not (student.name and old.name) or fold(student.name) == fold(old.name)


def _due_make_up(order: Order, key: Key, directory: Directory) -> list[str]:
    """Asking twice for the same attempt deals it once."""
    had, due = Counter(key.make_ups()), {}
    for text in order.make_ups:
        if not (name := directory.called(text)):
            raise InputError(
                f"The key has no student '{text}'.{did_you_mean(text, directory.students)}", key.path
            )
        if order.attempt > had[fold(name)] + 1:
            raise InputError(f"The next make-up of '{name}' is --attempt {had[fold(name)] + 1}.", key.path)
        if order.attempt > had[fold(name)]:
            due[name] = True
    return list(due)


def extend_key(order: Order, path: Path) -> Dealt:
    """Everyone gets the same quiz, so newcomers are dealt from the spec that the key froze."""
    with Key(path) as key:
        _check_settings(order, key)
        directory = Directory(key.students())
        new, known = _sort_out(order.roster, directory)
        left = [name for name in directory.students if name not in known] if order.roster.file else []
        dealt = Dealt(new, 0, _due_make_up(order, key, directory), left, not is_frozen(order.set, key))
        changed = [student for name, student in known.items() if student != directory.students[name]]
        if not (new or dealt.make_ups or changed):
            return dealt
        exercise_set = frozen_set(key) if dealt.is_spec_edited else order.set
        if dealt.make_ups and not exercise_set.is_random:
            raise InputError("This set's data are fixed, so a make-up would be the same sheet.", key.path)
    make_ups = [known.get(name, directory.students[name]) for name in dealt.make_ups]
    dealt.twins = add_students(path, exercise_set, new, changed, make_ups, order.attempt)
    if moved := [student.id for student in changed if student.lang != directory.students[student.id].lang]:
        with Key(path) as key:
            Papers(key).rewrite(moved)
    return dealt


def add_students(
    path: Path,
    exercise_set: ExerciseSet,
    new: Sequence[Student],
    changed: Sequence[Student] = (),
    make_ups: Sequence[Student] = (),
    attempt: int = 1,
) -> int:
    """Deal from the key's own set, reading no classmate's variant. Returns how many had to be twins."""
    migrate(path)
    with Key(path) as key, adding_to_key(path) as writer:
        dealer = Dealer(exercise_set, key.meta.seed, key.has_answers)
        for student in changed:
            writer.describe(student)
        _deal(dealer, new, writer)
        writer.put(dealer.deal(student, attempt) for student in make_ups)
    return dealer.twins
