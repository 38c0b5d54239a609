"""Count the generators of every concept at once.

Every subset of an extent generates exactly one subconcept, so the counts are the Möbius inverse of
2^|extent|; and dually for intents.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from solver_fca.core.integer_column import Integers
from solver_fca.core.sets import Indices, Int64s
from solver_fca.kernels.lattice import inversion
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.result import ConceptTable
from solver_fca.lattice.steps import StepLattice
from solver_fca.runtime.budget import Budget


class Counted(NamedTuple):
    """`deltas` has, if asked for, the fewest members that each concept loses to another, or 0."""

    concepts: ConceptTable
    generators: Integers
    deltas: Int64s | None


def counted_concepts(
    miner: Miner, extensional: bool, budget: Budget, with_deltas: bool = False
) -> Counted:
    """Each concept, and how many sets of objects (if `extensional`, attributes) generate it."""
    of_rows = extensional == miner.dual
    rows_apart = of_rows and not with_deltas
    lattice = StepLattice(miner, budget, rows_apart)
    set_sizes = lattice.set_sizes
    sizes = lattice.supports if of_rows else set_sizes
    budget.require_memory(lattice.nbytes + int(sizes.sum(dtype=np.int64)) // 8, "the counts")
    budget.begin("counting generators", len(lattice.labels))
    full = np.int32(set_sizes.argmax())
    steps = lattice.steps(budget, backwards=not of_rows)
    if miner.has_full_set and not of_rows:  # it gets the sets of columns that generate no other
        steps = chain(steps, [_steps_into(full)])
    deltas = sizes.astype(np.int64) if with_deltas else None
    if deltas is not None:
        steps = _noting_losses(steps, deltas, sizes, not of_rows)
        deltas[sizes.argmin()] = 0

    # Small sets of rows are left out, and added at the end: no rows generate the full set, and a
    # single row generates its own closed set.
    least = 2 if rows_apart else 1 if of_rows else 0
    offsets, limbs = inversion.subset_counts(sizes, least)
    inversion.subtract_along(offsets, limbs, steps, not of_rows, budget)
    if of_rows:
        inversion.increment(offsets, limbs, np.append(lattice.row_concepts, full))
    return Counted(lattice.concepts, Integers(offsets, limbs), deltas)


def _steps_into(last: np.int32) -> Indices:
    return np.column_stack([np.arange(last, dtype=np.int32), np.full(last, last)]).ravel()


def _noting_losses(
    steps: Iterator[Indices], deltas: Int64s, sizes: Indices, backwards: bool
) -> Iterator[Indices]:
    for part in steps:
        inversion.lower_to_losses(deltas, sizes, part, backwards)
        yield part
