"""What `auto` does about one concept's generators."""

from collections.abc import Iterator

import numpy as np

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.errors import MemoryLimitError
from solver_fca.sets import Sets
from solver_fca.stability import inversion
from solver_fca.stability.direct import exact

_FEW_OBJECTS = 64
_ATTRIBUTES_PER_OBJECT = 16
_SMALL_LATTICE = 1.0  # gigabytes


def counts(context: Context, intents: Sets, budget: Budget) -> Iterator[int]:
    """Both direct strategies pay for every attribute. A lattice can be mined along few objects."""
    for intent in intents.pieces(1):
        extent = context.extents(intent, budget)[0]
        is_wide = (
            len(context.attributes) > _ATTRIBUTES_PER_OBJECT * len(extent)
            and len(extent) <= _FEW_OBJECTS
        )
        if is_wide:
            within = Budget(memory_limit=min(_SMALL_LATTICE, budget.memory_limit), budget=budget)
            try:
                yield from inversion.counts(context, intent, within)
                continue
            except MemoryLimitError:
                pass
        yield from exact.counts(context, intent, budget)


def smallest(context: Context, intent: list[int], budget: Budget) -> Iterator[Sets]:
    """Sparse data has a generator of two objects, but no encoding that would fit."""
    extent = context.extents(Sets.of([intent]), budget)[0]
    below = context.of_objects(extent)
    if len(intent) < len(context.attributes):
        sizes = below.rows.sizes
        first = int(sizes.argmin())
        shared = np.bincount(below.columns.take(below.rows[first]).members, minlength=len(extent))
        second = first if sizes[first] == len(intent) else int(shared.argmin())
        if shared[second] == len(intent):
            return iter([Sets.of([extent[sorted({first, second})]])])
    from solver_fca.stability import by_solver

    return by_solver.smallest(context, intent, budget, "maxsat")
