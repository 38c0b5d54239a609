"""XML, read without expanding entities, and names escaped for it."""

import re
from collections.abc import Callable
from typing import Any
from xml.parsers import expat

from solver_fca.errors import FCAError
from solver_fca.formats.document import Document, Options, excerpt
from solver_fca.formats.writers import refuse_name

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"} | {c: f"&#{ord(c)};" for c in "\t\n\r"}
)


def parse(
    document: Document,
    root: str,
    kind: str,
    on_element: Callable[[list[str], dict[str, str], int], None],
    on_text: Callable[[list[str], str], None] | None = None,
) -> None:
    """Report each element as it opens: the tags that lead to it, its attributes and its line."""
    parser = expat.ParserCreate()
    path: list[str] = []
    # XML states its own encoding, unless the user knows better.
    whole: Any = document.data if document.options.encoding == Options.encoding else document.text
    text = whole.lstrip()
    skipped = len(whole[: len(whole) - len(text)].splitlines())

    def start(tag: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber + skipped
        path.append(tag.rpartition(":")[2])
        if path[0] != root:
            document.fail(f"this XML is {excerpt(path[0])}, not {kind}", line)
        on_element(path, attributes, line)

    def refuse_entity(*_: object) -> None:
        # Nested entities can expand without bound, and external ones name other files.
        document.fail("XML entity declarations are not read", parser.CurrentLineNumber + skipped)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: path.pop()
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    if on_text:
        parser.CharacterDataHandler = lambda piece: on_text(path, piece)
    try:
        parser.Parse(text, True)
    except (LookupError, ValueError) as error:
        if isinstance(error, FCAError):
            raise
        document.fail(f"the XML's encoding is not read ({error}); name it with --encoding", 1)
    except expat.ExpatError as error:
        document.fail(f"malformed XML: {expat.ErrorString(error.code)}", error.lineno + skipped)


def escaped(name: str) -> str:
    """The name as an element's text, or as an attribute's value between double quotes."""
    if _FORBIDDEN.search(name):
        refuse_name("an XML file", name)
    return name.translate(_ESCAPES)
