"""The communities of a graph."""

from collections.abc import Collection
from itertools import chain
from typing import Unpack

import numpy as np

from solver_fca.budget import Budget, Limits
from solver_fca.communities.graph import (
    Clique,
    Neighbours,
    adjacency,
    maximal_cliques,
    neighbours_of,
)
from solver_fca.communities.percolation import largest_first, percolate, with_pendants
from solver_fca.communities.table import KINDS, CommunityTable
from solver_fca.communities.traces import Traces
from solver_fca.integers import Integers
from solver_fca.sets import Sets

# Python's objects for one clique or facet, over all the stages.
_BYTES_PER_GROUP = 500
_BYTES_PER_MEMBER = 40


def find_communities(graph: object, **limits: Unpack[Limits]) -> CommunityTable:
    """Communities, isolated cliques, bridges, and every maximal clique with its exact stability.

    This is COIN (Ibrahim, Missaoui and Messaoudi, 2019) with a merge rule of our own: maximal
    cliques A, B of three or more vertices merge if they share min(|A|, |B|) − 1. The cost follows
    the number of maximal cliques; no other concept is built.

    Args:
        graph: A networkx graph, or a `Context` that is a symmetric adjacency with its diagonal.

    >>> from solver_fca import example
    >>> found = find_communities(example("karate"))
    >>> len(found.cliques), len(found.isolated), len(found.bridges)
    (36, 0, 10)
    """
    context, budget = adjacency(graph), Budget(**limits)
    neighbours = neighbours_of(context, budget)
    counts, facets = _cliques_and_facets(neighbours, budget)

    groups: dict[str, list[Clique]] = {kind: [] for kind in KINDS}
    for clique in budget.watching(counts):
        groups[_kind(neighbours, clique)].append(clique)
    budget.begin("merging cliques", len(facets))
    merged = percolate(neighbours, groups["clique"], facets, budget)
    communities = with_pendants(neighbours, merged, groups["pendant"])
    assigned = set(chain(*communities, *groups["isolated"]))
    groups["community"] = [tuple(sorted(members)) for members in communities]
    groups["unassigned"] = [(at,) for at in range(len(neighbours)) if at not in assigned]

    rows = [(kind, group) for kind in KINDS for group in sorted(groups[kind], key=largest_first)]
    budget.check()
    return CommunityTable(
        np.repeat(np.arange(len(KINDS), dtype=np.int32), [len(groups[kind]) for kind in KINDS]),
        Sets.of(group for _, group in rows),
        Integers.of(0 if kind == "community" else counts.get(group, 0) for kind, group in rows),
        context.objects,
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


def _kind(neighbours: Neighbours, clique: Clique) -> str:
    """By degrees, which say the same as COIN's tests of stability."""
    exits = sum(len(neighbours[vertex]) >= len(clique) for vertex in clique)
    if not exits:
        return "isolated"
    if len(clique) > 2:
        return "clique"
    return "bridge" if exits == 2 else "pendant"
