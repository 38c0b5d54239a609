"""Pajek: numbered vertices with labels, and then sections of edges, lists or a matrix.

networkx has a reader, but it refuses the two-mode header and unlisted vertices, merges vertices
that share a label, and takes the lines of `*Edgeslist` for nothing. None of that may pass here.
"""

import re
from collections.abc import Iterator

import numpy as np

from solver_fca.formats.document import Document, excerpt, natural
from solver_fca.formats.fields import NUMBER
from solver_fca.formats.graph.edges import Edges
from solver_fca.formats.rows import filled_lines
from solver_fca.formats.writers import refuse_name

_LABELLED = re.compile(r'(\S+)\s*(?:"([^"]*)"|([^\s"]*(?: +[^\s\d".+-]\S*(?= |$))*))')
_SHAPE = re.compile(r" (?:ellipse|box|diamond|triangle|cross|empty|ic|bc|[xy]_fact)\b.*")
_SECTIONS = "*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix"
_MEMORY_PER_VERTEX = 200


def read(document: Document) -> Edges:
    lines = [line for line in filled_lines(document) if not re.match(r"(?i)%|\*network", line[1])]
    top, opening = lines[0] if lines else (1, "")
    order, first = _sizes(document, opening, top)
    names = list(map(str, range(1, order + 1)))
    pairs: list[tuple[int, int]] = []
    section, row, directed, weighted = "*vertices", 0, False, False

    def vertex(word: str, line: int) -> int:
        if not 1 <= (number := natural(word) or 0) <= order:
            document.fail(f"{excerpt(word)} is not the number of a vertex, from 1 to {order}", line)
        return number - 1

    for line, text in document.budget.watching(lines[1:]):
        words = text.split()
        if text.startswith("*"):
            if (section := words[0].lower()) not in _SECTIONS:
                document.fail(f"the section {excerpt(words[0])} is no part of one network", line)
            row = 0
        elif section == "*vertices" and (entry := _LABELLED.match(text)):
            names[vertex(entry[1], line)] = entry[2] or _SHAPE.sub("", entry[3] or "") or entry[1]
        elif section == "*matrix":
            if len(words) != order - first or not all(map(NUMBER.fullmatch, words)):
                document.fail(f"expected a row of {order - first:,} numbers", line)
            source, row = vertex(str(row + 1), line), row + 1
            pairs += [(source, first + at) for at, word in enumerate(words) if word.strip("+-0.,")]
        elif section.endswith("list"):
            pairs += [(vertex(words[0], line), vertex(word, line)) for word in words[1:]]
        else:
            pairs.append((vertex(words[0], line), vertex("".join(words[1:2]), line)))
            directed, weighted = directed or section == "*arcs", weighted or len(words) > 2
    if section == "*matrix" and row != (first or order):
        document.fail(f"the matrix needs {first or order:,} rows, not {row:,}", lines[-1][0])
    sources, targets = np.array(pairs, np.int32).reshape(-1, 2).T
    is_second = np.arange(order) >= first if first and not document.options.one_mode else None
    return Edges(names, sources, targets, directed, weighted, is_second)


def write(edges: Edges) -> Iterator[str]:
    yield f"*Vertices {len(edges.vertices)}\n"
    for number, name in enumerate(edges.vertices, 1):
        if not name or not name.isprintable() or '"' in name:
            refuse_name("a Pajek file", name)
        yield f'{number} "{name}"\n'
    yield "*Edges\n"
    yield from (f"{u + 1} {v + 1}\n" for u, v in edges.pairs())


def _sizes(document: Document, opening: str, line: int) -> tuple[int, int]:
    """The number of vertices, and that of the first set if there are two."""
    found = re.fullmatch(r"(?i)\*vertices\s+(\d{1,18})(?:\s+(\d{1,18}))?", opening)
    if not found or int(found[2] or 0) > int(found[1]):
        document.fail(f"expected a line like '*Vertices 34', not {excerpt(opening)}", line)
    purpose = f"the {int(found[1]):,} vertices of {document.name}"
    document.budget.require_memory(_MEMORY_PER_VERTEX * int(found[1]), purpose)
    return int(found[1]), int(found[2] or 0)
