"""Run a function in a child process, which can be killed and whose crash is only an error.

Native solvers ignore Ctrl-C, overrun their own time limits, print on standard output and abort
when memory runs out. A process of their own answers all four. It is kept for the next call.
"""

import atexit
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from solver_fca.errors import ForkedError, SolverError
from solver_fca.runtime.budget import GIGABYTE, Budget
from solver_fca.runtime.child import Message

Item = TypeVar("Item")

_POLL_SECONDS = 0.05
_SIGNS_OF_NO_MEMORY = ("bad_alloc", "memoryerror", "out of memory", "cannot allocate")

_idle: list["Child"] = []
_living: set["Child"] = set()


def isolated(
    function: Callable[..., Iterable[Item]], *arguments: Any, name: str, budget: Budget
) -> Generator[Item, None, None]:
    """The items of `function(*arguments)`, computed in a child. `name` is for error messages."""
    child = _take_child()
    try:
        yield from child.call(function, arguments, name, budget)
    except BaseException:
        child.close()
        raise
    _idle.append(child)


def _take_child() -> "Child":
    while True:
        try:
            child = _idle.pop()
        except IndexError:
            return Child()
        if child.is_alive():
            return child
        child.close()  # killed while it waited, which is no fault of the next solver


class Child:
    """A Python process that answers one call at a time, and does not outlive this one."""

    def __init__(self) -> None:
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (closed with the child)
        self._messages: queue.Queue[tuple[Message, Any]] = queue.Queue(64)
        self._closed = False
        self._parent = os.getpid()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        kind, value = self._messages.get()
        if kind == Message.ERROR:
            self._log.close()
            raise value
        self._process: subprocess.Popen[bytes] = value
        _living.add(self)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(
        self, function: Callable[..., Iterable[Item]], arguments: Any, name: str, budget: Budget
    ) -> Generator[Item, None, None]:
        assert self._process.stdin
        self._log.seek(0)  # what earlier calls printed must not explain this one's crash
        self._log.truncate()
        with suppress(BrokenPipeError):  # its death is reported below
            request = function, arguments, int(min(budget.memory_limit * GIGABYTE, sys.maxsize))
            pickle.dump(request, self._process.stdin, pickle.HIGHEST_PROTOCOL)
            self._process.stdin.flush()
        while True:
            budget.check()
            try:
                kind, value = self._messages.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if kind == Message.ITEM:
                yield value
                if os.getpid() != self._parent:
                    raise ForkedError
            elif kind == Message.DONE:
                return
            elif kind == Message.ERROR and not isinstance(value, MemoryError):
                raise value
            else:
                raise self._explain(name, budget, out_of_memory=kind == Message.ERROR)

    def close(self) -> None:
        if self._closed or os.getpid() != self._parent:  # a fork leaves its parent's child alone
            return
        _living.discard(self)
        self._closed = True
        self._process.kill()
        self._process.wait()
        while self._listener.is_alive():
            with suppress(queue.Empty):  # make room for whatever it still wants to say
                self._messages.get(timeout=0.001)
        for file in filter(None, [self._process.stdin, self._process.stdout, self._log]):
            with suppress(OSError):
                file.close()

    def _listen(self) -> None:
        # Linux ties the child's life to the thread that starts it, so that is this one.
        try:
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", "from solver_fca.runtime.child import main; main()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=os.environ | {"PYTHONPATH": _import_path(), "OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,  # Ctrl-C is for the parent to act on
            )
        except Exception as error:
            self._messages.put((Message.ERROR, error))
            return
        self._messages.put((Message.STARTED, process))
        assert process.stdout
        try:
            while not self._closed:
                self._messages.put(pickle.load(process.stdout))
        except (EOFError, pickle.UnpicklingError):
            pass  # the child has died, perhaps in the middle of a message
        except Exception as error:  # no room for an answer, say; the caller must not wait for it
            self._messages.put((Message.ERROR, error))
        self._messages.put((Message.DIED, None))

    def _explain(self, name: str, budget: Budget, out_of_memory: bool) -> Exception:
        if out_of_memory:
            return budget.out_of_memory(name)
        status = self._process.wait()
        self._log.seek(0)
        said = self._log.read().decode(errors="replace")
        if any(sign in said.lower() for sign in _SIGNS_OF_NO_MEMORY):
            return budget.out_of_memory(name)
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        last_words = "".join(f": {line}" for line in said.strip().splitlines()[-1:])
        return SolverError(f"{name} crashed ({cause}){last_words}")


def _import_path() -> str:
    return os.pathsep.join(folder or os.curdir for folder in sys.path)


@atexit.register
def _close_all() -> None:
    """Also those of half-read listings, which cannot be closed once the threads have stopped."""
    for child in list(_living):
        child.close()


if hasattr(os, "register_at_fork"):  # a fork must not talk to its parent's children
    os.register_at_fork(after_in_child=_idle.clear)
