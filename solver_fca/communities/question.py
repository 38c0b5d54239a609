"""The communities of a graph."""

from collections.abc import Iterable
from typing import Unpack

import numpy as np

from solver_fca.communities.cliques import Graph, largest_first
from solver_fca.communities.graph import adjacency
from solver_fca.communities.modularity import by_modularity
from solver_fca.communities.percolation import percolate, with_pendants
from solver_fca.communities.result import KINDS, CommunityTable
from solver_fca.core.arguments import public
from solver_fca.core.integer_column import Integers
from solver_fca.core.sets import Indices, Int64s, Sets
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget, Limits

COMMUNITY, ISOLATED, UNASSIGNED, BRIDGE, PENDANT, CLIQUE = range(len(KINDS))
MERGES = "modularity", "percolation"


@public
def find_communities(
    graph: object,
    *,
    merge: str = "modularity",
    kinds: Iterable[str] | None = None,
    **limits: Unpack[Limits],
) -> CommunityTable:
    """Communities, isolated cliques, bridges, and every maximal clique with its exact stability.

    This follows COIN (Ibrahim, Missaoui and Messaoudi, 2019). The cliques that stand alone once
    the bridges are cut are communities as they are, and the other vertices are merged. The cost
    follows the number of maximal cliques; no other concept is built.

    Args:
        graph: A networkx graph, or a `Context` that is a symmetric adjacency with its diagonal.
        merge: "modularity" partitions the vertices by Louvain's method. "percolation" joins
            cliques A, B that share min(|A|, |B|) − 1 vertices, so communities may overlap.
        kinds: Only rows of these kinds, which spares the work for the others.

    >>> from solver_fca import example
    >>> found = find_communities(example("karate"))
    >>> len(found.cliques), len(found.isolated), len(found.bridges)
    (36, 0, 10)
    """
    if merge not in MERGES:
        raise InputError(f"there is no merge rule {merge!r}; the choices: {', '.join(MERGES)}")
    context, budget = adjacency(graph), Budget(**limits)
    wanted = KINDS.positions(KINDS if kinds is None else kinds, "kind")
    ranked, degrees = Graph(context), context.rows.sizes - 1
    cliques = ranked.maximal_cliques(budget)
    kind_of = _kinds(cliques, degrees)
    listed = np.isin(kind_of, wanted)
    groups = cliques.take(listed)
    parts = [(kind_of[listed], groups, ranked.generators(groups, budget))]
    if COMMUNITY in wanted or UNASSIGNED in wanted:
        budget.begin("merging")
        is_assigned = np.zeros(len(degrees), np.bool_)
        is_assigned[cliques.take(kind_of == ISOLATED).members] = True
        if merge == "modularity":
            merged = by_modularity(
                context.rows, cliques.take(kind_of == BRIDGE), is_assigned, budget
            )
        else:
            merged = percolate(cliques.take(kind_of == CLIQUE), len(degrees), budget)
            merged = with_pendants(degrees.tolist(), merged, cliques.take(kind_of == PENDANT))
        communities = Sets.of(map(sorted, merged))
        is_assigned[communities.members] = True
        rest = Sets.of(np.flatnonzero(~is_assigned)[:, None].tolist())
        for kind, sets in (
            (COMMUNITY, communities.take(largest_first(communities))),
            (UNASSIGNED, rest),
        ):
            parts.append((np.full(len(sets), kind, np.int32), sets, Integers.of([0] * len(sets))))
    table = CommunityTable.concatenate(
        [CommunityTable(*part, context.objects, method=merge) for part in parts]
    )
    return table.take(
        np.argsort(np.concatenate([part[0] for part in parts]), kind="stable")
    ).of_kind(*KINDS.names(wanted))


def _kinds(cliques: Sets, degrees: Int64s) -> Indices:
    """By degrees, which say the same as COIN's tests of stability."""
    sizes, owners = cliques.sizes, cliques.owners

    def exits(degrees: Int64s) -> Int64s:
        return np.bincount(owners[degrees[cliques.members] >= sizes[owners]], minlength=len(sizes))

    of_edges = np.array([ISOLATED, PENDANT, BRIDGE])[exits(degrees).clip(max=2)]
    bridges = cliques.take((sizes == 2) & (of_edges == BRIDGE))
    is_alone = exits(degrees - np.bincount(bridges.members, minlength=len(degrees))) == 0
    return np.where(sizes > 2, np.where(is_alone, ISOLATED, CLIQUE), of_edges).astype(np.int32)
