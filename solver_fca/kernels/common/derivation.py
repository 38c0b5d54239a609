"""The derivation operator, for many sets at once.

    for each set of positions:
        if the family's sets there all have bitmaps, intersect those
        else keep the members of the smallest that all the others have

Layout: families of sets, in and out, are `offsets` into one array of ascending `members`.
`bitmap_of` gives a set's place in `bitmaps`, or -1.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import binary_search
from cython.cimports.libcpp.bit import countr_zero
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import copied, ints_of
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32Array,
    I32View,
    I64Array,
    I64View,
    U64Array,
    Words,
    i32,
    i64,
    u64,
)


@cython.final
@cython.cclass
class Derivation:
    """Intersects chosen members of one family of ascending sets: a context's columns, or its rows.

    A set that holds at least one in 64 of the universe also gets a bitmap, which then costs at
    most twice what the set does.
    """

    offsets: I64View
    members: I32View
    first_member: ConstInts
    universe: i64
    width: i64
    bitmap_of: I64Array
    bitmaps: U64Array

    def __init__(self, offsets: Any, members: Any, universe: int) -> None:
        self.offsets, self.members, self.universe = offsets, members, universe
        self.first_member = ints_of(self.members)
        self.width = (universe + 63) // 64
        dense = np.diff(offsets) >= self.width
        self.bitmap_of = np.where(dense, (np.cumsum(dense) - 1) * self.width, -1)
        self.bitmaps = np.zeros(int(dense.sum()) * self.width + 1, np.uint64)
        index: i64
        at: i64
        with cython.nogil:
            for index in range(self.bitmap_of.shape[0]):
                if self.bitmap_of[index] >= 0:
                    for at in range(self.offsets[index], self.offsets[index + 1]):
                        self.bitmaps[self.bitmap_of[index] + (self.members[at] >> 6)] |= (
                            cython.cast(u64, 1) << (self.members[at] & 63)
                        )

    def derive(self, offsets: I64View, members: I32View, budget: Any) -> tuple[Any, Any]:
        """For each given set of positions, the intersection of the family's sets there."""
        meter: Meter = Meter(budget)
        new_offsets = np.zeros(offsets.shape[0], np.int64)
        starts: I64Array = new_offsets
        found = cython.declare(vector[i32])
        shared = cython.declare(vector[u64])
        index: i64
        with cython.nogil:
            shared.resize(self.width)
            for index in range(offsets.shape[0] - 1):
                chosen: ConstInts = ints_of(members) + offsets[index]
                count: i64 = offsets[index + 1] - offsets[index]
                meter.spend(self.intersect(chosen, count, shared.data(), cython.address(found)))
                starts[index + 1] = found.size()
        return new_offsets, copied(found.data(), found.size(), np.int32)

    def exceptions(self, offsets: I64View, members: I32View, others: I32View, budget: Any) -> Any:
        """For each given set, the first element of its intersection outside another set, or -1."""
        meter: Meter = Meter(budget)
        result = np.full(others.shape[0], -1, np.int32)
        out: I32Array = result
        index: i64
        at: i64
        with cython.nogil:
            for index in range(min(others.shape[0], offsets.shape[0] - 1)):
                chosen: ConstInts = ints_of(members) + offsets[index]
                count: i64 = offsets[index + 1] - offsets[index]
                smallest: i32 = self.smallest(chosen, count) if count else -1
                for at in range(self.size(smallest) if count else self.universe):
                    element: i32 = self.members[self.offsets[smallest] + at] if count else at
                    meter.spend(16)
                    if self.all_hold(chosen, count, smallest, element) and not self.holds(
                        others[index], element
                    ):
                        out[index] = element
                        break
        return result

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def intersect(
        self,
        chosen: ConstInts,
        count: i64,
        shared: Words,
        found: cython.pointer[vector[i32]],
    ) -> i64:
        """Append one intersection to `found`, and return the work done."""
        at: i64
        index: i64
        if count == 0:
            for at in range(self.universe):
                found.push_back(at)
            return self.universe
        smallest: i32 = self.smallest(chosen, count)
        if self.bitmap_of[smallest] < 0:
            for at in range(self.offsets[smallest], self.offsets[smallest + 1]):
                if self.all_hold(chosen, count, smallest, self.members[at]):
                    found.push_back(self.members[at])
            return count + 16 * self.size(smallest)
        width: i64 = self.width
        for at in range(width):
            shared[at] = ~cython.cast(u64, 0)
        for index in range(count):
            bitmap: Words = cython.address(self.bitmaps[self.bitmap_of[chosen[index]]])
            for at in range(width):
                shared[at] &= bitmap[at]
        for at in range(width):
            bits: u64 = shared[at]
            while bits:
                found.push_back(64 * at + countr_zero(bits))
                bits &= bits - 1
        return (count + 8) * width

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def smallest(self, chosen: ConstInts, count: i64) -> i32:
        best: i32 = chosen[0]
        index: i64
        for index in range(1, count):
            if self.size(chosen[index]) < self.size(best):
                best = chosen[index]
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def all_hold(self, chosen: ConstInts, count: i64, known: i32, element: i32) -> cython.int:
        index: i64
        for index in range(count):
            if chosen[index] != known and not self.holds(chosen[index], element):
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def size(self, index: i32) -> i64:
        return self.offsets[index + 1] - self.offsets[index]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def holds(self, index: i32, element: i32) -> cython.int:
        if self.bitmap_of[index] >= 0:
            return self.bitmaps[self.bitmap_of[index] + (element >> 6)] >> (element & 63) & 1
        first: ConstInts = self.first_member + self.offsets[index]
        return binary_search(first, first + self.size(index), element)
