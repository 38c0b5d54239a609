"""Choose the order in which `states` takes the objects.

    until every object is taken:
        of those that share a clause with a taken one, take the one that adds the fewest bits
        update what taking each of its neighbours would add

Layout: each object's clauses, and each clause's objects, are offsets and members. `left` is by
clause, and the other arrays are by object.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import ldexp
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    I32View,
    I64Array,
    I64View,
    U8Array,
    i32,
    i64,
    u64,
)


@cython.final
@cython.cclass
class GreedyOrder:
    """An order in which each object adds as few bits to a state as any could.

    A state has a bit for each open clause, except that clauses of two objects share one for each
    object that they still wait for. `memberships` has each object's clauses. The `seed` picks the
    start and breaks ties.

    Attributes:
        cost: The sum of 2^bits along the order.
    """

    order = cython.declare(object, visibility="readonly")
    cost = cython.declare(cython.double, visibility="readonly")
    offsets: I64View
    members: I32View
    clause_offsets: I64View
    clause_members: I32View
    growth: I64Array  # in bits, were the object taken next
    left: I64Array
    is_seen: U8Array
    is_awaited: U8Array  # or taken
    frontier: vector[i32]

    def __init__(self, memberships: Any, clauses: Any, seed: u64, budget: Any) -> None:
        meter: Meter = Meter(budget)
        self.offsets, self.members = memberships.offsets, memberships.members
        self.clause_offsets, self.clause_members = clauses.offsets, clauses.members
        self.growth, self.left = memberships.sizes, clauses.sizes
        size: i64 = len(memberships)
        self.is_seen, self.is_awaited = np.zeros(size, np.uint8), np.zeros(size, np.uint8)
        self.order = np.empty(size, np.int64)
        order: I64Array = self.order
        unseen: i64 = seed * 7919 % max(size, 1)
        bits: i64 = 0
        step: i64
        at: i64
        with cython.nogil:
            for step in range(size):
                if self.frontier.empty():
                    while self.is_seen[unseen]:
                        unseen = (unseen + 1) % size
                    self.see(unseen)
                best: i64 = 0
                least: i64 = 0
                for at in range(cython.cast(i64, self.frontier.size())):
                    seed = seed * cython.cast(u64, 0x9E3779B97F4A7C15) + 1
                    score: i64 = 256 * self.growth[self.frontier[at]] + cython.cast(i64, seed >> 56)
                    if at == 0 or score < least:
                        best, least = at, score
                order[step] = self.frontier[best]
                self.frontier[best] = self.frontier.back()
                self.frontier.pop_back()
                bits += self.take(order[step])
                self.cost += ldexp(1, min(bits, 900))
                meter.spend(
                    4
                    * (
                        self.frontier.size()
                        + self.offsets[order[step] + 1]
                        - self.offsets[order[step]]
                    )
                )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2000000000, check=False)
    def take(self, taken: i32) -> i64:
        """Return how many bits this adds."""
        added: i64 = -cython.cast(i64, self.is_awaited[taken])
        self.wait_for(taken)
        at: i64
        other: i64
        for at in range(self.offsets[taken], self.offsets[taken + 1]):
            clause: i32 = self.members[at]
            first: i64 = self.clause_offsets[clause]
            size: i64 = self.clause_offsets[clause + 1] - first
            opens: cython.bint = self.left[clause] == size
            self.left[clause] -= 1
            if size == 2:
                partner: i32 = self.clause_members[first] + self.clause_members[first + 1] - taken
                self.see(partner)
                added += self.wait_for(partner)
                continue
            added += opens - (self.left[clause] == 0)
            if opens or self.left[clause] == 1:
                for other in range(first, first + size):
                    self.growth[self.clause_members[other]] -= opens + (self.left[clause] == 1)
                    self.see(self.clause_members[other])
        return added

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def see(self, member: i32) -> cython.int:
        if not self.is_seen[member]:
            self.is_seen[member] = True
            self.frontier.push_back(member)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def wait_for(self, member: i32) -> cython.bint:
        """Give an object its bit, which its partners then need not add. Is it new?"""
        if self.is_awaited[member]:
            return False
        self.is_awaited[member] = True
        self.growth[member] -= 1
        at: i64
        for at in range(self.offsets[member], self.offsets[member + 1]):
            first: i64 = self.clause_offsets[self.members[at]]
            if self.clause_offsets[self.members[at] + 1] - first == 2:
                self.growth[
                    self.clause_members[first] + self.clause_members[first + 1] - member
                ] -= 1
        return True
