"""Cross tables and many-valued tables, as spreadsheets save them."""

from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import AnyContext, Axis, Context, cells, dyadic
from solver_fca.contexts.scaling import CellError, scaled
from solver_fca.errors import InputError
from solver_fca.formats.document import Document, excerpt
from solver_fca.formats.fields import normalised
from solver_fca.formats.table import delimited
from solver_fca.formats.table.layout import Table, find_table
from solver_fca.sets import Sets

_ZIP_MAGIC = b"PK\x03\x04"
_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"


def read(document: Document) -> Context:
    if document.data.startswith(_OLD_EXCEL_MAGIC):
        document.fail("this is an old or encrypted workbook; save it as plain .xlsx or .csv")
    if document.data.startswith(_ZIP_MAGIC):
        from solver_fca.formats.table import workbook

        document.options.allow_only(["header", "scale", "sheet"], f"the workbook {document.name}")
        grid = workbook.read(document)
    else:
        document.options.allow_only(["header", "scale", "encoding"], f"the text {document.name}")
        grid = delimited.read(document)
    table = find_table(document, grid)
    try:
        return (
            _crosses(document, table)
            if document.options.scale is False
            else _scaled(document, table)
        )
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
    context = scaled(
        [table.column(at) for at in range(len(table.headings))],
        Axis.numbered(len(table.body)),
        document.options.scale,
        document.budget,
        find_names=True,
        points_may_group=document.facts.get("separator") == "semicolons",
    )
    for label, fact in context.origin.items():
        if label == "warning":
            document.warn(fact)
        else:
            document.facts[label] = fact
    return context


def _crosses(document: Document, table: Table) -> Context:
    body = table.body
    first = int(_has_names(document, table))
    marks = body.marks(body.cells[:, first:])
    if (marks == cells.OTHER).any():
        row, at = divmod(int((marks == cells.OTHER).argmax()), marks.shape[1])
        heading = excerpt(table.headings[first + at] or str(first + at + 1))
        document.fail(
            f"{excerpt(body[row][first + at])} in column {heading} is neither a cross nor a blank; "
            "give --scale if the table is many-valued, or --read-as tuples (or transactions) if "
            "each line lists names",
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
        if (gap := body.hollow_line()) and not body.spells_blanks:
            document.fail(
                "this row may be an object without crosses, or a gap; remove it, or give the "
                "objects names",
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
