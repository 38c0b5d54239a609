"""Answer a request by selecting from the stabilities of the whole lattice."""

import numpy as np

from solver_fca.budget import Budget
from solver_fca.stability.inversion import every_robustness, every_stability
from solver_fca.stability.request import Request
from solver_fca.stability.table import StabilityTable


def from_lattice(request: Request, budget: Budget) -> StabilityTable:
    table = near_the_cuts(request, budget)
    if request.at_least is not None:
        table = _reaching(table, request.at_least)
    return table.ranked(budget=budget)[: request.top] if request.has_cuts else table


def near_the_cuts(request: Request, budget: Budget) -> StabilityTable:
    """The selected rows of the whole lattice, less those that clearly miss a cut."""
    if request.keep == 0.5:
        table = every_stability(request.context, request.extensional, budget)
    else:
        table = every_robustness(request.context, request.extensional, request.bits, budget)
    if request.intents is not None:
        table = table.take(table.concepts.find(request.intents))
    if request.selects:
        table = table.take(request.admitted(table.concepts))
    if not request.has_cuts:
        return table
    cut = request.at_least or 0
    if request.top is not None and request.top < len(table):
        cut = max(cut, np.partition(table.log_stability, -request.top)[-request.top])
    return table.take(np.flatnonzero(table.log_stability >= cut * (1 - 1e-9) - 1e-12))


def _reaching(table: StabilityTable, at_least: float) -> StabilityTable:
    from solver_fca.stability.direct.assessment import reaches

    kept = table.log_stability >= at_least
    rounded = np.flatnonzero(table.log_stability == at_least)
    kept[rounded] = [
        row.fraction is None or reaches(1 - row.fraction, at_least) for row in table.take(rounded)
    ]
    return table.take(np.flatnonzero(kept))
