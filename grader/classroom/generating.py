"""Making a key, and adding late students and make-ups to it."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from grader.classroom.directory import Directory, only
from grader.classroom.frozen import freeze, frozen_set, is_frozen
from grader.classroom.papers import attempts
from grader.classroom.progress import progress
from grader.classroom.roster import Roster
from grader.cores import on_all_cores
from grader.errors import InputError, did_you_mean
from grader.marking.key import Key, fold, writing_key
from grader.marking.model import Feedback, Student, Variant
from grader.render.answer_file import FILE_NAME
from grader.specs.model import ExerciseSet
from grader.variants.dealer import Dealer, assignment_of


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
        return str(key.meta["id_column"])


def _dealing(dealer: Dealer, students: list[Student]) -> Iterator[Variant]:
    def first_choices(some: Sequence[Student]) -> Iterator[tuple[Variant, str]]:
        for variant, signature in map(dealer.first_choice, some):
            yield replace(variant), signature  # a copy has no parsed problems to send between processes

    for variant, signature in progress(
        on_all_cores(first_choices, students), "Drawing variants", len(students)
    ):
        yield dealer.admit(variant, signature)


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
    with writing_key(path) as writer:
        writer.set_meta(
            assignment=assignment,
            seed=dealer.seed,
            spec=freeze(order.set, path),
            id_column=order.roster.column,
        )
        writer.put(_dealing(dealer, order.roster.students))
    return Dealt(order.roster.students, dealer.twins)


def _check_settings(order: Order, key: Key) -> None:
    assignment = key.assignment
    if order.set.id not in (assignment.set, Path(key.meta["spec"]["sources"][0][0]).stem):
        raise InputError(
            f"This key is for '{assignment.set}', not '{order.set.id}'. Choose another --out.", key.path
        )
    kept = {"seed": key.meta["seed"], "feedback": assignment.feedback, "lang": assignment.lang}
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
        if name:
            owners = directory.by_code(student.email) or directory.by_name(student.name)
            if owners and name not in owners and directory.students[name].name != student.name:
                message = (
                    f"The id '{student.id}' now has the name or email of '{min(owners)}'. Ids must not move."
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
        known[name] = Student(name, student.name or old.name, student.email or old.email, aliases)
    return new, known


def _may_be(student: Student, old: Student) -> bool:
    if student.email and old.email:
        return fold(student.email) == fold(old.email)
    return not (student.name and old.name) or fold(student.name) == fold(old.name)


def _due_make_up(order: Order, key: Key, directory: Directory) -> list[str]:
    """Asking twice for the same attempt deals it once."""
    had, due = attempts(key), {}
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
        changed = {
            name: replace(key.variant(name), student=student)
            for name, student in known.items()
            if student != directory.students[name]
        }
        if not (new or dealt.make_ups or changed):
            return dealt
        dealer = Dealer(frozen_set(key) if dealt.is_spec_edited else order.set, key.meta["seed"])
        if dealt.make_ups and not dealer.set.is_random:
            raise InputError("This set's data are fixed, so a make-up would be the same sheet.", key.path)
        replaced = [*key.replaced(), *map(key.variant, dealt.make_ups)]
        for variant in chain(key.variants(), replaced):
            dealer.remember(variant)
    with writing_key(path) as writer:
        writer.put(changed.values())
        writer.put(_dealing(dealer, new))
        writer.put(
            dealer.deal(known.get(name, directory.students[name]), order.attempt) for name in dealt.make_ups
        )
        writer.set_replaced(replaced)
    dealt.twins = dealer.twins
    return dealt
