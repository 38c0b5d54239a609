"""Merge vertices into communities by modularity."""

from collections.abc import Collection, Iterable
from typing import Any

from solver_fca.communities.graph import Clique, Neighbours
from solver_fca.runtime.budget import Budget

_STABILITY_OF_A_BRIDGE = 0.25
_MOST_TRIES = 5
_EDGES_IN_ALL_TRIES = 5000


def by_modularity(
    neighbours: Neighbours, bridges: Iterable[Clique], isolated: Collection[int], budget: Budget
) -> list[set[int]]:
    """Louvain's communities of two or more, among the vertices outside the `isolated` cliques.

    An edge in a triangle weighs 1, and so does a pendant. A bridge weighs only its stability.
    """
    import networkx as nx

    graph = nx.Graph()
    graph.add_edges_from(
        (vertex, other)
        for vertex, around in enumerate(budget.watching(neighbours))
        for other in sorted(around)
        if vertex < other and vertex not in isolated and other not in isolated
    )
    for bridge in bridges:
        if graph.has_edge(*bridge):
            graph.edges[bridge]["weight"] = _STABILITY_OF_A_BRIDGE
    # Louvain's result varies with its seed, so a small graph is given several tries.
    tries = min(max(_EDGES_IN_ALL_TRIES // max(graph.number_of_edges(), 1), 1), _MOST_TRIES)
    partitions = [_louvain(graph, seed, budget) for seed in range(tries if len(graph) else 0)]
    if len(partitions) > 1:
        partitions.sort(key=lambda partition: -nx.community.modularity(graph, partition))
    return [members for partition in partitions[:1] for members in partition if len(members) > 1]


def _louvain(graph: Any, seed: int, budget: Budget) -> list[set[int]]:
    import networkx as nx

    *_, coarsest = budget.watching(nx.community.louvain_partitions(graph, seed=seed), every=1)
    return list(coarsest)
