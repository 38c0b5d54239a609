"""One level of Louvain's method (Blondel, Guillaume, Lambiotte and Lefebvre, 2008).

    every vertex starts alone, and in a queue
    take each in turn: move it to the neighbouring community that raises the modularity most
        if it has moved, its neighbours in other communities join the queue again

The queue is that of Traag, Waltman and van Eck (2019). Weights are integers, so a move gains for
certain, and the search ends.

Layout: the neighbours of vertex k, and their weights, lie from `offsets[k]` to `offsets[k + 1]`.
`queue` is a ring, with room for every vertex once.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    I32Array,
    I32View,
    I64Array,
    I64View,
    U8Array,
    i32,
    i64,
)


def move_vertices(
    offsets: I64View,
    neighbours: I32View,
    weights: I64View,
    degrees: Any,
    queue: I32Array,
    budget: Any,
) -> Any:
    """Each vertex's community, named by a vertex. `queue` gives the first order of the turns."""
    meter: Meter = Meter(budget)
    size: i64 = queue.shape[0]
    found = np.arange(size, dtype=np.int32)
    community: I32Array = found
    degree: I64View = degrees
    total: i64 = degrees.sum()
    volume: I64Array = degrees.copy()
    linked: I64Array = np.zeros(size, np.int64)
    is_queued: U8Array = np.ones(size, np.uint8)
    touched = cython.declare(vector[i32])
    taken: i64 = 0
    queued: i64 = size
    at: i64
    other: i32
    with cython.nogil:
        while taken < queued:
            vertex: i32 = queue[taken % size]
            taken += 1
            is_queued[vertex] = False
            best: i32 = community[vertex]
            volume[best] -= degree[vertex]
            touched.clear()
            for at in range(offsets[vertex], offsets[vertex + 1]):
                if neighbours[at] != vertex:
                    touched.push_back(community[neighbours[at]])
                    linked[touched.back()] += weights[at]
            most: i64 = linked[best] * total - volume[best] * degree[vertex]
            for other in touched:
                gain: i64 = linked[other] * total - volume[other] * degree[vertex]
                if gain > most:
                    best, most = other, gain
                linked[other] = 0
            volume[best] += degree[vertex]
            meter.spend(16 * touched.size() + 16)
            if best != community[vertex]:
                community[vertex] = best
                for at in range(offsets[vertex], offsets[vertex + 1]):
                    other = neighbours[at]
                    if community[other] != best and not is_queued[other]:
                        queue[queued % size], is_queued[other] = other, True
                        queued += 1
    return found
