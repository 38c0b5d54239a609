"""Spread independent tasks over this machine's cores, or over a Dask cluster.

A task is a module-level function `task(shared, item, budget)`. Where it runs is the budget's to
say: on the cluster at `budget.scheduler` if there is one, and otherwise on `budget.jobs` cores.
"""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Any, TypeVar

from solver_fca.runtime import extras
from solver_fca.runtime.budget import Budget

Item = TypeVar("Item")
Result = TypeVar("Result")
Task = Callable[[Any, Item, Budget], Result]

# Enough parts to balance some dozens of workers. Each repeats a millisecond for every other.
SHARES = 64
CLUSTER_TASKS = "tasks run on the cluster"  # in a budget's statistics


def completed(
    task: Task[Item, Result],
    shared: Any,
    items: Sequence[Item],
    budget: Budget,
    holds_gil: bool = True,
) -> Generator[tuple[int, Result], None, None]:
    """Each item's position and result, as they finish. A task's error is raised here.

    A task that does its work in a kernel or a child process does not hold the GIL, and needs only
    a thread.
    """
    if budget.scheduler:
        extras.require("distributed")
        from solver_fca.runtime.executors import cluster

        return cluster.completed(task, shared, items, budget)
    from solver_fca.runtime.executors import local

    return local.completed(task, shared, items, budget, holds_gil)


def spread(
    task: Task[Item, Result],
    shared: Any,
    items: Sequence[Item],
    budget: Budget,
    holds_gil: bool = True,
) -> Generator[Result, None, None]:
    """The same results in the order of the items."""
    early: dict[int, Result] = {}
    position = 0
    with closing(completed(task, shared, items, budget, holds_gil)) as results:
        for index, result in results:
            early[index] = result
            while position in early:
                yield early.pop(position)
                position += 1


def check_cluster(address: str) -> None:
    """Raise now if the cluster cannot be used, rather than after work that needs no cluster."""
    extras.require("distributed")
    from solver_fca.runtime.executors import cluster

    with cluster.connection(address):
        pass
