"""Maximal complete connected subsets (MCCSs), phantom tuples, and the way back to concepts."""

import time
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Unpack

import numpy as np

from solver_fca.contexts import AnyContext, context_of
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.core.bitsets import bitset, elements, everything
from solver_fca.core.listing import CHUNK_ROWS, Stream, joined
from solver_fca.lattice.boxes import BoxTable
from solver_fca.lattice.trias import concept_tables
from solver_fca.polyadic.closure import closed
from solver_fca.polyadic.database import Database
from solver_fca.polyadic.derivation import Parts, inside
from solver_fca.runtime.budget import GIGABYTE, Budget, Limits

_PATIENCE = 0.2  # seconds for which results are gathered before they are passed on


@public
def maximal_connected(source: Database | AnyContext, **limits: Unpack[Limits]) -> BoxTable:
    """The MCCSs, each with a component for each type. There may be exponentially many.

    >>> from solver_fca.contexts import PolyadicContext
    >>> list(maximal_connected(PolyadicContext.from_tuples(["aXp", "aYp", "bZq"])))
    [(('b',), ('Z',), ('q',)), (('a',), ('X', 'Y'), ('p',))]
    """
    budget = Budget(**limits)
    return joined(iter_maximal_connected(source, budget=budget), budget, "the subsets")


@public
def iter_maximal_connected(
    source: Database | AnyContext, **limits: Unpack[Limits]
) -> Stream[BoxTable]:
    """The MCCSs in batches, as they are found."""
    budget = Budget(**limits)
    if not isinstance(source, Database):
        source = Database.from_context(source, budget=budget)
    budget.begin("finding connected subsets")
    yield from _tables(source.axes, _maximal(source, budget), budget)


@public
def phantom_tuples(context: AnyContext, **limits: Unpack[Limits]) -> BoxTable:
    """The tuples outside the relation whose elements are linked pairwise, as boxes of one cell.

    >>> from solver_fca.contexts import PolyadicContext
    >>> list(phantom_tuples(PolyadicContext.from_tuples(["aXq", "aYp", "bXp"])))
    [(('a',), ('X',), ('p',))]
    """
    budget = Budget(**limits)
    return joined(iter_phantom_tuples(context, budget=budget), budget, "the phantoms")


@public
def iter_phantom_tuples(context: AnyContext, **limits: Unpack[Limits]) -> Stream[BoxTable]:
    """The phantoms in batches, as they are found."""
    budget = Budget(**limits)
    database = Database.from_context(context, budget=budget)
    budget.begin("finding phantoms")
    yield from _tables(database.axes, _phantoms(context, database, budget), budget)


@public
def recovered_concepts(context: AnyContext, **limits: Unpack[Limits]) -> BoxTable:
    """The solid concepts, by way of the MCCSs. This is for study; `concepts` is far faster.

    A solid concept is a CCS, so it is a concept of the subcontext of some MCCS. Of the solid
    concepts of those subcontexts, the ones that h leaves fixed are kept, once each.
    """
    budget = Budget(**limits)
    return joined(iter_recovered_concepts(context, budget=budget), budget, "the concepts")


@public
def iter_recovered_concepts(context: AnyContext, **limits: Unpack[Limits]) -> Stream[BoxTable]:
    """The recovered concepts in batches. All are remembered, so that none is given twice."""
    budget = Budget(**limits)
    database = Database.from_context(context, budget=budget)
    budget.begin("recovering concepts")
    yield from _tables(database.axes, _recovered(context, database, budget), budget)


def _maximal(database: Database, budget: Budget) -> Iterator[Parts]:
    """Bron and Kerbosch's search for cliques of compatible entities, grown along links only.

    A state is a CCS, the entities linked to it, and those compatible with it: the ones still open,
    and the barred ones, whose subsets other branches list. Sets are bits.
    """
    graph, size = database.graph, len(database.graph)
    spans = [everything(len(span)) << span.start for span in database.spans]
    related = [sum(spans[other] for other in others) for others in database.related]
    # Half of the memory may hold two sets for each of the vertices in use.
    remembered = lru_cache(int(min(budget.memory_limit * GIGABYTE / 2 / (size // 3 + 400), size)))

    @remembered
    def sets_of(vertex: int) -> tuple[int, int]:
        links = bitset(graph[vertex])
        return links, related[database.type_of[vertex]] & ~links

    def grown(vertex: int, ccs: int, near: int, open_: int, barred: int) -> tuple[int, ...]:
        (links, conflicts), bit = sets_of(vertex), 1 << vertex
        return ccs | bit, near | links, open_ & ~(conflicts | bit), barred & ~conflicts

    def conflicts_within(open_: int, vertices: int) -> dict[int, int]:
        return {v: sets_of(v)[1] & open_ for v in budget.watching(elements(vertices))}

    done = 0
    for root in sorted(graph, key=graph.degree):
        stack = [grown(root, 0, 0, everything(size) ^ done, done)]
        done |= 1 << root
        while stack:
            budget.check()
            ccs, near, open_, barred = state = stack.pop()
            if not open_ & near:
                if not barred & near:
                    yield database.parts(elements(ccs))
                continue
            # A barred neighbour would fit every subset found, unless something conflicts with it.
            rivals = min(
                conflicts_within(open_, barred & near).values(), key=int.bit_count, default=open_
            )
            if not rivals:
                continue
            conflicts = conflicts_within(open_, open_ & near)
            if harmless := [vertex for vertex, others in conflicts.items() if not others]:
                for vertex in harmless:
                    state = grown(vertex, *state)
                stack.append(state)
                continue
            vertex = max(
                elements(rivals & near or open_ & near), key=lambda v: conflicts[v].bit_count()
            )
            stack.append((ccs, near, open_ ^ 1 << vertex, barred | 1 << vertex))
            stack.append(grown(vertex, *state))


def _phantoms(context: AnyContext, database: Database, budget: Budget) -> Iterator[Parts]:
    @cache
    def links(vertex: int) -> list[frozenset[int]]:
        return [frozenset(part) for part in database.parts(database.graph[vertex])]

    def extended(prefix: tuple[int, ...], choices: list[frozenset[int]]) -> Iterator[list[int]]:
        """The linked tuples that begin so, ascending. `choices` are for the remaining axes."""
        axis = len(prefix)
        for position in budget.watching(sorted(choices[0])):
            if len(choices) == 1:
                yield [*prefix, position]
                continue
            linked = links(database.spans[axis][position])[axis + 1 :]
            narrowed = list(map(frozenset.intersection, choices[1:], linked))
            if all(narrowed):
                yield from extended((*prefix, position), narrowed)

    # The crosses are linked tuples too, and come in the same order.
    crosses = (row.tolist() for row in context.tuples())
    cross = next(crosses, None)
    for cell in extended((), [frozenset(range(size)) for size in context.shape]):
        if cell == cross:
            cross = next(crosses, None)
        else:
            yield tuple((position,) for position in cell)


def _recovered(context: AnyContext, database: Database, budget: Budget) -> Iterator[Parts]:
    seen: set[Parts] = set()
    nbytes = 0
    for subset in filter(all, _maximal(database, budget)):
        for box in _solid_concepts(context, subset, budget):
            if box not in seen:
                seen.add(box)
                nbytes += 100 + sum(56 + 40 * len(part) for part in box)
                budget.require_memory(2 * nbytes, "the concepts seen so far")
                if closed(context, box, budget) == box:
                    yield box


def _solid_concepts(context: AnyContext, subset: Parts, budget: Budget) -> list[Parts]:
    """Those of the subcontext on `subset`, in the positions of the whole context."""
    columns = map(np.searchsorted, subset, inside(context, subset).T)
    axes = [Axis.numbered(len(part)) for part in subset]
    subcontext = context_of(axes, np.column_stack(list(columns)).astype(np.int32))
    tables = concept_tables(subcontext, (1,) * len(subset), budget.unobserved())
    return [
        tuple(tuple(part[at] for at in own) for part, own in zip(subset, box, strict=True))
        for table in budget.holding(tables, "the concepts of a subset")
        for box in zip(*(sets.tolist() for sets in table.components), strict=True)
    ]


def _tables(axes: tuple[Axis, ...], boxes: Iterable[Parts], budget: Budget) -> Stream[BoxTable]:
    batch: list[Parts] = []
    due = time.monotonic() + _PATIENCE
    for box in boxes:
        batch.append(box)
        if len(batch) == CHUNK_ROWS or time.monotonic() > due:
            budget.advance(len(batch))
            yield BoxTable.of(axes, batch)
            batch, due = [], time.monotonic() + _PATIENCE
    yield BoxTable.of(axes, batch)
