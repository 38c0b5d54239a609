"""Edge lists: two vertices a line, perhaps with weights after them and a header above."""

import re

import numpy as np

from solver_fca.contexts import Axis
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.fields import Fields, split, without_comments
from solver_fca.formats.graph.edges import Edges
from solver_fca.sets import Indices

_END = r"(?:{})[ _.-]?(?:node|vertex)?[ _.-]?(?:id|name)?"
_SOURCE = re.compile(_END.format("source|src|from|start|origin|tail|sender"), re.IGNORECASE)
_TARGET = re.compile(_END.format("target|tgt|dst|dest|destination|to|end|head|receiver"), re.I)
_TWIN_COLUMNS = re.compile(r"(\D{2,}?)(?:1\n\1[2]|a\n\1b)|u\nv|i\nj", re.IGNORECASE)
_NETWORKX_DATA = re.compile(r"[ \t,;]\{(?:'.*)?\}[ \t]*$", re.MULTILINE)
_DECIMAL_COMMA = re.compile(r"\s*[^\s,;]+ +[^\s,;]+ +-?\d+,\d+ *$", re.MULTILINE)


def read(document: Document) -> Edges:
    text = without_comments(document)
    annotated = "{'" in text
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
    source, target = columns or (0, 1)
    if (short := fields.rows.sizes <= max(source, target)).any():
        found = excerpt(" ".join(fields[int(short.argmax())]))
        document.fail(f"an edge needs two vertices, not {found}", fields.line_where(short))
    if not columns:
        _refuse_other_layouts(document, fields)
    ends = np.stack([fields.column(source), fields.column(target)], axis=1)
    if "" in fields.words and (empty := (ends == fields.words.index("")).any(axis=1)).any():
        document.fail("a vertex of the edge is missing", fields.line_where(empty))
    vertices, positions = _vertices(fields.words, ends.ravel())
    weighted = annotated or len(fields.rows.members) > ends.size
    return Edges(vertices, positions[0::2], positions[1::2], weighted=weighted)


def _vertices(words: list[str], ends: Indices) -> tuple[Axis, Indices]:
    """The words that are vertices, in order of first appearance, and each end's place in them."""
    first = np.full(len(words), len(ends))
    np.minimum.at(first, ends, np.arange(len(ends)))
    used = ends[np.sort(first[first < len(ends)])]
    positions = np.empty(len(words), np.int32)
    positions[used] = np.arange(len(used))
    return Axis(words[word] for word in used.tolist()), positions[ends]


def _header(document: Document, fields: Fields) -> tuple[int, int] | None:
    """The columns of the two vertices, if the first line names the columns."""
    names, rest = fields[0], fields.without_first()
    if len(names) < 2 or fields.numeric[fields.rows[0][:2]].any():
        return None
    recurring = np.isin(fields.rows[0], rest.rows.members)
    sources = [at for at, name in enumerate(names) if _SOURCE.fullmatch(name)]
    targets = [at for at, name in enumerate(names) if _TARGET.fullmatch(name)]
    named = bool(sources and targets)
    if named and not recurring[[sources[0], targets[0]]].any():
        return sources[0], targets[0]
    if not named and len(rest) and not recurring.any() and rest.rows.sizes.min() >= 2:
        columns = range(min(len(names), int(rest.rows.sizes.min())))
        numbers = [fields.numeric[rest.column(index)].all() for index in columns]
        words = ~fields.numeric[fields.rows[0]]
        if all(numbers[:2]) or any(numbers[index] and words[index] for index in columns[2:]):
            return 0, 1
    if named or (not recurring.any() and _are_twin_columns(names, fields.words)):
        document.fail(
            f"{excerpt(fields.separator.join(names))} may be a header or an edge; put '#' before "
            "a header, or move an edge further down",
            int(fields.lines[0]),
        )
    return None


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
    if fields[0][-1] == str(len(fields) - 1) and sizes[0] <= 3 and len(fields) > 1:
        rest = fields.without_first()
        vertices = np.union1d(rest.column(0), rest.column(1))
        if fields[0][0] == str(len(vertices)) and fields.rows[0][-1] not in vertices:
            document.fail("this line reads as counts of vertices and edges; put '#' before it", top)
