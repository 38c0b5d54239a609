"""The distinct intersections of pairs of bitsets."""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.meter import Meter
from cython.cimports.solver_fca.kernels.types import U64Array, U64View, i64, u32, u64

MULTIPLIER = cython.declare(u64, 0x9E3779B97F4A7C15)


@cython.final
@cython.cclass
class Intersections:
    """One of `shares` disjoint parts of the intersections that meet each `required` set.

    Each is held as the first pair that gives it, `first << 32 | second` with first < second, in a
    hash table. Intersecting is cheap beside the table's cache misses, so each thread intersects
    every pair and keeps only its own share, and no thread waits for another.
    """

    sets: U64View
    required: U64View
    width: i64
    share: u64
    shares: u64
    meter: Meter
    table: U64Array
    count = cython.declare(i64, visibility="readonly")

    def __init__(self, sets: Any, required: Any, share: int, shares: int, budget: Any) -> None:
        self.sets, self.required, self.width = sets.ravel(), required.ravel(), sets.shape[1]
        self.share, self.shares, self.meter = share, shares, Meter(budget)
        self.table = np.zeros(1 << 10, np.uint64)
        size: i64 = len(sets)
        mine = cython.declare(vector[u64])
        first: u64
        second: u64
        at: i64
        with cython.nogil:
            mine.resize(size)
            for first in range(cython.cast(u64, size)):
                if 2 * (self.count + size) > self.table.shape[0]:
                    self.grow(self.count + size)
                found: i64 = 0
                for second in range(first + 1, cython.cast(u64, size)):
                    pair: u64 = first << 32 | second
                    mine[found] = pair
                    found += (self.hash(pair) & 0xFFFF) * self.shares >> 16 == self.share
                for at in range(found):
                    if self.qualifies(mine[at]):
                        self.count += self.insert(mine[at])
                self.meter.finished += self.share == 0
                self.meter.spend((8 + self.width) * (size - first))

    def pairs(self) -> Any:
        table = np.asarray(self.table)
        return table[table != 0]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def word(self, pair: u64, at: i64) -> u64:
        return (
            self.sets[(pair >> 32) * self.width + at]
            & self.sets[cython.cast(u32, pair) * self.width + at]
        )

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def hash(self, pair: u64) -> u64:
        mixed: u64 = 0
        at: i64
        for at in range(self.width):
            mixed = (mixed ^ self.word(pair, at)) * MULTIPLIER
            mixed ^= mixed >> 32
        mixed *= MULTIPLIER
        return mixed >> 32 | mixed << 32

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def qualifies(self, pair: u64) -> cython.bint:
        start: i64 = 0
        at: i64
        while start < self.required.shape[0]:
            met: u64 = 0
            for at in range(self.width):
                met |= self.word(pair, at) & self.required[start + at]
            if not met:
                return False
            start += self.width
        return True

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def insert(self, pair: u64) -> cython.bint:
        """Return whether the pair's intersection is new."""
        mask: u64 = self.table.shape[0] - 1
        slot: u64 = self.hash(pair) >> 16 & mask
        at: i64
        while self.table[slot]:
            differs: u64 = 0
            for at in range(self.width):
                differs |= self.word(pair, at) ^ self.word(self.table[slot], at)
            if not differs:
                return False
            slot = (slot + 1) & mask
        self.table[slot] = pair
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def grow(self, entries: i64) -> cython.int:
        old: U64Array = self.table
        with cython.gil:
            slots = 2 << int(2 * entries).bit_length()
            self.meter.budget.require_memory(12 * slots * self.shares, "the switching generators")
            self.table = np.zeros(slots, np.uint64)
        at: i64
        for at in range(old.shape[0]):
            if old[at]:
                self.insert(old[at])
                self.meter.spend(32)
        return 0
