"""Choose among the compiled methods."""

import math
from collections.abc import Iterator

from solver_fca.core.question import Attempt
from solver_fca.implications.methods import mmcs, subset_table
from solver_fca.implications.request import Request
from solver_fca.runtime.budget import GIGABYTE, Budget

# The search spends about as long on a node as the table does on this many subsets.
_SUBSETS_PER_NODE = 8
_ROOM, _ROOM_PER_CROSS = 200_000_000, 2000  # bytes


def plan(request: Request, budget: Budget) -> Iterator[Attempt[Request]]:
    context, query, shortest = request
    if not shortest and query.max_premise <= 1:
        yield Attempt("singles", request)
    elif _table_is_faster(request, budget):
        yield Attempt("table", request)
    else:
        # Sparse data has few intents for its size, unless some of its rows are long.
        if not shortest and mmcs.is_sparse(context, query):
            yield Attempt(
                "keys",
                request,
                room=_ROOM + _ROOM_PER_CROSS * context.crosses * (query.max_premise > 2),
            )
        yield Attempt("mmcs", request)


def _table_is_faster(request: Request, budget: Budget) -> bool:
    """Compare the table's size with the free sets that independent attributes would give."""
    context, query, _ = request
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
