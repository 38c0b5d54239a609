"""Count the generators of maximal cliques from what the rest of the graph sees of each.

The *trace* of an outside vertex is the set of its neighbours in the clique. A subset of the clique
generates the clique's concept exactly if it lies in no trace.

    mark each trace in a table of the clique's subsets, then every subset of a marked one
    count those that are left

Layout: a subset is the bits of its members' places in the clique, which ascend by degree. `table`
has a bit for each subset.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import binary_search
from cython.cimports.libcpp.bit import popcount
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import ints_of
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32View,
    I64View,
    U64Array,
    i32,
    i64,
    u32,
    u64,
)

LARGEST = cython.declare(i64, 18)
# A hub may be in many small cliques, and walking its neighbours for each would be quadratic.
HUB_DEGREE = cython.declare(i64, 96)


@cython.final
@cython.cclass
class Traces:
    """One thread's workspace, for a graph as `Cliques` takes it."""

    meter: Meter
    offsets: I64View
    members: I32View
    trace_of: vector[u32]
    touched: vector[i32]
    table: vector[u64]

    def __init__(self, rows: Any, budget: Any) -> None:
        self.meter = Meter(budget)
        self.offsets, self.members = rows.offsets, rows.members
        self.trace_of.resize(len(rows))

    def generators(self, offsets: I64View, members: I32View) -> Any:
        """For each ascending clique; 0 for one that is too large for the table."""
        counts = np.zeros(offsets.shape[0] - 1, np.uint64)
        out: U64Array = counts
        at: i64
        with cython.nogil:
            for at in range(out.shape[0]):
                size: i64 = offsets[at + 1] - offsets[at]
                if size <= LARGEST:
                    self.mark_traces(ints_of(members) + offsets[at], size)
                    out[at] = (1 << size) - self.within_traces(size)
        return counts

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def mark_traces(self, clique: ConstInts, size: i64) -> cython.int:
        self.table.assign(((1 << size) + 63) >> 6, 0)
        self.table[0] = size < self.offsets.shape[0] - 1
        self.touched.clear()
        whole: u32 = (1 << size) - 1
        hub: i64 = 0
        at: i64
        while hub < size and self.degree(clique[hub]) <= HUB_DEGREE:
            for at in range(self.offsets[clique[hub]], self.offsets[clique[hub] + 1]):
                if not self.trace_of[self.members[at]]:
                    self.touched.push_back(self.members[at])
                self.trace_of[self.members[at]] |= 1 << hub
            hub += 1
        self.meter.spend(64 + size * (self.table.size() + 4 * self.touched.size()))
        vertex: i32
        for vertex in self.touched:
            trace: u32 = self.trace_of[vertex] | self.trace_from(hub, clique, size, vertex)
            self.table[trace >> 6] |= cython.cast(u64, trace != whole) << (trace & 63)
            self.trace_of[vertex] = 0
        for hub in range(hub, size):  # noqa: B020
            for at in range(self.offsets[clique[hub]], self.offsets[clique[hub] + 1]):
                vertex = self.members[at]
                self.meter.spend(16 * size)
                if not binary_search(clique, clique + size, vertex):
                    trace = 1 << hub | self.trace_from(hub + 1, clique, size, vertex)
                    self.table[trace >> 6] |= cython.cast(u64, 1) << (trace & 63)
                    if trace == whole >> hub << hub:  # the rest could add only subsets of it
                        return 0
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def degree(self, vertex: i32) -> i64:
        return self.offsets[vertex + 1] - self.offsets[vertex]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(0xFFFFFFFF, check=False)
    def trace_from(self, first: i64, clique: ConstInts, size: i64, vertex: i32) -> u32:
        row: ConstInts = (
            ints_of(self.members) + self.offsets[vertex] if first < size else cython.NULL
        )
        trace: u32 = 0
        at: i64
        for at in range(first, size):
            trace |= binary_search(row, row + self.degree(vertex), clique[at]) << at
        return trace

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def within_traces(self, size: i64) -> i64:
        words: i64 = self.table.size()
        count: i64 = 0
        at: i64
        place: i64
        for place in range(6, size):
            for at in range(words):
                self.table[at] |= self.table[at | 1 << (place - 6)]
        for at in range(words):
            bits: u64 = self.table[at]
            lacking: u64 = 0xFFFFFFFF  # the subsets without the member at `place`
            for place in range(5, -1, -1):
                bits |= bits >> (1 << place) & lacking
                lacking ^= lacking << (1 << place >> 1)
            count += popcount(bits)
        return count
