"""Merge maximal cliques into communities."""

from collections import defaultdict
from itertools import combinations

from solver_fca.core.sets import Sets
from solver_fca.runtime.budget import Budget


def percolate(cliques: Sets, vertices: int, budget: Budget) -> list[set[int]]:
    """The unions of the chains of cliques in which each A, B share min(|A|, |B|) − 1 vertices.

    A facet is a maximal clique less one vertex. Two cliques merge exactly if both contain a facet
    of the smaller, so it is enough to join the cliques around each facet.
    """
    parents = list(range(len(cliques)))

    def root(clique: int) -> int:
        while (parent := parents[clique]) != clique:
            parents[clique] = clique = parents[parent]
        return clique

    budget.require_memory(int((100 * cliques.sizes + 8 * cliques.sizes**2).sum()), "the facets")
    members = cliques.tolist()
    facets = {
        f for clique in budget.watching(members) for f in combinations(clique, len(clique) - 1)
    }
    holders = cliques.transposed(vertices)
    for piece in Sets.of(facets).pieces(1024):
        around = holders.intersections(piece, len(cliques), budget)
        for first, *others in around.take(around.sizes > 1).tolist():
            for other in others:
                parents[root(other)] = root(first)
    communities = defaultdict[int, set[int]](set)
    for at, clique in enumerate(budget.watching(members)):
        communities[root(at)].update(clique)
    return list(communities.values())


def with_pendants(
    degrees: list[int], communities: list[set[int]], pendants: Sets
) -> list[set[int]]:
    """Each leaf joins its neighbour's largest community, or makes one with it if there is none."""
    communities = sorted(
        map(set, communities), key=lambda members: (-len(members), sorted(members))
    )
    homes = {vertex: members for members in reversed(communities) for vertex in members}
    for edge in pendants.tolist():
        leaf, stem = sorted(edge, key=degrees.__getitem__)
        if stem not in homes:
            homes[stem] = {stem}
            communities.append(homes[stem])
        homes[stem].add(leaf)
    return communities
