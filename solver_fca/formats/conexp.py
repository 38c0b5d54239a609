"""Concept Explorer's XML. Attributes have identifiers, by which objects refer to them."""

from collections.abc import Iterator

from solver_fca.contexts import AnyContext, Context
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets
from solver_fca.formats import xml
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.writers import refuse_name, two_axes

_KIND = "a ConExp file"
_DEEPEST = 7  # the depth of <HasAttribute>


def read(document: Document) -> Context:
    reader = _Reader(document)
    xml.parse(document, "ConceptualSystem", "ConExp", reader.element, reader.text)
    return reader.context()


def write(context: AnyContext, _suffix: str) -> Iterator[str]:
    context = two_axes(context, _KIND)
    objects, attributes = ([_name(name) for name in axis] for axis in context.axes)
    yield xml.DECLARATION
    yield '<ConceptualSystem>\n<Version MajorNumber="1" MinorNumber="0"/>\n<Contexts>\n'
    yield '<Context Identifier="0" Type="Binary">\n<Attributes>\n'
    for position, name in enumerate(attributes):
        yield f'  <Attribute Identifier="{position}">{name}</Attribute>\n'
    yield "</Attributes>\n<Objects>\n"
    for name, row in zip(objects, context.rows, strict=True):
        intent = "".join(f'<HasAttribute AttributeIdentifier="{m}"/>' for m in row.tolist())
        yield f"  <Object>{name}<Intent>{intent}</Intent></Object>\n"
    yield "</Objects>\n</Context>\n</Contexts>\n"
    yield '<RecalculationPolicy Value="Clear"/>\n<Lattices/>\n</ConceptualSystem>\n'


def _name(name: str) -> str:
    if name != name.strip():
        refuse_name(_KIND, name)
    return f"<Name>{xml.escaped(name)}</Name>"


class _Reader:
    """Collects the one context of a file. Saved lattices and their layouts are passed over."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._found = False
        self._positions: dict[str, int] = {}
        self._rows: list[list[tuple[str, int]]] = []
        # For each element of an axis, its line and the pieces of text in each of its <Name>s.
        self._names: dict[str, list[tuple[int, list[list[str]]]]] = {"Object": [], "Attribute": []}

    def element(self, path: list[str], attributes: dict[str, str], line: int) -> None:
        self._document.budget.advance()
        fail = self._document.fail
        match path[1 : _DEEPEST + 1]:
            case ["Contexts", "Context"]:
                if self._found:
                    fail("a second context starts here; a file may hold one", line)
                if (kind := attributes.get("Type", "Binary")).lower() != "binary":
                    fail(f"the context has the type {excerpt(kind)}, not 'Binary'", line)
                self._found = True
            case ["Contexts", "Context", "Attributes", "Attribute"]:
                identifier = self._required(attributes, "Identifier", line)
                if identifier in self._positions:
                    fail(f"a second attribute has the identifier {excerpt(identifier)}", line)
                self._positions[identifier] = len(self._positions)
                self._names["Attribute"].append((line, []))
            case ["Contexts", "Context", "Objects", "Object"]:
                self._rows.append([])
                self._names["Object"].append((line, []))
            case ["Contexts", "Context", "Objects", "Object", "Intent", "HasAttribute"]:
                self._rows[-1].append(
                    (self._required(attributes, "AttributeIdentifier", line), line)
                )
            case ["Contexts", "Context", *_] if _is_name(path):
                self._names[path[4]][-1][1].append([])
            case ["Contexts", *_] if path[-1] in ("Attribute", "Object", "HasAttribute"):
                fail(f"<{path[-1]}> has no place inside <{path[-2]}>", line)
            case ["Contexts", "Context", *inside] if {"Intent", "Name"} & {*inside[:-1]}:
                fail(f"<{path[-1]}> has no place inside <{path[-2]}>", line)

    def text(self, path: list[str], piece: str) -> None:
        if _is_name(path):
            self._names[path[4]][-1][1][-1].append(piece)

    def context(self) -> Context:
        if not self._found:
            self._document.fail("there is no <Context> element")
        rows = Sets.of([self._position(*cross) for cross in row] for row in self._rows)
        return Context(self._axis("Object"), self._axis("Attribute"), rows.normalised())

    def _required(self, attributes: dict[str, str], key: str, line: int) -> str:
        if key not in attributes:
            self._document.fail(f"the element has no {key}", line)
        return attributes[key].strip()

    def _position(self, identifier: str, line: int) -> int:
        if identifier not in self._positions:
            self._document.fail(f"no attribute has the identifier {excerpt(identifier)}", line)
        return self._positions[identifier]

    def _axis(self, tag: str) -> Axis:
        for line, names in self._names[tag]:
            if len(names) != 1:
                self._document.fail(f"the <{tag}> needs one <Name>, not {len(names):,}", line)
        return Axis("".join(pieces).strip() for _, [pieces] in self._names[tag])


def _is_name(path: list[str]) -> bool:
    return path[1 : _DEEPEST + 1] in (
        ["Contexts", "Context", "Objects", "Object", "Name"],
        ["Contexts", "Context", "Attributes", "Attribute", "Name"],
    )
