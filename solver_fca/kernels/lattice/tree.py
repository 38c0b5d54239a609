"""Pack the canonicity tests of a Close-by-One search so that each can be looked up at once.

    index every concept by the key of its extent
    for each test: outcome = (the first attribute gained, the concept with the test's key)
    for each concept: mark, 64 attributes to a block, its intent, its tests and its children

Layout: `tree.pxd` gives a `Block` and an `Outcome`. A concept's blocks are consecutive, and so are
its outcomes. That of a tested bit is the block's `first_outcome`, plus the tested bits below it.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.bit import popcount
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import bytes_of, copied, ints_of
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32Array,
    I32View,
    Ints,
    U8Array,
    U8View,
    U64View,
    i32,
    i64,
    u64,
)
from cython.cimports.solver_fca.kernels.lattice.tree import Block, Blocks, Outcome, Outcomes
from cython.cimports.solver_fca.kernels.lattice.walk import Test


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
        ahead: i64
        with cython.nogil:
            for concept in range(self.keys.shape[0]):
                if not concept & 63:  # fetch the next slots together, so that their misses overlap
                    for ahead in range(concept, min(concept + 64, self.keys.shape[0])):
                        self.is_exact &= self.slots[self.keys[ahead] & self.mask] >= -1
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
    test: cython.pointer[Test] = cython.cast(cython.pointer[Test], bytes_of(raw))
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
    test: cython.pointer[Test] = cython.cast(cython.pointer[Test], bytes_of(raw))
    added: I32View = batch.added
    inherited: I32View = batch.inherited
    additions: ConstInts = ints_of(intents)
    # The current intent; and for each prefix of it, its bits in the last block and its latest
    # attribute in another, so that only a concept which needs them looks at the other blocks.
    intent = cython.declare(vector[i32])
    last_bits = cython.declare(vector[u64])
    latest = cython.declare(vector[i32])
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
        longest: i64 = 0
        for concept in range(cores.shape[0]):
            longest = max(longest, sizes[concept])
        intent.resize(longest + 1)
        last_bits.resize(longest + 1)
        latest.assign(longest + 1, -1)
        for concept in range(cores.shape[0]):
            size: i64 = sizes[concept]
            known: i64 = size - added[concept]
            for at in range(known if concept else 0, size):
                place: i32 = (additions[at - known] if at >= known else inherited[at]) + padding
                is_last: cython.bint = place >> 6 == last
                intent[at] = place
                last_bits[at + 1] = last_bits[at] | cython.cast(u64, is_last) << (place & 63)
                latest[at + 1] = latest[at] if is_last else max(latest[at], place)
            core: i32 = cores[concept] + padding
            touched.clear()
            for at in range(size if latest[size] > core else 0):
                if core < intent[at] < 64 * last:
                    block = cython.address(scratch[intent[at] >> 6])
                    if not block.had:
                        touched.push_back(intent[at] >> 6)
                    block.had |= cython.cast(u64, 1) << (intent[at] & 63)
            for at in range(test_counts[concept]):
                place = test[at].attribute + padding
                block = cython.address(scratch[place >> 6])
                if place >> 6 != last and not (block.had | block.tested):
                    touched.push_back(place >> 6)
                block.tested |= cython.cast(u64, 1) << (place & 63)
                block.children |= cython.cast(u64, test[at].gained == test[at].attribute) << (
                    place & 63
                )
            scratch[last].had = last_bits[size]
            if core >= 64 * last:
                scratch[last].had &= ~cython.cast(u64, 1) << (core & 63)
            if touched.size() > 1:
                sort(touched.begin(), touched.end())
            touched.push_back(last)
            for at in range(cython.cast(i64, touched.size())):
                block = cython.address(scratch[touched[at]])
                block.position, block.first_outcome = touched[at], first_outcome
                first_outcome += popcount(block.tested)
                blocks.push_back(block[0])
                block.had = block.tested = block.children = 0
            counts[concept] = touched.size()
            additions += added[concept]
            test += test_counts[concept]
    return block_counts, copied(blocks.data(), blocks.size() * cython.sizeof(Block), np.uint8)
