"""Concepts straight from the definition: the boxes that cannot grow along any axis."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext
from solver_fca.core.listing import Stream
from solver_fca.errors import TooLargeError
from solver_fca.lattice.boxes import Positions
from solver_fca.lattice.result import tabulated
from solver_fca.lattice.selection import Selection
from solver_fca.runtime.budget import Budget

MOST_ELEMENTS = 20


def batches(selection: Selection, budget: Budget) -> Stream[Any]:
    return tabulated(selection.context, _selected(selection, budget))


def count(selection: Selection, budget: Budget) -> int:
    return sum(1 for _ in _selected(selection, budget))


def _selected(selection: Selection, budget: Budget) -> Iterator[Positions]:
    context, min_sizes, containing, excluding = selection
    for box in maximal_boxes(context, min_sizes, budget):
        if set(containing) <= set(box[1]) and set(excluding).isdisjoint(box[1]):
            yield box


def maximal_boxes(
    context: AnyContext, min_sizes: Sequence[int], budget: Budget
) -> Iterator[Positions]:
    """Try every choice of subsets on all axes but the longest, which they determine."""
    shape = context.shape
    longest = shape.index(max(shape))
    if sum(shape) - shape[longest] > MOST_ELEMENTS:
        raise TooLargeError(f"brute tries subsets of at most {MOST_ELEMENTS} elements")
    cells = context.to_array()
    choices = [[()] if axis == longest else _subsets(size) for axis, size in enumerate(shape)]
    for choice in product(*choices):
        budget.check()
        box = list(choice)
        box[longest] = _largest(cells, box, longest)
        if all(
            len(box[axis]) >= least and (axis == longest or box[axis] == _largest(cells, box, axis))
            for axis, least in enumerate(min_sizes)
        ):
            yield box


def _subsets(size: int) -> list[tuple[int, ...]]:
    return [subset for count in range(size + 1) for subset in combinations(range(size), count)]


def _largest(cells: NDArray[np.bool_], box: Positions, axis: int) -> tuple[int, ...]:
    """The largest component on this axis that forms a box with the others."""
    others = tuple(other for other in range(len(box)) if other != axis)
    for other in others:
        cells = cells.take(np.array(box[other], np.intp), other)
    return tuple(np.flatnonzero(cells.all(others)).tolist())
