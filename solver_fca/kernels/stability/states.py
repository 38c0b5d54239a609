"""Count the sets of objects that meet every clause, an object at a time.

A *clause* is a set of objects of which one must be chosen. It is *open* from its first object to
its last. Choices that leave the same open clauses unmet have the same future, so they are one
*state*, with a count.

    states = {no clause unmet: 1}
    for each object, and each state:
        take the object: its clauses are met
        leave it out: drop the state if a clause ends here unmet
        add up the counts of equal states

The number of states depends on how many clauses are open at once, which the order of the objects
is chosen to keep small.

Layout: a state is `width` words of unmet clauses, then `limbs` words of its count. `table` is an
open hash table of positions in `following`, the next object's states.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import copied
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    I32Array,
    I32View,
    I64Array,
    I64View,
    Words,
    i32,
    i64,
    u64,
)

MULTIPLIER = cython.declare(u64, 0x9E3779B97F4A7C15)


@cython.final
@cython.cclass
class States:
    """Takes each object's clauses, in order, and how many twins each object stands for.

    The entry ~c says that clause c need only be met if this object, or another such, is left out.
    """

    meter: Meter
    offsets: I64View
    members: I32View
    twins: I64View
    left: I64Array
    step: i64
    bits: i64  # the objects taken so far: no count exceeds 2 to this power

    # Open clauses are the bits of a state, and a closed clause's bit is used again.
    bit_of: I32Array
    free_bits: vector[i32]
    bit_count: i32
    met: vector[u64]
    opened: vector[u64]
    armed: vector[u64]
    closed: vector[u64]

    width: i64
    limbs: i64
    states: vector[u64]
    following: vector[u64]
    table: vector[i32]
    scratch: vector[u64]

    def __init__(self, memberships: Any, twins: Any, clause_sizes: Any, budget: Any) -> None:
        self.meter = Meter(budget)
        self.offsets, self.members, self.twins = memberships.offsets, memberships.members, twins
        self.left = clause_sizes
        self.bit_of = np.full(len(clause_sizes), -1, np.int32)
        self.width = self.limbs = 1
        self.states.push_back(0)
        self.states.push_back(1)

    def advance(self, work: i64) -> i64:
        """Take objects for about this much work. Return the work done, or 0 if none was left."""
        done: i64 = 0
        with cython.nogil:
            while done < work and self.step < self.twins.shape[0]:
                self.mark_clauses()
                done += self.take_object()
                self.step += 1
        return done

    def count(self) -> int:
        """Once every object is taken, one state is left."""
        limbs = copied(self.states.data() + self.width, self.limbs, np.uint64)
        return int.from_bytes(limbs.astype("<u8").tobytes(), "little")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def mark_clauses(self) -> cython.int:
        """Find which clauses the next object meets, opens, arms and closes."""
        first: i64 = self.offsets[self.step]
        stop: i64 = self.offsets[self.step + 1]
        words: i64 = (self.bit_count + stop - first) // 64 + 1
        self.met.assign(words, 0)
        self.opened.assign(words, 0)
        self.armed.assign(words, 0)
        self.closed.assign(words, 0)
        at: i64
        for at in range(first, stop):
            clause: i32 = max(self.members[at], ~self.members[at])
            is_new: u64 = self.bit_of[clause] < 0
            if is_new:
                if self.free_bits.empty():
                    self.free_bits.push_back(self.bit_count)
                    self.bit_count += 1
                self.bit_of[clause] = self.free_bits.back()
                self.free_bits.pop_back()
            bit: i32 = self.bit_of[clause]
            if self.members[at] < 0:
                self.armed[bit >> 6] |= cython.cast(u64, 1) << (bit & 63)
                continue
            self.left[clause] -= 1
            self.met[bit >> 6] |= cython.cast(u64, 1) << (bit & 63)
            self.opened[bit >> 6] |= is_new << (bit & 63)
            self.closed[bit >> 6] |= cython.cast(u64, self.left[clause] == 0) << (bit & 63)
        for at in range(first, stop):
            if self.members[at] >= 0 and not self.left[self.members[at]]:
                self.free_bits.push_back(self.bit_of[self.members[at]])
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def take_object(self) -> i64:
        """Each state goes on without the object, and with it in 2^twins − 1 ways."""
        twins: i64 = self.twins[self.step]
        self.bits += twins
        width: i64 = self.bit_count // 64 + 1
        limbs: i64 = self.bits // 64 + 1
        count: i64 = self.states.size() // (self.width + self.limbs)
        slots: i64 = 4
        while slots < 3 * count:
            slots *= 2
        if count * (width + limbs) > 1 << 20:
            with cython.gil:
                self.meter.budget.require_memory(40 * count * (width + limbs + 1), "the count")
        self.table.assign(slots, -1)
        self.following.clear()
        self.scratch.assign(width + 2 * limbs, 0)
        key: Words = self.scratch.data()
        value: Words = key + width
        multiple: Words = value + limbs
        index: i64
        at: i64
        for index in range(count):
            state: Words = self.states.data() + index * (self.width + self.limbs)
            for at in range(self.limbs):
                value[at] = state[self.width + at]
            doomed: u64 = 0
            for at in range(width):
                key[at] = (state[at] if at < self.width else 0) | self.opened[at] | self.armed[at]
                doomed |= key[at] & self.closed[at]
            if not doomed:
                self.add(key, value, width, limbs)
            for at in range(width):
                key[at] = (state[at] if at < self.width else 0) & ~self.met[at]
            if twins > 1:
                times_all_ones(value, twins, limbs, multiple)
            self.add(key, multiple if twins > 1 else value, width, limbs)
            if not index & 1023:
                self.meter.spend(1024 * (32 + width + limbs))
        self.states.swap(self.following)
        self.width, self.limbs = width, limbs
        return 64 + count * (24 + 4 * (width + limbs))

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def add(self, key: Words, value: Words, width: i64, limbs: i64) -> cython.int:
        mixed: u64 = 0
        at: i64
        for at in range(width):
            mixed = (mixed ^ mixed >> 32 ^ key[at]) * MULTIPLIER
        mask: u64 = self.table.size() - 1
        slot: u64 = (mixed ^ mixed >> 29) * MULTIPLIER >> 32 & mask
        while self.table[slot] >= 0:
            state: Words = self.following.data() + self.table[slot] * (width + limbs)
            differs: u64 = 0
            for at in range(width):
                differs |= state[at] ^ key[at]
            if not differs:
                carry: u64 = 0
                for at in range(limbs):
                    total: u64 = state[width + at] + value[at]
                    state[width + at] = total + carry
                    carry = (total < value[at]) | (total + carry < total)
                return 0
            slot = (slot + 1) & mask
        self.table[slot] = self.following.size() // (width + limbs)
        for at in range(width):
            self.following.push_back(key[at])
        for at in range(limbs):
            self.following.push_back(value[at])
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def times_all_ones(value: Words, ones: i64, limbs: i64, out: Words) -> cython.void:
    """value · (2^ones − 1), as a shift and a subtraction."""
    shift: i64 = ones & 63
    borrow: u64 = 0
    at: i64
    for at in range(limbs):
        source: i64 = at - (ones >> 6)
        shifted: u64 = value[source] << shift if source >= 0 else 0
        if shift and source > 0:
            shifted |= value[source - 1] >> (64 - shift)
        difference: u64 = shifted - value[at]
        out[at] = difference - borrow
        borrow = (shifted < value[at]) | (difference < borrow)
