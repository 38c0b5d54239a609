"""Stability by inverting sums over the lattice."""

from collections.abc import Iterator

import numpy as np

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.kernels.inversion import log_losses
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.steps import StepLattice
from solver_fca.sets import Sets
from solver_fca.stability.table import Outcome, StabilityTable


def every_stability(context: Context, extensional: bool, budget: Budget) -> StabilityTable:
    lattice = StepLattice(Miner(context), budget)
    return StabilityTable.of(
        lattice.concepts, lattice.generators(extensional, budget), extensional, budget
    )


def every_robustness(
    context: Context, extensional: bool, bits: float, budget: Budget
) -> StabilityTable:
    """In floats, where each object (if `extensional`, attribute) is dropped with chance 2^−bits."""
    lattice = StepLattice(Miner(context, dual=extensional), budget)
    budget.begin("inverting the lattice")
    concepts = lattice.concepts
    intent_sizes = concepts.unordered_intents.sizes.astype(np.int32)
    sizes, others = (
        (intent_sizes, concepts.supports) if extensional else (concepts.supports, intent_sizes)
    )
    logs = 0.0 - np.logaddexp2(
        log_losses(sizes, lattice.steps(budget), bits, budget), -bits * sizes
    ).clip(None, 0)
    logs[others.argmax()] = np.inf
    no_bounds = np.full((len(logs), 2), np.nan)
    stability = -np.expm1(-np.log(2) * logs)
    return StabilityTable.of_floats(
        concepts, stability, logs, extensional, Outcome.ROUNDED, no_bounds, budget
    )


def counts(context: Context, intents: Sets, budget: Budget) -> Iterator[int]:
    """Each concept's count, from the lattice below it."""
    for intent in intents:
        below = context.of_objects(context.extents(Sets.of([intent]), budget)[0])
        quiet = budget.unobserved()
        lattice = StepLattice(Miner(below), quiet)
        yield lattice.generators(False, quiet)[int(lattice.concepts.supports.argmax())]
