"""Count a concept's generators by inverting the lattice below it."""

from collections.abc import Iterator

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.lattice.steps import StepLattice
from solver_fca.sets import Sets


def counts(context: Context, intents: Sets, budget: Budget) -> Iterator[int]:
    for intent in intents:
        below = context.of_objects(context.extents(Sets.of([intent]), budget)[0])
        quiet = budget.unobserved()
        lattice = StepLattice(below, quiet)
        yield lattice.generators(False, quiet)[int(lattice.concepts.supports.argmax())]
