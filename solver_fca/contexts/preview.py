"""A corner of a context, for people."""

from collections.abc import Sequence

from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets

_ROWS, _COLUMNS, _LETTERS = 12, 12, 16


def cross_table(objects: Axis, attributes: Axis, rows: Sets) -> list[list[str]]:
    """A header and some rows of cells, with "…" where the rest is left out."""
    columns = range(min(len(attributes), _COLUMNS))
    more = ["…"] * (len(attributes) > _COLUMNS)
    lines = [["", *(_short(attributes[column]) for column in columns), *more]]
    for row in range(min(len(objects), _ROWS)):
        crosses = set(rows[row][:_COLUMNS].tolist())
        lines.append([_short(objects[row]), *("×" if c in crosses else "" for c in columns), *more])
    return lines + [["…"] + [""] * (len(lines[0]) - 1)] * (len(objects) > _ROWS)


def text_table(lines: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _short(name: str) -> str:
    name = name if name.isprintable() else repr(name)
    return name if len(name) <= _LETTERS else name[: _LETTERS - 1] + "…"
