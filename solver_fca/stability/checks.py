"""How stabilities and generators are compared."""

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.listing import joined
from solver_fca.core.question import Asking, Items
from solver_fca.errors import TooLargeError
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget
from solver_fca.stability.methods.inversion import every_stability

_TOP = 5
_FIRST_BATCH = 32


def counts(ask: Asking, context: Context) -> Items:
    """Small extents first, in batches, so that a method which is cut off has answered some."""
    concepts = _smallest_first(context, ask.budget)
    start = 0
    while start < len(concepts):
        alike = int(np.searchsorted(concepts.supports, 1.25 * concepts.supports[start] + 8))
        batch = concepts[start : (start := min(alike, 2 * start + _FIRST_BATCH))]
        for row in ask(concepts=batch.intent_names().tolist(), exact=True):
            yield row.intent, row.generators


def bounds(ask: Asking, context: Context) -> Items:
    """Starve a method so that it can only bound, and see that the lattice's values lie within."""
    exact = {row.intent: row for row in every_stability(context, False, ask.budget)}
    for row in ask(work_limit=100):
        truth = exact[row.intent]
        if row.log_stability_bounds:
            low, high = row.log_stability_bounds
            yield row.intent, low <= truth.log_stability <= high or f"{low} to {high} misses it"
        else:
            yield row.intent, row.generators == truth.generators or "a wrong count"


def ranking(ask: Asking, _context: Context) -> Items:
    table = ask(top=_TOP)
    if any(row.outcome == "tied" for row in table):
        raise TooLargeError("the work limit left ties in the ranking")
    return ((f"rank {rank}", row.intent) for rank, row in enumerate(table, 1))


def minimal(ask: Asking, context: Context) -> Items:
    """For up to four concepts, from the smallest to the top, since a listing can be long."""
    concepts = _smallest_first(context, ask.budget)
    for concept in concepts.take(np.unique(np.linspace(0, len(concepts) - 1, 4, dtype=np.int64))):
        yield concept.intent, sorted(ask(attributes=concept.intent))


def smallest(ask: Asking, context: Context) -> Items:
    # Methods may pick different ones, so compare what they must share.
    [found] = ask()
    yield "the top concept", f"{len(found)} objects with {context.intension(found)} in common"


def _smallest_first(context: Context, budget: Budget) -> ConceptTable:
    table = joined(Miner(context).tables(budget), budget, "the concepts")
    return table.take(np.argsort(table.supports, kind="stable"))
