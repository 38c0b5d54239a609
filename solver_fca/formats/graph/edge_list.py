"""Edge lists: two vertices a line, perhaps with weights after them and a header above."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from solver_fca.errors import InputError
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.fields import Fields, as_field, split, without_comments
from solver_fca.formats.graph.edges import Edges
from solver_fca.formats.orders import order_comment, ordered_axis, stated_orders

_END = r"(?:{})[ _.-]?(?:node|vertex)?[ _.-]?(?:id|name)?"
_SOURCE = re.compile(_END.format("source|src|from|start|origin|tail|sender"), re.IGNORECASE)
_TARGET = re.compile(_END.format("target|tgt|dst|dest|destination|to|end|head|receiver"), re.I)
_TWIN_COLUMNS = re.compile(r"(\D{2,}?)(?:1\n\1[2]|a\n\1b)|u\nv|i\nj", re.IGNORECASE)
_TWO_MODE = re.compile(r"\s*% *bip\b", re.IGNORECASE)  # as KONECT declares it
_NETWORKX_DATA = re.compile(r"[ \t,;]\{(?:['\"].*)?\}[ \t]*$", re.MULTILINE)
_DECIMAL_COMMA = re.compile(r"\s*[^\s,;]+ +[^\s,;]+ +-?\d+,\d+ *$", re.MULTILINE)


def read(document: Document) -> Edges:
    order = stated_orders(document).get(1, [])
    if (order or _TWO_MODE.match(document.text)) and document.options.header is None:
        document.options = replace(document.options, header=False)
    text = without_comments(document)
    annotated = "{'" in text or '{"' in text
    if "{" in text:
        text = _NETWORKX_DATA.sub("", text)
    if _DECIMAL_COMMA.match(text):
        text = re.sub(r"(?m)(?<=\d),(?=\d+ *$)", ".", text)
    fields = split(document, text)
    if not len(fields):
        document.fail("the file lists no edges")
    columns = _header(document, fields)
    if columns:
        document.facts["header"] = ", ".join(fields[0])
        fields = fields.without_first()
        if not len(fields):
            document.fail("the file lists no edges")
    source, target = columns or (0, 1)
    if (short := fields.rows.sizes <= max(source, target)).any():
        found = excerpt(" ".join(fields[int(short.argmax())]))
        document.fail(f"an edge needs two vertices, not {found}", fields.line_where(short))
    if not columns:
        _refuse_other_layouts(document, fields)
    ends = np.stack([fields.column(source), fields.column(target)], axis=1)
    if "" in fields.words and (empty := (ends == fields.words.index("")).any(axis=1)).any():
        document.fail("a vertex of the edge is missing", fields.line_where(empty))
    weighted = annotated or len(fields.rows.members) > ends.size
    if _TWO_MODE.match(document.text):
        (first, sources), (second, targets) = (ordered_axis(fields.words, e, []) for e in ends.T)
        if not document.options.one_mode:
            return replace(Edges.between(first, second, sources, targets), weighted=weighted)
        if any(map(second.__contains__, first)):
            document.warn("vertices of the two sets that have the same name are taken for one")
    vertices, positions = ordered_axis(fields.words, ends.ravel(), order)
    return Edges(vertices, positions[0::2], positions[1::2], weighted=weighted)


def spellings(edges: Edges) -> Iterator[str]:
    """The bare list, and then the list under a comment that settles its order and first line."""
    if not len(edges.sources):
        raise InputError("an edge list cannot hold a graph without edges; use .json or .graphml")
    isolated = np.setdiff1d(np.arange(len(edges.vertices)), [edges.sources, edges.targets])
    if len(isolated):
        raise InputError(
            f"an edge list cannot hold {excerpt(edges.vertices[int(isolated[0])])}, which has no "
            "edge; use .json or .graphml"
        )
    names = [as_field(name, "an edge list") for name in edges.vertices]
    text = "".join(f"{names[u]}\t{names[v]}\n" for u, v in edges.pairs())
    yield text
    yield order_comment(1, edges.vertices) + text


def _header(document: Document, fields: Fields) -> tuple[int, int] | None:
    """The columns of the two vertices, if the first line names the columns."""
    names, rest = fields[0], fields.without_first()
    sources = [at for at, name in enumerate(names) if _SOURCE.fullmatch(name)]
    targets = [at for at, name in enumerate(names) if _TARGET.fullmatch(name)]
    named = bool(sources and targets)
    if document.options.header:
        return (sources[0], targets[0]) if named else (0, 1)
    numeric = fields.numeric[fields.rows[0][:2]]
    if document.options.header is False or len(names) < 2 or numeric.all():
        return None
    recurring = np.isin(fields.rows[0], rest.rows.members)
    if named and not recurring[[sources[0], targets[0]]].any():
        return sources[0], targets[0]
    apart = len(rest) > 0 and not recurring.any() and rest.rows.sizes.min() >= 2
    if apart and not named and not numeric.any():
        columns = range(min(len(names), int(rest.rows.sizes.min())))
        numbers = [fields.numeric[rest.column(index)].all() for index in columns]
        words = ~fields.numeric[fields.rows[0]]
        if all(numbers[:2]) or any(numbers[index] and words[index] for index in columns[2:]):
            return 0, 1
    twins = not recurring.any() and _are_twin_columns(names, fields.words)
    if named or twins or (apart and len(rest) > 1 and _is_connected(document, rest)):
        document.doubt_header(fields.separator.join(names), "an edge", int(fields.lines[0]))
    return None


def _is_connected(document: Document, edges: Fields) -> bool:
    import networkx as nx

    pairs = zip(edges.column(0).tolist(), edges.column(1).tolist(), strict=True)
    components = nx.utils.UnionFind()
    for pair in document.budget.watching(pairs):
        components.union(*pair)
    return len({components[vertex] for vertex in components}) == 1


def _are_twin_columns(names: list[str], words: list[str]) -> bool:
    """Whether the names are like "person1" and "person2", while no other word is."""
    twins = _TWIN_COLUMNS.fullmatch("\n".join(names[:2]))
    if not twins:
        return False
    if twins[1] is None:
        return sum(len(word) == 1 and word.isalpha() for word in words) == 2
    return sum(word.startswith(twins[1]) for word in words) == 2


def _refuse_other_layouts(document: Document, fields: Fields) -> None:
    """Catch what would pass for edges with further columns, or for one more edge."""
    sizes, top = fields.rows.sizes, int(fields.lines[0])
    if sizes.max() > 3 and (uneven := sizes != sizes[0]).any():
        document.fail(
            f"the number of fields differs from line {top}; expected one edge a line",
            fields.line_where(uneven),
        )
    if sizes[0] == len(fields) > 2 and {*fields.words} <= {"0", "1", "0.0", "1.0"}:
        document.fail("this is an adjacency matrix; expected one edge a line", top)
    if fields.separator == " " and sizes.max() > 2:
        third = fields.rows.members[fields.rows.offsets[:-1] + np.minimum(2, sizes - 1)]
        if (worded := (sizes > 2) & ~fields.numeric[third]).any():
            document.fail(
                "the third field is no weight; if names hold spaces, quote them or use tabs",
                fields.line_where(worded),
            )
    if document.options.header is False:
        return
    if fields[0][-1] == str(len(fields) - 1) and sizes[0] <= 3 and len(fields) > 1:
        rest = fields.without_first()
        vertices = np.union1d(rest.column(0), rest.column(1))
        if fields[0][0] == str(len(vertices)) and fields.rows[0][-1] not in vertices:
            document.fail(
                "this line reads as counts of vertices and edges; give --header or --no-header", top
            )
