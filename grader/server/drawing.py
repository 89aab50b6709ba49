"""Variants that a server draws itself, for students whom no roster names. Only this loads the solver."""

from functools import lru_cache
from threading import Lock

from grader.key.model import Student
from grader.server import papers
from grader.server.models import Assignment, Paper, Person, Work
from grader.server.terms import Terms, terms_of
from grader.specs.model import ExerciseSet
from grader.specs.sets import read_frozen
from grader.variants.again import solve_again
from grader.variants.dealer import Dealer

SOLVER = Lock()  # its caches are not made for threads


@lru_cache(maxsize=16)
def _first_dealer(assignment: Assignment, spec: str) -> Dealer:
    """Kept for its searches, which take longer to tune than a variant takes to draw."""
    meta = Terms(assignment).meta
    assert meta.spec
    return Dealer(read_frozen(meta.spec.sources), meta.seed)


def served_set(assignment: Assignment) -> ExerciseSet:
    return _first_dealer(assignment, assignment.spec).set


def draw(assignment: Assignment, person: Person, attempt: int = 0) -> None:
    """Drawing the same one twice keeps the first."""

    def is_taken(signature: str) -> bool:
        return Paper.objects.filter(signature=signature, work__assignment=assignment).exists()

    first = Work.objects.filter(assignment=assignment, person=person).first()
    student = (
        papers.variant_to_mark(first).student
        if first
        else Student(person.student_id, person.name, person.email)
    )
    seed = terms_of(assignment.pk, assignment.revision).meta.seed
    with SOLVER:
        dealer = Dealer(served_set(assignment), seed, is_taken)
        dealer.searches = _first_dealer(assignment, assignment.spec).searches
        variant = dealer.deal(student, attempt)
    papers.store(assignment, [variant], is_in_folder=False, replace=False)


def solve_anew(assignment: Assignment, work: Work) -> None:
    """For a variant that `rekey` did not see, since it was not in the folder yet."""
    seed = terms_of(assignment.pk, assignment.revision).meta.seed
    with SOLVER:
        (again,) = solve_again([papers.whole_variant(work)], served_set(assignment), seed)
    papers.store(assignment, [again.variant], is_in_folder=False)
