"""Graphs, read as undirected adjacency plus the diagonal, or as one set of vertices by another."""

import re
from collections.abc import Iterator
from importlib import import_module

import numpy as np

from solver_fca.contexts import AnyContext, Context
from solver_fca.formats.document import Document, suffix_of
from solver_fca.formats.graph.edges import Edges
from solver_fca.formats.writers import faithful

# The name, the module, the suffix, and a pattern for how the text opens.
_DIALECTS = [
    ("GraphML", "graphml", ".graphml", r"\A\s*<(?:\?xml|!|graphml)"),
    ("Matrix Market", "matrix_market", ".mtx", r"(?i)\A\s*%+ ?MatrixMarket"),
    ("Pajek", "pajek", ".net", r"(?i)\A(?:\s*(?:%|\*network\b).*\n)*\s*\*vertices\b"),
    ("GML", "gml", ".gml", r"(?im)^(?:[^#%\n]*\s)?graph\s*\["),
]


def read(document: Document) -> Context:
    document.facts["dialect"], module = _dialect(document)
    if module != "edge_list":
        document.options.allow_only(["encoding", "one_mode"], f"{document.facts['dialect']} files")
    edges: Edges = import_module(f"{__name__}.{module}").read(document)
    context = edges.context()
    loops = int(np.count_nonzero(edges.sources == edges.targets))
    if edges.is_second is None:
        distinct = (context.crosses - len(edges.vertices)) // 2
    else:
        distinct, document.facts["modes"] = context.crosses, "two: objects and attributes"
    document.facts["edges"] = f"{distinct:,}"
    document.dropped("repeated edges", len(edges.sources) - loops - distinct)
    document.dropped("loops", loops)
    if edges.directed:
        document.facts["directions"] = "dropped"
    if edges.weighted:
        document.facts["weights"] = "dropped"
    return context


def write(context: AnyContext, suffix: str) -> Iterator[str]:
    """The dialect that the suffix names, or else an edge list."""
    edges = Edges.of(context)
    for _, module, own_suffix, _ in _DIALECTS:
        if suffix == own_suffix:
            yield from import_module(f"{__name__}.{module}").write(edges)
            return
    from solver_fca.formats.graph.edge_list import spellings

    yield faithful(spellings(edges), read, edges.context(), "an edge list")


def _dialect(document: Document) -> tuple[str, str]:
    for name, module, _, opening in _DIALECTS:
        if re.search(opening, document.opening):
            return name, module
    for name, module, suffix, _ in _DIALECTS:
        if suffix_of(document.name) == suffix:
            return name, module
    return "edge list", "edge_list"
