"""Answer a request by selecting from the stabilities of the whole lattice."""

import numpy as np

from solver_fca.errors import MemoryLimitError
from solver_fca.runtime.budget import Budget
from solver_fca.stability.methods.inversion import every_stability
from solver_fca.stability.request import Request
from solver_fca.stability.result import StabilityTable

_ROUNDING = 1e-11  # floats that differ by a smaller share may stand for equal values, or not


def from_lattice(request: Request, budget: Budget) -> StabilityTable:
    try:
        return within_the_cuts(near_the_cuts(request, budget), request, budget)
    except MemoryLimitError as error:
        advice = "; with the method auto, --top K finds the most stable concepts without it"
        raise MemoryLimitError(f"{error}{advice}") from None


def near_the_cuts(request: Request, budget: Budget) -> StabilityTable:
    """The selected rows of the whole lattice, less those that clearly miss a cut."""
    if request.keep == 0.5:
        is_within = not request.extensional and request.intents is None
        containing = request.selection.containing if is_within else ()
        table = every_stability(
            request.context, request.extensional, budget, containing, request.wants_all_deltas
        )
    else:
        from solver_fca.stability.robustness import every_robustness

        table = every_robustness(request.context, request.extensional, request.q, budget)
    return selected_rows(table, request)


def selected_rows(table: StabilityTable, request: Request) -> StabilityTable:
    if request.intents is not None:
        table = table.take(table.concepts.find(request.intents))
    if not request.selects:
        return table
    rows = request.admitted(table.concepts)
    if not request.has_cuts:
        return table.take(rows)
    logs, cut = table.log_stability[rows], request.at_least or 0
    if request.top is not None and request.top < len(rows):
        cut = max(cut, np.partition(logs, -request.top)[-request.top])
    return table.take(rows[logs >= cut * (1 - _ROUNDING)])


def within_the_cuts(table: StabilityTable, request: Request, budget: Budget) -> StabilityTable:
    """Rank and cut a table of counts, or one of floats that holds every rival."""
    if not request.has_cuts:
        return table
    table = table.ranked(budget=budget)
    if table.uncertainty:
        return _with_doubts_marked(table, request)[: request.top]
    return (_reaching(table, request.at_least) if request.at_least else table)[: request.top]


def _with_doubts_marked(table: StabilityTable, request: Request) -> StabilityTable:
    """Floats cannot tell on which side of a cut a row lies that is within their rounding of it."""
    logs, top = table.log_stability, request.top
    cuts = [request.at_least] if request.at_least else []
    cuts += [logs[top]] if top is not None and top < len(table) else []
    is_near = np.isclose(logs[:, None], cuts, rtol=_ROUNDING, atol=0)
    return table.with_ties(np.asarray(is_near.any(axis=1)))


def _reaching(table: StabilityTable, at_least: float) -> StabilityTable:
    from solver_fca.stability.direct.assessment import reaches

    kept = table.log_stability >= at_least
    near = np.isclose(table.log_stability, at_least, rtol=_ROUNDING, atol=0)
    kept[near] = [
        row.fraction is not None and reaches(1 - row.fraction, at_least) for row in table.take(near)
    ]
    return table.take(kept)
