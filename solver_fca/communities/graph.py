"""A context as a graph, and its maximal cliques."""

import sys
from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import Context, PolyadicContext, dyadic
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget

Clique = tuple[int, ...]  # ascending
Neighbours = list[set[int]]  # no vertex is its own neighbour

_BYTES_PER_CROSS = 150  # in Python's sets


def adjacency(graph: object) -> Context:
    """The graph as a symmetric context with a full diagonal. Anything else is refused."""
    networkx = sys.modules.get("networkx")  # whoever holds such a graph has imported it
    if networkx and isinstance(graph, networkx.Graph):
        return Context.from_graph(graph, one_mode=True)
    if not isinstance(graph, Context | PolyadicContext):
        raise InputError(
            f"communities need a Context or a networkx graph, not a {type(graph).__name__}"
        )
    context = dyadic(graph, "finding communities")
    vertices, rows = context.objects, context.rows
    if "modes" in context.origin:
        raise InputError("communities need one set of vertices; --one-mode reads the graph so")
    if set(vertices) != set(context.attributes):
        raise InputError(
            "communities need a graph, but the objects and the attributes are not the same "
            "vertices; for a list of edges, give --read-as graph"
        )
    if vertices != context.attributes:
        place = {name: at for at, name in enumerate(vertices)}
        moved = np.array([place[name] for name in context.attributes], np.int32)
        rows = Sets(rows.offsets, moved[rows.members]).normalised()
        context = Context(vertices, vertices, rows)
    if rows != context.columns:
        for vertex, (row, column) in enumerate(zip(rows, context.columns, strict=True)):
            if len(unanswered := np.setdiff1d(row, column)):
                raise InputError(
                    f"communities need a symmetric adjacency, but {vertices[vertex]!r} has "
                    f"{vertices[int(unanswered[0])]!r} and not the other way round"
                )
    loops = rows.members[rows.members == rows.owners]
    if len(loopless := np.setdiff1d(np.arange(len(vertices)), loops)):
        raise InputError(
            "communities need an adjacency with a full diagonal, but "
            f"{vertices[int(loopless[0])]!r} has no cross in its own column"
        )
    return context


def neighbours_of(context: Context, budget: Budget) -> Neighbours:
    budget.require_memory(_BYTES_PER_CROSS * context.crosses, "the graph")
    return [set(row.tolist()) - {at} for at, row in enumerate(budget.watching(context.rows))]


def maximal_cliques(neighbours: Neighbours, base: Clique, budget: Budget) -> Iterator[Clique]:
    """The maximal cliques that contain the clique `base`, by Bron and Kerbosch's pivoted search.

    networkx has this search, but copies the whole graph for each base and cannot heed a budget.
    """
    around = sorted((neighbours[vertex] for vertex in base), key=len)
    candidates = set.intersection(*around) if base else set(range(len(neighbours)))
    stack = [_branches(neighbours, base, candidates, set())]
    while stack:
        budget.check()
        for clique, candidates, excluded in stack[-1]:
            if candidates:
                stack.append(_branches(neighbours, clique, candidates, excluded))
                break
            if not excluded:
                yield tuple(sorted(clique))
        else:
            stack.pop()


def _branches(
    neighbours: Neighbours, clique: Clique, candidates: set[int], excluded: set[int]
) -> Iterator[tuple[Clique, set[int], set[int]]]:
    covered: set[int] = set()
    for pivot in (*excluded, *candidates):
        covered = max(covered, candidates & neighbours[pivot], key=len)
        if len(covered) >= len(candidates) - 1:
            break
    for vertex in candidates - covered:
        yield (*clique, vertex), candidates & neighbours[vertex], excluded & neighbours[vertex]
        candidates.remove(vertex)
        excluded.add(vertex)
