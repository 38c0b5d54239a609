"""Find the table in a sheet: its header, and what stands above and below it."""

import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import cells
from solver_fca.contexts.columns import Column
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.table.grid import Grid

_MOST_TITLE_ROWS = 20
_SAMPLE = 200  # rows that show what a column holds
_RULE = re.compile(r"[-–—=_: ]+")
TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|summe|gesamt|count|Σ):?", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    """Rows under their headings. Without a header, the headings count from 1."""

    headings: list[str]
    body: Grid
    headed: bool

    def column(self, at: int) -> Column:
        return Column.among(self.headings[at], self.body.words, self.body.cells[:, at])


def find_table(document: Document, grid: Grid) -> Table:
    if titles := title_rows(document, grid):
        document.facts["title"] = " ".join(filter(None, grid[0]))
        document.dropped("rows above the table", titles)
        grid = grid.part(slice(titles, None))
    used = np.asarray(grid.cells.any(axis=0))
    if document.options.header is False or not _has_header(document, _trimmed(grid, used)):
        document.facts["header"] = "none; columns count from 1"
        body = _trimmed(grid, _span(grid, used))
        table = Table([str(at + 1) for at in range(body.cells.shape[1])], body, headed=False)
    else:
        table = _under_header(document, grid)
    body = table.body
    above = grid.lines[0] if table.headed else body.lines[0] if len(body) else 0
    table = replace(table, body=replace(body, hollow=body.hollow[body.hollow > above]))
    table = _without_totals(document, _without_rules(document, table))
    _check_rows(document, table.body)
    return table


def _span(grid: Grid, used: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Without a header, an empty column is an attribute only where blanks are left empty."""
    return used if grid.spells_blanks else used | (np.arange(len(used)) < grid.widths.min())


def _trimmed(grid: Grid, columns: NDArray[np.bool_]) -> Grid:
    return grid if columns.all() else replace(grid, cells=grid.cells[:, columns])


def title_rows(document: Document, grid: Grid) -> int:
    """How many rows stand above the header: those that are too empty to be one."""
    if document.options.header is False:
        lone = len(grid) > 2 and grid.widths[0] == 1 < grid.widths[1:].min() == grid.widths.max()
        return int(lone)
    fullest = int(grid.filled.max())
    last = np.flatnonzero(grid.cells.any(axis=0))[-1]
    for row in range(min(len(grid), _MOST_TITLE_ROWS)):
        filled, gaps = int(grid.filled[row]), np.diff(grid.lines[row : row + 3]).tolist()
        set_apart = len(gaps) == 2 and gaps[0] > 1 == gaps[1] and filled < grid.filled[row + 1]
        sparse = filled == 1 < fullest or 2 * filled < fullest or set_apart
        if grid.cells[row, last] or not sparse:
            # What seemed a title is an object without crosses if no header follows.
            corner, *rest = grid[row]
            return row if cells.labels_names(corner) or cells.OTHER in cells.marks(rest) else 0
    return 0


def _has_header(document: Document, grid: Grid) -> bool:
    corner, *rest = first = grid[0]
    if document.options.header or (corner and cells.labels_names(corner)):
        return True
    if _opens_with_a_list(grid):
        return False
    marks = cells.marks(rest or first)
    distinct = "" not in rest and len(set(first)) == len(first)
    if cells.OTHER not in marks and not distinct and (len(grid) == 1 or grid.filled[0] > 1):
        return False
    if not corner and distinct:
        return True
    doubtful = 2 * marks.count(cells.OTHER) < len(marks)
    if document.options.scale is not False and len(grid) > 1:
        sample = grid.cells[1 : _SAMPLE + 1]
        above_numbers = [
            cells.is_quantity(heading)
            for heading, column in zip(first, sample.T, strict=True)
            if heading
            and column.any()
            and cells.readings(grid.words[w] for w in set(column.tolist()) if w)
        ]
        recurs = bool(((grid.cells[1:] == grid.cells[0]) & (grid.cells[0] != 0)).any())
        doubtful |= all(above_numbers) if above_numbers else recurs
    if doubtful:
        document.doubt_header(", ".join(first), "an object", int(grid.lines[0]))
    return True


def _opens_with_a_list(grid: Grid) -> bool:
    """Whether the last column lists items, of which its first cell has several."""
    texts = [grid.words[word] for word in grid.cells[:_SAMPLE, -1].tolist()]
    if not cells.are_lists(texts):
        return False
    first, *others = cells.items_in(texts)
    return len(set(first).intersection(item for items in others for item in items)) > 1


def _under_header(document: Document, grid: Grid) -> Table:
    headings, body, width = grid[0], grid.part(slice(1, None)), int(grid.widths[0])
    if not len(body) and not cells.labels_names(headings[0]):
        document.fail("there are no rows below this header", int(grid.lines[0]))
    if len(body) and (body.widths == width + 1).all() and not cells.labels_names(headings[0]):
        names = [body.words[word] for word in body.cells[:, 0].tolist()]
        named = len(set(names)) == len(names) or not any(map(cells.is_quantity, names))
        if named and body.cells[:, width].any():
            headings = ["", *headings[:-1]]  # as R writes it, without a corner cell
        elif named and document.options.scale is False and not body.spells_blanks:
            document.fail(
                "the header is a field shorter than the rows; add a separator at its start if it "
                "lacks a corner cell, or else at its end",
                int(grid.lines[0]),
            )
    used = body.cells.any(axis=0) | np.array(list(map(bool, headings)))
    for at in np.flatnonzero(used)[1:].tolist():
        if not headings[at]:
            row = int((body.cells[:, at] != 0).argmax())
            document.fail(
                f"{excerpt(body[row][at])} is in column {at + 1}, which has no heading on line "
                f"{grid.lines[0]}; add one, quote a name that holds the separator, or give "
                "--read-as if this is no table",
                int(body.lines[row]),
            )
    return Table([headings[at] for at in np.flatnonzero(used)], _trimmed(body, used), headed=True)


def _without_rules(document: Document, table: Table) -> Table:
    """Drop the rows of dashes that underline a header, which scaling would take for objects."""
    body = table.body
    if document.options.scale is False or not table.headed or len(body) < 2:
        return table
    if not _RULE.fullmatch("".join(body[0])):
        return table
    document.dropped("rows of dashes", 1)
    return replace(table, body=body.part(slice(1, None)))


def _without_totals(document: Document, table: Table) -> Table:
    """Drop a last row that is called a total and is one."""
    body = table.body
    if len(body) < 2 or not TOTAL.fullmatch(body[-1][0]):
        return table
    above = replace(table, body=body.part(slice(-1)))
    stated = {at: text for at, text in enumerate(body[-1]) if cells.is_quantity(text)}
    if set(stated.values()) - {"0"} and all(
        _sums_to(above.column(at), text) for at, text in stated.items()
    ):
        document.warn(f"line {body.lines[-1]} holds totals, and is left out")
        return above
    if stated:
        document.warn(f"line {body.lines[-1]} is read as an object, as it does not hold the sums")
    return table


def _sums_to(column: Column, total: str) -> bool:
    counts = np.bincount(column.codes)
    if cells.OTHER not in (marks := cells.marks(column.values)):
        return total == str(counts @ marks)
    for parse in cells.NUMBERS.values():
        numbers = [float(parse(value) or 0) for value in column.values]
        found = sum(count * number for count, number in zip(counts.tolist(), numbers, strict=True))
        if (stated := parse(total)) is not None and abs(found - float(stated)) <= 0.005:
            return True
    return False


def _check_rows(document: Document, body: Grid) -> None:
    """Refuse a row that is cut short, and a note that would pass for an object."""
    if len(body) < 2 or body.cells.shape[1] < 2:
        return
    many_valued = document.options.scale is not False
    usual = min(int(np.bincount(body.widths).argmax()), body.cells.shape[1])
    short = body.widths < usual
    if short.any() and (many_valued or body.spells_blanks):
        row = int(short.argmax())
        document.fail(
            f"{excerpt(', '.join(body[row][: body.widths[row]]))} has {body.widths[row]} of the "
            f"{usual} fields; complete the row, or remove it",
            int(body.lines[row]),
        )
    bare = (body.filled == 1) & (body.cells[:, 0] != 0)
    if not bare.any() or bare.all():
        return
    bare &= body.marks(body.cells[:, 0]) == cells.OTHER
    end = len(body) - int(bare[::-1].argmin())
    doubtful = bare & short & (np.count_nonzero(short) == np.count_nonzero(bare & short))
    if end < len(body) and np.diff(body.lines)[end - 1 :].max() > np.diff(body.lines[:end]).max(
        initial=1
    ):
        doubtful[end] = True
    if not many_valued and body.cells[~bare].all() and body.spells_blanks:
        doubtful |= bare
    if doubtful.any():
        row = int(doubtful.argmax())
        document.fail(
            f"{excerpt(body[row][0])} may be a note or an object without crosses; remove it, or "
            "write 0 in its cells",
            int(body.lines[row]),
        )
