"""Merge vertices into communities by modularity."""

from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from solver_fca.core.sets import Int64s, Sets
from solver_fca.kernels.graphs.louvain import move_vertices
from solver_fca.runtime.budget import Budget

_BYTES_PER_CROSS = 100
# Louvain's result varies with the order of the vertices, so a small graph is given several tries.
_MOST_TRIES = 10
_CROSSES_IN_ALL_TRIES = 200_000


def by_modularity(
    rows: Sets, bridges: Sets, is_isolated: NDArray[np.bool_], budget: Budget
) -> list[set[int]]:
    """Louvain's communities of two or more, among the vertices outside the isolated cliques.

    A bridge weighs only its stability, a quarter of what any other edge does.
    """
    budget.require_memory(_BYTES_PER_CROSS * len(rows.members), "the graph")
    size, sources, targets = len(rows), rows.owners.astype(np.int64), rows.members
    kept = (sources != targets) & ~is_isolated[sources] & ~is_isolated[targets]
    edges = (sources * size + targets)[kept]
    ends = bridges.members.reshape(-1, 2).astype(np.int64)
    weights = np.where(np.isin(edges, ends * size + ends[:, ::-1]), 1, 4)
    tries = min(max(_CROSSES_IN_ALL_TRIES // max(len(edges), 1), 1), _MOST_TRIES)
    _, labels = max(
        (_louvain(size, edges, weights, seed, budget) for seed in range(tries)), key=itemgetter(0)
    )
    communities = Sets.of_pairs(labels, np.arange(size), size)
    return list(map(set, communities.take(communities.sizes > 1).tolist()))


def _louvain(
    size: int, edges: Int64s, weights: Int64s, seed: int, budget: Budget
) -> tuple[int, Int64s]:
    """A multiple of the modularity, and each vertex's community.

    An edge is source · size + target. They ascend, and each is given in both directions.
    """
    random, labels = np.random.default_rng(seed), np.arange(size)
    while True:
        sources, targets = np.divmod(edges, max(size, 1))
        degrees = np.bincount(sources, weights, size).astype(np.int64)
        offsets, order = (
            sources.searchsorted(np.arange(size + 1)),
            random.permutation(size).astype(np.int32),
        )
        moved = move_vertices(offsets, targets.astype(np.int32), weights, degrees, order, budget)
        names, merged = np.unique(moved, return_inverse=True)
        if len(names) == size:
            return int(
                weights[sources == targets].sum() * degrees.sum() - degrees @ degrees
            ), labels
        size, labels = len(names), merged[labels]
        edges, same = np.unique(merged[sources] * size + merged[targets], return_inverse=True)
        weights = np.bincount(same, weights).astype(np.int64)
