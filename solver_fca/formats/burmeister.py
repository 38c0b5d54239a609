"""Burmeister's format: "B", a title, two counts, the names, and a row of crosses per object."""

import re
from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import AnyContext, Axis, Context, dyadic
from solver_fca.errors import InputError
from solver_fca.formats.document import Document, excerpt, natural
from solver_fca.sets import Sets

_CROSSES = "Xx1"
_STRAY_CELL = re.compile(f"[^{_CROSSES}.0]")

Line = tuple[int, str]  # the number and the text of a line that is not blank


def read(document: Document) -> Context:
    numbered = enumerate(map(str.strip, document.text.split("\n")), 1)
    lines = [(number, text) for number, text in numbered if text]
    height, width, body = _heading(document, lines)
    if len(body) != _body_length(height, width):
        _explain_length(document, height, width, body or lines[-1:], len(body))
    names = [text for _, text in body[: height + width]]
    rows = [_row(document, line, width) for line in body[height + width :]]
    cells = np.frombuffer("".join(rows).encode(), np.uint8).reshape(height, width)
    crosses = np.logical_or.reduce([cells == ord(cross) for cross in _CROSSES])
    return Context(Axis(names[:height]), Axis(names[height:]), Sets.of_matrix(crosses))


def write(context: AnyContext) -> Iterator[str]:
    if len(context.axes) != 2:
        raise InputError(f"a Burmeister file holds two axes, not {len(context.axes)}; use .json")
    context = dyadic(context)
    for name in (*context.objects, *context.attributes):
        if name != name.strip() or len(name.splitlines()) != 1 or "\0" in name:
            raise InputError(f"a Burmeister file cannot hold the name {excerpt(name)}; use .json")
    height, width = context.shape
    yield f"B\n\n{height}\n{width}\n\n"
    yield from (f"{name}\n" for name in (*context.objects, *context.attributes))
    for row in context.rows:
        cells = np.full(width, ord("."), np.uint8)
        cells[row] = ord("X")
        yield cells.tobytes().decode() + "\n"


def _body_length(height: int, width: int) -> int:
    return height + width + (height if width else 0)


def _heading(document: Document, lines: list[Line]) -> tuple[int, int, list[Line]]:
    """The numbers of objects and attributes, and the lines after them."""
    if not lines:
        document.fail("the file is empty")
    opening, mark = lines[0]
    if mark.upper() != "B":
        found = "XML" if mark.startswith("<") else excerpt(mark)
        document.fail(
            f"a Burmeister file starts with the line 'B', not with {found}; "
            "if it has another format, name that with --read-as",
            opening,
        )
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


def _row(document: Document, line: Line, width: int) -> str:
    document.budget.advance()
    number, text = line
    cells = "".join(text.split())
    if stray := _STRAY_CELL.search(cells):
        document.fail(f"{stray[0]!r} in the row {excerpt(text)} is neither 'X' nor '.'", number)
    if len(cells) != width:
        document.fail(f"the row has {len(cells):,} cells, for {width:,} attributes", number)
    return cells


def _explain_length(
    document: Document, height: int, width: int, lines: list[Line], found: int
) -> None:
    """Refuse a body of the wrong length, at the place where it most likely goes wrong."""
    names = found
    while names and len(lines[names - 1][1]) == width:
        if _STRAY_CELL.search(lines[names - 1][1]):
            break
        names -= 1
    declared = f"the file declares {height:,} objects and {width:,} attributes"
    if found - names == height > 0:
        document.fail(f"{declared}, but {names:,} names precede this first row", lines[names][0])
    for line in lines[height + width : min(found, _body_length(height, width))]:
        _row(document, line, width)
    expected = _body_length(height, width)
    document.fail(
        f"{declared}, which take {expected:,} lines of names and rows, but it has {found:,}",
        lines[min(expected, len(lines) - 1)][0],
    )
