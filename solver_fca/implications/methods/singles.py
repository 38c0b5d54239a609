"""The implications with at most one attribute in the premise, from each attribute's closure."""

from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import intents_of
from solver_fca.core.sets import Indices, Sets
from solver_fca.implications.request import Query, Rules
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import pipelined

_CELLS_PER_TASK = 1 << 25


def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    (height, width), supports = context.shape, context.columns.sizes.astype(np.int32)
    is_wanted = np.isin(np.arange(width), query.conclusions)
    full = np.flatnonzero(is_wanted & (supports == height) & (height >= query.min_support))
    yield Rules(Sets.of([()] * len(full)), full.astype(np.int32), supports[full])
    is_wanted &= supports < height

    def find(premises: Indices, budget: Budget) -> Rules:
        closures = intents_of(context, context.columns.take(premises), budget)
        left, right = premises[closures.owners], closures.members
        kept = is_wanted[right] & (left != right)
        return Rules(
            Sets.of_sizes(np.ones(kept.sum(), int), left[kept]), right[kept], supports[left[kept]]
        )

    premises = query.premises[
        (supports[query.premises] >= query.min_support) & bool(query.max_premise)
    ]
    size = _CELLS_PER_TASK // max(width, 1) + 1
    yield from pipelined(
        find, [premises[at : at + size] for at in range(0, len(premises), size)], budget
    )
