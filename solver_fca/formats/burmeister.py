"""Burmeister's format: "B", a title, two counts, the names, and a row of crosses per object."""

from collections.abc import Iterator

from solver_fca.contexts import AnyContext, Context
from solver_fca.core.axis import Axis
from solver_fca.formats.document import Document, excerpt, natural
from solver_fca.formats.rows import (
    STRAY_CELL,
    Line,
    checked_row,
    filled_lines,
    read_rows,
    spelled_rows,
)
from solver_fca.formats.writers import name_lines, two_axes

_KIND = "a Burmeister file"
_MARKS = "X."


def read(document: Document) -> Context:
    lines = filled_lines(document)
    height, width, body = _heading(document, lines)
    if len(body) != _body_length(height, width):
        _explain_length(document, height, width, body or lines[-1:], len(body))
    names = [text for _, text in body[: height + width]]
    rows = read_rows(document, body[height + width :], height, width, _MARKS)
    return Context(Axis(names[:height]), Axis(names[height:]), rows)


def write(context: AnyContext, _suffix: str) -> Iterator[str]:
    context = two_axes(context, _KIND)
    names = "".join(name_lines(axis, _KIND) for axis in context.axes)
    height, width = context.shape
    yield f"B\n\n{height}\n{width}\n\n{names}"
    yield from (f"{row}\n" for row in spelled_rows(context, _MARKS))


def _body_length(height: int, width: int) -> int:
    return height + width + (height if width else 0)


def _heading(document: Document, lines: list[Line]) -> tuple[int, int, list[Line]]:
    """The numbers of objects and attributes, and the lines after them."""
    opening, mark = lines[0]
    if mark.upper() != "B":
        document.fail(f"a Burmeister file starts with the line 'B', not {excerpt(mark)}", opening)
    readings = []
    for title in (lines[1:2], []):
        start = 1 + len(title)
        match [natural(text) for _, text in lines[start : start + 2]]:
            case [int(height), int(width)] if not title or _may_be_title(title[0], opening):
                readings.append((title, height, width, lines[start + 2 :]))
    if not readings:
        document.fail(
            "expected the numbers of objects and of attributes after the title, each on a line",
            lines[min(2, len(lines) - 1)][0],
        )
    # A title and names may be numbers too; then the length of the file tells them from counts.
    title, height, width, body = min(readings, key=lambda r: len(r[3]) != _body_length(r[1], r[2]))
    if title:
        document.facts["title"] = title[0][1]
    return height, width, body


def _may_be_title(line: Line, opening: int) -> bool:
    return line[0] == opening + 1 or natural(line[1]) is None


def _explain_length(
    document: Document, height: int, width: int, lines: list[Line], found: int
) -> None:
    """Refuse a body of the wrong length, at the place where it most likely goes wrong."""
    names = found
    while names and len(lines[names - 1][1]) == width:
        if STRAY_CELL.search(lines[names - 1][1]):
            break
        names -= 1
    declared = f"the file declares {height:,} objects and {width:,} attributes"
    if found - names == height > 0:
        document.fail(f"{declared}, but {names:,} names precede this first row", lines[names][0])
    for line in lines[height + width : min(found, _body_length(height, width))]:
        checked_row(document, line, width, _MARKS)
    expected = _body_length(height, width)
    document.fail(
        f"{declared}, which take {expected:,} lines of names and rows, but it has {found:,}",
        lines[min(expected, len(lines) - 1)][0],
    )
