"""The rows or columns that a context cannot do without."""

import numpy as np

from solver_fca.core.sets import Sets
from solver_fca.runtime.budget import Budget


def firsts(sets: Sets) -> list[int]:
    """The positions of the sets that no earlier one equals."""
    first: dict[bytes, int] = {}
    for position, members in enumerate(sets):
        first.setdefault(members.tobytes(), position)
    return list(first.values())


def irreducible(sets: Sets, transposed: Sets, budget: Budget) -> list[int]:
    """Those of some distinct sets that are not the intersection of their strict supersets."""
    size, everyone = len(sets), np.arange(len(sets), dtype=np.int32)
    supersets = transposed.intersections(sets, size, budget)
    strict = Sets.of_sizes(
        supersets.sizes - 1, supersets.members[supersets.members != supersets.owners]
    )
    extra = sets.index(len(transposed)).exceptions(strict.offsets, strict.members, everyone, budget)
    return list(np.flatnonzero(extra >= 0).tolist())
