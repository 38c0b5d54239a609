"""GraphML. A vertex is named by its id, and a node that holds a graph only groups others."""

from collections.abc import Iterator

from solver_fca.formats import xml
from solver_fca.formats.document import Document
from solver_fca.formats.graph.edges import Declarations, Edges


def read(document: Document) -> Edges:
    graph = Declarations(document)
    graphs = 0
    nodes: list[str] = []
    groups: set[str] = set()
    side_keys: set[str] = set()
    is_side = False

    def element(path: list[str], attributes: dict[str, str], line: int) -> None:
        nonlocal graphs, is_side
        is_side = path[-2:] == ["node", "data"] and attributes.get("key") in side_keys
        match path[-2:]:
            case ["graphml", "key"]:
                graph.weighted |= attributes.get("attr.name", "").lower() == "weight"
                if attributes.get("attr.name") == "bipartite":
                    side_keys.add(attributes.get("id", ""))
            case ["graphml", "graph"]:
                graph.directed = attributes.get("edgedefault") == "directed"
                graphs += 1
                if graphs > 1:
                    document.fail("a second graph starts here; a file may hold one", line)
            case ["graph", "node"]:
                graph.node(attributes.get("id"), None, line)
                nodes.append(attributes["id"])
            case ["node", "graph"]:
                groups.update(nodes[-1:])
            case ["graph", "edge"]:
                graph.edge(attributes.get("source"), attributes.get("target"), line)
                graph.directed |= attributes.get("directed") == "true"
            case ["graph", "hyperedge"]:
                document.fail("a hyperedge has no place in an adjacency matrix", line)

    def text(_path: list[str], piece: str) -> None:
        if is_side and nodes:
            graph.sides[nodes[-1]] = graph.sides.get(nodes[-1], "") + piece.strip()

    xml.parse(document, "graphml", "GraphML", element, text)
    if not graphs:
        document.fail("there is no <graph> element")
    return graph.edges(groups)


def write(edges: Edges) -> Iterator[str]:
    names = [xml.escaped(name) for name in edges.vertices]
    yield xml.DECLARATION
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    yield '<graph edgedefault="undirected">\n'
    yield from (f'  <node id="{name}"/>\n' for name in names)
    yield from (f'  <edge source="{names[u]}" target="{names[v]}"/>\n' for u, v in edges.pairs())
    yield "</graph>\n</graphml>\n"
