"""Long tables, in which each row is one cross. Only the columns that are asked for are read."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext, context_of, long_table
from solver_fca.contexts.cells import labels_names
from solver_fca.contexts.columns import CellError, Column
from solver_fca.core.sets import Indices, Int64s
from solver_fca.formats.document import Document
from solver_fca.formats.fields import NUMBER
from solver_fca.formats.relations import has_names, opens_with_header
from solver_fca.formats.table.grid import Columns, Grid
from solver_fca.formats.table.layout import TOTAL, title_rows

HEAD_ROWS = 1000  # in which the header is looked for


def read(
    document: Document, head: Grid, columns_from: Callable[[list[int], int], Columns]
) -> AnyContext:
    """`head` has the first rows, and `columns_from` gives some columns from a line on."""
    axes, where = document.options.axes or (), document.options.where or {}
    asked = {long_table.loosely(str(name)) for name in (*axes, *where) if has_names([name])}
    above = (
        row for row in range(min(len(head), 20)) if asked <= {*map(long_table.loosely, head[row])}
    )
    titles = title_rows(document, head)
    head = head.part(slice(next(above, titles) if asked else titles, None))
    places = np.flatnonzero(head.cells.any(axis=0)).tolist()
    is_headed = _has_header(document, head, places, [*axes, *where])
    headings = [head[0][at] if is_headed else str(n) for n, at in enumerate(places, 1)]
    if is_headed and not headings[-1] and (head.widths[1:] == head.widths[0] + 1).all():
        headings = ["", *headings[:-1]]  # as R writes it, without a corner cell
    document.facts["header"] = ", ".join(headings) if is_headed else "none; columns count from 1"
    wanted = sorted({long_table.position_of(reference, headings) for reference in (*axes, *where)})
    first_line = int(head.lines[0]) + is_headed
    found, lines, widths = columns_from([places[at] for at in wanted], first_line)
    filled = np.logical_or.reduce([cells != 0 for _, cells in found])
    if not filled.any():
        document.fail("there are no rows below the header")
    last = len(filled) - 1 - int(filled[::-1].argmax())
    for words, cells in found:
        if TOTAL.fullmatch(words[cells[last]]) and np.count_nonzero(cells == cells[last]) == 1:
            document.warn(f"line {lines[last]} holds totals, and is left out")
            filled[last] = False
    if is_headed:  # it recurs where exports were joined
        filled &= ~_repeats(found, [headings[at] for at in wanted])
    rows = slice(None) if filled.all() else filled
    lines = lines[rows]
    _check_widths(document, lines, widths[rows], int(head.widths[0]))

    def column(at: int) -> Column:
        words, cells = found[wanted.index(at)]
        return Column.among(headings[at], words, cells[rows])

    try:
        names, tuples, facts = long_table.crosses(column, headings, axes, where)
    except CellError as error:
        document.fail(error.cause, int(lines[error.row]))
    document.learn(facts)
    context = context_of(names, tuples)
    document.dropped("repeated tuples", len(tuples) - context.crosses)
    return context


def _has_header(
    document: Document, head: Grid, places: list[int], references: Sequence[str | int]
) -> bool:
    if document.options.header is not None:
        return document.options.header
    if has_names(references):
        return True
    cells = head.cells[head.cells[:, places[:2]].all(axis=1) | (head.lines == head.lines[0])]
    cells = cells[:, [at for at in places if head.cells[0, at]]]
    cells = np.vstack([cells[0], cells[(cells != cells[0]).any(axis=1)]])
    first = [head.words[word] for word in cells[0]]
    if ((cells[1:] == cells[0]) & (cells[0] != 0)).any() or all(map(NUMBER.fullmatch, first)):
        return False
    labelled = any(map(labels_names, first))
    if not labelled and not opens_with_header([(head.words, column) for column in cells.T]):
        document.doubt_header(", ".join(first), "a cross", int(head.lines[0]))
    return True


def _repeats(columns: list[tuple[list[str], Indices]], header: list[str]) -> NDArray[np.bool_]:
    same = np.ones(len(columns[0][1]), np.bool_)
    for (words, cells), heading in sorted(
        zip(columns, header, strict=True), key=lambda c: len(c[0][0])
    ):
        if heading not in words:
            return np.zeros_like(same)
        same &= cells == words.index(heading)
    return same


def _check_widths(document: Document, lines: Int64s, widths: Int64s, first: int) -> None:
    """A separator that is not quoted shifts the cells after it into other columns."""
    usual = max(int(np.bincount(widths, minlength=1).argmax()), first)
    for row in np.flatnonzero(widths > usual)[:1]:
        cause = f"the row has {widths[row]} fields, not {usual}"
        document.fail(f"{cause}; quote a name that holds the separator", int(lines[row]))
