"""A smallest generator by a guess, for sparse data whose encoding would not fit."""

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of, with_objects
from solver_fca.core.sets import Sets
from solver_fca.errors import TooLargeError
from solver_fca.runtime.budget import Budget


def smallest(context: Context, intent: list[int], budget: Budget) -> Sets:
    """The shortest row of the extent alone, or with the row that shares least with it."""
    extent = extents_of(context, Sets.of([intent]), budget)[0]
    below = with_objects(context, extent)
    if len(intent) < len(context.attributes):
        sizes = below.rows.sizes
        first = int(sizes.argmin())
        shared = np.bincount(below.columns.take(below.rows[first]).members, minlength=len(extent))
        second = first if sizes[first] == len(intent) else int(shared.argmin())
        if shared[second] == len(intent):
            return Sets.of([extent[sorted({first, second})]])
    raise TooLargeError("the guess of one object or two gave no generator")
