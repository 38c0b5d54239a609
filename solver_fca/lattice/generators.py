"""Count the generators of every concept at once.

Every subset of an extent generates exactly one subconcept, so the counts are the Möbius inverse of
2^|extent|; and dually for intents.
"""

import numpy as np

from solver_fca.core.integer_column import Integers
from solver_fca.core.sets import Indices
from solver_fca.kernels.lattice.inversion import increment, subset_counts, subtract_along
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.result import ConceptTable
from solver_fca.lattice.steps import StepLattice
from solver_fca.runtime.budget import Budget


def counted_concepts(
    miner: Miner, extensional: bool, budget: Budget
) -> tuple[ConceptTable, Integers]:
    """Each concept, and how many sets of objects (if `extensional`, attributes) generate it."""
    of_rows = extensional == miner.dual
    lattice = StepLattice(miner, budget, rows_apart=of_rows)
    set_sizes = lattice.closed_sets.source.sizes
    sizes = lattice.supports if of_rows else set_sizes
    budget.require_memory(lattice.nbytes + int(sizes.sum(dtype=np.int64)) // 8, "the counts")
    budget.begin("counting generators", len(lattice.labels))
    offsets, limbs = subset_counts(sizes, of_several=of_rows)
    subtract_along(offsets, limbs, lattice.steps(budget, not of_rows), not of_rows, budget)
    full = np.int32(set_sizes.argmax())
    if of_rows:  # a single row generates its own closed set, and no rows generate the full one
        increment(offsets, limbs, np.append(lattice.row_concepts, full))
    elif miner.has_full_set:  # it gets the sets of columns that generate nothing else
        subtract_along(offsets, limbs, [_steps_to_all_before(full)], False, budget)
    return lattice.concepts, Integers(offsets, limbs)


def _steps_to_all_before(source: np.int32) -> Indices:
    return np.column_stack([np.full(source, source), np.arange(source, dtype=np.int32)]).ravel()
