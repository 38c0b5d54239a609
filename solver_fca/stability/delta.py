"""Δ: the fewest objects that a concept loses by gaining an attribute."""

import numpy as np

from solver_fca.contexts.derivation import extents_of
from solver_fca.core.sets import Int64s
from solver_fca.runtime.budget import Budget
from solver_fca.stability.result import StabilityTable


def deltas(table: StabilityTable, budget: Budget) -> Int64s:
    from solver_fca.kernels.stability.losses import Losses

    budget.begin("measuring Δ", len(table))
    found = []
    losses = None
    for chunk in table.concepts.chunks():
        side, intents = chunk.side(table.extensional)
        losses = losses or Losses(side.rows, len(side.attributes), budget.unobserved())
        for extent in extents_of(side, intents, budget):
            losses.choose(extent)
            found.append(losses.delta)
        budget.advance(len(chunk))
    return np.array(found, np.int64)
