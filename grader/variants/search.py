"""Finding the fairest candidates in a student's stream."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from grader.errors import InputError
from grader.specs.model import Exercise
from grader.specs.source import Where
from grader.variants.candidate import Candidate, Slip, UnfitError
from grader.variants.stream import Stream

MOST_TRIES = 10_000
"""Rejections in a row before a spec is called impossible."""

_PATIENCE = 20  # sound candidates to look through for one that no known mistake passes
_PILOT = 40


class Search:
    """One exercise's candidates. It keeps count of what rejects them, for `grade check`."""

    def __init__(self, exercise: Exercise):
        self.exercise = exercise
        self.drawn = 0
        self.rejections: Counter[tuple[Where, str]] = Counter()

    def sound(self, seed: str, student: str) -> Iterator[Candidate]:
        """The candidates that meet every hard constraint, in the order of the student's stream."""
        stream = Stream(seed, student, self.exercise.id)
        while True:
            yield self._next_sound(stream)

    def _next_sound(self, stream: Stream) -> Candidate:
        for _ in range(MOST_TRIES if self.exercise.is_random else 1):
            self.drawn += 1
            try:
                candidate = Candidate(self.exercise, stream)
                candidate.check()
            except UnfitError as unfit:
                self.rejections[unfit.where, unfit.reason] += 1
            else:
                return candidate
        raise self._impossible()

    def _impossible(self) -> InputError:
        ((where, reason), times), *others = self.rejections.most_common(3)
        if not self.exercise.is_random:
            return self.exercise.source.error(where, f"The fixed data break this: {reason}.")
        also = "".join(f" '{other}' rejected {count:,}." for (_, other), count in others)
        return self.exercise.source.error(
            where,
            f"No variant was found in {MOST_TRIES:,} tries: '{reason}' rejected {times:,} of {self.drawn:,} draws."
            f"{also} Widen the ranges or loosen the constraint.",
        )

    @cached_property
    def inseparable(self) -> set[Slip]:
        """Mistakes that pass on every draw, which it is no use waiting out. The same for all seeds."""
        everything = {
            (ask.id, name) for ask in self.exercise.asks for name in (*ask.known_mistakes, *ask.own_mistakes)
        }
        always = everything
        for candidate in islice(self.sound("pilot", ""), _PILOT):
            always = set(candidate.passing_mistakes(skip=everything - always))
            if not always:
                break
        return always

    def fairest(self, candidates: Iterator[Candidate]) -> Candidate:
        """The first candidate that no known mistake passes, or else the one that fewest do."""
        best = next(candidates)
        fewest = sum(slip not in self.inseparable for slip in best.passing_mistakes())
        for _ in range(_PATIENCE - 1):
            if not fewest:
                break
            candidate = next(candidates)
            passing = len(list(islice(candidate.passing_mistakes(self.inseparable), fewest)))
            if passing < fewest:
                best, fewest = candidate, passing
        return best
