"""Rows of one character a cell, as in Burmeister's and Galicia's files.

`marks` is a format's own cross and blank, such as "X."; those of the other are read too.
"""

import re
from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.sets import Sets
from solver_fca.formats.document import Document, excerpt

_CROSSES = "Xx1"
STRAY_CELL = re.compile(f"[^{_CROSSES}.0]")

Line = tuple[int, str]  # the number and the text of a line that is not blank


def filled_lines(document: Document) -> list[Line]:
    numbered = enumerate(map(str.strip, document.text.split("\n")), 1)
    lines = [(number, text) for number, text in numbered if text]
    if not lines:
        document.fail("the file is empty")
    return lines


def read_rows(document: Document, lines: list[Line], height: int, width: int, marks: str) -> Sets:
    rows = [checked_row(document, line, width, marks) for line in lines]
    cells = np.frombuffer("".join(rows).encode(), np.uint8).reshape(height, width)
    return Sets.of_matrix(np.logical_or.reduce([cells == ord(cross) for cross in _CROSSES]))


def checked_row(document: Document, line: Line, width: int, marks: str) -> str:
    document.budget.advance()
    number, text = line
    cells = "".join(text.split())
    if stray := STRAY_CELL.search(cells):
        document.fail(
            f"{stray[0]!r} in the row {excerpt(text)} is neither {marks[0]!r} nor {marks[1]!r}",
            number,
        )
    if len(cells) != width:
        document.fail(f"the row has {len(cells):,} cells, for {width:,} attributes", number)
    return cells


def spelled_rows(context: Context, marks: str) -> Iterator[str]:
    cross, blank = marks.encode()
    for row in context.rows:
        cells = np.full(len(context.attributes), blank, np.uint8)
        cells[row] = cross
        yield cells.tobytes().decode()
