"""Pick the cover relation out of a lattice's steps.

Every neighbour of a closed set is the target of one of its steps. A target is a neighbour unless it
contains the label of another of those steps, whose own target then lies between the two.

    sort the steps by source
    for each source: mark its steps' labels, and keep each target that contains only one of them

Layout: steps come by label, as sources and targets in turn. The result is offsets and members.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    I32Array,
    I32View,
    I64Array,
    I64View,
    i32,
    i64,
)


def covers(
    steps: list[Any], labels: I32View, closed_sets: Any, universe: int, budget: Any
) -> tuple[Any, Any]:
    """For each closed set, the targets of its steps that are its neighbours.

    `steps` are by label, and `labels` gives each label as a member of the closed sets.
    """
    meter: Meter = Meter(budget)
    set_offsets: I64View = closed_sets.offsets
    set_members: I32View = closed_sets.members
    size: i64 = len(closed_sets)
    offsets = np.zeros(size + 2, np.int64)
    cursor: I64Array = offsets
    part: I32View
    at: i64
    for part in steps:
        with cython.nogil:
            for at in range(part.shape[0] // 2):
                cursor[part[2 * at] + 2] += 1
            meter.spend(part.shape[0])
    np.cumsum(offsets, out=offsets)
    members = np.empty(offsets[size + 1], np.int32)
    targets: I32Array = members
    step_labels: I32Array = np.empty(len(members), np.int32)
    rank: i64
    for rank, part in enumerate(steps):
        with cython.nogil:
            for at in range(part.shape[0] // 2):
                place: i64 = cursor[part[2 * at] + 1]
                cursor[part[2 * at] + 1] += 1
                targets[place], step_labels[place] = part[2 * at + 1], labels[rank]
            meter.spend(4 * part.shape[0])

    labelled_by: I32Array = np.full(universe, -1, np.int32)  # the last source with such a step
    kept: i64 = 0
    first: i64 = 0
    source: i32
    member: i64
    with cython.nogil:
        for source in range(size):
            stop: i64 = cursor[source + 1]
            for at in range(first, stop):
                labelled_by[step_labels[at]] = source
            for at in range(first, stop):
                target: i32 = targets[at]
                contained: i32 = 0
                for member in range(set_offsets[target], set_offsets[target + 1]):
                    contained += labelled_by[set_members[member]] == source
                targets[kept] = target
                kept += contained == 1
                meter.spend(8 + set_offsets[target + 1] - set_offsets[target])
            first, cursor[source + 1] = stop, kept
    return offsets[: size + 1], members[:kept].copy()
