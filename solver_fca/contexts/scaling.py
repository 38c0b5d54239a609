"""Conceptual scaling: from a many-valued table to a formal context.

B. Ganter and R. Wille, Formal Concept Analysis: Mathematical Foundations (1999), section 1.3.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from solver_fca.arguments import public
from solver_fca.budget import Budget, Limits
from solver_fca.contexts import cells
from solver_fca.contexts.axis import Axis
from solver_fca.contexts.context import Context
from solver_fca.errors import InputError
from solver_fca.sets import Indices, Sets

Scale = bool | Mapping[str, str]
KINDS = ("nominal", "ordinal", "boolean", "names", "drop")

_FEW_QUANTITIES = 10  # up to which each is a threshold
_FEW_CATEGORIES = 20  # up to which a column is never taken for free text
_FEW_STRAYS = 2  # words among numbers, up to which they are taken for mistakes
_MEMORY_PER_CROSS = 16
_POINT_ONLY = "a point is decimal, but a comma may be either"


class CellError(InputError):
    """A value that its column's scale cannot take. A reader turns `row` into a line."""

    def __init__(self, cause: str, row: int) -> None:
        super().__init__(cause, row)
        self.cause = cause
        self.row = row

    def __str__(self) -> str:
        return f"row {self.row + 1}: {self.cause}"


@dataclass(frozen=True)
class Column:
    """A many-valued attribute: its distinct values, and each object's position among them."""

    name: str
    values: list[str]
    codes: Indices

    @classmethod
    def of(cls, name: object, texts: Iterable[str]) -> Self:
        values: dict[str, int] = {}
        codes = np.array([values.setdefault(text, len(values)) for text in texts], np.int32)
        return cls(str(name), list(values), codes)

    @cached_property
    def present(self) -> list[str]:
        return [value for value in self.values if not cells.is_missing(value)]

    @cached_property
    def readings(self) -> dict[str, list[Any]]:
        return cells.readings(self.present)

    @cached_property
    def missing(self) -> int:
        return int((self.spread(dict.fromkeys(self.present, 0)) < 0).sum())

    @property
    def is_key(self) -> bool:
        """Whether each object has a value of its own."""
        return len(self.values) == len(self.codes) and "" not in self.values

    def spread(self, numbers: Mapping[str, int]) -> Indices:
        """For each object the number of its value, or -1 if that has none."""
        return np.array([numbers.get(value, -1) for value in self.values], np.int32)[self.codes]

    def fail(self, value: str, cause: str) -> NoReturn:
        row = int((self.codes == self.values.index(value)).argmax())
        raise CellError(f"{value[:40]!r} in column {self.name[:40]!r} {cause}", row)


@dataclass(frozen=True)
class _Scaled:
    """One column's attributes. An object has the one at its level and, if ordinal, all before."""

    description: str
    attributes: list[str]
    levels: Indices
    ordinal: bool = False

    def extents(self) -> Sets:
        owners = np.flatnonzero(self.levels >= 0)
        if not self.ordinal:
            return Sets.of_pairs(self.levels[owners], owners, len(self.attributes))
        steps = np.arange(len(self.attributes))
        return Sets.of_matrix(self.levels >= steps[:, None])


@public
def scale_rows(
    rows: Mapping[Any, Mapping[str, object]] | Iterable[Mapping[str, object]],
    scale: Mapping[str, str] | None = None,
    **limits: Unpack[Limits],
) -> Context:
    """A context from records, such as those of `csv.DictReader`. A mapping's keys name them.

    Args:
        scale: For some columns one of `KINDS`, or thresholds such as "ordinal:18:65". Otherwise
            categories are nominal, and numbers and dates ordinal. `origin` tells each choice.

    >>> pets = {"Rex": {"kind": "dog", "age": 9}, "Tom": {"kind": "cat", "age": 2}}
    >>> list(scale_rows(pets).attributes)
    ['kind=dog', 'kind=cat', 'age>=9']
    """
    records = list(rows.values() if isinstance(rows, Mapping) else rows)
    if not all(isinstance(record, Mapping) for record in records):
        raise InputError("each row must map column names to values")
    columns = [
        Column.of(name, ("" if r.get(name) is None else str(r[name]).strip() for r in records))
        for name in dict.fromkeys(name for record in records for name in record)
    ]
    named = isinstance(rows, Mapping)
    objects = Axis(rows) if named else Axis.numbered(len(records))
    return scaled(columns, objects, scale or True, Budget(**limits), find_names=not named)


def scaled(
    columns: Sequence[Column],
    objects: Axis,
    scale: Scale,
    budget: Budget,
    *,
    find_names: bool,
    points_may_group: bool = False,
) -> Context:
    """The derived context, with each column's scale in `origin`.

    Args:
        objects: The names, unless a column gives them.
        find_names: Whether a column may give them without being told to.
        points_may_group: Whether the source is one where 1.234 could be a whole number.
    """
    headings = Axis(column.name for column in columns)
    chosen = _chosen(headings, scale)
    if find_names and "names" not in chosen.values():
        chosen = _name_column(columns, chosen) | chosen
    notations = {next(iter(c.readings)) for c in budget.watching(columns) if len(c.readings) == 1}
    if not points_may_group and not notations & set(cells.NUMBERS):
        notations.add(_POINT_ONLY)
    facts, attributes, extents, unasked, crosses = {}, [], [], [], 0
    for at, column in enumerate(columns):
        budget.check()
        kind = chosen.get(at) or _default(column)
        if kind == "names":
            if "" in column.values:
                column.fail("", "is no name; fill the cell in")
            objects = Axis(column.values[code] for code in column.codes.tolist())
            description = "names of the objects"
        elif kind == "drop":
            description = "dropped" if at in chosen else "dropped: most of its values are unique"
            unasked += [repr(column.name)] * (at not in chosen)
        else:
            part = _apply(kind, column, notations)
            crosses += len(objects) * (len(part.attributes) if part.ordinal else 1)
            budget.require_memory(_MEMORY_PER_CROSS * crosses, "scaling")
            attributes += part.attributes
            extents.append(part.extents())
            noted = column.missing and kind != "boolean"
            description = part.description + (f"; {column.missing:,} missing" if noted else "")
        facts[f"column {headings[at]}"] = description
    if unasked:
        facts["warning"] = (
            f"left out as identifiers or free text: {', '.join(unasked)}; "
            "--column NAME=nominal keeps one"
        )
    rows = Sets.concatenate(extents).transposed(len(objects))
    return Context(objects, Axis(attributes), rows, facts)


def _chosen(headings: Axis, scale: Scale) -> dict[int, str]:
    chosen = {}
    for name, choice in scale.items() if isinstance(scale, Mapping) else ():
        kind, colon, steps = str(choice).partition(":")
        kind = kind.strip().lower()
        if kind not in KINDS or (colon and kind != "ordinal"):
            raise InputError(f"there is no scale named {choice!r}; the choices: {', '.join(KINDS)}")
        chosen[headings.positions([name], "column")[0]] = kind + colon + steps
    if list(chosen.values()).count("names") > 1:
        raise InputError("only one column can hold the names")
    return chosen


def _name_column(columns: Sequence[Column], chosen: Mapping[int, str]) -> dict[int, str]:
    for at, column in enumerate(columns):
        if at in chosen or "" in column.values:
            continue
        labelled = cells.labels_names(column.name)
        if labelled and (column.is_key or (at == 0 and 2 * len(column.values) > len(column.codes))):
            return {at: "names"}
        if at == 0 and len(columns) > 1 and column.is_key and not _is_boolean(column):
            counts = [[str(n + first) for n in range(len(column.codes))] for first in (0, 1)]
            if not column.readings or column.values in counts:
                return {at: "names"}
    return {}


def _is_boolean(column: Column) -> bool:
    return cells.OTHER not in cells.marks(column.present)


def _default(column: Column) -> str:
    if _is_boolean(column):
        return "boolean"
    if column.is_key and column.name and cells.labels_names(column.name):
        return "drop"
    if column.readings:
        return "ordinal"
    words = [value for value in column.present if not cells.is_quantity(value)]
    if len(words) <= _FEW_STRAYS and len(column.present) > 2 * len(words) + 1:
        return "ordinal"  # which refuses the stray value, where nominal would hide it
    filled = len(column.codes) - column.missing
    return "drop" if len(column.present) > max(_FEW_CATEGORIES, filled // 2) else "nominal"


def _apply(kind: str, column: Column, notations: set[str]) -> _Scaled:
    if kind == "boolean":
        return _boolean(column)
    if kind == "nominal":
        return _nominal(column)
    steps = [step.strip() for step in kind.split(":")[1:]]
    if steps and not cells.readings(steps):
        return _ranked(column, steps)
    return _ordinal(column, steps, notations)


def _boolean(column: Column) -> _Scaled:
    marks = dict(zip(column.present, cells.marks(column.present), strict=True))
    for value, mark in marks.items():
        if mark == cells.OTHER:
            column.fail(value, "is neither a cross nor a blank")
    levels = column.spread({value: 0 for value, mark in marks.items() if mark == cells.CROSS})
    return _Scaled("boolean", [column.name], levels)


def _nominal(column: Column) -> _Scaled:
    spellings: dict[str, tuple[int, str]] = {}
    # Case is an accident in "Male", but tells short codes such as "mW" and "MW" apart.
    levels = {
        value: spellings.setdefault(
            value.casefold() if len(value) > 2 else value, (len(spellings), value)
        )[0]
        for value in column.present
    }
    attributes = [f"{column.name}={value}" for _, value in spellings.values()]
    count = f"{len(attributes):,} value{'s' * (len(attributes) != 1)}"
    return _Scaled(f"nominal, {count}", attributes, column.spread(levels))


def _ranked(column: Column, order: list[str]) -> _Scaled:
    for value in column.present:
        if value not in order:
            column.fail(value, f"is not among {', '.join(order)}")
    levels = column.spread({value: level for level, value in enumerate(order)})
    return _at_least(column, order, levels)


def _ordinal(column: Column, steps: list[str], notations: set[str]) -> _Scaled:
    quantities = _quantities(column, notations)
    order, ranks = _ranking(quantities)
    ranked = column.spread(dict(zip(column.present, ranks.tolist(), strict=True)))
    if steps:
        thresholds = sorted(set(next(iter(cells.readings(steps).values()))))
        if order and type(order[0]) is not type(thresholds[0]):
            column.fail(column.present[0], f"cannot be compared with {steps[0]!r}")
    elif len(order) > _FEW_QUANTITIES:
        known = np.sort(ranked[ranked >= 0])
        # Where most objects share the least value, the next one still tells something.
        quartiles = {max(int(known[len(known) * k // 4]), 1) for k in (1, 2, 3)}
        thresholds = [order[rank] for rank in sorted({0} | quartiles)]
    else:
        thresholds = order
    reached = np.searchsorted(np.array(thresholds, object), np.array(order, object), "right")
    levels = np.append(reached - 1, -1).astype(np.int32)[ranked]
    return _at_least(column, list(map(cells.spelled, thresholds)), levels, keep_first=bool(steps))


def _at_least(
    column: Column, steps: list[str], levels: Indices, keep_first: bool = False
) -> _Scaled:
    if not keep_first and len(steps) > 1 and (levels >= 0).all():
        steps, levels = steps[1:], levels - 1  # a step that every object reaches says nothing
    attributes = [f"{column.name}>={step}" for step in steps]
    return _Scaled(f"ordinal, at least {', '.join(steps)}", attributes, levels, ordinal=True)


def _ranking(quantities: list[Any]) -> tuple[list[Any], NDArray[np.int64]]:
    order = sorted(set(quantities))
    ranks = {quantity: rank for rank, quantity in enumerate(order)}
    return order, np.array([ranks[quantity] for quantity in quantities], np.int64)


def _quantities(column: Column, notations: set[str]) -> list[Any]:
    """The present values in the notation that the column shows, or else the rest of the table."""
    readings, values = column.readings, column.present
    if not readings:
        parse = max(cells.NOTATIONS.values(), key=lambda p: sum(p(v) is not None for v in values))
        column.fail(
            next((value for value in values if parse(value) is None), values[0]),
            "is no number or date like the others; correct it, give the order as in "
            "ordinal:low:high, or make the column nominal",
        )
    if _POINT_ONLY in notations and not any("," in value for value in values):
        notations = notations | {cells.POINT}
    readings = {name: found for name, found in readings.items() if name in notations} or readings
    (first, quantities), *others = readings.items()
    for second, rivals in others:
        for value, quantity, rival in zip(values, quantities, rivals, strict=True):
            if quantity != rival:
                column.fail(
                    value,
                    f"reads differently with {first} and with {second}; write the column as in "
                    "1234, 1.2340 or 2024-12-31, or make it nominal",
                )
    return quantities
