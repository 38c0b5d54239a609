"""JSON Lines: one object a row."""

import json
import math
from collections.abc import Sequence

from solver_fca.core.columns import Column, Components, Field, Intervals, Names, NameSets, Nullable
from solver_fca.core.integer_column import Integers
from solver_fca.core.spelling import Vocabulary, lines, numbers, per_axis
from solver_fca.formats.results.writer import Facts, Writer
from solver_fca.integers import to_decimal

_json = json.JSONEncoder(ensure_ascii=False).encode


class JsonlWriter(Writer):
    suffixes = (".jsonl", ".ndjson", ".json")

    def __init__(self, width: int | None = None) -> None:
        super().__init__(width)
        self._vocabulary = per_axis(lambda axis: Vocabulary(map(_json, axis), ", "))

    def rows(self, fields: Sequence[Field], *, header: bool) -> str:
        columns, before, pending = [], [], "{"
        for name, column, *_ in fields:
            opening, cells, closing = self._cells(column)
            columns.append(cells)
            before.append(f"{pending}{_json(name)}: {opening}")
            pending = f"{closing}, "
        return lines(columns, before, f"{closing}}}\n")

    def record(self, facts: Facts) -> str:
        return _json(dict(facts)) + "\n"

    def _cells(self, column: Column) -> tuple[str, list[str], str]:
        """The cells, between the text that opens and the text that closes every one of them."""
        match column:
            case NameSets(sets, axis):
                return "[", self._vocabulary(axis).join(sets), "]"
            case Names(_, axis):
                return "", self._vocabulary(axis).join(column.as_sets().sets), ""
            case Components(parts):
                lists = (self._vocabulary(part.axis).join(part.sets) for part in parts)
                return "[[", list(map("], [".join, zip(*lists, strict=True))), "]]"
            case Nullable(inner):
                opening, cells, closing = self._cells(inner)
                return "", column.spelled([opening + cell + closing for cell in cells], "null"), ""
            case Intervals():
                return (
                    "[",
                    [f"{_number(low)}, {_number(high)}" for low, high in column.tolist()],
                    "]",
                )
            case Integers():
                # Strings, because most readers of JSON round a number past 2^53.
                return '"', list(map(to_decimal, column.tolist())), '"'
            case _:
                return "", numbers(column, _number), ""


def _number(value: float) -> str:
    return repr(value) if math.isfinite(value) else "null"
