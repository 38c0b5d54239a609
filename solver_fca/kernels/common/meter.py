"""How a loop that has released the GIL stays within its budget."""

from typing import Any

import cython
from cython.cimports.solver_fca.kernels.common.types import i64

# A unit of work is a few instructions, so this is some tens of milliseconds: often enough to stop
# at once, and seldom enough that waiting for the GIL costs nothing.
WORK_BETWEEN_CHECKS = cython.declare(i64, 1 << 23)


@cython.cclass
class Meter:
    """One thread's connection to a `Budget`.

    The loop calls `spend` as it works, and adds to `finished` whatever it wants shown as progress.
    A time limit, a cancellation or Ctrl-C comes out of `spend` as the usual exception.
    """

    def __init__(self, budget: Any) -> None:
        self.budget = budget
        self.credit = WORK_BETWEEN_CHECKS
        self.finished = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def spend(self, work: i64) -> cython.int:
        self.credit -= work
        if self.credit < 0:
            self.credit = WORK_BETWEEN_CHECKS
            with cython.gil:
                self.budget.advance(self.finished)
            self.finished = 0
        return 0
