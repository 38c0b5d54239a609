"""Multi-relational databases, and the operators Comp, Aug and g on their subsets.

Spyropoulou, De Bie and Boley, Interesting pattern mining in multi-relational data (2014).
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations
from typing import Any, Self, Unpack

import numpy as np

from solver_fca.contexts import AnyContext
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.errors import InputError
from solver_fca.polyadic.derivation import Element, Parts, grouped
from solver_fca.runtime.budget import Budget, Limits

_VERTEX_BYTES, _EDGE_BYTES = 600, 250  # in a networkx graph


@dataclass(frozen=True, eq=False, repr=False)
class Database:
    """Entities of several types, with links between those of related types.

    An entity is a pair (type, name). A set of them is complete if any two of related types are
    linked, and a CCS if it is connected too.

    Attributes:
        axes: The names of the entities of each of `types`.
        related: For each type, the positions of the types related to it.
        graph: The links, as a networkx graph. Vertices number the entities, type after type.

    >>> ann, bob, jazz = ("user", "ann"), ("user", "bob"), ("tag", "jazz")
    >>> database = Database.from_edges([(ann, jazz), (bob, jazz)])
    >>> sorted(database.g([jazz]))
    [('tag', 'jazz'), ('user', 'ann'), ('user', 'bob')]
    """

    types: tuple[int | str, ...]
    axes: tuple[Axis, ...]
    related: tuple[frozenset[int], ...]
    graph: Any

    @classmethod
    @public
    def from_context(cls, context: AnyContext, **limits: Unpack[Limits]) -> Self:
        """Axes become the types 1, 2, …, all related. Two elements of one tuple are linked."""
        budget, arity = Budget(**limits), len(context.axes)
        budget.begin("linking elements")
        size, edges = sum(context.shape), 0
        vertices = context.tuples() + np.cumsum((0, *context.shape[:-1]))
        graph = _graph(size)
        for first, second in combinations(vertices.T, 2):
            sources, targets = np.divmod(np.unique(first * size + second), max(size, 1))
            edges += len(sources)
            budget.require_memory(size * _VERTEX_BYTES + edges * _EDGE_BYTES, "the links")
            links = zip(sources.tolist(), targets.tolist(), strict=True)
            graph.add_edges_from(budget.watching(links))
        related = tuple(frozenset(range(arity)) - {axis} for axis in range(arity))
        return cls(tuple(range(1, arity + 1)), tuple(context.axes), related, graph)

    @classmethod
    @public
    def from_edges(
        cls,
        edges: Iterable[tuple[Element, Element]],
        entities: Iterable[Element] = (),
        related: Iterable[tuple[int | str, int | str]] = (),
        **limits: Unpack[Limits],
    ) -> Self:
        """A database from pairs of entities. Its types are put in alphabetical order.

        Two types are related if an edge joins them or `related` pairs them. `entities` adds those
        that have no edge.
        """
        budget = Budget(**limits)
        links = [((s, str(a)), (t, str(b))) for (s, a), (t, b) in budget.watching(edges)]
        listed = [(kind, str(name)) for kind, name in entities]
        known = dict.fromkeys([*listed, *(entity for link in links for entity in link)])
        budget.require_memory(len(known) * _VERTEX_BYTES + len(links) * _EDGE_BYTES, "the links")
        pairs = dict.fromkeys([*((s, t) for (s, _), (t, _) in links), *map(tuple, related)])
        kinds = {kind for kind, _ in known}.union(*pairs)
        if not kinds:
            raise InputError("a database needs at least one entity")
        types = tuple(sorted(kinds, key=str))
        partners: list[set[int]] = [set() for _ in types]
        for first, second in pairs:
            if first == second:
                raise InputError(
                    f"the type {first!r} cannot be related to itself; give one end another type"
                )
            partners[types.index(first)].add(types.index(second))
            partners[types.index(second)].add(types.index(first))
        axes = tuple(map(Axis, grouped(known, types)))
        database = cls(types, axes, tuple(map(frozenset, partners)), _graph(len(known)))
        vertex = database._vertices
        database.graph.add_edges_from((vertex[a], vertex[b]) for a, b in budget.watching(links))
        return database

    @cached_property
    def spans(self) -> list[range]:
        """The vertices of each type."""
        stops = accumulate(map(len, self.axes))
        return [range(stop - len(axis), stop) for axis, stop in zip(self.axes, stops, strict=True)]

    @cached_property
    def type_of(self) -> list[int]:
        """The position of each vertex's type."""
        return [place for place, span in enumerate(self.spans) for _ in span]

    @cached_property
    def entities(self) -> Sequence[Element]:
        """The entity of each vertex."""
        return [(t, name) for t, axis in zip(self.types, self.axes, strict=True) for name in axis]

    def parts(self, vertices: Iterable[int]) -> Parts:
        """Ascending vertices as positions within each type."""
        parts: list[list[int]] = [[] for _ in self.types]
        for vertex in vertices:
            place = self.type_of[vertex]
            parts[place].append(vertex - self.spans[place].start)
        return tuple(map(tuple, parts))

    @public
    def is_ccs(self, entities: Iterable[Element]) -> bool:
        """Whether the set is complete and connected, as the empty set is."""
        return self._fault(self._chosen(entities)) is None

    @public
    def comp(self, ccs: Iterable[Element]) -> frozenset[Element]:
        """Comp: the entities that keep the CCS complete. Its own are among them."""
        return self._named(self._compatible(self._ccs(ccs)))

    @public
    def aug(self, ccs: Iterable[Element]) -> frozenset[Element]:
        """Aug: the entities that keep the CCS complete and connected."""
        return self._named(self._augmenting(self._ccs(ccs)))

    @public
    def g(self, ccs: Iterable[Element]) -> frozenset[Element]:
        """The entities of Aug whose addition leaves Comp as it is. This need not be idempotent."""
        chosen = self._ccs(ccs)
        compatible = self._compatible(chosen)
        sizes = list(map(len, self.parts(compatible)))
        # All of an entity's neighbours are of related types, so counting them is enough.
        needed = [sum(sizes[other] for other in others) for others in self.related]
        return self._named(
            vertex
            for vertex in self._augmenting(chosen)
            if len(compatible.intersection(self.graph[vertex])) == needed[self.type_of[vertex]]
        )

    def __repr__(self) -> str:
        size = f"{len(self.graph):,} entities, {self.graph.number_of_edges():,} links"
        return f"<Database: {len(self.types)} types, {size}>"

    @cached_property
    def _vertices(self) -> Mapping[Element, int]:
        return {entity: vertex for vertex, entity in enumerate(self.entities)}

    def _named(self, vertices: Iterable[int]) -> frozenset[Element]:
        return frozenset(self.entities[vertex] for vertex in vertices)

    def _chosen(self, entities: Iterable[Element]) -> set[int]:
        by_type = zip(self.types, self.axes, self.spans, grouped(entities, self.types), strict=True)
        return {
            span[position]
            for kind, axis, span, names in by_type
            for position in axis.positions(names, f"entity of type {kind}")
        }

    def _ccs(self, entities: Iterable[Element]) -> set[int]:
        chosen = self._chosen(entities)
        if fault := self._fault(chosen):
            raise InputError(f"this is not a complete connected subset: {fault}")
        return chosen

    def _fault(self, chosen: set[int]) -> str | None:
        import networkx

        if not chosen:
            return None
        if misfits := chosen - self._compatible(chosen):
            first = min(misfits)
            apart, lacking = chosen - self._compatible({first}), "link"
        else:
            first = min(chosen)
            reached = networkx.node_connected_component(self.graph.subgraph(chosen), first)
            apart, lacking = chosen - reached, "path within it"
        if not apart:
            return None
        return f"no {lacking} joins {self.entities[first]} and {self.entities[min(apart)]}"

    def _compatible(self, chosen: set[int]) -> set[int]:
        by_type = [set(span) for span in self.spans]
        for vertex in chosen:
            for other in self.related[self.type_of[vertex]]:
                by_type[other].intersection_update(self.graph[vertex])
        return set().union(*by_type)

    def _augmenting(self, chosen: set[int]) -> set[int]:
        reached = chosen.union(*(self.graph[vertex] for vertex in chosen))
        return self._compatible(chosen) & reached if chosen else set(self.graph)


def _graph(size: int) -> Any:
    import networkx

    return networkx.empty_graph(size)
