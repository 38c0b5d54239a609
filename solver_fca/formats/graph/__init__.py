"""Graphs in four dialects, each read as undirected adjacency plus the diagonal."""

import re
from importlib import import_module

import numpy as np

from solver_fca.contexts import Context
from solver_fca.formats.document import Document, suffix_of
from solver_fca.formats.graph.edges import Edges

# The name, the module, the suffix, and a pattern for how the text opens.
_DIALECTS = [
    ("GraphML", "graphml", ".graphml", r"\A\s*<(?:\?xml|!|graphml)"),
    ("Matrix Market", "matrix_market", ".mtx", r"(?i)\A\s*%+ ?MatrixMarket"),
    ("GML", "gml", ".gml", r"(?im)^(?:[^#%\n]*\s)?graph\s*\["),
]
_OPENING = 4096


def read(document: Document) -> Context:
    document.facts["dialect"], module = _dialect(document)
    edges: Edges = import_module(f"{__name__}.{module}").read(document)
    context = Context.from_edges(edges.vertices, edges.sources, edges.targets)
    loops = int(np.count_nonzero(edges.sources == edges.targets))
    distinct = (context.crosses - len(edges.vertices)) // 2
    document.facts["edges"] = f"{distinct:,}"
    document.dropped("repeated edges", len(edges.sources) - loops - distinct)
    document.dropped("loops", loops)
    if edges.directed:
        document.facts["directions"] = "dropped"
    if edges.weighted:
        document.facts["weights"] = "dropped"
    return context


def _dialect(document: Document) -> tuple[str, str]:
    for name, module, _, opening in _DIALECTS:
        if re.search(opening, document.text[:_OPENING]):
            return name, module
    for name, module, suffix, _ in _DIALECTS:
        if suffix_of(document.name) == suffix:
            return name, module
    return "edge list", "edge_list"
