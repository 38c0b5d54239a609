"""Find the concepts that may be among the most stable, without the lattice.

A concept's Δ is the fewest objects that it loses by gaining an attribute, and its log-stability is
at most Δ · `bits`, where 2^−bits is the chance of dropping an object. The concepts with Δ ≥ θ are
the closed sets of a closure operator, so Close-by-One lists them:

    visit(extent, core):
        add every attribute that loses fewer than θ objects, and repeat
        if one of them comes before the core, return
        report the concept; raise θ to the k-th best lower bound so far
        for each frequent attribute m after the core: visit(extent ∩ m′, m)

Layout: each first attribute, or *seed*, is searched among its own objects. Extents, and the columns
of the frequent attributes, are bitmaps of `width` words over those. `extents` and `columns` are
stacks, with a stretch for each `Visit` of the path.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import ceil, exp2, expm1, log1p, log2
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.bit import countr_zero, popcount
from cython.cimports.libcpp.queue import priority_queue
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import copied, ints_of, prefetch_ahead
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32View,
    I64View,
    Ints,
    U8View,
    Words,
    i32,
    i64,
    u64,
)
from cython.cimports.solver_fca.kernels.stability.stable_sets import Column, Visit

ROUNDING = cython.declare(cython.double, 1e-9)  # a generous share, taken off every lower bound
NEGLIGIBLE_BITS = cython.declare(cython.double, 24)


@cython.final
@cython.cclass
class StableSets:
    """One search. `rows` and `columns` number the attributes rarest first.

    Attributes:
        threshold: θ. It starts as given, and rises once `wanted` concepts are known, if not 0.
        kth_bound: The log-stability that `wanted` concepts are known to reach, or 0.
    """

    meter: Meter
    row_offsets: I64View
    row_members: I32View
    first_member: ConstInts
    column_offsets: I64View
    column_members: I32View
    min_size: i64
    is_excluded: U8View
    bits: cython.double
    min_support: i64
    wanted: i64
    work = cython.declare(i64, visibility="readonly")
    threshold = cython.declare(i64, visibility="readonly")
    kth_bound = cython.declare(cython.double, visibility="readonly")
    best: priority_queue[cython.double]  # the highest lower bounds, negated

    # The seed's objects, and its frequent attributes as bitmaps over them.
    objects: ConstInts
    support: i64
    width: i64
    labels: vector[i32]
    bitmaps: vector[u64]
    per_attribute: vector[i32]
    touched: vector[i32]

    path: vector[Visit]
    extents: vector[u64]
    columns: vector[Column]
    intent: vector[i32]

    sizes: vector[i32]
    members: vector[i32]
    deltas: vector[i32]

    def __init__(
        self,
        rows: Any,
        columns: Any,
        bits: float,
        min_support: int,
        wanted: int,
        threshold: int,
        min_size: int,
        is_excluded: Any,
        budget: Any,
    ) -> None:
        self.meter = Meter(budget)
        self.row_offsets, self.row_members = rows.offsets, rows.members
        self.first_member = ints_of(self.row_members)
        self.column_offsets, self.column_members = columns.offsets, columns.members
        self.bits, self.min_support, self.wanted, self.threshold = (
            bits,
            min_support,
            wanted,
            threshold,
        )
        self.min_size, self.is_excluded = min_size, is_excluded
        self.per_attribute.resize(len(columns))

    def run(self, work: i64) -> Any:
        """The sizes, members and Δ of non-empty intents, among them all with Δ ≥ the final θ.

        None if that takes more than this much work. What remains of it is left in `self.work`.
        """
        self.work = work
        seed: i64
        with cython.nogil:
            # Frequent attributes first: their concepts raise the threshold soonest.
            for seed in range(self.column_offsets.shape[0] - 2, -1, -1):
                if self.column_offsets[seed + 1] - self.column_offsets[seed] < self.least_support():
                    break
                self.start(seed)
                while self.work > 0 and not self.path.empty():
                    self.descend()
                if self.work <= 0:
                    break
        if self.work <= 0:
            return None
        return (
            copied(self.sizes.data(), self.sizes.size(), np.int32),
            copied(self.members.data(), self.members.size(), np.int32),
            copied(self.deltas.data(), self.deltas.size(), np.int32),
        )

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def least_support(self) -> i64:
        return max(self.threshold, self.min_support)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def spend(self, work: i64) -> cython.int:
        self.work -= work
        return self.meter.spend(work)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def count_attributes(self, extent: Words) -> cython.int:
        """Count every attribute over some of the seed's objects."""
        counts: Ints = self.per_attribute.data()
        attribute: i32
        for attribute in self.touched:
            counts[attribute] = 0
        self.touched.clear()
        word: i64
        at: i64
        for word in range(self.width):
            bits: u64 = extent[word]
            while bits:
                row: i32 = self.row_at(64 * word + countr_zero(bits))
                bits &= bits - 1
                for at in range(self.row_offsets[row], self.row_offsets[row + 1]):
                    if not counts[self.row_members[at]]:
                        self.touched.push_back(self.row_members[at])
                    counts[self.row_members[at]] += 1
                self.spend(8 + 2 * (self.row_offsets[row + 1] - self.row_offsets[row]))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def row_at(self, index: i64) -> i32:
        """One of the seed's objects, for a loop that will go on to the next."""
        prefetch_ahead(
            cython.address(self.row_offsets[0]),
            self.first_member,
            self.objects,
            index,
            self.support,
        )
        return self.objects[index]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def start(self, seed: i32) -> cython.int:
        """Visit the closure of one attribute, among its own objects."""
        support: i64 = self.column_offsets[seed + 1] - self.column_offsets[seed]
        self.objects = cython.address(self.column_members[self.column_offsets[seed]])
        self.support, self.width = support, support // 64 + 1
        self.extents.assign(self.width, ~cython.cast(u64, 0))
        self.extents[self.width - 1] = (cython.cast(u64, 1) << (support & 63)) - 1
        self.count_attributes(self.extents.data())
        counts: Ints = self.per_attribute.data()
        visit: Visit = Visit(0, 0, 0, 0, 0, support, 0, 0)
        self.labels.clear()
        attribute: i32
        for attribute in self.touched:
            if support - counts[attribute] < self.threshold and (
                attribute < seed or counts[attribute] < self.least_support()
            ):
                return 0
            if counts[attribute] >= self.least_support():
                self.labels.push_back(attribute)
            else:
                visit.rare_support = max(visit.rare_support, counts[attribute])
                visit.rare_count += 1
        sort(self.labels.begin(), self.labels.end())
        at: i64
        self.columns.clear()
        for attribute in self.touched:
            counts[attribute] = 0
        for at in range(cython.cast(i64, self.labels.size())):
            counts[self.labels[at]] = at + 1
            self.columns.push_back(Column(at, 0))
            visit.core += self.labels[at] < seed
        self.spend(8 * self.labels.size() * self.width)
        if self.work <= 0:
            return 0
        if self.labels.size() * self.width > 1 << 22:
            with cython.gil:
                self.meter.budget.require_memory(16 * self.labels.size() * self.width, "the search")
        self.bitmaps.assign((self.labels.size() + 1) * self.width, 0)  # the first takes the rare
        index: i64
        for index in range(support):
            row: i32 = self.row_at(index)
            for at in range(self.row_offsets[row], self.row_offsets[row + 1]):
                self.bitmaps[counts[self.row_members[at]] * self.width + (index >> 6)] |= (
                    cython.cast(u64, 1) << (index & 63)
                )
        self.intent.clear()
        return self.close(visit)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def descend(self) -> cython.int:
        """Try the deepest visit's next attribute, from the most frequent down."""
        parent: cython.pointer[Visit] = cython.address(self.path.back())
        parent.next -= 1
        if parent.next < parent.first or self.columns[parent.next].index < parent.core:
            self.path.pop_back()
            return 0
        added: Column = self.columns[parent.next]
        if added.support < self.least_support():
            return 0
        width: i64 = self.width
        self.extents.resize((self.path.size() + 1) * width)
        extent: Words = self.extents.data() + self.path.size() * width
        at: i64
        for at in range(width):
            extent[at] = extent[at - width] & self.bitmaps[(added.index + 1) * width + at]
        self.columns.resize(2 * parent.stop - parent.first)
        for at in range(parent.first, parent.stop):
            self.columns[at + parent.stop - parent.first] = self.columns[at]
        self.intent.resize(parent.intent_size)
        child: Visit = parent[0]
        child.first, child.core, child.support = parent.stop, added.index, added.support
        return self.close(child)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def close(self, visit: Visit) -> cython.int:
        """Add what loses too little. Report and keep the result unless it is another's to find."""
        width: i64 = self.width
        extent: Words = self.extents.data() + self.path.size() * width
        at: i64
        word: i64
        shrunk: cython.bint = True
        while shrunk:
            shrunk = False
            self.spend((width + 8) * (self.columns.size() - visit.first))
            visit.stop = visit.first
            for at in range(visit.first, cython.cast(i64, self.columns.size())):
                index: i32 = self.columns[at].index
                bitmap: Words = self.bitmaps.data() + (index + 1) * width
                kept: i64 = 0
                for word in range(width):
                    kept += popcount[u64](extent[word] & bitmap[word])
                if visit.support - kept < self.threshold:
                    if index < visit.core or kept < self.least_support():
                        return 0
                    for word in range(width):
                        extent[word] &= bitmap[word]
                    shrunk |= kept < visit.support
                    visit.support = kept
                    self.intent.push_back(self.labels[index])
                elif kept < self.least_support():
                    visit.rare_support = max(visit.rare_support, kept)
                    visit.rare_count += kept > 0
                else:
                    self.columns[visit.stop] = Column(index, kept)
                    visit.stop += 1
            self.columns.resize(visit.stop)
        visit.next, visit.intent_size = visit.stop, self.intent.size()
        if self.report(visit, extent):
            self.path.push_back(visit)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def report(self, visit: Visit, extent: Words) -> cython.int:
        """Record a concept and its lower bound. Return 0 if a rare attribute loses too few."""
        losses = cython.declare(vector[i32])
        delta: i64 = visit.support
        at: i64
        loss: i32
        for at in range(visit.first, visit.stop):
            losses.push_back(visit.support - self.columns[at].support)
            delta = min(delta, losses.back())
        headroom: cython.double = (visit.support - visit.rare_support - delta) * self.bits
        if visit.rare_count and headroom > NEGLIGIBLE_BITS + log2(visit.rare_count):
            losses.push_back(delta + cython.cast(i64, NEGLIGIBLE_BITS / self.bits))  # for them all
        elif visit.rare_count:
            self.count_attributes(extent)
            losses.clear()
            for loss in self.touched:
                if self.per_attribute[loss] < visit.support:
                    losses.push_back(visit.support - self.per_attribute[loss])
                    delta = min(delta, losses.back())
        if delta < self.threshold:
            return 0
        is_unwanted: cython.bint = cython.cast(i64, self.intent.size()) < self.min_size
        for at in range(cython.cast(i64, self.intent.size())):
            is_unwanted |= self.is_excluded[self.intent[at]]
        if is_unwanted:
            return 1
        if losses.empty():
            losses.push_back(visit.support)
        self.sizes.push_back(self.intent.size())
        self.members.insert(self.members.end(), self.intent.begin(), self.intent.end())
        self.deltas.push_back(delta)
        self.meter.finished += 1
        if not self.deltas.size() & 0xFFF:
            with cython.gil:
                size: i64 = 16 * self.members.size() + 500 * self.deltas.size()
                self.meter.budget.require_memory(size, "the concepts that may be the most stable")
        if self.wanted:
            self.offer(lower_bound(cython.address(losses), delta, self.bits))
        return 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def offer(self, bound: cython.double) -> cython.int:
        self.best.push(-bound)
        if cython.cast(i64, self.best.size()) > self.wanted:
            self.best.pop()
        if cython.cast(i64, self.best.size()) == self.wanted:
            self.kth_bound = -self.best.top()
            self.threshold = max(self.threshold, cython.cast(i64, ceil(self.kth_bound / self.bits)))
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def lower_bound(
    losses: cython.pointer[vector[i32]], delta: i64, bits: cython.double
) -> cython.double:
    """On log-stability. Keeping part of one loss never makes keeping part of another less likely
    (Harris's inequality), so stability is at least the product of those chances."""
    total: cython.double = 0
    at: i64
    if delta * bits > 40:  # the product is then the sum, which does not underflow once scaled
        for at in range(cython.cast(i64, losses.size())):
            total += exp2((delta - losses[0][at]) * bits)
        return (delta * bits - log2(total)) * (1 - ROUNDING)
    for at in range(cython.cast(i64, losses.size())):
        total += log1p(-exp2(-losses[0][at] * bits))
    return max(-log2(-expm1(total)) * (1 - ROUNDING) - ROUNDING, 0)
