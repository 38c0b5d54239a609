"""The distinct intersections of pairs of bitsets.

    for each first set: hash its intersection with every later one
        for each hash in this thread's share: enter the pair, unless an equal intersection is known

Layout: `sets` has `width` words for each set. `table` is an open hash table of pairs, each packed
in one word, with 0 for an empty slot.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    I32View,
    I64View,
    U64Array,
    U64View,
    i64,
    u32,
    u64,
)

MULTIPLIER = cython.declare(u64, 0x9E3779B97F4A7C15)


@cython.final
@cython.cclass
class Intersections:
    """One of `shares` disjoint parts of the intersections that meet each `required` set.

    Each is held as the first pair that gives it, `first << 32 | second` with first < second, in a
    hash table. Intersecting is cheap beside the table's cache misses, so each thread intersects
    every pair and keeps only its own share, and no thread waits for another. Only the words that
    are not zero in a pair's first set are looked at, which in sparse data are few.
    """

    sets: U64View
    required: U64View
    used_offsets: I64View
    used_words: I32View
    width: i64
    share: u64
    shares: u64
    meter: Meter
    table: U64Array
    count = cython.declare(i64, visibility="readonly")

    def __init__(
        self, sets: Any, used: Any, required: Any, share: int, shares: int, budget: Any
    ) -> None:
        self.sets, self.required, self.width = sets.ravel(), required.ravel(), sets.shape[1]
        self.share, self.shares, self.meter = share, shares, Meter(budget)
        self.used_offsets, self.used_words = used.offsets, used.members
        self.table = np.zeros(1 << 10, np.uint64)
        size: i64 = len(sets)
        columns: U64View = sets.T.ravel()
        hashes = cython.declare(vector[u64])
        mine = cython.declare(vector[u64])
        first: u64
        second: u64
        at: i64
        with cython.nogil:
            mine.resize(size)
            for first in range(cython.cast(u64, size)):
                if 2 * (self.count + size) > self.table.shape[0]:
                    self.grow(self.count + size)
                hashes.assign(size, 0)
                for at in range(self.used_offsets[first], self.used_offsets[first + 1]):
                    word: i64 = self.used_words[at]
                    own: u64 = self.sets[first * self.width + word]
                    for second in range(first + 1, cython.cast(u64, size)):
                        hashes[second] += mixed(own & columns[word * size + second], word)
                    self.meter.spend(2 * (size - first))
                found: i64 = 0
                for second in range(first + 1, cython.cast(u64, size)):
                    mine[found] = second
                    found += (hashes[second] >> 48) * self.shares >> 16 == self.share
                for at in range(found):
                    pair: u64 = first << 32 | mine[at]
                    if self.qualifies(pair):
                        self.count += self.insert(pair, hashes[mine[at]])
                self.meter.finished += self.share == 0
                self.meter.spend(16 * (size - first))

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
        total: u64 = 0
        at: i64
        for at in range(self.used_offsets[pair >> 32], self.used_offsets[(pair >> 32) + 1]):
            total += mixed(self.word(pair, self.used_words[at]), self.used_words[at])
        return total

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def qualifies(self, pair: u64) -> cython.bint:
        start: i64 = 0
        at: i64
        while start < self.required.shape[0]:
            met: u64 = 0
            for at in range(self.used_offsets[pair >> 32], self.used_offsets[(pair >> 32) + 1]):
                met |= (
                    self.word(pair, self.used_words[at])
                    & self.required[start + self.used_words[at]]
                )
            if not met:
                return False
            start += self.width
        return True

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def contains(self, outer: u64, pair: u64) -> cython.bint:
        """Whether one pair's intersection contains another's."""
        extra: u64 = 0
        at: i64
        for at in range(self.used_offsets[pair >> 32], self.used_offsets[(pair >> 32) + 1]):
            extra |= self.word(pair, self.used_words[at]) & ~self.word(outer, self.used_words[at])
        return not extra

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def insert(self, pair: u64, hashed: u64) -> cython.bint:
        """Return whether the pair's intersection is new."""
        mask: u64 = self.table.shape[0] - 1
        slot: u64 = hashed & mask
        while self.table[slot]:
            if self.contains(self.table[slot], pair) and self.contains(pair, self.table[slot]):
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
                self.insert(old[at], self.hash(old[at]))
                self.meter.spend(32)
        return 0


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def mixed(bits: u64, word: i64) -> u64:
    """A word's part of a hash. It is 0 for no bits, so empty words can be skipped."""
    bits *= MULTIPLIER + 2 * word
    bits = (bits ^ bits >> 32) * MULTIPLIER
    return bits ^ bits >> 32
