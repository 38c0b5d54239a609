"""What `auto` knows of the direct method's cost, without loading that method."""

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of
from solver_fca.core.sets import Sets
from solver_fca.runtime.budget import Budget

_BYTES_PER_PAIR = 0.5
_LEAST_BYTES_PER_CROSS = 100  # of a lattice that is worth a trial


def room_instead(context: Context, intent: Sets, budget: Budget) -> float:
    """The bytes of a lattice that takes as long as counting one concept at least does, or 0.

    That count goes through every pair of attributes within each row, which matters for a hub.
    """
    lengths = context.rows.sizes[extents_of(context, intent, budget).members]
    room = _BYTES_PER_PAIR * float(np.square(lengths, dtype=float).sum())
    return room if room > _LEAST_BYTES_PER_CROSS * context.crosses else 0
