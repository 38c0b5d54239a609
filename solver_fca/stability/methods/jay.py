"""Subtraction over subconcepts.

From Jay, Kohler and Napoli, "Analysis of Social Communities with Iceberg and Stability-Based
Concept Lattices" (2008), as the MNG-SC paper describes it. Every subset of an extent generates one
subconcept, so a concept has the subsets that its strict subconcepts leave. The cost is the number
of comparable pairs, times the number of attributes to find them.
"""

from collections.abc import Iterator
from functools import reduce
from operator import and_

from solver_fca.core.bitsets import everything
from solver_fca.runtime.budget import Budget
from solver_fca.stability.selection import Concepts

_BYTES_PER_EXTENT = 200


def counts(concepts: Concepts, budget: Budget) -> Iterator[int]:
    context, intents = concepts
    columns = context.columns.bitsets
    generators: dict[int, int] = {}  # by extent
    for intent in intents:
        extent = reduce(and_, (columns[m] for m in intent), everything(len(context.objects)))
        if extent not in generators:
            below = _subconcepts(extent, columns, budget)
            for place, upper in enumerate(below):
                if upper not in generators:
                    budget.check()
                    taken = sum(generators[lower] for lower in below[:place] if not lower & ~upper)
                    generators[upper] = 2 ** upper.bit_count() - taken
        yield generators[extent]


def _subconcepts(extent: int, columns: tuple[int, ...], budget: Budget) -> list[int]:
    """The extents inside this one, smallest first: its intersections with any columns."""
    found = {extent}
    for column in {extent & column for column in columns}:
        budget.check()
        budget.require_memory(len(found) * (_BYTES_PER_EXTENT + extent.bit_length() // 4), "jay")
        found |= {known & column for known in found}
    return sorted(found, key=int.bit_count)
