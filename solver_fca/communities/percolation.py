"""Merge maximal cliques into communities."""

from collections import defaultdict
from collections.abc import Iterable

from solver_fca.communities.graph import Clique, Neighbours, maximal_cliques
from solver_fca.runtime.budget import Budget


def percolate(
    neighbours: Neighbours, cliques: list[Clique], facets: Iterable[Clique], budget: Budget
) -> list[set[int]]:
    """The unions of the chains of cliques in which each A, B share min(|A|, |B|) − 1 vertices.

    A facet is a maximal clique less one vertex. Two cliques merge exactly if both contain a facet
    of the smaller, so it is enough to join the cliques around each shared facet.
    """
    parents = {clique: clique for clique in cliques}

    def root(clique: Clique) -> Clique:
        while (parent := parents[clique]) != clique:
            parents[clique] = parents[parent]
            clique = parents[clique]
        return clique

    for facet in facets:
        around = maximal_cliques(neighbours, facet, budget)
        first = root(next(around))
        for clique in around:
            parents[root(clique)] = first
        budget.advance()
    communities = defaultdict[Clique, set[int]](set)
    for clique in budget.watching(cliques):
        communities[root(clique)].update(clique)
    return list(communities.values())


def with_pendants(
    neighbours: Neighbours, communities: list[set[int]], pendants: Iterable[Clique]
) -> list[set[int]]:
    """Each leaf joins its neighbour's largest community, or makes one with it if there is none."""
    communities = [set(members) for members in sorted(communities, key=largest_first)]
    homes = {vertex: members for members in reversed(communities) for vertex in members}
    for edge in pendants:
        leaf, stem = sorted(edge, key=lambda vertex: len(neighbours[vertex]))
        if stem not in homes:
            homes[stem] = {stem}
            communities.append(homes[stem])
        homes[stem].add(leaf)
    return communities


def largest_first(members: Iterable[int]) -> tuple[int, list[int]]:
    """A sort key. Ties go by the order of the vertices."""
    ascending = sorted(members)
    return -len(ascending), ascending
