"""Shorten the few rows that dwarf a seed's others, so that a hub costs its length only once.

A concept that has one of the short rows needs only their attributes. One of hubs alone belongs to
another seed if some earlier attribute, the *witness*, is in every hub. So:

    choose(seed):  find a length from which rows are worth shortening, and a witness for those rows
    read(row):     of a hub, keep the witness and the attributes of the short rows

Layout: row k is the ascending `members[offsets[k]:offsets[k + 1]]`, and a `Span` is its two ends.
"""

from typing import Any

import cython
from cython.cimports.libcpp.algorithm import binary_search, lower_bound, sort, unique
from cython.cimports.libcpp.bit import bit_width
from cython.cimports.solver_fca.kernels.common.arrays import ints_of
from cython.cimports.solver_fca.kernels.common.types import ConstInts, i32, i64, u64
from cython.cimports.solver_fca.kernels.lattice.hubs import Span

SHORTEST_HUB = cython.declare(u64, 128)
TRIES_FOR_A_WITNESS = cython.declare(i64, 16)  # a guess
NO_HUBS = cython.declare(i64, 1 << 40)
COST_OF_A_SEARCH = cython.declare(i64, 4)  # in attributes that could be read instead


@cython.final
@cython.cclass
class Hubs:
    """For some rows, which the caller keeps alive, and the length of the longest."""

    def __init__(self, rows: Any, longest: i64) -> None:
        self.offsets, self.members = rows.offsets, ints_of(rows.members)
        self.has_long_rows = cython.cast(u64, longest) >= SHORTEST_HUB
        self.least_length = NO_HUBS

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def whole(self, row: i32) -> Span:
        return Span(self.members + self.offsets[row], self.members + self.offsets[row + 1])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def choose(self, seed: i32, horizon: i32, rows: ConstInts, count: i64) -> cython.int:
        """Turn to a seed, and the rows that have it. Set `work` to the attributes read for that."""
        self.work = 0
        self.least_length = self.cheapest_length(rows, count) if self.has_long_rows else NO_HUBS
        if self.least_length == NO_HUBS:
            return 0
        self.long_rows.clear()
        self.relevant.clear()
        at: i64
        for at in range(count):
            row: Span = self.whole(rows[at])
            if row.end - row.start >= self.least_length:
                self.long_rows.push_back(row)
            else:
                self.relevant.insert(self.relevant.end(), row.start, row.end)
        self.relevant.push_back(self.witness(horizon))
        if self.relevant.back() < 0:
            self.least_length = NO_HUBS
            return 0
        self.relevant.push_back(seed)
        sort(self.relevant.begin(), self.relevant.end())
        self.relevant.erase(unique(self.relevant.begin(), self.relevant.end()), self.relevant.end())
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def cheapest_length(self, rows: ConstInts, count: i64) -> i64:
        """The power of two from which shortening rows saves most, if it saves half."""
        counts = cython.declare(i64[33])  # of the rows, by the bits in their length
        lengths = cython.declare(i64[33])
        total: i64 = 0
        bits: i32
        for bits in range(33):
            counts[bits] = lengths[bits] = 0
        at: i64
        for at in range(count):
            length: u64 = self.offsets[rows[at] + 1] - self.offsets[rows[at]]
            counts[bit_width(length)] += 1
            lengths[bit_width(length)] += length
            total += length
        best: i64 = NO_HUBS
        least_cost: cython.double = total / 2
        hubs: cython.double = 0
        for bits in range(32, bit_width(SHORTEST_HUB) - 1, -1):
            hubs += counts[bits]
            total -= lengths[bits]
            cost: cython.double = (total + TRIES_FOR_A_WITNESS) * (1 + COST_OF_A_SEARCH * hubs)
            if cost < least_cost:
                best, least_cost = cython.cast(i64, 1) << (bits - 1), cost
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def witness(self, horizon: i32) -> i32:
        """An attribute before the horizon that all the long rows have; or else -1.

        The nearest are tried first, since they are as frequent as the seed, and in as many hubs.
        """
        shortest: Span = self.long_rows[0]
        row: Span
        for row in self.long_rows:
            if row.end - row.start < shortest.end - shortest.start:
                shortest = row
        candidate: ConstInts = lower_bound(shortest.start, shortest.end, horizon)
        while candidate > shortest.start:
            candidate -= 1
            for row in self.long_rows:
                self.work += COST_OF_A_SEARCH
                if not binary_search(row.start, row.end, candidate[0]):
                    break
            else:
                return candidate[0]
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def read(self, row: i32, span: cython.pointer[Span]) -> cython.int:
        """Point to as much of a row as the seed needs, until the next call."""
        span[0] = self.whole(row)
        if span.end - span.start >= self.least_length:
            self.shortened.clear()
            attribute: i32
            for attribute in self.relevant:
                if binary_search(span.start, span.end, attribute):
                    self.shortened.push_back(attribute)
            span[0] = Span(self.shortened.data(), self.shortened.data() + self.shortened.size())
        return 0
