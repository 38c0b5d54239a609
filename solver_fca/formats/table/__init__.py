"""Cross tables and many-valued tables, as spreadsheets save them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from solver_fca.contexts import AnyContext, Context, cells, dyadic
from solver_fca.contexts.columns import CellError
from solver_fca.contexts.long_table import kept_rows
from solver_fca.contexts.scaling import scaled
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.fields import normalised
from solver_fca.formats.table import advice, delimited, long
from solver_fca.formats.table.layout import Table, find_table

_ZIP_MAGIC = b"PK\x03\x04"
_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"


def read(document: Document) -> AnyContext:
    options = document.options
    if document.data.startswith(_OLD_EXCEL_MAGIC):
        document.fail("this is an old or encrypted workbook; save it as plain .xlsx or .csv")
    is_workbook = document.data.startswith(_ZIP_MAGIC)
    usual = ["header", "where", "scale" if options.axes is None else "axes"]
    source = f"the {'workbook' if is_workbook else 'text'} {document.name}"
    source += " under --axis" * (options.axes is not None)
    options.allow_only([*usual, "sheet" if is_workbook else "encoding"], source)
    if is_workbook:
        from solver_fca.formats.table import workbook

        grid = workbook.read(document)
        if options.axes is not None:
            return long.read(document, grid.part(slice(long.HEAD_ROWS)), grid.columns)
    elif options.axes is not None:
        head = delimited.read(document, most_rows=long.HEAD_ROWS)
        return long.read(document, head, partial(delimited.read_columns, document))
    else:
        grid = delimited.read(document)
    table = find_table(document, grid)
    if options.where:
        kept = kept_rows(table.column, table.headings, options.where)
        document.facts["rows"] = f"{np.count_nonzero(kept):,} of {len(kept):,} kept by --where"
        table = replace(table, body=table.body.part(kept))
    try:
        return _crosses(document, table) if options.scale is False else _scaled(document, table)
    except CellError as error:
        document.fail(error.cause, int(table.body.lines[error.row]))


def write(context: AnyContext, suffix: str) -> Iterator[str | bytes]:
    context = dyadic(context, "a table")
    for name in (*context.objects, *context.attributes):
        if not name or name != normalised(name).strip() or not _is_storable(name):
            raise InputError(f"a table cannot hold the name {excerpt(name)}; use .json")
    if suffix == ".xlsx":
        from solver_fca.formats.table import workbook

        yield workbook.write(context)
    else:
        yield from delimited.write(context, "\t" if suffix == ".tsv" else ",")


def _is_storable(name: str) -> bool:
    return len(name) <= 32_767 and not any(
        (letter < " " and letter not in "\t\n")
        or "\ud800" <= letter <= "\udfff"
        or letter in "\ufffe\uffff"
        for letter in ("" if name.isprintable() else name)
    )


def _scaled(document: Document, table: Table) -> Context:
    objects, attributes, rows, facts = scaled(
        [table.column(at) for at in range(len(table.headings))],
        Axis.numbered(len(table.body)),
        document.options.scale,
        document.budget,
        find_names=True,
        points_may_group=document.facts.get("separator") == "semicolons",
    )
    document.learn(facts)
    first = table.headings[0]
    is_identifier = first and cells.labels_names(first) and document.options.scale is True
    if is_identifier and not table.column(0).is_key and (axes := advice.axis_options(table)):
        document.warn(f"{first!r} repeats; if each row is one cross, give {axes} instead")
    return Context(objects, attributes, rows)


def _crosses(document: Document, table: Table) -> Context:
    body = table.body
    first = int(_has_names(document, table))
    marks = body.marks(body.cells[:, first:])
    if (marks == cells.OTHER).any():
        row, at = divmod(int((marks == cells.OTHER).argmax()), marks.shape[1])
        heading = excerpt(table.headings[first + at] or str(first + at + 1))
        document.fail(
            f"{excerpt(body[row][first + at])} in column {heading} is neither a cross nor a blank; "
            f"{advice.remedy(table)}",
            int(body.lines[row]),
        )
    if first:
        names = table.column(0)
        if "" in names.values:
            names.fail("", "is no name; fill the cell in, or remove the row")
        if 2 * len(names.values) < len(body):
            document.warn("the first column names the objects, but repeats; --scale scales it")
        objects = Axis(names.values[code] for code in names.codes.tolist())
    else:
        objects = Axis.numbered(len(body))
        if (gap := body.hollow_line()) and not body.cells.all():
            document.fail(
                "this row may be an object without crosses, or a gap; to keep such rows, write 0 "
                "in a cell of each, or add a column of names",
                gap,
            )
    document.facts["names"] = "in the first column" if first else "none; objects count from 1"
    attributes = Axis(table.headings[first:]) if table.headed else Axis.numbered(marks.shape[1])
    return Context(objects, attributes, Sets.of_matrix(marks == cells.CROSS))


def _has_names(document: Document, table: Table) -> bool:
    column, body = table.column(0), table.body
    if table.headed and (not column.name or (cells.labels_names(column.name) and column.is_key)):
        return True
    if len(table.headings) == 1:
        return False
    others = np.array(cells.marks(column.values))[column.codes] == cells.OTHER
    if others.any() and column.readings and not cells.labels_names(column.name):
        # Numbers name the rows if they count them. Beside a 0 or a 1, they are otherwise amounts.
        counts = [[str(n + first) for n in range(len(body))] for first in (0, 1)]
        return column.is_key and (bool(others.all()) or column.values in counts)
    if others.any():
        # A stray value among crosses must be refused, not turn the crosses into names.
        return column.is_key or 2 * int(others.sum()) > len(body)
    if column.values == ["0", "1"] and column.is_key:
        if not {"0", "1"} & {*body[0][1:], *body[1][1:]}:
            return True
        document.fail(
            f"0 and 1 in the first column may be names or cells; give --column "
            f"{column.name}=names or --column {column.name}=boolean",
            int(body.lines[0]),
        )
    return False
