"""Tables in Excel workbooks. openpyxl parses with defusedxml, so entities are not expanded."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from solver_fca.contexts import Context
from solver_fca.errors import FCAError, InputError
from solver_fca.formats.document import MEMORY_PER_BYTE, Document
from solver_fca.formats.table.delimited import CORNER
from solver_fca.formats.table.grid import Grid, gather
from solver_fca.runtime import extras

_MOST_ROWS, _MOST_COLUMNS = 1 << 20, 1 << 14  # Excel's own limits
_SMALL = 1 << 22  # bytes or cells, up to which no proportion is suspect
_MOST_COMPRESSION = 200  # real sheets shrink by 10 to 30
_MOST_CELLS_PER_VALUE = 1000
_ZERO_FORMULA = re.compile(rb'<c r="(\w+)"[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)<v>0</v>')
_UNCOMPUTED = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def read(document: Document) -> Grid:
    extras.require("openpyxl")
    extras.require("defusedxml")
    import openpyxl

    try:
        _inspect(document)
        with warnings.catch_warnings(action="ignore"):  # about styles and other looks
            book = openpyxl.load_workbook(
                io.BytesIO(document.data), read_only=True, data_only=True, keep_links=False
            )
            sheet = _sheet(document, book)
            _refuse_uncomputed(document, sheet)
            grid = gather(document, _rows(document, sheet))
    except (FCAError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets the errors of zip, XML and its own checks through
        cause = str(error).partition("\n")[0]
        document.fail(f"this is no readable .xlsx workbook: {cause:.100}")
    # A workbook does not store empty cells, so no row is short, and any gap may be an empty row.
    gaps = grid.lines[:-1][np.diff(grid.lines) > 1] + 1
    return replace(grid, widths=np.full(len(grid), grid.cells.shape[1]), hollow=gaps)


def write(context: Context) -> bytes:
    extras.require("openpyxl")
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.writer.excel import ExcelWriter

    if len(context.objects) >= _MOST_ROWS or len(context.attributes) >= _MOST_COLUMNS:
        raise InputError(
            f"a sheet holds {_MOST_ROWS - 1:,} objects and {_MOST_COLUMNS - 1:,} attributes; "
            "use .csv"
        )
    book = Workbook(write_only=True)
    sheet = book.create_sheet("context")
    sheet.freeze_panes = "B2"

    def text(name: str) -> Any:
        cell = WriteOnlyCell(sheet, name)
        cell.data_type, cell.number_format = "s", "@"  # or else "=1+1" would be a formula
        return cell

    try:
        sheet.append([text(name) for name in (CORNER, *context.attributes)])
        for name, row in zip(context.objects, context.rows, strict=True):
            crosses = np.full(row.max(initial=-1) + 1, None)
            crosses[row] = "X"
            sheet.append([text(name), *crosses])
        sheet.close()
    except BaseException:
        # Left to the garbage collector, openpyxl's half-run generators print tracebacks.
        for generator in filter(None, [sheet._rows, sheet._writer and sheet._writer.xf]):
            with suppress(Exception):
                generator.close()
        raise
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        ExcelWriter(book, archive).write_data()
    return file.getvalue()


def _inspect(document: Document) -> None:
    with zipfile.ZipFile(io.BytesIO(document.data)) as archive:
        size = sum(part.file_size for part in archive.infolist())  # zipfile yields no more
        document.budget.require_memory(MEMORY_PER_BYTE * size, f"reading {document.name}")
        if size > max(_SMALL, _MOST_COMPRESSION * len(document.data)):
            document.fail(f"the workbook unzips to {size:,} bytes, far more than a real one does")


def _refuse_uncomputed(document: Document, sheet: Any) -> None:
    """XlsxWriter stores 0 for each formula, and asks whoever opens the file to compute them."""
    with zipfile.ZipFile(io.BytesIO(document.data)) as archive:
        cells = archive.read(sheet._worksheet_path)
        is_stale = re.search(rb'fullCalcOnLoad="(?:1|true)"', archive.read("xl/workbook.xml"))
    if cell := _UNCOMPUTED.search(cells) or (is_stale and _ZERO_FORMULA.search(cells)):
        document.fail(
            f"the formula in cell {cell[1].decode()} has no stored value; open the workbook in a "
            "spreadsheet program, and save it"
        )


def _sheet(document: Document, book: Any) -> Any:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    for sheet in sheets.values():
        sheet.reset_dimensions()  # the range that a sheet claims is often wrong
    name = document.options.sheet
    if name is None:
        visible = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
        used = [title for title in visible if next(_rows(document, sheets[title]), None)]
        if not used:
            document.fail("the file holds no table")
        if len(used) > 1:
            document.fail(f"choose a sheet with --sheet: {', '.join(map(repr, used))}")
        name = used[0]
    elif name not in sheets:
        document.fail(f"there is no sheet {name!r}; the choices: {', '.join(map(repr, sheets))}")
    document.facts["sheet"] = name
    return sheets[name]


def _rows(document: Document, sheet: Any) -> Iterator[tuple[int, list[str]]]:
    cells = values = 0
    for line, row in enumerate(document.budget.watching(sheet.iter_rows(values_only=True)), 1):
        filled = len(row) - row.count(None)
        cells, values = cells + len(row), values + filled
        if line > _MOST_ROWS or cells > max(_SMALL, _MOST_CELLS_PER_VALUE * values):
            document.fail("the sheet spans a huge, empty range; copy the table to a new one", line)
        if filled:
            yield line, ["" if value is None else str(value).replace("\0", "") for value in row]
