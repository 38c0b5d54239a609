"""Ferrers relations: staircases of boxes."""

from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import AnyContext
from solver_fca.core.arguments import public
from solver_fca.polyadic.derivation import fibres
from solver_fca.runtime.budget import Budget, Limits


@public
def is_ferrers(context: AnyContext, **limits: Unpack[Limits]) -> bool:
    """Whether the relation is a union of boxes that shrink on one axis and grow on all the others.

    A component may stay the same from one box to the next. Equivalently, the slices along some
    axis are nested cuboids; for two axes, the rows form a chain. See Ignatov's Definitions 9, 10.

    >>> from solver_fca.contexts import Context
    >>> is_ferrers(Context.from_rows(["abc", "a", "ac"])), is_ferrers(Context.from_rows(["a", "b"]))
    (True, False)
    """
    budget, tuples = Budget(**limits), context.tuples()
    return any(
        _nested(tuples, axis, budget) and _cuboids(tuples, axis, budget)
        for axis in range(len(context.axes))
    )


def _nested(tuples: NDArray[np.int32], axis: int, budget: Budget) -> bool:
    """With slices ranked from the largest, a fibre of k elements must hold the first k."""
    budget.check()
    ranks = np.argsort(np.argsort(-np.bincount(tuples[:, axis])))
    numbers = fibres(tuples, axis)
    return bool((ranks[tuples[:, axis]] < np.bincount(numbers)[numbers]).all())


def _cuboids(tuples: NDArray[np.int32], axis: int, budget: Budget) -> bool:
    """Each slice must fill the product of its projections."""
    slices = tuples[:, axis].astype(np.int64)
    sizes = np.bincount(slices)
    cells = np.ones(len(sizes), np.int64)
    for column in np.delete(tuples, axis, axis=1).T:
        budget.check()
        cells *= np.bincount(np.unique(slices << 32 | column) >> 32)
        if (cells > sizes).any():
            return False
    return True
