"""Find a lattice's steps from its Close-by-One tree, without computing another closure.

A step with label i leads from an intent B without i to C = (B ∪ {i})″, provided that C gains no
attribute before i. A concept's steps after its core are its children. The others are inherited: if
B is the child of P by j, then B's step i exists only where P has a step (P, i, D), and it leads to
(D ∪ {j})″. D's recorded test of j says which concept that is, and what it gains first.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.bit import popcount
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.arrays import copied
from cython.cimports.solver_fca.kernels.meter import Meter
from cython.cimports.solver_fca.kernels.steps import Block, Blocks, Outcome, Outcomes, Step
from cython.cimports.solver_fca.kernels.types import (
    ConstInts,
    I32Array,
    I32View,
    I64View,
    Ints,
    U8Array,
    U8View,
    U64View,
    i32,
    i64,
    u64,
)
from cython.cimports.solver_fca.kernels.walk import Test

HANDFUL = cython.declare(i64, 128)


@cython.final
@cython.cclass
class KeyIndex:
    """Finds a concept by the key of its extent. `is_exact` unless two concepts share a key."""

    keys: U64View
    slots: I32Array
    mask: u64
    is_exact = cython.declare(cython.bint, visibility="readonly")

    def __init__(self, keys: Any) -> None:
        self.keys = keys
        self.slots = np.full(2 << len(keys).bit_length(), -1, np.int32)
        self.mask = self.slots.shape[0] - 1
        self.is_exact = True
        concept: i64
        with cython.nogil:
            for concept in range(self.keys.shape[0]):
                slot: Ints = self.slot(self.keys[concept])
                self.is_exact &= slot[0] < 0
                slot[0] = concept

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def slot(self, key: u64) -> Ints:
        at: u64 = key & self.mask
        while self.slots[at] >= 0 and self.keys[self.slots[at]] != key:
            at = (at + 1) & self.mask
        return cython.address(self.slots[at])


def resolve(batch: Any, first: i64, index: KeyIndex, outcomes: U8Array, parents: I32Array) -> None:
    """Write where each test of a batch leads, and the parent of each child that they find."""
    counts: I32View = batch.test_counts
    raw: U8View = batch.tests.view(np.uint8)
    test: cython.pointer[Test] = cython.cast(cython.pointer[Test], cython.address(raw[0]))
    out: Outcomes = cython.cast(Outcomes, cython.address(outcomes[0]))
    concept: i64
    at: i64
    with cython.nogil:
        # On its own, this loop has its cache misses in flight together.
        for at in range(raw.shape[0] // cython.cast(i64, cython.sizeof(Test))):
            out[at] = Outcome(test[at].gained, index.slot(test[at].key)[0])
        for concept in range(counts.shape[0]):
            for at in range(counts[concept]):
                if test[at].gained == test[at].attribute:
                    parents[out[at].target] = first + concept
            test += counts[concept]
            out += counts[concept]


def blocks_of(batch: Any, attributes: i32, first_outcome: i32) -> tuple[Any, Any]:
    """How many blocks each concept of a batch has, and the blocks.

    Blocks are aligned to the last, most frequent attribute, since most concepts see only the last
    64. Every concept has that block, and the empty ones among its others are left out.
    """
    cores: I32View = batch.cores
    sizes: I32View = batch.sizes
    intents: I32View = batch.intents
    test_counts: I32View = batch.test_counts
    raw: U8View = batch.tests.view(np.uint8)
    test: cython.pointer[Test] = cython.cast(cython.pointer[Test], cython.address(raw[0]))
    intent: ConstInts = cython.address(intents[0])
    block_counts = np.empty(cores.shape[0], np.int32)
    counts: I32Array = block_counts
    padding: i32 = 64 - attributes % 64 if attributes % 64 or not attributes else 0
    last: i32 = (attributes + padding) // 64 - 1
    blocks = cython.declare(vector[Block])
    scratch = cython.declare(vector[Block])
    touched = cython.declare(vector[i32])
    block: Blocks
    concept: i64
    at: i64
    with cython.nogil:
        scratch.assign(cython.cast(i64, last + 1), Block(0, 0, 0, 0, 0))
        for concept in range(cores.shape[0]):
            touched.clear()
            had_last: u64 = 0
            for at in range(sizes[concept]):
                place: i32 = intent[at] + padding
                bit: u64 = cython.cast(u64, intent[at] > cores[concept]) << (place & 63)
                had_last |= bit if place >> 6 == last else 0
                if bit * (place >> 6 != last):
                    block = cython.address(scratch[place >> 6])
                    if not block.had:
                        touched.push_back(place >> 6)
                    block.had |= bit
            for at in range(test_counts[concept]):
                place = test[at].attribute + padding
                block = cython.address(scratch[place >> 6])
                if place >> 6 != last and not (block.had | block.tested):
                    touched.push_back(place >> 6)
                block.tested |= cython.cast(u64, 1) << (place & 63)
                block.children |= cython.cast(u64, test[at].gained == test[at].attribute) << (
                    place & 63
                )
            scratch[last].had = had_last
            sort(touched.begin(), touched.end())
            touched.push_back(last)
            for at in range(cython.cast(i64, touched.size())):
                block = cython.address(scratch[touched[at]])
                block.position, block.first_outcome = touched[at], first_outcome
                first_outcome += popcount(block.tested)
                blocks.push_back(block[0])
                block.had = block.tested = block.children = 0
            counts[concept] = touched.size()
            intent += sizes[concept]
            test += test_counts[concept]
    return block_counts, copied(blocks.data(), blocks.size() * cython.sizeof(Block), np.uint8)


def inherit(tree: Any, children: Any, first: i32, stop: i32, budget: Any) -> Any:
    """All steps with labels from `first` to `stop`, by label, as sources and targets in turn.

    `children[label + 1]` holds the concepts whose core is that label.
    """
    meter: Meter = Meter(budget)
    block_offsets: I64View = tree.block_offsets
    raw_blocks: U8View = tree.blocks
    raw_outcomes: U8View = tree.outcomes
    parents: I32View = tree.parents
    fertile: U8View = tree.has_children
    child_offsets: I64View = children.offsets
    child_members: I32View = children.members
    blocks: Blocks = cython.cast(Blocks, cython.address(raw_blocks[0]))
    outcomes: Outcomes = cython.cast(Outcomes, cython.address(raw_outcomes[0]))
    steps = cython.declare(vector[Step])
    stack = cython.declare(vector[Step])  # the steps whose sources have children to pass them to
    hand = cython.declare(vector[Step])
    in_hand: i64 = 0
    found: i64 = 0
    work: i64 = 0
    label: i32
    at: i64
    with cython.nogil:
        for label in range(first, stop):
            depth: i64 = child_offsets[label + 2] - child_offsets[label + 1]
            make_room(cython.address(steps), found + depth)
            make_room(cython.address(stack), depth)
            for at in range(depth):
                child: i32 = child_members[child_offsets[label + 1] + at]
                stack[at] = Step(parents[child], child)
                steps[found + at] = stack[at]
            found += depth
            # Going depth first keeps to nearby memory, here and in the inversion. Taking a handful
            # of steps at a time lets their cache misses overlap.
            while depth or in_hand:
                if not in_hand:
                    in_hand = min(depth, HANDFUL)
                    depth -= in_hand
                    hand.assign(stack.begin() + depth, stack.begin() + depth + in_hand)
                    for at in range(in_hand):  # only to fetch them, all at once
                        work += blocks[block_offsets[hand[at].source]].position & 1
                        work += blocks[block_offsets[hand[at].target]].position & 1
                step: Step = hand[hand.size() - in_hand]
                in_hand -= 1
                source: Blocks = blocks + block_offsets[step.source]
                target: Blocks = blocks + block_offsets[step.target]
                end: Blocks = blocks + block_offsets[step.target + 1]
                while target < end:
                    if source.position < target.position:
                        source = seek(source, blocks + block_offsets[step.source + 1], target)
                    if target.position < source.position:
                        target = seek(target, end, source)
                        continue
                    heirs: u64 = source.children & (target.tested | target.had)
                    make_room(cython.address(steps), found + 64)
                    make_room(cython.address(stack), depth + 64)
                    while heirs:
                        bit: u64 = heirs & -heirs
                        heirs ^= bit
                        heir: i32 = outcomes[outcome_of(source, bit)].target
                        outcome: Outcome = outcomes[outcome_of(target, bit)]
                        had: cython.bint = (target.had & bit) != 0
                        # Write it either way, and count it only if it is a step: no branch to miss.
                        steps[found] = Step(heir, step.target if had else outcome.target)
                        stack[depth] = steps[found]
                        is_step: i64 = had | (outcome.gained > label)
                        found += is_step
                        depth += is_step & fertile[heir]
                    target += 1
                    work += 32
                if work > 1 << 16:
                    meter.spend(work)
                    work = 0
    budget.advance(stop - first)
    return copied(steps.data(), 2 * found, np.int32)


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


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(-1, check=False)
def make_room(steps: cython.pointer[vector[Step]], size: i64) -> cython.int:
    if cython.cast(i64, steps.size()) < size:
        steps.resize(size + 4096)
    return 0
