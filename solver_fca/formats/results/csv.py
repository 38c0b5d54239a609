r"""Comma-separated values. A list is one cell of names joined by `|`, with `\` escaping."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from solver_fca.core.axis import Axis
from solver_fca.core.columns import Field, Intervals, Names, NameSets, Nullable, flattened
from solver_fca.core.integer_column import Integers
from solver_fca.core.spelling import Vocabulary, lines, numbers, per_axis
from solver_fca.formats.results.writer import Facts, Writer
from solver_fca.integers import to_decimal

# The escape, the separator, and a first character that could begin a spreadsheet's formula.
_ESCAPED = re.compile(r"[\\|]|^[=+\-@\s]")
# Spreadsheets in some locales split at semicolons or tabs as well.
_QUOTED = re.compile(r'[,;"\t\r\n]')
# An empty cell is the empty list, so the list of one empty name is an escape of nothing.
_ONE_EMPTY_NAME = "\\"


class CsvWriter(Writer):
    suffixes = (".csv",)

    def __init__(self, width: int | None = None) -> None:
        super().__init__(width)
        self._names = per_axis(_Names)

    def rows(self, fields: Sequence[Field], *, header: bool) -> str:
        fields = flattened(fields)
        columns = [self._cells(field.column) for field in fields]
        body = lines(columns, [""] + [","] * (len(columns) - 1), "\n")
        return ",".join(field.name for field in fields) + "\n" + body if header else body

    def record(self, facts: Facts) -> str:
        cells = (_quote(escape(v)) if isinstance(v, str) else _number(v) for v in facts.values())
        return ",".join(map(_quote, facts)) + "\n" + ",".join(cells) + "\n"

    def _cells(self, column: Any) -> list[str]:
        match column:
            case NameSets():
                return self._names(column.axis).cells(column)
            case Names():
                return self._names(column.axis).cells(column.as_sets())
            case Nullable(inner):
                return column.spelled(self._cells(inner), "")
            case Intervals():
                return [f"{low!r}|{high!r}" for low, high in column.tolist()]
            case Integers():
                return list(map(to_decimal, column.tolist()))
            case _:
                return numbers(column, _number)


class _Names:
    def __init__(self, axis: Axis) -> None:
        self._vocabulary = Vocabulary(map(escape, axis), "|")
        self._needs_quotes = _QUOTED.search("".join(axis)) is not None

    def cells(self, column: NameSets) -> list[str]:
        cells = self._vocabulary.join(column.sets)
        for row in np.flatnonzero(column.sets.sizes == 1).tolist():
            cells[row] = cells[row] or _ONE_EMPTY_NAME
        return list(map(_quote, cells)) if self._needs_quotes else cells


def escape(name: str) -> str:
    r"""The name as it stands in a cell. To undo this, drop each `\` and keep what follows it.

    >>> print(escape("a|b"), escape("=1+1"))
    a\|b \=1+1
    """
    return name if name.isalnum() else _ESCAPED.sub(r"\\\g<0>", name)


def _quote(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if _QUOTED.search(cell) else cell


def _number(value: float) -> str:
    return repr(value) if math.isfinite(value) else ""
