"""GML: nested lists of keys and values. A vertex is named by its label, or else by its id."""

import re
from collections.abc import Iterator
from html import unescape

from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.graph.edges import Declarations, Edges
from solver_fca.formats.writers import refuse_name

_ENTRY = re.compile(
    r"""(?:\s|\#.*)*+
    (?: (?P<close>\])
      | (?P<key>[^\W\d][\w.-]*+) (?:\s|\#.*)*+
        (?: (?P<open>\[) | "(?P<string>[^"]*+)" | (?P<bare>[^\s\[\]"]++) )
      | (?P<stray>\S+)
      | \Z )""",
    re.VERBOSE,
)
_ENTITY = re.compile(r"&#?\w{1,8};")
_UNSAFE = re.compile(r'[^ -~]|["&]')  # GML is ASCII
_IDENTIFYING = {"id", "source", "target"}


def read(document: Document) -> Edges:
    graph = Declarations(document)
    complete = False
    for path, values, line in _lists(document):
        if complete and path[0] == "graph":
            document.fail("this belongs to a second graph; a file may hold one", line)
        if path == ["graph", "node"]:
            label = _ENTITY.sub(lambda entity: unescape(entity[0]), values.get("label", ""))
            graph.node(values.get("id"), label, line)
            if "bipartite" in values:
                graph.sides[values["id"]] = values["bipartite"]
        elif path == ["graph", "edge"]:
            graph.edge(values.get("source"), values.get("target"), line)
            graph.weighted |= "weight" in values or "value" in values
        elif path == ["graph"]:
            graph.directed = values.get("directed") == "1"
            complete = True
    if not complete:
        document.fail("there is no 'graph [ ... ]', so this is not GML")
    return graph.edges()


def write(edges: Edges) -> Iterator[str]:
    labels = [_label(name) for name in edges.vertices]
    yield "graph [\n  directed 0\n"
    yield from (f'  node [ id {at} label "{label}" ]\n' for at, label in enumerate(labels))
    yield from (f"  edge [ source {u} target {v} ]\n" for u, v in edges.pairs())
    yield "]\n"


def _label(name: str) -> str:
    label = _UNSAFE.sub(lambda character: f"&#{ord(character[0])};", name)
    if not name or unescape(label) != name:
        refuse_name("a GML file", name)
    return label


def _lists(document: Document) -> Iterator[tuple[list[str], dict[str, str], int]]:
    """Each list as it closes: the keys that lead to it, its plain values, and its first line."""
    path: list[str] = []
    pending: list[tuple[dict[str, str], int]] = [({}, 1)]
    line, counted = 1, 0
    for entry in _ENTRY.finditer(document.text):
        kind = entry.lastgroup
        if kind is None:
            break
        if kind == "open":
            line += document.text.count("\n", counted, entry.start("key"))
            counted = entry.start("key")
            path.append(entry["key"].lower())
            pending.append(({}, line))
        elif kind == "close" and path:
            yield path, *pending.pop()
            path.pop()
        elif kind in ("string", "bare"):
            key, (values, _) = entry["key"].lower(), pending[-1]
            if key in values and key in _IDENTIFYING and len(path) == 2:
                document.fail(f"{key!r} is given twice", document.line_at(entry.start("key")))
            values[key] = entry[kind]
        else:
            document.fail(
                f"expected a GML key and its value, not {excerpt(entry[kind])}",
                document.line_at(entry.start(kind)),
            )
    if path:
        document.fail(f"the '[' after {excerpt(path[-1])} is never closed", pending[-1][1])
