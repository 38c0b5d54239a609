"""Find a lattice's steps from its Close-by-One tree, without computing another closure.

A *step* with label i leads from an intent B without i to C = (B ∪ {i})″, provided that C gains no
attribute before i. A concept's steps after its core are its children. The others are inherited:

    steps(i):
        start with (parent, child) for each child whose core is i
        for each step (P, D) found, and each child B of P, by attribute j:
            if D has j, then (B, D) is a step
            else if D's recorded test of j gains nothing before i, (B, where it leads) is one

Layout: concepts are numbered in depth-first order. `tree.py` describes their blocks and outcomes. A
label's steps are returned as one array of sources and targets in turn.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.bit import popcount
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import bytes_of
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    I32Array,
    I32View,
    I64View,
    U8View,
    i32,
    i64,
    u64,
)
from cython.cimports.solver_fca.kernels.lattice.steps import Step, Steps
from cython.cimports.solver_fca.kernels.lattice.tree import Blocks, Outcome, Outcomes

HANDFUL = cython.declare(i64, 128)
# Sorting a label's steps pays where they are many, and the numbers will not fit in the cache.
STEPS_WORTH_SORTING = cython.declare(i64, 1 << 18)


@cython.final
@cython.cclass
class StepFinder:
    """One thread's workspace. `children[label + 1]` holds the concepts whose core is that label."""

    meter: Meter
    block_offsets: I64View
    blocks: Blocks
    outcomes: Outcomes
    parents: I32View
    has_children: U8View
    child_offsets: I64View
    children: I32View

    free: Any  # the unused end of a large array, of which the results are views
    stack: vector[Step]  # the steps whose sources have children to pass them to
    hand: vector[Step]
    target_of: vector[i32]

    def __init__(self, tree: Any, children: Any, budget: Any) -> None:
        self.meter = Meter(budget)
        self.blocks = cython.cast(Blocks, bytes_of(tree.blocks))
        self.outcomes = cython.cast(Outcomes, bytes_of(tree.outcomes))
        self.block_offsets = tree.block_offsets
        self.parents, self.has_children = tree.parents, tree.has_children
        self.child_offsets, self.children = children.offsets, children.members
        self.free = np.empty(0, np.int32)

    def steps(self, label: i32) -> Any:
        """All the steps with this label, as sources and targets in turn."""
        most: i64 = 2 * self.parents.shape[0] + 2
        if len(self.free) < most:
            self.free = np.empty(8 * most, np.int32)  # pages that are never written cost nothing
        room: I32Array = self.free
        out: Steps = cython.cast(Steps, cython.address(room[0]))
        with cython.nogil:
            count: i64 = self.inherit(label, out)
            if count > STEPS_WORTH_SORTING:
                self.sort(out, count)
        steps, self.free = self.free[: 2 * count], self.free[2 * count :]
        return steps

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def inherit(self, label: i32, out: Steps) -> i64:
        """Start from the children by this label, and pass their steps down the tree."""
        count: i64 = self.child_offsets[label + 2] - self.child_offsets[label + 1]
        at: i64
        for at in range(count):
            child: i32 = self.children[self.child_offsets[label + 1] + at]
            out[at] = Step(self.parents[child], child)
        self.stack.assign(out, out + count)
        # Going depth first keeps to nearby memory, here and in the inversion. Taking a handful of
        # steps at a time lets their cache misses overlap.
        while not self.stack.empty():
            rest: i64 = max(cython.cast(i64, self.stack.size()) - HANDFUL, 0)
            self.hand.assign(self.stack.begin() + rest, self.stack.end())
            work: i64 = 0
            step: Step
            for step in self.hand:  # only to fetch their blocks
                work += self.blocks[self.block_offsets[step.source]].position & 1
                work += self.blocks[self.block_offsets[step.target]].position & 1
            first: i64 = count
            for step in self.hand:
                count += self.pass_to_children(step, label, out + count)
            self.stack.resize(rest + count - first)
            for at in range(first, count):
                self.stack[rest] = out[at]
                rest += self.has_children[out[at].source]
            self.stack.resize(rest)
            self.meter.spend(work + 32 * (count - first + self.hand.size()))
        return count

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def pass_to_children(self, step: Step, label: i32, out: Steps) -> i64:
        """Write the steps that the source's children inherit from this one, and count them."""
        source: Blocks = self.blocks + self.block_offsets[step.source]
        target: Blocks = self.blocks + self.block_offsets[step.target]
        end: Blocks = self.blocks + self.block_offsets[step.target + 1]
        count: i64 = 0
        while target < end:
            if source.position < target.position:
                source = seek(source, self.blocks + self.block_offsets[step.source + 1], target)
            if target.position < source.position:
                target = seek(target, end, source)
                continue
            heirs: u64 = source.children & (target.tested | target.had)
            while heirs:
                bit: u64 = heirs & -heirs
                heirs ^= bit
                heir: i32 = self.outcomes[outcome_of(source, bit)].target
                outcome: Outcome = self.outcomes[outcome_of(target, bit)]
                had: cython.bint = (target.had & bit) != 0
                # Write it either way, and count it only if it is a step: no branch to miss.
                out[count] = Step(heir, step.target if had else outcome.target)
                count += had | (outcome.gained > label)
            target += 1
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def sort(self, steps: Steps, count: i64) -> cython.int:
        """Order steps by source. No two share one, and none leads to the top, concept 0."""
        self.target_of.resize(self.parents.shape[0])
        at: i64
        for at in range(count):
            self.target_of[steps[at].source] = steps[at].target
        count = 0
        for at in range(self.parents.shape[0]):
            steps[count] = Step(at, self.target_of[at])
            count += self.target_of[at] != 0
            self.target_of[at] = 0
        return 0


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def seek(block: Blocks, end: Blocks, other: Blocks) -> Blocks:
    """A concept's first block that is not before `other`. Its last one never is."""
    count: i64 = end - block
    while count > 1:
        half: i64 = count >> 1
        block += half if block[half - 1].position < other.position else 0
        count -= half
    return block


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def outcome_of(block: Blocks, bit: u64) -> i32:
    return block.first_outcome + popcount(block.tested & (bit - 1))
