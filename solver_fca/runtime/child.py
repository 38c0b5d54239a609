"""The program that `isolation.Child` runs: read a call, send its items, repeat."""

import os
import pickle
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any, BinaryIO

from solver_fca.errors import FCAError, SolverError

_PR_SET_PDEATHSIG = 1


class Message(Enum):
    STARTED = auto()
    ITEM = auto()
    DONE = auto()
    ERROR = auto()
    DIED = auto()


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    def send(kind: Message, value: Any) -> None:
        replies.write(pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL))
        replies.flush()

    while True:
        try:
            function, arguments, memory = pickle.load(requests)
        except EOFError:
            return
        try:
            with _memory_limit(memory):
                for item in function(*arguments):
                    send(Message.ITEM, item)
            send(Message.DONE, None)
        except MemoryError:
            error: Exception = MemoryError()
        except FCAError as known:
            error = known
        except Exception as unknown:
            error = SolverError(f"{function.__module__} failed: {unknown!r}")
        else:
            continue
        send(Message.ERROR, error)  # only now, with the failed call's memory released


@contextmanager
def _memory_limit(size: int) -> Iterator[None]:
    """Let the process grow by `size` bytes, so that it fails before the machine does."""
    if sys.platform != "linux":
        yield
        return
    import resource

    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    before = resource.getrlimit(resource.RLIMIT_AS)
    with suppress(ValueError, OverflowError):  # a lower limit is in force already
        resource.setrlimit(resource.RLIMIT_AS, (in_use + size, before[1]))
    try:
        yield
    finally:  # the next request, which may be larger, is read before its limit is known
        resource.setrlimit(resource.RLIMIT_AS, before)


def _die_with_parent() -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def main() -> None:
    _die_with_parent()
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a solver prints goes to the log
    serve(sys.stdin.buffer, channel)
