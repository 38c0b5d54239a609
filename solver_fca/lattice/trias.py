"""Prepare a context of any arity for the compiled search, and run it."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext
from solver_fca.core.listing import Stream
from solver_fca.core.sets import Indices, Sets
from solver_fca.kernels.polyadic.trias import SolidConcepts
from solver_fca.lattice.boxes import BoxTable
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.split_search import explore, explore_anywhere


def concept_tables(
    context: AnyContext, min_sizes: tuple[int, ...], budget: Budget
) -> Stream[BoxTable]:
    """The concepts whose components have at least these sizes, in batches."""
    budget.begin("finding concepts")
    yield _with_an_empty_component(context, min_sizes)
    plan = _Plan(context)
    for batch in explore(plan.search(min_sizes, True, budget), budget):
        table = plan.table(batch.components)
        budget.progress.done += len(table)
        yield table


def count_concepts(context: AnyContext, min_sizes: tuple[int, ...], budget: Budget) -> int:
    budget.begin("counting concepts")
    count = len(_with_an_empty_component(context, min_sizes))
    for batch in explore_anywhere(partial(_Plan(context).search, min_sizes, False), budget):
        count += batch.found
        budget.progress.done += batch.found
    return count


def _with_an_empty_component(context: AnyContext, min_sizes: tuple[int, ...]) -> BoxTable:
    """Beside an empty component the others are full. It is maximal unless some slice is full."""
    full = list(map(range, context.shape))
    boxes = [full] if 0 in context.shape else []
    for axis, size in enumerate(context.shape if not boxes else ()):
        cells = np.prod(context.shape, dtype=object) // size
        if int(np.bincount(context.tuples()[:, axis], minlength=1).max()) < cells:
            boxes.append([*full[:axis], range(0), *full[axis + 1 :]])
    large = (
        box
        for box in boxes
        if all(len(c) >= least for c, least in zip(box, min_sizes, strict=True))
    )
    return BoxTable.of(context.axes, large)


class _Plan:
    """An order for the axes, which matters greatly, and for each axis's elements: rarest first."""

    def __init__(self, context: AnyContext) -> None:
        self._context = context
        tuples, shape = context.tuples(), context.shape
        outermost = min(
            range(len(shape)), key=lambda axis: (_closed_sets(tuples, axis, shape), shape[axis])
        )
        self._axes = sorted(range(len(shape)), key=lambda axis: (axis != outermost, shape[axis]))
        self._elements: list[Indices] = []
        ranked = []
        for axis in self._axes:
            order = np.argsort(np.bincount(tuples[:, axis], minlength=shape[axis]), kind="stable")
            self._elements.append(order.astype(np.int32))
            ranked.append(np.argsort(order)[tuples[:, axis]])

        self._levels: list[tuple[Indices, Indices, int]] = []
        numbers = ranked.pop()
        for axis in reversed(self._axes[:-1]):
            size = max(shape[axis], 1)
            distinct, numbers = np.unique(numbers * size + ranked.pop(), return_inverse=True)
            rests, elements = np.divmod(distinct, size)
            self._levels.insert(0, (elements.astype(np.int32), rests.astype(np.int32), size))

    def search(
        self, min_sizes: tuple[int, ...], keeps_boxes: bool, budget: Budget
    ) -> SolidConcepts:
        least = [min(max(min_sizes[axis], 1), 2**31 - 1) for axis in self._axes]
        elements, rests, size = self._levels[0]
        fibres = Sets.of_sizes(np.bincount(rests), elements)
        seeds = fibres.transposed(size), fibres.offsets
        return SolidConcepts(self._levels, seeds, least, keeps_boxes, budget)

    def table(self, batch: list[tuple[Indices, Indices]]) -> BoxTable:
        components = {
            axis: Sets.of_sizes(sizes, elements[members]).normalised()
            for axis, elements, (sizes, members) in zip(
                self._axes, self._elements, batch, strict=True
            )
        }
        return BoxTable(self._context.axes, tuple(components[axis] for axis in sorted(components)))


def _closed_sets(tuples: NDArray[np.int32], axis: int, shape: tuple[int, ...]) -> float:
    """The logarithm of a bound on the outer search along an axis: the subsets of its fibres."""
    fibres = np.zeros(len(tuples), np.int64)
    lengths: NDArray[Any] = fibres
    for other in set(range(len(shape))) - {axis}:
        keys = fibres * shape[other] + tuples[:, other]
        _, fibres, lengths = np.unique(keys, return_inverse=True, return_counts=True)
    return min(float(np.logaddexp2.reduce(lengths.astype(float), initial=0)), shape[axis])
