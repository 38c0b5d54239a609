"""One budget carries the limits, cancellation and progress into every long loop."""

import math
import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import islice
from numbers import Integral, Real
from typing import Any, Self, TypedDict, TypeVar

from solver_fca.errors import (
    ArgumentError,
    CancelledError,
    InputError,
    MemoryLimitError,
    TimeLimitError,
)

DEFAULT_MEMORY_LIMIT = 4.0  # gigabytes
GIGABYTE = 10**9
MOST_JOBS = 1024
_MOST_WORK = 1 << 60  # the kernels count steps in 64 bits

# Twice what a thread may occupy unasked: its stack, small tables, and the freed memory that the
# allocator keeps for it.
_GIGABYTES_PER_THREAD = 0.125

Item = TypeVar("Item")

# Set while a thread runs one of several tasks that share the memory limit. It is called with the
# bytes that the task needs, and returns once the task may have them.
current_task: ContextVar[Callable[[int], None] | None] = ContextVar("task", default=None)


@dataclass
class Progress:
    """How far the current stage of a job has come. `total` is None where it is not known."""

    stage: str = ""
    done: int = 0
    total: int | None = None


class Budget:
    """What a job may spend. Long loops call `check` or `advance`, which raise once it is spent.

    Args:
        time_limit: Seconds of wall time from now. None for no limit.
        memory_limit: Gigabytes that the job's tables may occupy; 4 by default.
        jobs: The most threads to use: every available core by default, and no more than one for
            each 125 MB of the memory limit.
        budget: An enclosing budget. Its deadline and cancellation hold here too, and it supplies
            whatever is not given.
        on_progress: Called with the job's `Progress` many times a second, from any thread.
        work_limit: Steps that one concept's exact count may take, of about a nanosecond each.
        scheduler: The address of a Dask cluster, for the work that can be spread over one.

    Attributes:
        statistics: What methods report of their work, such as "nodes visited".
        notes: What was decided for the user, such as a threshold.
        tiny_slices: For a check: the work of the job's first slices, which are so short that even
            a tiny search is split among threads.

    >>> budget = Budget(time_limit=60)
    >>> inner = Budget(jobs=1, budget=budget)
    >>> budget.cancel()
    >>> inner.check()
    Traceback (most recent call last):
    solver_fca.errors.CancelledError: the job was cancelled
    """

    def __init__(
        self,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        jobs: int | None = None,
        budget: Self | None = None,
        on_progress: Callable[[Progress], None] | None = None,
        work_limit: float | None = None,
        scheduler: str | None = None,
    ) -> None:
        limits = {"time limit": time_limit, "memory limit": memory_limit, "work limit": work_limit}
        for name, value in limits.items():
            if value is not None and not (isinstance(value, Real) and value > 0):
                raise InputError(f"the {name} must be a positive number, not {value!r}")
        if jobs is not None and not (isinstance(jobs, Integral) and 1 <= jobs <= MOST_JOBS):
            raise InputError(f"the number of jobs must be from 1 to {MOST_JOBS}, not {jobs!r}")
        if not isinstance(budget, Budget | None) or not isinstance(scheduler, str | None):
            raise ArgumentError("budget must be a Budget, and scheduler an address")
        if on_progress is not None and not callable(on_progress):
            raise ArgumentError("on_progress must be a function")
        self.time_limit = time_limit
        self.memory_limit: float = memory_limit or (
            budget.memory_limit if budget else DEFAULT_MEMORY_LIMIT
        )
        affordable = int(min(self.memory_limit / _GIGABYTES_PER_THREAD, MOST_JOBS)) or 1
        self.jobs: int = (
            budget.jobs if budget and not jobs else min(int(jobs or available_cores()), affordable)
        )
        work_limit = work_limit or (budget.work_limit if budget else 0)
        self.work_limit: int = math.ceil(min(work_limit, _MOST_WORK))
        self.scheduler: str | None = scheduler or (budget.scheduler if budget else None)
        self.progress: Progress = budget.progress if budget else Progress()
        self.statistics: Counter[str] = budget.statistics if budget else Counter()
        self.notes: list[str] = budget.notes if budget else []
        self.tiny_slices: Iterator[int] | None = budget.tiny_slices if budget else None
        self._deadline = math.inf if time_limit is None else time.monotonic() + time_limit
        self._enclosing = budget
        self._on_progress = on_progress
        self._cancelled = False

    @property
    def seconds_left(self) -> float:
        """The time until the nearest deadline, infinite if there is none."""
        own = self._deadline - time.monotonic()
        return min(own, self._enclosing.seconds_left) if self._enclosing else own

    def check(self) -> None:
        """Raise if the job must stop. Being Python code, this also lets Ctrl-C in."""
        if self._enclosing:
            self._enclosing.check()
        if self._cancelled:
            raise CancelledError("the job was cancelled")
        if time.monotonic() > self._deadline:
            raise TimeLimitError(f"the time limit of {self.time_limit:g} s was reached")
        if self._on_progress:
            self._on_progress(self.progress)

    def cancel(self) -> None:
        """Make every later `check` raise. Safe to call from any thread."""
        self._cancelled = True

    def begin(self, stage: str, total: int | None = None) -> None:
        """Start a stage of the job, named for the user: "finding concepts"."""
        self.progress.stage, self.progress.done, self.progress.total = stage, 0, total
        self.check()

    def advance(self, count: int = 1) -> None:
        """Record finished items of the current stage, then `check`."""
        self.progress.done += count
        self.check()

    def watching(self, items: Iterable[Item], every: int = 1000) -> Iterator[Item]:
        """The items, with a `check` before every thousand: for loops whose steps are tiny."""
        items = iter(items)
        while batch := list(islice(items, every)):
            self.check()
            yield from batch

    def holding(self, batches: Iterable[Item], purpose: str) -> Iterator[Item]:
        """The batches, for as long as they and a copy of them fit in the memory limit."""
        nbytes = 0
        for batch in batches:
            nbytes += batch.nbytes  # type: ignore[attr-defined]
            self.require_memory(2 * nbytes, purpose)
            yield batch

    def within(self, room: float) -> "Budget":
        """The same limits for a trial that may take only so many bytes."""
        return Budget(memory_limit=min(room / GIGABYTE, self.memory_limit), budget=self)

    def unobserved(self) -> "Budget":
        """The same limits for a part of the job whose own stages are of no interest."""
        inner = Budget(budget=self)
        inner.progress, inner.statistics, inner.notes = Progress(), Counter(), []
        return inner

    def here(self) -> "Budget":
        """The same, for a part that is not worth a cluster."""
        inner = self.unobserved()
        inner.scheduler = None
        return inner

    def require_memory(self, size: int, purpose: str) -> None:
        """Refuse, before they are allocated, `size` bytes that would pass the memory limit."""
        if size > self.memory_limit * GIGABYTE:
            raise self.out_of_memory(purpose)
        if wait_for := current_task.get():
            wait_for(size)

    def out_of_memory(self, purpose: str) -> MemoryLimitError:
        return MemoryLimitError(
            f"{purpose} would not fit in the memory limit of {self.memory_limit:g} GB, "
            "which --memory-limit raises"
        )


class Limits(TypedDict, total=False):
    """The keyword arguments that every long-running function accepts; see `Budget`."""

    time_limit: float | None
    memory_limit: float | None
    jobs: int | None
    work_limit: float | None
    scheduler: str | None
    budget: Budget | None


def split_limits(options: Mapping[str, Any]) -> tuple[Budget, dict[str, Any]]:
    """The budget that the limits among some keyword arguments make, and the other arguments."""
    others = dict(options)
    return Budget(
        **{key: others.pop(key) for key in Limits.__annotations__ if key in others}
    ), others


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
