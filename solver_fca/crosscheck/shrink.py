"""Reduce a context while a fault survives, by delta debugging (Zeller and Hildebrandt, 2002)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext, context_of
from solver_fca.core.axis import Axis


def shrink(context: AnyContext, fails: Callable[[AnyContext], bool]) -> AnyContext:
    """A context that still fails, from which no single element or cross can be removed."""
    while True:
        before = context
        for axis in range(len(context.axes)):
            context = _remove_runs(context, fails, axis)
        context = _remove_runs(context, fails, None)
        if context is before:
            return context


def _remove_runs(
    context: AnyContext, fails: Callable[[AnyContext], bool], axis: int | None
) -> AnyContext:
    """Try removing runs of an axis's elements, or of crosses for None: halves, quarters, ..."""

    def size() -> int:
        return context.crosses if axis is None else context.shape[axis]

    length = size()
    while length:
        start = 0
        while start < size():
            smaller = _without(context, axis, start, min(start + length, size()))
            if fails(smaller):
                context = smaller
            else:
                start += length
        length //= 2
    return context


def _without(context: AnyContext, axis: int | None, start: int, stop: int) -> AnyContext:
    axes = list(context.axes)
    tuples: NDArray[np.int32] = context.tuples()
    if axis is None:
        return context_of(axes, np.delete(tuples, slice(start, stop), 0))
    axes[axis] = Axis(axes[axis][:start] + axes[axis][stop:])
    tuples = tuples[(tuples[:, axis] < start) | (tuples[:, axis] >= stop)]
    tuples[tuples[:, axis] >= stop, axis] -= stop - start
    return context_of(axes, tuples)
