"""GraphML. A vertex is named by its id, and nested graphs are part of the one around them."""

from xml.parsers import expat

from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.graph.edges import Declarations, Edges


def read(document: Document) -> Edges:
    graph = Declarations(document)
    parser = expat.ParserCreate()
    path: list[str] = []
    graphs = 0
    text = document.text.lstrip()
    skipped = document.line_at(len(document.text) - len(text)) - 1

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal graphs
        line = parser.CurrentLineNumber + skipped
        path.append(tag.rpartition(":")[2])
        match path[-2:]:
            case [root] if root != "graphml":
                document.fail(f"this XML is {excerpt(root)}, not GraphML; see --read-as", line)
            case ["graphml", "key"]:
                graph.weighted |= attributes.get("attr.name", "").lower() == "weight"
            case ["graphml", "graph"]:
                graph.directed = attributes.get("edgedefault") == "directed"
                graphs += 1
                if graphs > 1:
                    document.fail("a second graph starts here; a file may hold one", line)
            case ["graph", "node"]:
                graph.node(attributes.get("id"), None, line)
            case ["graph", "edge"]:
                graph.edge(attributes.get("source"), attributes.get("target"), line)
                graph.directed |= attributes.get("directed") == "true"
            case ["graph", "hyperedge"]:
                document.fail("a hyperedge has no place in an adjacency matrix", line)

    def refuse_entity(*_: object) -> None:
        # Nested entities can expand without bound, and external ones name other files.
        document.fail("XML entity declarations are not read", parser.CurrentLineNumber + skipped)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: path.pop()
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        document.fail(f"malformed XML: {expat.ErrorString(error.code)}", error.lineno + skipped)
    if not graphs:
        document.fail("there is no <graph> element")
    return graph.edges()
