"""Switching generators straight from the definition."""

from collections.abc import Iterator
from itertools import combinations

from solver_fca.contexts import AnyContext
from solver_fca.lattice.boxes import BoxTable, Positions
from solver_fca.lattice.methods.brute import maximal_boxes
from solver_fca.polyadic.result import Switching, SwitchingTable
from solver_fca.runtime.budget import Budget


def count(request: Switching, budget: Budget) -> int:
    context, solid, _ = request
    return len(_witnessed(context, solid, budget))


def tables(request: Switching, budget: Budget) -> Iterator[SwitchingTable]:
    context, solid, witnesses = request
    found = _witnessed(context, solid, budget)
    sides = (BoxTable.of(context.axes, (pair[k] for pair in found.values())) for k in (0, 1))
    yield SwitchingTable(BoxTable.of(context.axes, found), tuple(sides) if witnesses else ())


def _witnessed(
    context: AnyContext, solid: bool, budget: Budget
) -> dict[Positions, tuple[Positions, Positions]]:
    concepts = maximal_boxes(context, [0] * len(context.axes), budget)
    found: dict[Positions, tuple[Positions, Positions]] = {}
    for pair in budget.watching(combinations(concepts, 2)):
        box = tuple(tuple(sorted(set(one) & set(other))) for one, other in zip(*pair, strict=True))
        if all(box) if solid else any(box):
            found.setdefault(box, pair)
    return found
