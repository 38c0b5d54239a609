"""The chance that a concept loses its intent, as a series in q, the chance of dropping an object.

For each attribute outside the intent, its *loss* is the set of the extent's objects that lack it.
The intent is lost when some loss is dropped whole. With losses L₁, L₂, … by ascending size, that
chance is

    U(L₁, L₂, …) = Σᵢ q^|Lᵢ| · (1 − U({Lⱼ ∖ Lᵢ : j < i})).

Terms past a cut-off exponent are only counted: each lies between 0 and its power of q.

Layout: a loss is a bitmap of `width` words. `sets` is a stack of them, with the differences of each
level of the recursion after those of the level above. `coefficients` is by exponent, from Δ on.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.bit import popcount
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import copied, ints_of, prefetch_ahead
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32View,
    I64View,
    Ints,
    Words,
    i32,
    i64,
    u32,
    u64,
)

# The recursion is on the thread's stack, which on some systems is small.
DEEPEST = cython.declare(i64, 1000)


@cython.final
@cython.cclass
class Losses:
    """A workspace for one concept after another of a context, given by its rows."""

    meter: Meter
    offsets: I64View
    members: I32View
    first_member: ConstInts
    extent: I32View
    holders: vector[i32]  # by attribute, within the extent
    place: vector[i32]
    occurring: vector[i32]
    has_absent_attribute: cython.bint
    delta = cython.declare(i64, visibility="readonly")  # the smallest loss; 0 if there is none
    crosses = cython.declare(i64, visibility="readonly")

    width: i64
    sets: vector[u64]
    by_size: vector[u64]  # a size in the high half, and a set's place in `sets` in the low
    cutoff: i64
    work: i64
    coefficients: vector[i64]
    cut: i64[2]  # how many terms were cut that would add to the chance, and subtract from it
    first_cut: i64

    def __init__(self, rows: Any, attributes: int, budget: Any) -> None:
        self.meter = Meter(budget)
        self.offsets, self.members = rows.offsets, rows.members
        self.first_member = ints_of(self.members)
        self.holders.resize(attributes)
        self.place.resize(attributes)

    def choose(self, extent: I32View) -> None:
        """Turn to the concept with this extent, and find its `delta`."""
        self.extent = extent
        support: i64 = extent.shape[0]
        holders: Ints = self.holders.data()
        attribute: i32
        index: i64
        at: i64
        with cython.nogil:
            for attribute in self.occurring:
                holders[attribute] = 0
            self.occurring.clear()
            self.crosses = 0
            for index in range(support):
                row: i32 = self.row_at(index)
                self.crosses += self.offsets[row + 1] - self.offsets[row]
                for at in range(self.offsets[row], self.offsets[row + 1]):
                    if not holders[self.members[at]]:
                        self.occurring.push_back(self.members[at])
                    holders[self.members[at]] += 1
            self.has_absent_attribute = self.occurring.size() < self.holders.size()
            self.delta = support if self.has_absent_attribute else 0
            for attribute in self.occurring:
                if (
                    holders[attribute] < support
                    and not 0 < self.delta <= support - holders[attribute]
                ):
                    self.delta = support - holders[attribute]
            self.meter.spend(2 * self.crosses)

    def series(self, cutoff: i64, work: i64) -> Any:
        """The terms up to q^cutoff, or None if that would take more than this much `work`.

        Returns the coefficients from q^delta on; the numbers of terms that were cut which would
        add and subtract; and the least exponent among those.
        """
        support: i64 = self.extent.shape[0]
        with cython.nogil:
            self.cutoff, self.work = min(cutoff, support), work
            self.coefficients.assign(max(self.cutoff - self.delta + 1, 0), 0)
            self.cut[0] = self.cut[1] = 0
            self.first_cut = support
            if self.gather():
                self.sum_terms(0, 0, 0, 1)
        if self.work < 0:
            return None
        coefficients = copied(self.coefficients.data(), self.coefficients.size(), np.int64)
        return coefficients, self.cut[0], self.cut[1], self.first_cut

    def minimal(self, work: i64) -> Any:
        """The losses that contain no other, as rows of words; or None, as above."""
        with cython.nogil:
            self.cutoff, self.work = self.extent.shape[0], work
            if self.gather():
                self.keep_minimal(0)
        if self.work < 0:
            return None
        places = copied(self.by_size.data(), self.by_size.size(), np.uint64).astype(np.uint32)
        return copied(self.sets.data(), self.sets.size(), np.uint64).reshape(-1, self.width)[places]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def row_at(self, index: i64) -> i32:
        """One of the extent's objects, for a loop that will go on to the next."""
        objects: ConstInts = cython.address(self.extent[0])
        prefetch_ahead(
            cython.address(self.offsets[0]), self.first_member, objects, index, self.extent.shape[0]
        )
        return objects[index]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def gather(self) -> cython.int:
        """Build the losses within the cut-off as bits. Return 0 if the work does not allow it."""
        support: i64 = self.extent.shape[0]
        width: i64 = support // 64 + 1
        self.width = width
        self.by_size.clear()
        attribute: i32
        for attribute in self.occurring:
            self.place[attribute] = -1
            size: i64 = support - self.holders[attribute]
            if size and self.is_within(size, 0):
                self.place[attribute] = self.by_size.size()
                self.by_size.push_back(size << 32 | self.by_size.size())
        if self.has_absent_attribute and self.delta == support and self.is_within(support, 0):
            self.by_size.push_back(support << 32 | self.by_size.size())
        count: i64 = self.by_size.size()
        if count * count * width > 4 * self.work:
            self.work = -1
            return 0
        self.sets.assign(count * width, ~cython.cast(u64, 0))
        sets: Words = self.sets.data()
        index: i64
        at: i64
        for index in range(count):
            sets[index * width + width - 1] = (cython.cast(u64, 1) << (support & 63)) - 1
        for index in range(support if count else 0):
            row: i32 = self.row_at(index)
            for at in range(self.offsets[row], self.offsets[row + 1]):
                if self.place[self.members[at]] >= 0:
                    sets[self.place[self.members[at]] * width + (index >> 6)] ^= cython.cast(
                        u64, 1
                    ) << (index & 63)
        self.meter.spend(2 * self.crosses)
        return 1

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def is_within(self, exponent: i64, subtracts: cython.bint) -> cython.bint:
        """Whether a term is within the cut-off. If not, it is counted as cut."""
        if exponent > self.cutoff:
            self.cut[subtracts] += 1
            self.first_cut = min(self.first_cut, exponent)
        return exponent <= self.cutoff

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def keep_minimal(self, first: i64) -> cython.int:
        """Sort the sets from `first` on by size, and drop each that contains an earlier one."""
        sort(self.by_size.begin() + first, self.by_size.end())
        width: i64 = self.width
        kept: i64 = first
        index: i64
        for index in range(first, cython.cast(i64, self.by_size.size())):
            larger: Words = self.sets.data() + cython.cast(u32, self.by_size[index]) * width
            earlier: i64 = first
            work: i64 = 0
            while earlier < kept:
                smaller: Words = self.sets.data() + cython.cast(u32, self.by_size[earlier]) * width
                at: i64 = 0
                while at < width and not smaller[at] & ~larger[at]:
                    at += 1
                work += 4 + at
                if at == width:
                    break
                earlier += 1
            if earlier == kept:
                self.by_size[kept] = self.by_size[index]
                kept += 1
            self.work -= work
            self.meter.spend(work)
        self.by_size.resize(kept)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def sum_terms(
        self, first: i64, exponent: i64, subtracts: cython.bint, depth: i64
    ) -> cython.int:
        """Add or subtract q^exponent · U(the sets from `first` on)."""
        self.keep_minimal(first)
        width: i64 = self.width
        stop: i64 = self.by_size.size()
        mark: i64 = self.sets.size()
        index: i64
        earlier: i64
        at: i64
        if depth > DEEPEST:
            self.work = -1
        for index in range(first, stop):
            if self.work < 0:
                break
            total: i64 = exponent + (self.by_size[index] >> 32)
            self.coefficients[total - self.delta] += -1 if subtracts else 1
            self.sets.resize(mark + (index - first) * width)
            dropped: Words = self.sets.data() + cython.cast(u32, self.by_size[index]) * width
            out: i64 = mark
            for earlier in range(first, index):
                loss: Words = self.sets.data() + cython.cast(u32, self.by_size[earlier]) * width
                rest: Words = self.sets.data() + out
                size: i64 = 0
                for at in range(width):
                    rest[at] = loss[at] & ~dropped[at]
                    size += popcount[u64](rest[at])
                if self.is_within(total + size, not subtracts):
                    self.by_size.push_back(size << 32 | out // width)
                    out += width
            self.work -= 16 + (index - first) * (8 + 2 * width)
            self.meter.spend(16 + (index - first) * (8 + 2 * width))
            if out > mark:
                self.sets.resize(out)
                self.sum_terms(stop, total, not subtracts, depth + 1)
                self.by_size.resize(stop)
        return 0
