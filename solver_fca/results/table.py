"""An aligned table for people. It is the one format that rounds and shortens."""

import math
import unicodedata

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import Axis
from solver_fca.integers import Integers
from solver_fca.kernels import text
from solver_fca.results.listing import Intervals, Names, NameSets, Nullable
from solver_fca.results.writer import (
    Facts,
    Fields,
    Vocabulary,
    Writer,
    flattened,
    lines,
    numbers,
    per_axis,
)
from solver_fca.sets import Sets

DEFAULT_WIDTH = 160
NARROWEST_LIST = 24
LONGEST_NAME = 80
LONGEST_COUNT = 10**15 - 1

_GAP = "  "
_SEPARATOR = ", "
_EMPTY_SET = "∅"
_SHORTENED = "long lists or counts are shortened here; --format csv or jsonl holds them in full"


class TableWriter(Writer):
    """Numbers first, then lists. The first rows set the widths; later ones can only widen them."""

    suffixes = (".txt",)

    def __init__(self, width: int | None = None) -> None:
        super().__init__(width)
        self._names = per_axis(_Names)
        self._widths: dict[str, int] = {}
        self._rooms: dict[str, int] = {}

    def rows(self, fields: Fields, *, header: bool) -> str:
        columns = list(self.cells(fields, header).values())
        return lines(columns, [""] + [_GAP] * (len(columns) - 1), "\n")

    def cells(self, fields: Fields, header: bool = False) -> dict[str, list[str]]:
        """The padded cells of each column, in the order in which they are shown."""
        fields = flattened(fields)
        lists = {name: column for name, column in fields.items() if isinstance(column, NameSets)}
        if lists:  # a name keeps its place among the lists, as a conclusion after its premise
            lists = {
                name: column.as_sets() if isinstance(column, Names) else column
                for name, column in fields.items()
                if isinstance(column, NameSets) or (isinstance(column, Names) and name != "outcome")
            }
        columns = {}
        free = self.width or DEFAULT_WIDTH
        for name in fields:
            if name not in lists:
                cells = [name] * header + self._figures(name, fields)
                width = self._widen(name, max(map(len, cells), default=0))
                align = str.ljust if isinstance(fields[name], Names) else str.rjust
                columns[name] = [align(cell, width) for cell in cells]
                free -= width + len(_GAP)
        for place, (name, column) in enumerate(lists.items()):
            remaining = len(lists) - place
            room = self._rooms.setdefault(name, max(free // remaining, NARROWEST_LIST))
            cells = [name] * header + self._lists(column, room)
            if remaining > 1:
                used = list(map(_width, cells))
                width = self._widen(name, max(used, default=0))
                cells = [cell + " " * (width - own) for cell, own in zip(cells, used, strict=True)]
                free -= width + len(_GAP)
            columns[name] = cells
        return columns

    def record(self, facts: Facts) -> str:
        width = max(map(len, facts))
        return "".join(
            f"{label.replace('_', ' '):{width}}{_GAP}{_fact(value)}\n"
            for label, value in facts.items()
        )

    def _widen(self, name: str, width: int) -> int:
        self._widths[name] = max(width, self._widths.get(name, 0))
        return self._widths[name]

    def _figures(self, name: str, fields: Fields) -> list[str]:
        match column := fields[name]:
            case Names(_, axis):
                return self._names(axis).vocabulary.join(column.as_sets().sets)
            case Nullable(inner):
                return column.spelled(self._figures(name, {**fields, name: inner}), "-")
            case Intervals() if name == "confidence_interval":
                return [f"{low:.4f} to {high:.4f}" for low, high in _outwards(column.ends, 10**4)]
            case Intervals():
                return [f"±{(high - low) / 2:.0e}" for low, high in column.tolist()]
            case Integers():
                counts = column.tolist()
                if max(counts, default=0) > LONGEST_COUNT:
                    self.note = _SHORTENED
                return [str(n) if n <= LONGEST_COUNT else _scientific(n) for n in counts]
            case np.ndarray() if "confidence_interval" in fields and column.dtype.kind == "f":
                return numbers(column, lambda value: "-" if value == math.inf else f"≈{value:.4f}")
            case np.ndarray() if name == "stability":
                # The float is 1.0 for thousands of concepts; only the logarithm knows which are 1.
                logs = fields["log_stability"]
                exactly_one = np.isinf(
                    np.asarray(logs.column if isinstance(logs, Nullable) else logs)
                )
                return numbers(np.where(exactly_one, np.inf, column), _stability)
            case np.ndarray():
                return numbers(column, _decimals if column.dtype.kind == "f" else str)
        raise TypeError(f"a table cannot show {type(column).__name__} as a figure")

    def _lists(self, column: NameSets, room: int) -> list[str]:
        if column.axis.thresholds:
            column = _as_intervals(column)
            names = _Names(column.axis)
        else:
            names = self._names(column.axis)
        sets = column.sets
        reserve = len(_more(len(column.axis)))
        shown = text.fit(sets.offsets, sets.members, names.widths, room + len(_SEPARATOR), reserve)
        cells = names.vocabulary.join(sets, shown)
        hidden = sets.sizes - shown
        if hidden.any() or (names.clipped and np.isin(sets.members, names.clipped).any()):
            self.note = _SHORTENED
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


def _outwards(ends: NDArray[np.float64], scale: int) -> list[list[float]]:
    rounded = np.column_stack([np.floor(ends[:, 0] * scale), np.ceil(ends[:, 1] * scale)])
    return list((rounded / scale).tolist())


def _stability(value: float) -> str:
    """Six decimals, but never a rounded 0 or 1. Infinity stands for exactly 1."""
    if value == math.inf:
        return "1"
    if value == 0:  # too small for a float
        return "<1e-323"
    if value > 0.999999:
        return ">0.999999"
    return _decimals(value)


def _decimals(value: float) -> str:
    """Six decimals, or four significant digits where those would show fewer.

    >>> _decimals(0.25), _decimals(1e-18)
    ('0.250000', '1.000e-18')
    """
    return f"{value:.3e}" if 0 < abs(value) < 0.001 else f"{value:.6f}"


def _fact(value: int | float | str) -> str:
    if isinstance(value, str):
        return value if value.isprintable() else repr(value)
    return f"{value:.6g}" if isinstance(value, float) else str(value)
