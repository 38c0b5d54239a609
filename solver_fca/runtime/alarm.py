"""Hold a time limit where nothing checks the budget: on a silent pipe, or in others' code."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from solver_fca.runtime.budget import Budget

_GRACE = 0.5  # seconds for a job that checks its budget to stop in good order by itself
_LONGEST = 10**8  # seconds; some systems' timers take no more


@contextmanager
def alarm(budget: Budget) -> Iterator[None]:
    """Interrupt the block once the time is up. Only the main thread can be, and not on Windows."""
    is_main = threading.current_thread() is threading.main_thread()
    if budget.time_limit is None or not (is_main and hasattr(signal, "SIGALRM")):
        yield
        return
    handler = signal.signal(signal.SIGALRM, lambda *_: budget.check())
    timer = signal.setitimer(signal.ITIMER_REAL, min(budget.time_limit + _GRACE, _LONGEST))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
