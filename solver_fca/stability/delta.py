"""Δ: the fewest objects that a concept loses by gaining an attribute."""

import numpy as np

from solver_fca.contexts.derivation import extents_of
from solver_fca.core.sets import Int64s
from solver_fca.runtime.budget import Budget
from solver_fca.stability.result import StabilityTable


def deltas(table: StabilityTable, budget: Budget) -> Int64s:
    """Those that the table has already, and the others from their extents."""
    from solver_fca.kernels.stability.losses import Losses

    found = np.full(len(table), -1) if table.delta is None else table.delta.copy()
    unknown = np.flatnonzero(found < 0)
    budget.begin("measuring Δ", len(unknown))
    measured = []
    losses = None
    for chunk in table.concepts.take(unknown).chunks():
        side, intents = chunk.side(table.extensional)
        losses = losses or Losses(side.rows, len(side.attributes), budget.unobserved())
        for extent in extents_of(side, intents, budget):
            losses.choose(extent)
            measured.append(losses.delta)
        budget.advance(len(chunk))
    found[unknown] = measured
    return found
