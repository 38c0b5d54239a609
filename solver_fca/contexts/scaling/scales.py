"""The scales: each turns one column into attributes."""

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from solver_fca.contexts import cells
from solver_fca.contexts.columns import Column
from solver_fca.core.sets import Indices, Sets
from solver_fca.core.thresholds import Threshold
from solver_fca.runtime.budget import Budget

POINT_ONLY = "a point is decimal, but a comma may be either"
MEMORY_PER_CROSS = 16
_FEW_QUANTITIES = 10  # up to which each is a threshold


@dataclass(frozen=True)
class Scaled:
    """One column's attributes, and the objects that have each."""

    description: str
    attributes: list[str]
    extents: Sets
    thresholds: list[Threshold] = field(default_factory=list)


def boolean(column: Column, with_negation: bool) -> Scaled:
    marks = dict(zip(column.present, cells.marks(column.present), strict=True))
    for value, mark in marks.items():
        if mark == cells.OTHER:
            column.fail(value, "is neither a cross nor a blank")
    levels = {value: int(mark == cells.BLANK) for value, mark in marks.items()}
    if not with_negation:
        return Scaled("boolean", [column.name], _by_level(column.spread(levels), 2).take([0]))
    if cells.BLANK not in marks.values():  # then what seems missing is how blanks are written
        levels = dict.fromkeys(column.values, 1) | levels
    names = [column.name, f"not {column.name}"]
    return Scaled("dichotomic", names, _by_level(column.spread(levels), 2))


def nominal(column: Column) -> Scaled:
    column = column.folded()
    levels = {value: level for level, value in enumerate(column.present)}
    attributes = [f"{column.name}={value}" for value in levels]
    extents = _by_level(column.spread(levels), len(attributes))
    return Scaled(f"nominal, {_counted(attributes, 'value')}", attributes, extents)


def listed(column: Column, prefix: str) -> Scaled:
    items: dict[str, int] = {}
    lists = dict(zip(column.present, cells.items_in(column.present), strict=True))
    by_value = Sets.of(
        [items.setdefault(item, len(items)) for item in lists.get(value, ())]
        for value in column.values
    )
    extents = by_value.normalised().take(column.codes).transposed(len(items))
    return Scaled(f"list, {_counted(items, 'item')}", [prefix + item for item in items], extents)


def ordered(
    column: Column, kind: str, steps: list[str], notations: set[str], budget: Budget
) -> Scaled:
    """`ordinal` or `interordinal`. The `steps` are thresholds, categories in order, or "all"."""
    is_two_sided, uses_all = kind == "interordinal", steps == ["all"]
    steps = [] if uses_all else steps
    if categories := list(column.order if not steps else () if cells.readings(steps) else steps):
        for value in column.present:
            if value not in categories:
                column.fail(value, f"is not among {', '.join(categories)}")
        order, steps, uses_all = categories, [], True
        ranks = column.spread({value: rank for rank, value in enumerate(order)})
    else:
        quantities = _quantities(column, notations)
        distinct = sorted(set(quantities))
        rank_of = {quantity: rank for rank, quantity in enumerate(distinct)}
        ranks = column.spread(
            dict(zip(column.present, map(rank_of.__getitem__, quantities), strict=True))
        )
        order = list(map(cells.spelled, distinct))
    # A cut is the rank of the least value that reaches a threshold.
    if steps:
        texts, cuts = _given_cuts(column, steps, distinct)
    else:
        is_few = len(order) <= (_few_for(ranks) if is_two_sided else _FEW_QUANTITIES)
        cuts = list(range(len(order))) if uses_all or is_few else _quartiles(ranks)
        # Every value reaches the first, so it says only that the value is known.
        if is_two_sided or (len(cuts) > 1 and (ranks >= 0).all()):
            cuts = cuts[1:]
        texts = [order[cut] for cut in cuts]
    budget.require_memory(MEMORY_PER_CROSS * len(cuts) * len(ranks), "scaling")
    reaches = ranks >= np.array(cuts, np.int32)[:, None]
    pairs = list(enumerate(zip(texts, cuts, strict=True)))
    shown = (lambda _: None) if steps else order.__getitem__
    last = len(order) - 1
    bounds = [
        Threshold(column.name, t, True, at, shown(cut), cut == last) for at, (t, cut) in pairs
    ]
    if is_two_sided:
        bounds += [
            Threshold(column.name, t, False, at, shown(cut - 1), cut == 1) for at, (t, cut) in pairs
        ]
        reaches = np.vstack([reaches, ~reaches & (ranks >= 0)])
    where = ", ".join(texts) if len(texts) <= _FEW_QUANTITIES else _counted(texts, "value")
    description = f"{kind}, {'cut at' if is_two_sided else 'at least'} {where or 'nothing'}"
    return Scaled(description, [bound.name for bound in bounds], Sets.of_matrix(reaches), bounds)


def _given_cuts(column: Column, steps: list[str], order: list[Any]) -> tuple[list[str], list[int]]:
    thresholds = sorted(set(next(iter(cells.readings(steps).values()))))
    if order and type(order[0]) is not type(thresholds[0]):
        column.fail(column.present[0], f"cannot be compared with {steps[0]!r}")
    return list(map(cells.spelled, thresholds)), [bisect_left(order, each) for each in thresholds]


def _few_for(ranks: Indices) -> int:
    """In a long tail, as of the number of children, a bound that nearly all meet says little."""
    counts = np.bincount(ranks[ranks >= 0], minlength=1)
    return _FEW_QUANTITIES // 2 if 2 * counts.max() > counts.sum() else _FEW_QUANTITIES


def _quartiles(ranks: Indices) -> list[int]:
    known = np.sort(ranks[ranks >= 0])
    # Where most objects share the least value, the next one still tells something.
    return sorted({0, *(max(int(known[len(known) * k // 4]), 1) for k in (1, 2, 3))})


def _by_level(levels: Indices, count: int) -> Sets:
    owners = np.flatnonzero(levels >= 0)
    return Sets.of_pairs(levels[owners], owners, count)


def _counted(things: Any, noun: str) -> str:
    return f"{len(things):,} {noun}{'s' * (len(things) != 1)}"


def _quantities(column: Column, notations: set[str]) -> list[Any]:
    """The present values in the notation that the column shows, or else the rest of the table."""
    readings, values = column.readings, column.present
    if not readings:
        parse = max(cells.NOTATIONS.values(), key=lambda p: sum(p(v) is not None for v in values))
        column.fail(
            next((value for value in values if parse(value) is None), values[0]),
            "is no number or date like the others; correct it, give the order as in "
            "interordinal:low:high, or make the column nominal",
        )
    if POINT_ONLY in notations and not any("," in value for value in values):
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
