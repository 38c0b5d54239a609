"""Tasks on this machine: in the caller while they are quick, then on threads or child processes."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any

from solver_fca.errors import MemoryLimitError
from solver_fca.runtime import threads
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.executors import remote

_SECONDS_WORTH_PROCESSES = 0.5
_INTERPRETER = 0.06  # gigabytes, for a child before it has done anything


def completed(
    task: Callable[..., Any], shared: Any, items: Sequence[Any], budget: Budget, holds_gil: bool
) -> Generator[tuple[int, Any], None, None]:
    quiet = budget.unobserved()
    quiet.statistics = budget.statistics
    if not holds_gil:
        yield from threads.completed(lambda item, own: task(shared, item, own), items, quiet)
        return
    waiting = dict(enumerate(items))
    patience = time.monotonic() + _SECONDS_WORTH_PROCESSES
    share = budget.memory_limit / budget.jobs - _INTERPRETER
    may_start_children = budget.jobs > 1 and share > _INTERPRETER
    for index, item in enumerate(items):
        if may_start_children and len(waiting) > 1 and time.monotonic() >= patience:
            may_start_children = False
            # What does not fit in a child's share of the memory is left to run here, alone.
            with suppress(MemoryLimitError):
                yield from _in_children(task, shared, waiting, Budget(None, share, budget=quiet))
        if index in waiting:
            del waiting[index]
            yield index, task(shared, item, quiet)


def _in_children(
    task: Callable[..., Any], shared: Any, waiting: dict[int, Any], budget: Budget
) -> Iterator[tuple[int, Any]]:
    """Each item is taken out of `waiting` as its result arrives."""
    from solver_fca.runtime.isolation import isolated

    def perform(item: Any, own: Budget) -> tuple[Any, Counter[str]]:
        call = task, shared, item, remote.Allowance.of(own)
        [answer] = isolated(_in_child, *call, name="a worker process", budget=own)
        return answer

    indices = list(waiting)
    with closing(threads.completed(perform, list(waiting.values()), budget)) as answers:
        for place, (result, statistics) in answers:
            budget.statistics.update(statistics)
            del waiting[indices[place]]
            yield indices[place], result


def _in_child(
    task: Callable[..., Any], shared: Any, item: Any, allowance: remote.Allowance
) -> Iterator[tuple[Any, Counter[str]]]:
    yield remote.run(task, shared, item, allowance.budget())
