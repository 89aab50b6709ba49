"""Work on a whole class, on every core.

This process starts on the items, and calls in workers once it sees that the rest will pay for their start.
Everyone then takes the next items as they come free, and the results are put back in order.
"""

import gc
import os
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar

from grader.progress import progress

if TYPE_CHECKING:
    from grader.workers import Work, Worker

Item = TypeVar("Item")
Result = TypeVar("Result")

_FORKING, _SPAWNING = 0.02, 0.75  # seconds of work left that each process must get
_MOST_PROCESSES = 8
_SHARE_SECONDS, _LARGEST_SHARE = 0.03, 64  # how much a worker takes at once
_SHARES_AHEAD = 8  # for each process; results wait in memory until all before them are done
_SWITCH_SECONDS = 1e-4  # how long a worker's reply waits for this process to pause its own work


def can_fork() -> bool:
    """macOS's own libraries do not survive a fork, nor does a lock that another thread holds."""
    return sys.platform == "linux" and threading.active_count() == 1


def usable_cores() -> int:
    """By this process's affinity and its container's quota."""
    if sys.platform == "linux" and (cores := len(os.sched_getaffinity(0))) <= 2:
        return cores  # importing loky would cost more than one worker too many
    from loky import cpu_count

    return int(cpu_count())


class _Job:
    def __init__(self, work: "Work", items: Sequence[Any], seconds_each: float):
        self._work, self._items, self._seconds_each = work, items, seconds_each
        self._changed = threading.Condition()
        self._taken = self._given = 0  # items that someone has begun, and results that the caller has
        self._done: dict[int, Any] = {}
        self._workers: list[Worker] = []
        self._feeders: list[threading.Thread] = []

    @property
    def _share(self) -> int:
        return int(min(1 + _SHARE_SECONDS / max(self._seconds_each, 1e-6), _LARGEST_SHARE))

    def _is_too_far_ahead(self) -> bool:
        return self._taken - self._given >= _SHARES_AHEAD * (len(self._workers) + 1) * self._share

    def _take(self, count: int) -> slice:
        start, self._taken = self._taken, min(self._taken + count, len(self._items))
        return slice(start, self._taken)

    def _feed(self, worker: "Worker") -> None:
        """A thread's job: keep one worker busy. One that fails to start is done without."""
        from grader.workers import Failed

        is_alive = worker.is_ready()
        while is_alive:
            with self._changed:
                self._changed.wait_for(lambda: not self._is_too_far_ahead())
                if not (left := len(self._items) - self._taken):
                    return
                share = self._take(min(self._share, 1 + left // (2 * len(self._workers) + 2)))
            start, results = perf_counter(), worker.results(self._items, share)
            is_alive = not isinstance(results[-1], Failed)
            with self._changed:
                self._seconds_each = (self._seconds_each + (perf_counter() - start) / len(results)) / 2
                self._done.update(enumerate(results, share.start))
                self._changed.notify_all()

    def _call_in_workers(self, first_seconds: float) -> bool:
        """Whether that is settled. A spawned worker has to fill its caches too, as the first item did here."""
        left, is_forked = len(self._items) - self._taken, can_fork()
        wanted = int(left * self._seconds_each / (_FORKING if is_forked else _SPAWNING + first_seconds / 2))
        if min(wanted, left) < 2:
            return False
        import pickle

        from grader.key.pictures import WithPictures
        from grader.workers import Worker, collect_garbage_often

        count = min(wanted, left, usable_cores(), _MOST_PROCESSES) - 1
        pickled = pickle.dumps(WithPictures(self._work)) if count and not is_forked else b""
        gc.freeze()  # or each forked worker's collector would walk, and so copy, all of the parent's memory
        with suppress(OSError):  # with no room for another process, those that there are do it all
            for _ in range(count):
                self._workers.append(
                    Worker.forked(self._work, self._items, self._workers)
                    if is_forked
                    else Worker.spawned(pickled)
                )
        gc.unfreeze()
        collect_garbage_often()
        sys.setswitchinterval(_SWITCH_SECONDS)
        for worker in self._workers:
            self._feeders.append(threading.Thread(target=self._feed, args=(worker,), daemon=True))
            self._feeders[-1].start()
        return True

    def _alone(self, do: Callable[[int], Any]) -> Iterator[Any]:
        """The results until workers have been thought of."""
        first = later = 0.0
        while self._taken < len(self._items) and not self._call_in_workers(first):
            start = perf_counter()
            result = do(place := self._take(1).start)
            if place:
                later += perf_counter() - start
                self._seconds_each = later / place
            else:
                first = perf_counter() - start
            self._given += 1
            yield result

    def _together(self, do: Callable[[int], Any]) -> Iterator[Any]:
        from grader.workers import Failed

        while self._given < len(self._items):
            with self._changed:
                self._changed.wait_for(
                    lambda: (
                        self._given in self._done
                        or (self._taken < len(self._items) and not self._is_too_far_ahead())
                    )
                )
                if (place := None if self._given in self._done else self._take(1).start) is None:
                    result = self._done.pop(self._given)
                    self._given += 1
                    self._changed.notify_all()
            if place is not None:
                try:
                    self._done[place] = do(place)
                except (
                    Exception
                ) as error:  # it waits its turn, so that the first error is always the one told
                    self._done[place] = Failed(error)
                    with self._changed:
                        self._items = self._items[: self._taken]
            elif isinstance(result, Failed):
                raise result.error
            else:
                yield result

    def results(self) -> Generator[Any, None, None]:
        own, usual_switch = list[Any](), sys.getswitchinterval()
        results = self._work(own.pop() for _ in self._items)

        def do(place: int) -> Any:
            own.append(self._items[place])
            return next(results)

        try:
            yield from self._alone(do)
            if self._given < len(self._items):
                yield from self._together(do)
        finally:
            with self._changed:
                self._taken = self._given = len(self._items)
                self._changed.notify_all()
            for worker in self._workers:
                worker.dismiss()
            for feeder in self._feeders:
                feeder.join()
            for worker in self._workers:
                worker.join()
            sys.setswitchinterval(usual_switch)
            if isinstance(results, Generator):
                results.close()


def in_batches(items: Sequence[Item], largest: int, fewest: int) -> list[Sequence[Item]]:
    """Of even size. With too few of them, cores would stand idle at the end."""
    size = len(items)
    count = max(-(-size // largest), min(fewest, size))
    return [items[size * place // count : size * (place + 1) // count] for place in range(count)]


def on_all_cores(
    work: Callable[[Iterable[Item]], Iterator[Result]],
    items: Sequence[Item],
    label: str,
    seconds_each: float = 0,
) -> Generator[Result, None, None]:
    """`work(items)`, in order, with a progress bar. `seconds_each` is a guess, for a few long items.

    `work` gives one result for an item before it takes the next, and no item may affect another. It is pickled
    for a spawned worker, as the items and the results are, so it is a `partial` of a module's own function.
    """
    with closing(_Job(work, items, seconds_each).results()) as results:
        yield from progress(results, label, len(items))
