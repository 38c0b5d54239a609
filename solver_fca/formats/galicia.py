"""Galicia's SLF: two counts, then sections of objects, attributes and rows of 0 and 1."""

from collections.abc import Iterator

from solver_fca.contexts import AnyContext, Context
from solver_fca.core.axis import Axis
from solver_fca.formats.document import Document, excerpt, natural
from solver_fca.formats.rows import Line, filled_lines, read_rows, spelled_rows
from solver_fca.formats.writers import name_lines, two_axes

_KIND = "a Galicia file"


def read(document: Document) -> Context:
    lines = filled_lines(document)
    if lines[0][1].lower() != "[lattice]":
        found = excerpt(lines[0][1])
        document.fail(f"a Galicia file starts with the line '[Lattice]', not {found}", lines[0][0])
    counts, rest = _section(document, lines, 2, "counts", "[Objects]")
    height, width = (natural(text) for _, text in counts)
    if height is None or width is None:
        document.fail("expected the numbers of objects and of attributes", counts[0][0])
    objects, rest = _section(document, rest, height, "objects", "[Attributes]")
    attributes, (heading, *rows) = _section(document, rest, width, "attributes", "[relation]")
    if len(rows) != (height if width else 0):
        cause = f"{len(rows):,} rows follow, for {height:,} objects and {width:,} attributes"
        document.fail(cause, heading[0])
    return Context(
        Axis(name for _, name in objects),
        Axis(name for _, name in attributes),
        read_rows(document, rows, height, width, "10"),
    )


def write(context: AnyContext, _suffix: str) -> Iterator[str]:
    context = two_axes(context, _KIND)
    objects, attributes = (name_lines(axis, _KIND) for axis in context.axes)
    height, width = context.shape
    yield f"[Lattice]\n{height}\n{width}\n[Objects]\n{objects}[Attributes]\n{attributes}"
    yield "[relation]\n"
    yield from (" ".join(row) + " \n" for row in spelled_rows(context, "10"))


def _section(
    document: Document, lines: list[Line], size: int, what: str, following: str
) -> tuple[list[Line], list[Line]]:
    """The `size` lines under the heading that opens `lines`, and the rest from the next heading.

    The count decides where a section ends, since a name may look like a heading.
    """
    headings = [at for at, (_, text) in enumerate(lines) if text.lower() == following.lower()]
    if not headings:
        document.fail(f"the line {following!r} is missing after the {what}", lines[0][0])
    if size + 1 not in headings:
        cause = f"expected {size:,} {what} before {following!r}, not {headings[0] - 1:,}"
        document.fail(cause, lines[headings[0]][0])
    return lines[1 : size + 1], lines[size + 1 :]
