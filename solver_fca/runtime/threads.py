"""Spread compiled work over threads, with results in an order that does not depend on them."""

import os
import sys
import threading
from collections.abc import Callable, Generator, Hashable, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Self, TypeVar

from solver_fca.errors import ForkedError
from solver_fca.runtime.budget import GIGABYTE, Budget, current_task

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item")
Result = TypeVar("Result")

# Waiting threads wake this often, in seconds, to notice that the job has been stopped.
PATIENCE = 0.05
# The part of the memory limit that tasks may hold while an earlier one is unfinished.
_SPARE_MEMORY = 0.25


class Pool:
    """Threads that stop together, share one memory limit, and pass their first error on.

    A task holds the memory that it has asked of `Budget.require_memory`. The earliest unfinished
    task may have the whole limit, as it would on one thread. The later ones share a part of it,
    and wait when that is used up. So no answer and no refusal depends on the number of threads.

    Attributes:
        budget: For the tasks. It is cancelled when one of them fails, or the pool is left.
        changed: Guards the next two, and is notified when a task finishes.
        unfinished: The tasks in order, as any objects that stand for them.
        held: The bytes that each of them holds.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = Budget(budget=budget)
        self.changed = threading.Condition()
        self.unfinished: list[Hashable] = []
        self.held: dict[Hashable, int] = {}
        self._waiting: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._errors: list[BaseException] = []
        self._process = os.getpid()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # A fork, and an interpreter that is ending, have none of the threads left.
        if os.getpid() == self._process and not sys.is_finalizing():
            self.budget.cancel()
            # Ctrl-C can come between taking the lock and entering the block that would release it.
            with suppress(RuntimeError):
                self.changed.release()
            for _thread in self._threads:
                self._waiting.put(None)
            for thread in self._threads:
                thread.join()

    def submit(self, work: Callable[[], Result]) -> "Future[Result]":
        from concurrent.futures import Future  # which a small job need not import

        # Not ThreadPoolExecutor: it refuses work once the main thread has ended, and its threads
        # would keep the process alive for a listing that its reader has abandoned.
        if len(self._threads) < self.budget.jobs:
            thread = threading.Thread(target=self._serve, daemon=True)
            try:
                thread.start()
            except RuntimeError as error:  # the system has no room for another stack
                raise MemoryError from error
            self._threads.append(thread)
        future: Future[Result] = Future()
        self._waiting.put((work, future))
        return future

    def check(self) -> None:
        """Raise the first error of a task, or else whatever must stop the job."""
        if os.getpid() != self._process:
            raise ForkedError
        try:
            self.budget.check()
        finally:  # an error comes before the cancellation that it causes
            if self._errors:
                raise self._errors[0]

    def run(self, task: Hashable, work: Callable[[], Result]) -> Result:
        """Do some work of a task, whose requests for memory then wait their turn."""
        token = current_task.set(partial(self._hold, task))
        try:
            return work()
        finally:
            current_task.reset(token)

    def has_room(self, size: int) -> bool:
        """Whether tasks other than the earliest may hold so many more bytes."""
        limit, held = self.budget.memory_limit * GIGABYTE, sum(self.held.values()) + size
        first = self.held.get(self.unfinished[0], 0)
        return held <= limit and held - first <= _SPARE_MEMORY * limit

    def finish(self, task: Hashable) -> None:
        with self.changed:
            self.unfinished.remove(task)
            self.held.pop(task, None)
            self.changed.notify_all()

    def _serve(self) -> None:
        for work, future in iter(self._waiting.get, None):
            try:
                self.budget.check()
                future.set_result(work())
            except BaseException as error:
                self._errors.append(error)
                self.budget.cancel()
                future.set_exception(error)
            del work, future

    def _hold(self, task: Hashable, size: int) -> None:
        with self.changed:
            while (more := size - self.held.get(task, 0)) > 0:
                if task == self.unfinished[0] or self.has_room(more):
                    self.held[task] = size
                    return
                self.budget.check()
                self.changed.wait(PATIENCE)


def completed(
    task: Callable[[Item, Budget], Result], items: Sequence[Item], budget: Budget
) -> Generator[tuple[int, Result], None, None]:
    """Each item's position and `task(item, budget)`, as they finish."""
    return _mapped(task, items, budget, budget.jobs, in_order=False)


def pipelined(
    task: Callable[[Item, Budget], Result], items: Sequence[Item], budget: Budget
) -> Generator[Result, None, None]:
    """The results in the order of the items, from threads that work only a few items ahead."""
    with closing(_mapped(task, items, budget, 3 * budget.jobs)) as results:
        yield from (result for _, result in results)


def in_parallel(
    task: Callable[[Item, Budget], Result], items: Sequence[Item], budget: Budget
) -> list[Result]:
    """The same results at once."""
    return [result for _, result in _mapped(task, items, budget, 64 * budget.jobs)]


def together(tasks: Sequence[Callable[[], Any]], budget: Budget) -> list[Any]:
    """The results of unlike tasks, which are too short to need the budget themselves."""
    return in_parallel(lambda task, _: task(), tasks, budget)


def _mapped(
    task: Callable[[Item, Budget], Result],
    items: Sequence[Item],
    budget: Budget,
    ahead: int,
    in_order: bool = True,
) -> Generator[tuple[int, Result], None, None]:
    if budget.jobs == 1 or len(items) < 2:
        for index, item in enumerate(budget.watching(items, every=1)):
            yield index, task(item, budget)
        return
    from concurrent.futures import FIRST_COMPLETED, wait

    def perform(index: int) -> tuple[int, Result]:
        result = pool.run(index, partial(task, items[index], pool.budget))
        pool.finish(index)
        return index, result

    futures: list[Future[tuple[int, Result]]] = []
    waiting = iter(range(len(items)))
    with Pool(budget) as pool:
        while True:
            for index in islice(waiting, ahead - len(futures)):
                with pool.changed:
                    pool.unfinished.append(index)
                futures.append(pool.submit(partial(perform, index)))
            if not futures:
                return
            for future in wait(futures[:1] if in_order else futures, None, FIRST_COMPLETED).done:
                futures.remove(future)
                if not future.exception():  # results first, so that an error loses no other work
                    yield future.result()
            pool.check()
