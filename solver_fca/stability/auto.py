"""Choose between the whole lattice and one concept at a time. The clock has no say."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from solver_fca.core.question import Attempt
from solver_fca.errors import MemoryLimitError
from solver_fca.runtime.budget import GIGABYTE, Budget
from solver_fca.stability.candidates import ENDLESS, selected
from solver_fca.stability.request import Request
from solver_fca.stability.result import Outcome, StabilityTable
from solver_fca.stability.whole_lattice import near_the_cuts

# A concept on its own takes about as long as a lattice of so many bytes does in all: a fixed share,
# and one for each cross in its extent's rows.
_BYTES_PER_CONCEPT = 100_000
_BYTES_PER_CROSS = 2
_FIRST_SEARCH_WORK = 1 << 28
_WIDE_BOUNDS = 1e-6

Plan = Iterator[Attempt[Request]]


def plan(request: Request, budget: Budget) -> Plan:
    """Work without the lattice, unless it proves small beside that work."""
    if not request.selects:
        yield Attempt("lattice", request)
        return
    work = _FIRST_SEARCH_WORK + 300 * request.context.crosses
    while (concepts := selected(request, work, budget)) is None:
        # A step of the search takes about as long as a byte of the lattice.
        yield from _by_small_lattice(request, work, budget)
        work = 8 * work if work < budget.memory_limit * GIGABYTE else ENDLESS
    row_length = request.context.crosses / max(len(request.context.objects), 1)
    crosses = row_length * concepts.supports.sum(dtype=float)
    yield from _by_small_lattice(
        request, _BYTES_PER_CONCEPT * len(concepts) + _BYTES_PER_CROSS * crosses, budget
    )

    def suffices(table: StabilityTable) -> bool:
        if request.exact and table.uncertainty:
            return False
        return bool(budget.work_limit) or not _is_vague(table)

    yield Attempt("direct", replace(request, candidates=concepts, exact=False), suffices=suffices)
    yield from _by_small_lattice(request, _FIRST_SEARCH_WORK, budget)
    if request.exact:
        yield Attempt("direct", replace(request, candidates=concepts))


def _is_vague(table: StabilityTable) -> bool:
    is_wide = table.uncertainty and (np.diff(table.uncertainty.intervals) > _WIDE_BOUNDS).any()
    return bool(is_wide or table.rows_that_are(Outcome.TIED).any())


def _by_small_lattice(request: Request, room: float, budget: Budget) -> Plan:
    """A trial of the whole lattice in so many bytes."""
    if room <= 100 * request.context.crosses:
        return
    if request.keep == 0.5 or not request.has_cuts:
        yield Attempt("lattice", request, room)
        return
    with suppress(MemoryLimitError):  # the lattice's floats narrow a cut, but cannot settle it
        near = near_the_cuts(request, budget.within(room))
        yield Attempt("direct", replace(request, candidates=near.concepts))
