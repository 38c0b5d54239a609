"""Every stability from the closure of every subset, where most subsets of attributes are closed."""

from functools import partial

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.bit_rows import packed, unpacked
from solver_fca.core.integer_column import Integers
from solver_fca.errors import TooLargeError
from solver_fca.kernels.implications.cube import fold_supersets
from solver_fca.kernels.lattice import subsets
from solver_fca.kernels.lattice.inversion import subset_counts, subtract_along
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import pipelined
from solver_fca.stability.result import StabilityTable

MOST_ATTRIBUTES = 26


def every_stability(context: Context, budget: Budget) -> StabilityTable:
    width = len(context.attributes)
    if width > MOST_ATTRIBUTES:
        raise TooLargeError(f"the table takes at most {MOST_ATTRIBUTES} attributes")
    budget.require_memory(17 << width, "the table of subsets")
    budget.begin("closing every subset")
    attributes = np.arange(width, dtype=np.int32)
    rows = packed(context.rows, attributes, width, budget)[:, 0].astype(np.uint32)
    closures, supports = (
        np.full(1 << width, (1 << width) - 1, np.uint32),
        np.zeros(1 << width, np.uint32),
    )
    closures[rows] = rows
    np.add.at(supports, rows, np.uint32(1))
    fold_supersets(closures, supports, budget)
    places = np.arange(1 << width, dtype=np.uint32)
    intents = places[closures == places]
    sizes = supports[intents].view(np.int32)
    needed = (17 << width) + (120 + 4 * width) * len(intents) + int(sizes.sum(dtype=np.int64)) // 8
    budget.require_memory(needed, "the lattice")
    places[intents] = np.arange(len(intents), dtype=np.uint32)

    budget.begin("counting generators")
    offsets, limbs = subset_counts(sizes, of_several=False)
    steps = partial(subsets.steps, intents, closures, places.view(np.int32))
    found = pipelined(lambda label, _: steps(label), range(width), budget)
    subtract_along(offsets, limbs, found, False, budget)
    concepts = ConceptTable(
        context, unpacked(intents.astype(np.uint64)[:, None], attributes), sizes
    )
    return StabilityTable.of(concepts, Integers(offsets, limbs), False, budget)
