"""Spread compiled work over threads, with results in an order that does not depend on them."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from solver_fca.budget import Budget

Batch = TypeVar("Batch")
Item = TypeVar("Item")

# Waiting threads wake this often, in seconds, to notice that the job has been stopped.
PATIENCE = 0.05


def in_parallel(
    task: Callable[[Item, Budget], Batch], items: Sequence[Item], budget: Budget
) -> list[Batch]:
    """`task(item, budget)` for each item, on threads. If one fails, the others are cancelled."""
    results: list[Any] = [None] * len(items)
    waiting = deque(enumerate(items))
    crew = Crew(budget)

    def work() -> None:
        while True:
            try:
                index, item = waiting.popleft()
            except IndexError:
                return
            crew.budget.check()
            results[index] = task(item, crew.budget)

    try:
        crew.start(work, min(budget.jobs, len(items)) - 1)
        crew.run(work)
        crew.wait()
    finally:
        crew.dismiss()
    return results


def pipelined(
    task: Callable[[Item, Budget], Batch], items: Sequence[Item], budget: Budget
) -> Iterator[Batch]:
    """The same results as `in_parallel`, in order, while threads work only a few items ahead."""
    results: dict[int, Batch] = {}
    ready = [threading.Event() for _ in items]
    waiting = iter(range(len(items)))
    room = threading.Semaphore(2 * budget.jobs)
    crew = Crew(budget)

    def work() -> None:
        while room.acquire() and (index := next(waiting, None)) is not None:
            crew.budget.check()
            results[index] = task(items[index], crew.budget)
            ready[index].set()

    try:
        crew.start(work, budget.jobs)
        for index, event in enumerate(ready):
            while not event.wait(PATIENCE):
                if crew.errors:
                    raise crew.errors[0]
            yield results.pop(index)
            room.release()
    finally:
        crew.budget.cancel()
        room.release(budget.jobs)
        crew.dismiss()


class Crew:
    """Threads that stop together, and whose first error reaches the caller."""

    def __init__(self, budget: Budget) -> None:
        self.budget = Budget(budget=budget)
        self.errors: list[BaseException] = []
        self._threads: list[threading.Thread] = []

    def start(self, work: Callable[[], None], count: int) -> None:
        for _ in range(count):
            # Daemons, so that a listing which its reader abandons cannot keep the process alive.
            thread = threading.Thread(target=self.run, args=[work], daemon=True)
            try:
                thread.start()
            except RuntimeError as error:  # the system has no room for another stack
                raise MemoryError from error
            self._threads.append(thread)

    def run(self, work: Callable[[], None]) -> None:
        try:
            work()
        except BaseException as error:
            self.errors.append(error)
            self.budget.cancel()

    def wait(self) -> None:
        for thread in self._threads:
            thread.join()
        if self.errors:
            raise self.errors[0]

    def dismiss(self) -> None:
        self.budget.cancel()
        for thread in self._threads:
            thread.join()
