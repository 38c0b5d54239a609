"""The concepts that may be the most stable, found without the lattice."""

import math

import numpy as np

from solver_fca.contexts.derivation import extents_of, with_objects
from solver_fca.core.sets import Sets
from solver_fca.kernels.stability.stable_sets import StableSets
from solver_fca.runtime.budget import Budget
from solver_fca.stability.request import Request


def candidates(request: Request, work: int, budget: Budget) -> Sets | None:
    """Intents, or for extensional stability extents, that include those which pass the cuts.

    A concept with an empty extent is not among them. None if the search takes over `work` steps.
    """
    context, selection = request.context, request.selection
    if request.extensional:
        context = context.transpose()
    elif selection.containing:  # which leaves the stabilities as they are
        context = with_objects(context, extents_of(context, Sets.of([selection.containing]))[0])
    top, at_least, bits = request.top, request.at_least or 0, request.bits
    height, width = context.shape
    min_support = max(request.min_support, 1)
    if height < min_support:
        return Sets.of([])
    frequency = context.columns.sizes
    order = np.argsort(frequency, kind="stable").astype(np.int32)
    rows = Sets(context.rows.offsets, np.argsort(order).astype(np.int32)[context.rows.members])
    columns = context.columns.take(order)

    lowest = max(math.ceil(min(at_least / bits, height + 1) * (1 - 1e-12)), 1)
    threshold = max(height // 4, lowest) if top else lowest
    while True:
        budget.begin(f"finding concepts that lose at least {threshold:,} objects")
        search = StableSets(
            rows,
            columns,
            bits,
            min_support,
            min(top or 0, 2**62),
            threshold,
            selection.min_sizes[1],
            np.isin(order, selection.excluding).view(np.uint8),
            budget,
        )
        if (columns_found := search.run(work)) is None:
            return None
        work = search.work
        sizes, members, deltas = columns_found
        found = Sets.of_sizes(sizes, order[members])
        lowest = max(lowest, math.ceil(search.kth_bound / bits))
        if lowest >= threshold:
            break
        # Near 1, each step down can multiply the concepts.
        threshold = max(threshold // 4 if threshold > 32 else 2 * threshold // 3, lowest)

    found = found.take(np.flatnonzero(deltas >= lowest)).normalised()
    # The search misses an empty intent, and a bottom that has objects but no attribute to gain.
    ends = [np.flatnonzero(frequency == height).tolist()]
    if np.count_nonzero(context.rows.sizes == width) >= min_support:
        ends.append(list(range(width)))
    return Sets.of(dict.fromkeys(map(tuple, ends + found.tolist())))
