"""Stability by inverting sums over the lattice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of, with_objects
from solver_fca.core.sets import Sets
from solver_fca.lattice.generators import counted_concepts
from solver_fca.lattice.miner import Miner
from solver_fca.runtime.budget import Budget
from solver_fca.stability.result import StabilityTable
from solver_fca.stability.selection import Concepts


def every_stability(
    context: Context,
    extensional: bool,
    budget: Budget,
    containing: Sequence[int] = (),
    with_deltas: bool = False,
) -> StabilityTable:
    miner = Miner(context, containing=containing)
    concepts, generators, deltas = counted_concepts(miner, extensional, budget, with_deltas)
    return replace(StabilityTable.of(concepts, generators, extensional, budget), delta=deltas)


def counts(concepts: Concepts, budget: Budget) -> Iterator[int]:
    """Each concept's count, from the lattice below it."""
    context, intents = concepts
    for intent in intents:
        below = with_objects(context, extents_of(context, Sets.of([intent]), budget)[0])
        table, generators, _ = counted_concepts(Miner(below), False, budget.unobserved())
        yield generators[int(table.supports.argmax())]
