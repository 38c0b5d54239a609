"""What the rest of a graph sees of a maximal clique, which is all that its stability depends on.

The trace of an outside vertex is the set of its neighbours in the clique. A subset of the clique
generates the clique's concept exactly if it lies in no trace.
"""

from collections import Counter
from functools import lru_cache

from solver_fca.communities.graph import Clique, Neighbours
from solver_fca.contexts import Context
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets
from solver_fca.runtime.budget import Budget
from solver_fca.stability.direct import exact
from solver_fca.stability.selection import Concepts

# The maximal traces, as bitsets of places in the clique.
Pattern = tuple[int, ...]

_HUB_DEGREE = 64
_REMEMBERED = 1 << 14


class Traces:
    """Finds patterns and counts their generators. Both recur, so both are remembered."""

    def __init__(self, neighbours: Neighbours, budget: Budget) -> None:
        self._neighbours = neighbours
        self._budget = budget.unobserved()
        self._on_hubs = lru_cache(_REMEMBERED)(self._tally)
        self.generators = lru_cache(_REMEMBERED)(self._count)

    def of(self, clique: Clique) -> tuple[Clique, Pattern]:
        """The clique in descending order of degree, and its pattern in that order."""
        neighbours = self._neighbours
        members = tuple(sorted(clique, key=lambda vertex: -len(neighbours[vertex])))
        # A hub may be in many small cliques, and walking its neighbours for each is quadratic.
        hubs = tuple(vertex for vertex in members if len(neighbours[vertex]) > _HUB_DEGREE)
        seen = self._seen(members, len(hubs))
        traces = {trace for vertex, trace in seen.items() if vertex not in members}
        inside = Counter({(1 << len(hubs)) - 1: len(members) - len(hubs)})
        traces.update(trace for trace, n in self._on_hubs(hubs).items() if n > inside[trace])
        if len(members) < len(neighbours):
            traces.add(0)
        maximal: list[int] = []
        for trace in sorted(traces, reverse=True):
            if all(trace & ~larger for larger in maximal):
                maximal.append(trace)
        return members, tuple(maximal)

    def _seen(self, members: Clique, skipped: int) -> dict[int, int]:
        """The trace of every neighbour of a member, not counting the first `skipped` members."""
        seen: dict[int, int] = {}
        for place in reversed(range(len(members))):
            around, bit = self._neighbours[members[place]], 1 << place
            for vertex in around.intersection(seen) if place < skipped else around:
                seen[vertex] = seen.get(vertex, 0) | bit
        return seen

    def _tally(self, hubs: Clique) -> Counter[int]:
        return Counter(trace for vertex, trace in self._seen(hubs, 0).items() if vertex not in hubs)

    def _count(self, size: int, pattern: Pattern) -> int:
        """The generators of the top concept, in the context that has the traces as its columns."""
        rows = Sets.of(
            [at for at, trace in enumerate(pattern) if trace >> place & 1] for place in range(size)
        )
        local = Context(Axis.numbered(size), Axis.numbered(len(pattern)), rows)
        return next(exact.counts(Concepts(local, Sets.of([[]])), self._budget))
