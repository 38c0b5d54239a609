"""The maximal cliques of a graph, each from its first vertex, by Bron and Kerbosch's search.

    extend(clique, candidates, excluded):
        if both are empty, report the clique
        choose the pivot that is adjacent to the most candidates
        for each candidate v that is not adjacent to it:
            extend(clique + v, v's neighbours among both); then exclude v

Layout: vertices are numbered by ascending degree, so that each has few later neighbours. Those are
the candidates, and get bits. `masks` holds, for every neighbour, the candidates adjacent to it.
`candidates` and `excluded` are stacks, with a stretch for each level of the recursion.
"""

from typing import Any

import cython
from cython.cimports.libcpp.algorithm import binary_search, lower_bound
from cython.cimports.libcpp.bit import countr_zero, popcount
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import drained, ints_of
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32View,
    I64View,
    Words,
    i32,
    i64,
    u64,
)


@cython.final
@cython.cclass
class Cliques:
    """One thread's workspace. Each of `rows` is ascending, and holds its own vertex."""

    meter: Meter
    offsets: I64View
    all_members: I32View
    place: vector[i32]  # of a vertex among the current one's neighbours, or -1
    later: ConstInts
    first_later: i64
    width: i64
    masks: vector[u64]
    candidates: vector[u64]
    excluded: vector[i32]
    clique: vector[i32]
    sizes: vector[i32]
    members: vector[i32]

    def __init__(self, rows: Any, budget: Any) -> None:
        self.meter = Meter(budget)
        self.offsets, self.all_members = rows.offsets, rows.members
        self.place.assign(cython.cast(i64, len(rows)), -1)

    def starting_at(self, vertices: I32View) -> tuple[Any, Any]:
        """The sizes and members of the cliques whose first vertex is one of these."""
        at: i64
        with cython.nogil:
            for at in range(vertices.shape[0]):
                self.search(vertices[at])
        return drained(cython.address(self.sizes)), drained(cython.address(self.members))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def search(self, vertex: i32) -> cython.int:
        around: ConstInts = ints_of(self.all_members) + self.offsets[vertex]
        degree: i64 = self.offsets[vertex + 1] - self.offsets[vertex]
        own: i64 = lower_bound(around, around + degree, vertex) - around
        count: i64 = degree - own - 1
        self.later, self.first_later = around + own + 1, own + 1
        at: i64 = 0
        # Within a large clique, every vertex but the first ends here.
        while own and at < count and self.is_edge(around[own - 1], self.later[at]):
            at += 1
        self.meter.spend(16 + 8 * at)
        if own and at == count:
            return 0
        self.width = count // 64 + 1
        if degree * self.width > 1 << 17:
            with cython.gil:
                self.meter.budget.require_memory(16 * degree * self.width, "the search for cliques")
        self.masks.assign(degree * self.width, 0)
        self.candidates.assign(self.width, 0)
        self.excluded.clear()
        for at in range(degree):
            self.place[around[at]] = at
        for at in range(count):
            self.candidates[at >> 6] |= cython.cast(u64, 1) << (at & 63)
            self.mark(at, around, degree)
        for at in range(degree):
            self.place[around[at]] = -1
        for at in range(own):
            self.excluded.push_back(at)
        self.clique.assign(1, vertex)
        return self.extend(0, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def mark(self, bit: i64, around: ConstInts, degree: i64) -> cython.int:
        """Set a candidate's bit in the masks of its neighbours, through the shorter list."""
        vertex: i32 = self.later[bit]
        column: Words = self.masks.data() + (bit >> 6)
        flag: u64 = cython.cast(u64, 1) << (bit & 63)
        size: i64 = self.offsets[vertex + 1] - self.offsets[vertex]
        at: i64
        if size > 16 * degree:
            for at in range(degree):
                column[at * self.width] |= flag if self.is_edge(vertex, around[at]) else 0
        else:
            for at in range(self.offsets[vertex], self.offsets[vertex + 1]):
                if self.place[self.all_members[at]] >= 0:
                    column[self.place[self.all_members[at]] * self.width] |= flag
        column[(self.first_later + bit) * self.width] &= ~flag
        return self.meter.spend(min(size, 16 * degree))

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def is_edge(self, one: i32, other: i32) -> cython.int:
        members: ConstInts = ints_of(self.all_members)
        return binary_search(members + self.offsets[one], members + self.offsets[one + 1], other)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def extend(self, level: i64, first_excluded: i64) -> cython.int:
        width: i64 = self.width
        pivot: i64 = self.pivot(level, first_excluded)
        if pivot < 0:
            return self.report() if first_excluded == cython.cast(i64, self.excluded.size()) else 0
        self.candidates.resize(max(cython.cast(i64, self.candidates.size()), level + 2 * width))
        word: i64
        at: i64
        for word in range(width):
            bits: u64 = self.candidates[level + word] & ~self.masks[pivot * width + word]
            while bits:
                bit: i64 = 64 * word + countr_zero(bits)
                flag: u64 = bits & -bits
                bits ^= flag
                mask: Words = self.masks.data() + (self.first_later + bit) * width
                for at in range(width):
                    self.candidates[level + width + at] = self.candidates[level + at] & mask[at]
                stop: i64 = self.excluded.size()
                for at in range(first_excluded, stop):
                    if self.masks[self.excluded[at] * width + word] & flag:
                        self.excluded.push_back(self.excluded[at])
                self.meter.spend(16 + 4 * width * (stop - first_excluded + 8))
                self.clique.push_back(self.later[bit])
                self.extend(level + width, stop)
                self.clique.pop_back()
                self.excluded.resize(stop)
                self.excluded.push_back(self.first_later + bit)
                self.candidates[level + word] ^= flag
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def pivot(self, level: i64, first_excluded: i64) -> i64:
        """The place of the neighbour that is adjacent to most candidates; -1 if there are none."""
        candidates: Words = self.candidates.data() + level
        best: i64 = -1
        most: i64 = -1
        count: i64 = 0
        at: i64
        for at in range(self.width):
            count += popcount(candidates[at])
        for at in range(first_excluded, cython.cast(i64, self.excluded.size()) if count else 0):
            covered: i64 = self.covered(self.excluded[at], candidates)
            if covered > most:
                best, most = self.excluded[at], covered
        for at in range(self.width):
            bits: u64 = candidates[at]
            while bits and most < count - 1 + (best < 0):
                place: i64 = self.first_later + 64 * at + countr_zero(bits)
                bits &= bits - 1
                covered = self.covered(place, candidates)
                if covered > most:
                    best, most = place, covered
        return best

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def covered(self, place: i64, candidates: Words) -> i64:
        count: i64 = 0
        at: i64
        for at in range(self.width):
            count += popcount[u64](self.masks[place * self.width + at] & candidates[at])
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def report(self) -> cython.int:
        self.sizes.push_back(self.clique.size())
        self.members.insert(self.members.end(), self.clique.begin(), self.clique.end())
        if not self.sizes.size() & 4095:
            with cython.gil:  # growing, joining and sorting them each make a copy
                self.meter.budget.require_memory(32 * self.members.size(), "the maximal cliques")
        return 0
