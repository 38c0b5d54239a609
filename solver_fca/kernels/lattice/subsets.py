"""Read a lattice's steps from the closure of every subset of a few attributes.

    steps(i): for each intent B without i:
        if the closure of B + i gains nothing before i, that is a step

Layout: a set of attributes is the bits of a number. `closures` and `rows` are indexed by it, and
give its closure and, for an intent, its place in `intents`.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.solver_fca.kernels.common.types import I32Array, I32View, U32Array, i64, u32


def closed(closures: U32Array) -> Any:
    """The subsets that are their own closures."""
    found = np.empty(closures.shape[0] + 1, np.uint32)
    out: U32Array = found
    count: i64 = 0
    at: i64
    with cython.nogil:
        for at in range(closures.shape[0]):
            out[count] = at
            count += closures[at] == at
    return found[:count]


def steps(
    intents: U32Array, start: i64, most: i64, closures: U32Array, rows: I32View, label: u32
) -> Any:
    """Those from so many of the intents, as sources and targets in turn."""
    found = np.empty(2 * most + 2, np.int32)
    out: I32Array = found
    bit: u32 = 1 << label
    count: i64 = 0
    at: i64
    with cython.nogil:
        for at in range(start, min(start + most, intents.shape[0])):
            closure: u32 = closures[intents[at] | bit]
            # Write it either way, and count it only if it is a step: no branch to miss.
            out[count], out[count + 1] = at, rows[closure]
            count += 2 * ((closure ^ intents[at]) & (2 * bit - 1) == bit)
    return found[:count]
