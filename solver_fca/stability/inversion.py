"""Stability by inverting sums over the lattice."""

from collections.abc import Iterator

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.steps import StepLattice
from solver_fca.sets import Sets
from solver_fca.stability.table import StabilityTable


def every_stability(context: Context, extensional: bool, budget: Budget) -> StabilityTable:
    lattice = StepLattice(Miner(context), budget)
    return StabilityTable.of(
        lattice.concepts, lattice.generators(extensional, budget), extensional, budget
    )


def counts(context: Context, intents: Sets, budget: Budget) -> Iterator[int]:
    """Each concept's count, from the lattice below it."""
    for intent in intents:
        below = context.of_objects(context.extents(Sets.of([intent]), budget)[0])
        quiet = budget.unobserved()
        lattice = StepLattice(Miner(below), quiet)
        yield lattice.generators(False, quiet)[int(lattice.concepts.supports.argmax())]
