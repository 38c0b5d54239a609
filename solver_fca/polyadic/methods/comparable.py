"""Switching generators on two axes.

Two concepts intersect in the extent of their meet and the intent of their join. So the generators
correspond to the pairs of strictly comparable concepts, and are counted without visiting one.
"""

from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import Context, dyadic
from solver_fca.contexts.derivation import with_objects
from solver_fca.core.sets import Indices, Sets
from solver_fca.lattice.boxes import BoxTable
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.result import ConceptTable
from solver_fca.lattice.steps import StepLattice
from solver_fca.polyadic.result import Switching, SwitchingTable
from solver_fca.runtime.budget import Budget


def count(request: Switching, budget: Budget) -> int:
    context, solid, _ = request
    lattice = StepLattice(Miner(dyadic(context)), budget)
    pairs = lattice.comparable_pairs(budget)
    others = len(lattice.concepts) - 1
    empty_bottom = not lattice.concepts.supports.all()
    empty_top = not lattice.concepts.unordered_intents.sizes.all()
    both = int(empty_bottom and empty_top and others > 0)
    return pairs - (empty_bottom + empty_top) * others + both if solid else pairs - both


def tables(request: Switching, budget: Budget) -> Iterator[SwitchingTable]:
    """Pair each concept with the concepts of the subcontext that its extent spans."""
    context, solid, witnesses = request
    context = dyadic(context)
    quiet = budget.unobserved()
    budget.begin("finding switching generators")
    for upper in _chunks(Miner(context, 0, int(solid)), quiet):
        for extent, intent in zip(upper.extents, upper.intents, strict=True):
            concept = BoxTable.of(context.axes, [(extent.tolist(), intent.tolist())])
            for lower in _strictly_below(context, extent, int(solid or not len(intent)), quiet):
                copies = np.zeros(len(lower), np.int64)
                box = BoxTable(
                    context.axes, (lower.components[0], concept.components[1].take(copies))
                )
                yield SwitchingTable(box, (lower, concept.take(copies)) if witnesses else ())
                budget.advance(len(lower))


def _strictly_below(
    context: Context, extent: Indices, min_support: int, budget: Budget
) -> Iterator[BoxTable]:
    for found in _chunks(Miner(with_objects(context, extent), min_support), budget):
        lower = found.take(np.flatnonzero(found.supports < len(extent)))
        extents = Sets(lower.extents.offsets, extent[lower.extents.members])
        yield BoxTable(context.axes, (extents, lower.intents))


def _chunks(miner: Miner, budget: Budget) -> Iterator[ConceptTable]:
    return (chunk for table in miner.tables(budget) if len(table) for chunk in table.chunks())
