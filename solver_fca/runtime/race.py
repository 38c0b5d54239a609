"""Give a slow job a rival, and take the answer of whichever finishes first."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from solver_fca.errors import (
    CancelledError,
    LimitError,
    MemoryLimitError,
    SolverError,
    TimeLimitError,
)
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import Pool

Answer = TypeVar("Answer")
Runner = Callable[[Budget], Answer]

HEAD_START = 0.8  # seconds
# On one core they take turns instead, each starting again with so many seconds.
_TURNS = 2, 16, 128


def race(
    first: Runner[Answer], find_rival: Callable[[], Runner[Answer] | None], budget: Budget
) -> Answer:
    """The first runs alone for a while. Only then is a rival looked for, and there may be none."""
    rivals: list[Runner[Answer] | None] = []
    due, looking = time.monotonic() + HEAD_START, threading.Lock()

    def watch(_: object) -> None:
        if time.monotonic() > due and looking.acquire(blocking=False):
            rivals.append(find_rival())
            if rivals[0]:
                alone.cancel()

    alone = Budget(budget=budget, on_progress=watch)
    try:
        return first(alone)
    except MemoryLimitError:
        if rival := rivals[0] if rivals else find_rival():
            return rival(budget)
        raise
    except CancelledError:
        budget.check()
    [rival] = rivals
    assert rival
    answers = (_side_by_side if budget.jobs > 1 else _in_turns)(first, rival, budget)
    return answers[0] if answers else first(budget)


def _side_by_side(first: Runner[Answer], rival: Runner[Answer], budget: Budget) -> list[Answer]:
    """The rival gets one core and half of the memory."""
    answers: list[Answer] = []
    half = budget.memory_limit / 2
    own = Budget(memory_limit=half, jobs=budget.jobs - 1, budget=budget)

    def challenge() -> None:
        with suppress(LimitError, SolverError):
            answers.append(rival(Budget(memory_limit=half, jobs=1, budget=pool.budget.here())))
            own.cancel()

    with Pool(budget) as pool:
        challenger = pool.submit(challenge)
        try:
            return [first(own)]
        except MemoryLimitError:
            challenger.result()
        except CancelledError:
            budget.check()
    return answers


def _in_turns(first: Runner[Answer], rival: Runner[Answer], budget: Budget) -> list[Answer]:
    for seconds in _TURNS:
        for runner in rival, first:
            with suppress(TimeLimitError, MemoryLimitError, SolverError):
                return [runner(Budget(seconds, budget=budget))]
            budget.check()
    return []
