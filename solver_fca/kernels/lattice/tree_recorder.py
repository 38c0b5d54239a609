"""Record each concept of a search with the outcome of its canonicity tests.

    for each concept:
        keep what it adds to its parent's intent
        mark, 64 attributes to a block, those after its core that it has, or has tested
        keep the first attribute that each failed test gained, and the key of where it led

Layout: `tree.pxd` describes the records. Every array is in the order of the search.
"""

from typing import Any, NamedTuple

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import bytes_of, copied, drained
from cython.cimports.solver_fca.kernels.common.types import U8View, i32, i64, u64
from cython.cimports.solver_fca.kernels.lattice.recorders import Recorder
from cython.cimports.solver_fca.kernels.lattice.tree import Block, Blocks, Shape, Visit, padding_for
from cython.cimports.solver_fca.kernels.lattice.walk import Test, Walk


class TreeBatch(NamedTuple):
    """Three columns for the concepts, two for their earlier blocks, and two for their failures.

    `top_tests` has those of the top's tests that this part of the search has made.
    """

    visits: Any
    shapes: Any
    keys: Any
    blocks: Any
    positions: Any
    gains: Any
    failure_keys: Any
    additions: Any
    top_tests: Any


@cython.final
@cython.cclass
class TreeRecorder(Recorder):  # type: ignore[misc]
    """The `top` is recorded afterwards, as a search of sparse data makes its tests one by one."""

    top_size: i32
    padding: i32
    last: i32
    # For each prefix of the intent, its bits in the last block and its latest place in another,
    # so that only a concept which has other blocks looks through its whole intent.
    prefixes: i64
    last_bits: vector[u64]
    latest: vector[i32]
    scratch: vector[Block]
    touched: vector[i32]

    visits: vector[Visit]
    shapes: vector[Shape]
    keys: vector[u64]
    blocks: vector[Block]
    positions: vector[i32]
    gains: vector[i32]
    failure_keys: vector[u64]
    additions: vector[i32]
    top_tests: vector[Test]

    def __init__(self, attributes: i32, top_size: i32) -> None:
        self.top_size = top_size
        self.padding = padding_for(attributes)
        self.last = (attributes + self.padding) // 64 - 1
        self.scratch.resize(self.last + 1)
        self.last_bits.assign(1, 0)
        self.latest.assign(1, -1)

    def top(self, intent: list[int], support: int, tests: U8View) -> TreeBatch:
        walk: Walk = Walk(1, 0, None, None)
        walk.intent, walk.support, walk.core = intent, support, -1
        first: cython.pointer[Test] = cython.cast(cython.pointer[Test], bytes_of(tests))
        walk.tests.assign(first, first + tests.shape[0] // cython.sizeof(Test))
        self.record(walk)
        return self.drain()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add(self, walk: Walk) -> cython.int:
        if not walk.depth:
            self.top_tests = walk.tests
            return 0
        if walk.depth == walk.first_depth:
            self.top_tests.push_back(Test(walk.core, walk.core, walk.key))
        return self.record(walk)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add_failed_seed(self, walk: Walk) -> cython.int:
        self.top_tests.push_back(Test(walk.core, -1, walk.key))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def record(self, walk: Walk) -> cython.int:
        size: i32 = walk.intent.size()
        # A child that is found without the top has the top's attributes last.
        added: i32 = size - (self.top_size if walk.depth == 1 else walk.inherited)
        at: i64
        for at in range(walk.inherited, walk.inherited + added):
            self.additions.push_back(walk.intent[at])
        self.mark_intent(walk)
        children: i32 = 0
        test: Test
        for test in walk.tests:
            is_child: cython.bint = test.gained == test.attribute
            self.mark(test.attribute + self.padding, True, is_child)
            children += is_child
            if not is_child:
                self.gains.push_back(test.gained)
                self.failure_keys.push_back(test.key)
        if self.touched.size() > 1:
            sort(self.touched.begin(), self.touched.end())
        position: i32
        for position in self.touched:
            self.positions.push_back(position)
            self.blocks.push_back(self.scratch[position])
            self.scratch[position] = Block(0, 0, 0, 0)
        last: Block = self.scratch[self.last]
        earlier: i32 = self.touched.size()
        self.visits.push_back(
            Visit(last.tested, last.passed, walk.support, size, added, walk.core, earlier)
        )
        self.shapes.push_back(Shape(walk.depth, children))
        self.keys.push_back(walk.key)
        self.touched.clear()
        walk.work += 16 + added
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def mark_intent(self, walk: Walk) -> cython.int:
        """Start the blocks with the attributes after the core."""
        size: i64 = walk.intent.size()
        known: i64 = min(walk.inherited, self.prefixes)
        self.prefixes = size
        if size >= cython.cast(i64, self.latest.size()):
            self.latest.resize(size + 1)
            self.last_bits.resize(size + 1)
        at: i64
        for at in range(known, size):
            place: i32 = walk.intent[at] + self.padding
            is_last: cython.bint = place >> 6 == self.last
            self.last_bits[at + 1] = self.last_bits[at] | cython.cast(u64, is_last) << (place & 63)
            self.latest[at + 1] = self.latest[at] if is_last else max(self.latest[at], place)
        core: i32 = walk.core + self.padding
        self.scratch[self.last] = Block(0, self.last_bits[size], 0, 0)
        if core >= 64 * self.last:
            self.scratch[self.last].passed &= ~cython.cast(u64, 1) << (core & 63)
        for at in range(size if self.latest[size] > core else 0):
            if core < walk.intent[at] + self.padding < 64 * self.last:
                self.mark(walk.intent[at] + self.padding, False, True)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def mark(self, place: i32, tested: u64, passed: u64) -> cython.int:
        block: Blocks = self.scratch.data() + (place >> 6)
        if place >> 6 != self.last and not block.tested | block.passed:
            self.touched.push_back(place >> 6)
        block.tested |= tested << (place & 63)
        block.passed |= passed << (place & 63)
        return 0

    def drain(self) -> TreeBatch:
        batch = TreeBatch(
            copied(self.visits.data(), self.visits.size() * cython.sizeof(Visit), np.uint8),
            copied(self.shapes.data(), self.shapes.size() * cython.sizeof(Shape), np.uint8),
            copied(self.keys.data(), self.keys.size(), np.uint64),
            copied(self.blocks.data(), self.blocks.size() * cython.sizeof(Block), np.uint8),
            drained(cython.address(self.positions)),
            drained(cython.address(self.gains)),
            copied(self.failure_keys.data(), self.failure_keys.size(), np.uint64),
            drained(cython.address(self.additions)),
            copied(self.top_tests.data(), self.top_tests.size() * cython.sizeof(Test), np.uint8),
        )
        self.visits.clear()
        self.shapes.clear()
        self.keys.clear()
        self.blocks.clear()
        self.top_tests.clear()
        self.failure_keys.clear()
        return batch
