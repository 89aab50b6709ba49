"""A worker process, and the two pipes between it and its parent.

A standard pool would not do. Its workers outlive a killed parent, which keeps a folder locked, and where
they are spawned they run the user's script again.
"""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any, NamedTuple

Work = Callable[[Iterable[Any]], Iterator[Any]]

_READY = b"The worker is ready.\n"  # Python's own start may have printed something before it
_LAST_MOMENTS = 0.5  # seconds in which a worker that is no longer wanted may finish writing a file
_START = "import sys; sys.path[:] = sys.argv[1:]; from grader.workers import serve_parent; serve_parent()"


class Failed(NamedTuple):
    """In place of a result."""

    error: Exception


def collect_garbage_often() -> None:
    """A start collects none, to be quick, but a long job would hold too much. Oftener costs a tenth of a rekey."""
    first, *others = gc.get_threshold()
    gc.set_threshold(min(first, 400_000), *others)


def _send(pipe: IO[bytes], content: bytes) -> None:
    pipe.write(len(content).to_bytes(8, "big") + content)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8), "big")
    if not size or len(content := pipe.read(size)) < size:
        raise EOFError
    return content


def _serve(requests: IO[bytes], replies: IO[bytes], work: Work | None, items: Sequence[Any] = ()) -> None:
    """The worker's life. A forked one has the `work` and the `items` already; a spawned one is sent them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl+C means
    inbox, busy, results = SimpleQueue[bytes](), Lock(), list[Any]()

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                inbox.put(_receive(requests))
        busy.acquire(timeout=_LAST_MOMENTS)
        os._exit(0)

    def asked() -> Iterator[Any]:
        replies.write(_READY)
        replies.flush()
        while True:
            share = pickle.loads(inbox.get())
            with busy:
                yield from items[share] if isinstance(share, slice) else share
            _send(replies, pickle.dumps(results))
            collect_garbage_often()
            results.clear()

    Thread(target=listen, daemon=True).start()
    try:
        for result in (work or pickle.loads(inbox.get()))(asked()):
            results.append(result)
    except Exception as error:
        _send(replies, pickle.dumps([*results, Failed(error)]))


def serve_parent() -> None:
    gc.set_threshold(700_000, 20, 100)  # collecting garbage during imports costs a third of the start
    # The pipes leave the standard streams: on Windows no library can load while a thread reads stdin.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    try:
        _serve(requests, replies, None)
    finally:
        os._exit(0)


class Worker:
    """The parent's end. The worker lives until its pipe closes, as it does when the parent is killed."""

    def __init__(
        self, requests: IO[bytes], replies: IO[bytes], wait: Callable[[], object], work: bytes = b""
    ):
        self._requests, self._replies, self._wait, self._work = requests, replies, wait, work

    @classmethod
    def forked(cls, work: Work, items: Sequence[Any], others: list["Worker"]) -> "Worker":
        """It starts at once, with every cache in place."""
        (asked, requests), (replies, answered) = os.pipe(), os.pipe()
        if not (child := os.fork()):
            try:
                ends = (pipe.fileno() for other in others for pipe in (other._requests, other._replies))
                for end in (requests, replies, *ends):
                    os.close(end)
                _serve(os.fdopen(asked, "rb"), os.fdopen(answered, "wb"), work, items)
            finally:
                os._exit(0)
        os.close(asked)
        os.close(answered)
        return cls(os.fdopen(requests, "wb"), os.fdopen(replies, "rb"), lambda: os.waitpid(child, 0))

    @classmethod
    def spawned(cls, pickled_work: bytes) -> "Worker":
        """A fresh Python, which imports what the work names and never the parent's main script."""
        import subprocess

        process = subprocess.Popen(
            [sys.executable, "-P", f"-Xutf8={sys.flags.utf8_mode}", "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert process.stdin and process.stdout
        return cls(process.stdin, process.stdout, process.wait, pickled_work)

    def is_ready(self) -> bool:
        """Waits until it has started, or has failed to."""
        with suppress(OSError, ValueError):
            if self._work:
                _send(self._requests, self._work)
            return any(line.endswith(_READY) for line in self._replies)
        return False

    def results(self, items: Sequence[Any], share: slice) -> list[Any]:
        """The last may be a `Failed`, and then the worker has ended."""
        try:
            _send(self._requests, pickle.dumps(items[share] if self._work else share))
            results: list[Any] = pickle.loads(_receive(self._replies))
            return results
        except (EOFError, OSError):
            return [Failed(OSError("A worker process was stopped. Run the command again to finish."))]
        except Exception as error:
            return [Failed(error)]

    def dismiss(self) -> None:
        with suppress(OSError):
            self._requests.close()

    def join(self) -> None:
        with suppress(ChildProcessError):  # where the parent ignores SIGCHLD
            self._wait()
        self._replies.close()
