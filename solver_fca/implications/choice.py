"""Choose between the two compiled methods."""

import math
from collections.abc import Iterator

from solver_fca.budget import GIGABYTE, Budget
from solver_fca.contexts import Context
from solver_fca.implications import mmcs, subset_table
from solver_fca.implications.methods import count_listed
from solver_fca.lattice.premises import Query, Rules

# The search spends about as long on a node as the table does on this many subsets.
_SUBSETS_PER_NODE = 8


def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    method = subset_table if table_is_faster(context, query, budget) else mmcs
    found: Iterator[Rules] = method.rules(context, query, budget)
    return found


def counts(context: Context, query: Query, budget: Budget) -> Iterator[int]:
    if table_is_faster(context, query, budget):
        return count_listed(context, query, budget, "table")
    return mmcs.counts(context, query, budget)


def table_is_faster(context: Context, query: Query, budget: Budget) -> bool:
    """Compare the table's size with the free sets that independent attributes would give."""
    size = len(query.premises)
    if not 0 < size <= subset_table.MOST_ATTRIBUTES:
        return False
    if subset_table.BYTES_PER_SUBSET << size > budget.memory_limit * GIGABYTE:
        return False
    height = len(context.objects)
    density = context.columns.sizes[query.premises].mean() / max(height, 1)
    nodes = height * size / 16
    for length in range(1, query.max_premise):
        # Each member needs a row that misses only it.
        is_free = (1 - math.exp(-height * density ** (length - 1) * (1 - density))) ** length
        is_frequent = min(height * density**length / max(query.min_support, 1e-9), 1) ** 2
        nodes += math.comb(size, length) * is_free * is_frequent
    return bool(_SUBSETS_PER_NODE * nodes > subset_table.passes(query) << size)
