"""Count a concept's generators by inverting the lattice below it."""

from collections.abc import Iterator

import numpy as np

from solver_fca.budget import Budget
from solver_fca.contexts import Axis, Context
from solver_fca.lattice.steps import StepLattice
from solver_fca.sets import Sets


def counts(context: Context, intents: Sets, budget: Budget) -> Iterator[int]:
    for intent in intents:
        extent = context.extents(Sets.of([intent]), budget)[0].astype(np.int64)
        below = Context(Axis.numbered(len(extent)), context.attributes, context.rows.take(extent))
        quiet = budget.unobserved()
        lattice = StepLattice(below, quiet)
        yield lattice.generators(False, quiet)[int(lattice.concepts.supports.argmax())]
