"""A context as a graph."""

import sys

import numpy as np

from solver_fca.contexts import Context, PolyadicContext, dyadic
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError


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
            "vertices; if the source is a list of edges, give --read-as graph"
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
