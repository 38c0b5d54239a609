"""Matrix Market: entries other than zero are edges. Unless it is square, it has two modes."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from solver_fca.core.axis import Axis
from solver_fca.core.sets import Indices
from solver_fca.errors import InputError
from solver_fca.formats.document import Document, excerpt, natural
from solver_fca.formats.fields import Fields, split_at, without_comments
from solver_fca.formats.graph.edges import Edges

_BANNER = re.compile(
    r"\s*%+ ?matrixmarket\s+matrix\s+(coordinate|array)\s+"
    r"(pattern|(?:unsigned-)?integer|real|double|complex)"
    r"\s+(general|symmetric|skew-symmetric|hermitian)",
    re.IGNORECASE,
)
Shape = tuple[int, int]
_VALUES_PER_ENTRY = {"pattern": 0, "complex": 2}
_MEMORY_PER_VERTEX = 200


def read(document: Document) -> Edges:
    banner = _BANNER.match(document.text)
    if not banner:
        document.fail("expected a line like '%%MatrixMarket matrix coordinate real general'", 1)
    layout, kind, symmetry = map(str.lower, banner.groups())
    sparse = layout == "coordinate"
    fields = split_at(document, without_comments(document), " ")
    document.facts.pop("comment lines", None)  # the banner is one
    shape, count = _sizes(document, fields, sparse, symmetry)
    entries = fields.without_first()
    if len(entries) != count:
        cause = f"this line announces {count:,} entries, but {len(entries):,} follow"
        document.fail(cause, int(fields.lines[0]))
    first_value = 2 if sparse else 0
    width = first_value + _VALUES_PER_ENTRY.get(kind, 1)
    if (short := entries.rows.sizes < width).any():
        document.fail(f"expected {width} numbers for an entry", entries.line_where(short))
    if sparse:
        rows, columns = _coordinates(document, entries, shape)
    else:
        rows, columns = _dense_coordinates(shape, symmetry)
    present = np.full(count, kind == "pattern")
    for index in range(first_value, width):
        present |= _is_nonzero(document, entries, index)
    document.dropped("zero entries", int(np.count_nonzero(~present)) if sparse else 0)
    weighted = bool((entries.rows.sizes > first_value).any())
    vertices = Axis.numbered(shape[0])
    if shape[0] != shape[1]:
        edges = Edges.between(vertices, Axis.numbered(shape[1]), rows[present], columns[present])
        return replace(edges, weighted=weighted)
    return Edges(vertices, rows[present], columns[present], symmetry == "general", weighted)


def write(edges: Edges) -> Iterator[str]:
    order = len(edges.vertices)
    if Axis.numbered(order) != edges.vertices:
        raise InputError(
            "a Matrix Market file has no names for its vertices; use .json or .graphml, or give "
            "--drop-names to write positions in place of names"
        )
    yield "%%MatrixMarket matrix coordinate pattern symmetric\n"
    yield f"{order} {order} {len(edges.sources)}\n"
    yield from (f"{v + 1} {u + 1}\n" for u, v in edges.pairs())  # the lower triangle


def _sizes(document: Document, fields: Fields, sparse: bool, symmetry: str) -> tuple[Shape, int]:
    """The shape of the matrix, and the number of entries that the file must list."""
    if not len(fields):
        document.fail("the file ends before the size of the matrix")
    line = int(fields.lines[0])
    sizes = [size for size in map(natural, fields[0]) if size is not None]
    if not len(sizes) == len(fields[0]) == 2 + sparse:
        expected = "rows, columns and entries" if sparse else "rows and columns"
        document.fail(f"expected the numbers of {expected}", line)
    order, columns = sizes[:2]
    if order != columns and (symmetry != "general" or document.options.one_mode):
        kind = "one set of vertices needs" if symmetry == "general" else f"{symmetry} must be"
        document.fail(f"the matrix is {order:,} x {columns:,}, but {kind} a square", line)
    purpose = f"the {max(order, columns):,} vertices of {document.name}"
    document.budget.require_memory(_MEMORY_PER_VERTEX * max(order, columns), purpose)
    if sparse or symmetry == "general":
        return (order, columns), sizes[2] if sparse else order * columns
    return (order, order), order * (order + (-1 if symmetry == "skew-symmetric" else 1)) // 2


def _coordinates(document: Document, entries: Fields, shape: Shape) -> tuple[Indices, Indices]:
    positions = np.array([natural(word) or 0 for word in entries.words], np.int64) - 1
    ends = positions[np.stack([entries.column(0), entries.column(1)])]
    if (outside := (ends.min(axis=0) < 0) | (ends[0] >= shape[0]) | (ends[1] >= shape[1])).any():
        cause = f"the row must be a whole number from 1 to {shape[0]}, and the column to {shape[1]}"
        document.fail(cause, entries.line_where(outside))
    return ends[0].astype(np.int32), ends[1].astype(np.int32)


def _dense_coordinates(shape: Shape, symmetry: str) -> tuple[Indices, Indices]:
    """Values come column by column; of a symmetric matrix, only the lower triangle."""
    first_diagonal = {"general": -shape[1], "skew-symmetric": 1}.get(symmetry, 0)
    columns, rows = np.triu_indices(shape[1], first_diagonal, shape[0])
    return rows.astype(np.int32), columns.astype(np.int32)


def _is_nonzero(document: Document, entries: Fields, index: int) -> NDArray[np.bool_]:
    values = entries.column(index)
    if (bad := ~entries.numeric[values]).any():
        word = entries.words[values[bad.argmax()]]
        document.fail(f"{excerpt(word)} is not a number", entries.line_where(bad))
    # Judged by the digits, since a float would round 1e-400 to zero.
    digits = [word.lower().partition("e")[0].strip("+-0.,") for word in entries.words]
    return np.array(list(map(bool, digits)), np.bool_)[values]
