"""Run a task in another process, under what is left of a budget."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from solver_fca.runtime.budget import Budget


class Allowance(NamedTuple):
    """The part of a budget that can travel."""

    seconds: float
    memory_limit: float
    work_limit: int

    @classmethod
    def of(cls, budget: Budget) -> "Allowance":
        # The caller holds the real deadline. This one only ends a task that has been abandoned.
        return cls(max(budget.seconds_left, 0) + 1, budget.memory_limit, budget.work_limit)

    def budget(self) -> Budget:
        seconds = None if self.seconds == math.inf else self.seconds
        return Budget(seconds, self.memory_limit, jobs=1, work_limit=self.work_limit or None)


def run(
    task: Callable[..., Any], shared: Any, item: Any, budget: Budget
) -> tuple[Any, Counter[str]]:
    """The task's result, and the statistics that it would otherwise leave behind."""
    return task(shared, item, budget), budget.statistics
