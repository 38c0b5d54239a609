"""Columns as an aligned table for people, which rounds numbers and shortens lists."""

import math
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from solver_fca.core.axis import Axis
from solver_fca.core.columns import Column, Field, Names, NameSets, Nullable, flattened
from solver_fca.core.integer_column import Integers
from solver_fca.core.sets import Sets
from solver_fca.core.spelling import Vocabulary, lines, numbers, per_axis
from solver_fca.kernels.text import spelling

DEFAULT_WIDTH = 160
NARROWEST_LIST = 24
LONGEST_NAME = 80
LONGEST_COUNT = 10**15 - 1

_GAP = "  "
_SEPARATOR = ", "
_EMPTY_SET = "∅"


class TextTable:
    """Numbers first, then lists. The first rows choose the columns, and set their least widths."""

    def __init__(self, width: int | None = None) -> None:
        self.is_shortened = False
        self._width = width or DEFAULT_WIDTH
        self._names = per_axis(_Names)
        self._widths: dict[str, int] = {}
        self._rooms: dict[str, int] = {}
        self._is_shown: dict[str, bool] = {}

    def lines(self, fields: Sequence[Field], header: bool) -> str:
        columns = list(self.cells(fields, header).values())
        return lines(columns, [""] + [_GAP] * (len(columns) - 1), "\n")

    def cells(self, fields: Sequence[Field], header: bool = False) -> dict[str, list[str]]:
        """The padded cells of each column, in the order in which they are shown."""
        fields = [f for f in flattened(fields) if self._is_shown.setdefault(f.name, f.is_shown)]
        lists = {}
        if any(isinstance(field.column, NameSets) for field in fields):
            # A name keeps its place among the lists, as a conclusion after its premise.
            lists = {
                name: column.as_sets() if isinstance(column, Names) else column
                for name, column, spell, *_ in fields
                if isinstance(column, NameSets | Names) and not spell
            }
        columns = {}
        free = self._width
        for name, column, spell, shown, _ in fields:
            if name not in lists:
                cells = [name] * header + self._figures(column if shown is None else shown, spell)
                width = self._widen(name, max(map(len, cells), default=0))
                align = str.ljust if isinstance(column, Names) else str.rjust
                columns[name] = [align(cell, width) for cell in cells]
                free -= width + len(_GAP)
        for place, (name, column) in enumerate(lists.items()):
            remaining = len(lists) - place
            if name not in self._rooms:
                # A later list leaves to this one what it does not need of its share.
                later = [
                    min(self._need(*pair) + len(_GAP), free // remaining)
                    for pair in list(lists.items())[place + 1 :]
                ]
                self._rooms[name] = max(free - sum(later), NARROWEST_LIST)
            room = self._rooms[name]
            cells = [name] * header + self._lists(column, room)
            if remaining > 1:
                used = list(map(_width, cells))
                width = self._widen(name, max(used, default=0))
                cells = [cell + " " * (width - own) for cell, own in zip(cells, used, strict=True)]
                free -= width + len(_GAP)
            columns[name] = cells
        return columns

    def _need(self, name: str, column: NameSets) -> int:
        sets, widths = column.sets, self._names(column.axis).widths
        return max(int(np.bincount(sets.owners, widths[sets.members]).max(initial=0)), len(name))

    def _widen(self, name: str, width: int) -> int:
        self._widths[name] = max(width, self._widths.get(name, 0))
        return self._widths[name]

    def _figures(self, column: Column, spell: Callable[[Any], str] | None) -> list[str]:
        match column:
            case Names(_, axis):
                return self._names(axis).vocabulary.join(column.as_sets().sets)
            case Nullable(inner):
                return column.spelled(self._figures(inner, spell), "-")
            case Integers():
                counts = column.tolist()
                self.is_shortened |= max(counts, default=0) > LONGEST_COUNT
                return [str(n) if n <= LONGEST_COUNT else _scientific(n) for n in counts]
            case np.ndarray():
                return numbers(column, spell or (decimals if column.dtype.kind == "f" else str))
        return list(map(spell or str, column.tolist()))

    def _lists(self, column: NameSets, room: int) -> list[str]:
        if column.axis.thresholds:
            column = _as_intervals(column)
            names = _Names(column.axis)
        else:
            names = self._names(column.axis)
        sets = column.sets
        reserve = len(_more(len(column.axis)))
        shown = spelling.fit(
            sets.offsets, sets.members, names.widths, room + len(_SEPARATOR), reserve
        )
        cells = names.vocabulary.join(sets, shown)
        hidden = sets.sizes - shown
        if hidden.any() or (names.clipped and np.isin(sets.members, names.clipped).any()):
            self.is_shortened = True
        endings = numbers(hidden, _more)
        return [cell + ending or _EMPTY_SET for cell, ending in zip(cells, endings, strict=True)]


class _Names:
    def __init__(self, axis: Axis) -> None:
        spellings = list(map(_name, axis))
        self.clipped = [at for at, name in enumerate(spellings) if len(name) > LONGEST_NAME]
        for at in self.clipped:
            spellings[at] = spellings[at][: LONGEST_NAME - 1] + "…"
        self.vocabulary = Vocabulary(spellings, _SEPARATOR)
        self.widths = np.fromiter(map(_width, spellings), np.int64) + len(_SEPARATOR)


def _as_intervals(column: NameSets) -> NameSets:
    labels: dict[str, int] = {}
    shown = (column.axis.labels(members) for members in column.sets.tolist())
    sets = Sets.of([labels.setdefault(label, len(labels)) for label in row] for row in shown)
    return NameSets(sets, Axis(labels))


def _name(name: str) -> str:
    """Quoted and escaped where it could pass for another list, or could steer the terminal."""
    plain = name.isprintable() and "," not in name and name == name.strip()
    return name if plain and name not in ("", _EMPTY_SET) else repr(name)


def _more(hidden: int) -> str:
    return f"{_SEPARATOR}… +{hidden} more" if hidden else ""


def _width(cell: str) -> int:
    """The terminal columns that the text takes: none for an accent, two for an ideograph."""
    if cell.replace("…", "").isascii():
        return len(cell)
    spacing = (char for char in cell if unicodedata.category(char) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(char) in ("W", "F") else 1 for char in spacing)


def _scientific(count: int) -> str:
    """Seven digits of a count that may be far past the range of a float.

    >>> _scientific(2**8124)
    '3.695598e+2445'
    """
    if count.bit_length() < 1000:
        return f"{count:.6e}"
    exponent, fraction = divmod(math.log10(count), 1)
    digits, carry = f"{10**fraction:.6e}".split("e")
    return f"{digits}e+{int(exponent) + int(carry)}"


def decimals(value: float) -> str:
    """Six decimals, or four significant digits where those would show fewer.

    >>> decimals(0.25), decimals(1e-18)
    ('0.250000', '1.000e-18')
    """
    return f"{value:.3e}" if 0 < abs(value) < 0.001 else f"{value:.6f}"
