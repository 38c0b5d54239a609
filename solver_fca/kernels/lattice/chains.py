"""Partition columns into chains, in which each lies within the next, as a scale's thresholds do.

    for each column, rarest first:
        add it to the chain with the largest last column that lies within it, or start a chain

Layout: column k is the ascending `members[offsets[k]:offsets[k + 1]]`. None is empty.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import binary_search, includes
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import ints_of
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32Array,
    I32View,
    I64View,
    i32,
    i64,
)

# A column tries only so many chains, so that wide data costs no comparison of every pair.
MOST_TRIED = cython.declare(i64, 256)
PROBES = cython.declare(i64, 8)  # members, which settle most comparisons before any long pass


def chain_heads(offsets: I64View, members: I32View) -> Any:
    """For each column, the first of its chain."""
    found = np.arange(offsets.shape[0] - 1, dtype=np.int32)
    heads: I32Array = found
    tails = cython.declare(vector[i32])  # ascending
    rows: ConstInts = ints_of(members)
    column: i64
    at: i64
    with cython.nogil:
        for column in range(heads.shape[0]):
            chains: i64 = tails.size()
            for at in range(chains - 1, max(chains - MOST_TRIED, 0) - 1, -1):
                tail: i32 = tails[at]
                start: ConstInts = rows + offsets[column]
                end: ConstInts = rows + offsets[column + 1]
                if lies_within(rows + offsets[tail], offsets[tail + 1] - offsets[tail], start, end):
                    heads[column] = heads[tail]
                    tails.erase(tails.begin() + at)
                    break
            tails.push_back(column)
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def lies_within(members: ConstInts, size: i64, start: ConstInts, end: ConstInts) -> cython.bint:
    probe: i64
    for probe in range(PROBES):
        if not binary_search(start, end, members[size * probe // PROBES]):
            return False
    return includes(start, end, members, members + size)
