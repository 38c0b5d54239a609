"""A graph's maximal cliques, and the number of generators of each."""

import threading
from typing import Any

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.integer_column import Integers
from solver_fca.core.sets import Indices, Int64s, Sets
from solver_fca.kernels.graphs.cliques import Cliques
from solver_fca.kernels.graphs.traces import Traces
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import pipelined
from solver_fca.stability.direct import exact
from solver_fca.stability.selection import Concepts

_TASKS = 32


class Graph:
    """The kernels number the vertices by ascending degree."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._order = np.argsort(context.rows.sizes, kind="stable").astype(np.int32)
        self._ranks = np.argsort(self._order).astype(np.int32)
        self._rows = _renumbered(context.rows.take(self._order), self._ranks)

    def maximal_cliques(self, budget: Budget) -> Sets:
        """Ascending, the largest first."""
        budget.begin("finding maximal cliques")
        workspace = threading.local()

        def search(first: int, budget: Budget) -> Sets:
            if not hasattr(workspace, "cliques"):
                workspace.cliques = Cliques(self._rows, budget)
            vertices = np.arange(first, len(self._rows), _TASKS, dtype=np.int32)
            return _renumbered(Sets.of_sizes(*workspace.cliques.starting_at(vertices)), self._order)

        parts = budget.holding(pipelined(search, range(_TASKS), budget), "the maximal cliques")
        cliques = Sets.concatenate(list(parts))
        return cliques.take(largest_first(cliques))

    def generators(self, cliques: Sets, budget: Budget) -> Integers:
        budget.begin("counting generators")

        def count(part: Sets, budget: Budget) -> Any:
            ranked = _renumbered(part, self._ranks)
            return Traces(self._rows, budget).generators(ranked.offsets, ranked.members)

        pieces = list(cliques.pieces(max(len(cliques) // _TASKS, 4096)))
        small = np.concatenate(list(pipelined(count, pieces, budget)))
        # The largest come first, and are counted like any other concept.
        large = cliques.take(small == 0)
        counts = Integers.of(exact.counts(Concepts(self._context, large), budget))
        return Integers.concatenate(
            [counts, Integers(np.arange(len(small) - len(large) + 1), small[len(large) :])]
        )


def largest_first(sets: Sets) -> Int64s:
    """The order of ascending sets by size, and then like words."""
    parts = [np.zeros(0, np.int64)]
    for size in np.unique(sets.sizes)[::-1]:
        rows = np.flatnonzero(sets.sizes == size)
        parts.append(rows[np.lexsort(sets.take(rows).members.reshape(-1, size).T[::-1])])
    return np.concatenate(parts)


def _renumbered(sets: Sets, numbers: Indices) -> Sets:
    return Sets(sets.offsets, numbers[sets.members]).normalised()
