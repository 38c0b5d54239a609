"""Every stability from the closure of every subset, where most subsets of attributes are closed."""

from functools import partial

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.bit_rows import packed
from solver_fca.core.integer_column import Integers
from solver_fca.core.lazy_sets import Bits, LazySets
from solver_fca.errors import TooLargeError
from solver_fca.kernels.implications.cube import fold_supersets
from solver_fca.kernels.lattice import subsets
from solver_fca.kernels.lattice.inversion import subset_counts, subtract_along
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import in_parallel
from solver_fca.stability.result import StabilityTable

MOST_ATTRIBUTES = 26
_INTENTS_PER_TASK = 1 << 16
_WORTH_THREADS = 1 << 18  # intents


def every_stability(context: Context, budget: Budget) -> StabilityTable:
    width = len(context.attributes)
    if width > MOST_ATTRIBUTES:
        raise TooLargeError(f"the table takes at most {MOST_ATTRIBUTES} attributes")
    budget.require_memory(12 << width, "the table of subsets")
    budget.begin("closing every subset")
    attributes = np.arange(width, dtype=np.int32)
    rows = packed(context.rows, attributes, width, budget)[:, 0].astype(np.uint32)
    closures, supports = (
        np.full(1 << width, (1 << width) - 1, np.uint32),
        np.full(1 << width, 0, np.uint32),
    )
    closures[rows] = rows
    np.add.at(supports, rows, np.uint32(1))
    fold_supersets(closures, supports, budget)
    intents = subsets.closed(closures)
    sizes = supports[intents].view(np.int32)
    needed = (8 << width) + (120 + 4 * width) * len(intents) + int(sizes.sum(dtype=np.int64)) // 8
    budget.require_memory(needed, "the lattice")
    rows_of = supports.view(np.int32)  # which are no longer needed
    rows_of[intents] = np.arange(len(intents), dtype=np.int32)

    budget.begin("counting generators")
    offsets, limbs = subset_counts(sizes, least=0)

    def take_steps(label: int, start: int, budget: Budget) -> None:
        steps = subsets.steps(intents, start, _INTENTS_PER_TASK, closures, rows_of, label)
        subtract_along(offsets, limbs, [steps], False, budget)

    # No source of a label's steps is the target of another, so threads can share them.
    threads = Budget(jobs=None if len(intents) > _WORTH_THREADS else 1, budget=budget)
    for label in range(width):
        in_parallel(partial(take_steps, label), range(0, len(intents), _INTENTS_PER_TASK), threads)
    words = intents.astype(np.uint64)[:, None]
    concepts = ConceptTable(context, LazySets(Bits.of(words, attributes)), sizes)
    return StabilityTable.of(concepts, Integers(offsets, limbs), False, budget)
