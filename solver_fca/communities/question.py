"""The communities of a graph."""

from collections import Counter
from collections.abc import Collection
from itertools import chain
from typing import Unpack

import numpy as np

from solver_fca.communities.graph import (
    Clique,
    Neighbours,
    adjacency,
    maximal_cliques,
    neighbours_of,
)
from solver_fca.communities.modularity import by_modularity
from solver_fca.communities.percolation import largest_first, percolate, with_pendants
from solver_fca.communities.result import KINDS, CommunityTable
from solver_fca.communities.traces import Traces
from solver_fca.core.arguments import public
from solver_fca.core.integer_column import Integers
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget, Limits

# Python's objects for one clique or facet, over all the stages.
_BYTES_PER_GROUP = 500
_BYTES_PER_MEMBER = 40


MERGES = "modularity", "percolation"


@public
def find_communities(
    graph: object, *, merge: str = "modularity", **limits: Unpack[Limits]
) -> CommunityTable:
    """Communities, isolated cliques, bridges, and every maximal clique with its exact stability.

    This follows COIN (Ibrahim, Missaoui and Messaoudi, 2019). The cliques that stand alone once
    the bridges are cut are communities as they are, and the other vertices are merged. The cost
    follows the number of maximal cliques; no other concept is built.

    Args:
        graph: A networkx graph, or a `Context` that is a symmetric adjacency with its diagonal.
        merge: "modularity" partitions the vertices by Louvain's method. "percolation" joins
            cliques A, B that share min(|A|, |B|) − 1 vertices, so communities may overlap.

    >>> from solver_fca import example
    >>> found = find_communities(example("karate"))
    >>> len(found.cliques), len(found.isolated), len(found.bridges)
    (36, 0, 10)
    """
    if merge not in MERGES:
        raise InputError(f"there is no merge rule {merge!r}; the choices: {', '.join(MERGES)}")
    context, budget = adjacency(graph), Budget(**limits)
    neighbours = neighbours_of(context, budget)
    counts, facets = _cliques_and_facets(neighbours, budget)
    groups: dict[str, list[Clique]] = {kind: [] for kind in KINDS}
    bridges = [clique for clique in counts if len(clique) == 2 == _exits(neighbours, clique)]
    cut = Counter(chain(*bridges))
    for clique in budget.watching(counts):
        groups[_kind(neighbours, clique, cut)].append(clique)
    budget.begin("merging")
    assigned = set(chain(*groups["isolated"]))
    if merge == "modularity":
        communities = by_modularity(neighbours, bridges, assigned, budget)
    else:
        merged = percolate(neighbours, groups["clique"], facets, budget)
        communities = with_pendants(neighbours, merged, groups["pendant"])
    assigned.update(*communities)
    groups["community"] = [tuple(sorted(members)) for members in communities]
    groups["unassigned"] = [(at,) for at in range(len(neighbours)) if at not in assigned]
    rows = [(kind, group) for kind in KINDS for group in sorted(groups[kind], key=largest_first)]
    budget.check()
    return CommunityTable(
        np.repeat(np.arange(len(KINDS), dtype=np.int32), [len(groups[kind]) for kind in KINDS]),
        Sets.of(group for _, group in rows),
        Integers.of(0 if kind == "community" else counts.get(group, 0) for kind, group in rows),
        context.objects,
        method=merge,
    )


def _cliques_and_facets(
    neighbours: Neighbours, budget: Budget
) -> tuple[dict[Clique, int], Collection[Clique]]:
    """Each maximal clique's generator count, and the facets that lie in more than one clique."""
    budget.begin("finding maximal cliques")
    traces = Traces(neighbours, budget)
    counts: dict[Clique, int] = {}
    facets: set[Clique] = set()
    nbytes = 0
    for clique in maximal_cliques(neighbours, (), budget):
        members, pattern = traces.of(clique)
        counts[clique] = traces.generators(len(clique), pattern)
        known = len(facets)
        facets.update(
            tuple(sorted(vertex for place, vertex in enumerate(members) if trace >> place & 1))
            for trace in pattern
            if trace.bit_count() == len(clique) - 1 >= 2
        )
        nbytes += (1 + len(facets) - known) * (_BYTES_PER_GROUP + _BYTES_PER_MEMBER * len(clique))
        budget.require_memory(nbytes, "the maximal cliques")
        budget.advance()
    return counts, facets


def _kind(neighbours: Neighbours, clique: Clique, cut: Counter[int]) -> str:
    """By degrees, which say the same as COIN's tests of stability. `cut` counts bridges."""
    if len(clique) > 2:
        is_alone = all(len(neighbours[vertex]) - cut[vertex] < len(clique) for vertex in clique)
        return "isolated" if is_alone else "clique"
    return ("isolated", "pendant", "bridge")[_exits(neighbours, clique)]


def _exits(neighbours: Neighbours, clique: Clique) -> int:
    return sum(len(neighbours[vertex]) >= len(clique) for vertex in clique)
