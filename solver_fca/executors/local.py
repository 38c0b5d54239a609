"""Tasks on this machine: in the caller while they are quick, then on threads or child processes."""

import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Any

from solver_fca.budget import Budget
from solver_fca.executors import remote
from solver_fca.isolation import isolated

_SECONDS_WORTH_PROCESSES = 0.5


def completed(
    task: Callable[..., Any], shared: Any, items: Sequence[Any], budget: Budget, holds_gil: bool
) -> Generator[tuple[int, Any], None, None]:
    waiting = enumerate(items)
    crew = budget.unobserved()
    crew.statistics = budget.statistics
    patience = time.monotonic() + _SECONDS_WORTH_PROCESSES * holds_gil
    while budget.jobs == 1 or len(items) == 1 or time.monotonic() < patience:
        if (entry := next(waiting, None)) is None:
            return
        yield entry[0], task(shared, entry[1], crew)

    tallying = threading.Lock()

    def perform(index: int, item: Any) -> tuple[int, Any]:
        if not holds_gil:
            return index, task(shared, item, crew)
        call = task, shared, item, remote.Allowance.of(budget)
        [(result, statistics)] = isolated(_in_child, *call, name="a worker process", budget=crew)
        with tallying:
            budget.statistics.update(statistics)
        return index, result

    running: set[Future[tuple[int, Any]]] = set()
    with ThreadPoolExecutor(budget.jobs) as threads:
        try:
            while True:
                for index, item in islice(waiting, budget.jobs - len(running)):
                    running.add(threads.submit(perform, index, item))
                if not running:
                    return
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                # Results first, so that one task's error does not lose another's work.
                for future in sorted(finished, key=lambda future: future.exception() is not None):
                    yield future.result()
        finally:
            crew.cancel()


def _in_child(
    task: Callable[..., Any], shared: Any, item: Any, allowance: remote.Allowance
) -> Iterator[Any]:
    yield remote.run(task, shared, item, allowance.budget())
