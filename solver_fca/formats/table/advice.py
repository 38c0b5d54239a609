"""What else a table may be, if it is no cross table. Only what would read it rightly is named."""

import shlex

import numpy as np

from solver_fca.contexts import cells
from solver_fca.contexts.columns import Column
from solver_fca.formats.table.layout import Table

_MOST_COLUMNS = 50  # that are looked at
_MOST_ROWS = 10_000


def remedy(table: Table) -> str:
    columns = _columns(table)
    if _are_baskets(columns[1:] if table.headed and columns[0].readings else columns):
        return "give --read-as transactions if each line lists its items"
    advice = "give --scale if each row is an object"
    if axes := axis_options(table):
        advice = f"give {axes} if each row is one cross" + ", or else --scale" * (len(columns) > 3)
    is_worded = not any(column.readings for column in columns)
    if len(columns) <= 4 and is_worded and any(c.name in c.values for c in columns):
        return "give --read-as tuples if each line is one cross"
    if len(columns) <= 3 and is_worded and not any(cells.labels_names(c.name) for c in columns):
        return f"{advice}, or --read-as tuples if the first line is one too" if axes else advice
    return advice


def axis_options(table: Table) -> str | None:
    """For a table in which two columns repeat, but their pairs hardly do, the options for them."""
    columns = [c for c in _columns(table) if not c.is_key and cells.OTHER in cells.marks(c.values)]
    # Numbers are measurements here, unless they come first or their heading says otherwise.
    naming = [
        column
        for column in columns
        if not column.readings
        or cells.labels_names(column.name)
        or (column.name == table.headings[0] and all(map(str.isdecimal, column.values)))
    ]
    naming.sort(key=lambda column: not (column.name and cells.labels_names(column.name)))
    has_identifiers = any(c.is_key and cells.labels_names(c.name) for c in _columns(table))
    if has_identifiers and not (naming and cells.labels_names(naming[0].name)):
        return None
    for second in naming[1:]:
        pairs = naming[0].codes.astype(np.int64) * len(second.values) + second.codes
        if len(np.unique(pairs)) > max(0.8 * len(pairs), len(naming[0].values)):
            return " ".join(f"--axis {shlex.quote(c.name)}" for c in (naming[0], second))
    return None


def _columns(table: Table) -> list[Column]:
    sample = Table(table.headings, table.body.part(slice(_MOST_ROWS)), table.headed)
    return [sample.column(at) for at in range(min(len(table.headings), _MOST_COLUMNS))]


def _are_baskets(columns: list[Column]) -> bool:
    """Items wander between the columns, and no row has one twice. Values do the opposite."""
    if len(columns) < 2 or any(column.readings for column in columns):
        return False
    first, later = set(columns[0].present), {v for column in columns[1:] for v in column.present}
    rows = zip(*([c.values[code] for code in c.codes[:100]] for c in columns), strict=True)
    items = ([value for value in row if value in first or value in later] for row in rows)
    return 3 * len(first & later) >= len(first) and all(len(set(r)) == len(r) for r in items)
