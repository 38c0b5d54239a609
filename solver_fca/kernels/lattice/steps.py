"""Find a lattice's steps from its Close-by-One tree, without computing another closure.

Attributes come in *chains*, each within the next; most chains are a single attribute. A concept B
has at most one *step* in a chain. It leads to the closure of B and the last attribute there that
B lacks, provided that this gains nothing from an earlier chain. Steps are inherited down the tree:

    steps(i):
        each child whose core is i is a target: of its next sibling in the chain, or of its parent
        for each step (P, D) found, and each child B of P, by attribute j:
            if D has j, then (B, D) is a step
            else if D's test of j gains nothing before the chain, (B, where it leads) is one

Each of these steps leads to the closure of its source and i, which is its *label*.

Layout: `tree.pxd` describes the tree. Steps are returned as sources and targets in turn.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.bit import popcount
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import bytes_of, copied, ints_of, prefetch
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32View,
    I64Array,
    I64View,
    i32,
    i64,
    u64,
)
from cython.cimports.solver_fca.kernels.lattice.steps import Step, Steps
from cython.cimports.solver_fca.kernels.lattice.tree import (
    Blocks,
    Failure,
    Failures,
    Nodes,
    Signatures,
)

HANDFUL = cython.declare(i64, 128)


@cython.final
@cython.cclass
class StepFinder:
    """One thread's workspace."""

    meter: Meter
    nodes: Nodes
    blocks: Blocks
    positions: ConstInts
    failures: Failures
    signatures: Signatures
    parents: I32View
    cores: I32View
    chain_starts: I32View
    child_offsets: I64View
    children: I32View

    found: vector[Step]  # up to `count`; the rest is room
    count: i64
    stack: vector[Step]  # the steps that may have heirs

    def __init__(self, tree: Any, chain_starts: Any, budget: Any) -> None:
        self.meter = Meter(budget)
        self.nodes = cython.cast(Nodes, bytes_of(tree.nodes))
        self.blocks = cython.cast(Blocks, bytes_of(tree.blocks))
        self.positions = ints_of(tree.positions)
        self.failures = cython.cast(Failures, ints_of(tree.failures.ravel()))
        self.signatures = cython.cast(Signatures, bytes_of(tree.signatures))
        self.parents, self.cores, self.chain_starts = tree.intents.parents, tree.cores, chain_starts
        self.child_offsets, self.children = tree.children.offsets, tree.children.members

    def steps(self, labels: I32View) -> tuple[Any, Any]:
        """The steps of each of these labels, as offsets and members."""
        offsets = np.zeros(labels.shape[0] + 1, np.int64)
        ends: I64Array = offsets
        at: i64
        with cython.nogil:
            self.count = 0
            for at in range(labels.shape[0]):
                self.start(labels[at])
                self.inherit(self.chain_starts[labels[at]])
                ends[at + 1] = 2 * self.count
        return offsets, copied(self.found.data(), 2 * self.count, np.int32)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def start(self, label: i32) -> cython.int:
        """Find the steps into the children by this label."""
        first: i64 = self.count
        self.make_room(self.child_offsets[label + 1] - self.child_offsets[label])
        at: i64
        for at in range(self.child_offsets[label], self.child_offsets[label + 1]):
            child: i32 = self.children[at] + 1  # the top has no core
            has_sibling: cython.bint = (
                child + 1 < self.cores.shape[0]
                and self.parents[child + 1] == self.parents[child]
                and self.chain_starts[self.cores[child + 1]] == self.chain_starts[label]
            )
            self.found[self.count] = Step(child + 1 if has_sibling else self.parents[child], child)
            self.count += 1
        return self.push_from(first, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def inherit(self, chain_start: i32) -> cython.int:
        """Pass the steps on the stack down the tree."""
        # Going depth first keeps to nearby memory, here and in the inversion. Taking a handful of
        # steps at a time lets their cache misses overlap.
        while not self.stack.empty():
            size: i64 = self.stack.size()
            rest: i64 = max(size - HANDFUL, 0)
            at: i64
            for at in range(rest, size):
                prefetch(self.nodes + self.stack[at].source)
                prefetch(self.nodes + self.stack[at].target)
            for at in range(rest, size):
                target: Nodes = self.nodes + self.stack[at].target
                prefetch(self.failures + target.last.first_failure)
                prefetch(self.positions + target.earlier)
            first: i64 = self.count
            for at in range(rest, size):
                self.pass_to_children(self.stack[at], chain_start)
            self.push_from(first, rest)
            self.meter.spend(16 * (self.count - first + size - rest))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def push_from(self, first: i64, size: i64) -> cython.int:
        """Cut the stack to this size, and push those of the newest steps that may have heirs."""
        self.stack.resize(size + self.count - first)
        at: i64
        for at in range(first, self.count):
            step: Step = self.found[at]
            self.stack[size] = step
            size += (
                self.signatures[step.source].children & self.signatures[step.target].reached != 0
            )
        self.stack.resize(size)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def pass_to_children(self, step: Step, chain_start: i32) -> cython.int:
        source: Nodes = self.nodes + step.source
        target: Nodes = self.nodes + step.target
        here: i64 = source.earlier
        there: i64 = target.earlier
        while there < target.earlier_end and here < source.earlier_end:
            if self.positions[here] < self.positions[there]:
                here = seek(self.positions, here, source.earlier_end, self.positions[there])
            elif self.positions[there] < self.positions[here]:
                there = seek(self.positions, there, target.earlier_end, self.positions[here])
            else:
                self.pass_in_block(self.blocks + here, self.blocks + there, step, chain_start)
                here += 1
                there += 1
        return self.pass_in_block(
            cython.address(source.last), cython.address(target.last), step, chain_start
        )

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def pass_in_block(
        self, source: Blocks, target: Blocks, step: Step, chain_start: i32
    ) -> cython.int:
        heirs: u64 = source.tested & source.passed
        children: u64 = target.tested & target.passed
        failed: u64 = target.tested & ~target.passed
        self.make_room(64)
        out: Steps = self.found.data() + self.count
        bits: u64 = heirs & target.passed
        while bits:
            below: u64 = ~bits & (bits - 1)
            child: i32 = target.first_child + popcount(children & below)
            out[0] = Step(
                source.first_child + popcount(heirs & below),
                child if children & (below + 1) else step.target,
            )
            out += 1
            bits &= bits - 1
        bits = heirs & failed
        while bits:
            below = ~bits & (bits - 1)
            failure: Failure = self.failures[target.first_failure + popcount(failed & below)]
            # Write it either way, and count it only if it is a step: no branch to miss.
            out[0] = Step(source.first_child + popcount(heirs & below), failure.target)
            out += failure.gained >= chain_start
            bits &= bits - 1
        self.count = out - self.found.data()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def make_room(self, steps: i64) -> cython.int:
        if self.count + steps > cython.cast(i64, self.found.size()):
            self.found.resize(self.count + steps + 4096)
        return 0


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def seek(positions: ConstInts, first: i64, end: i64, wanted: i32) -> i64:
    """The first of these positions that is not before the wanted one, or their end."""
    count: i64 = end - first + 1
    while count > 1:
        half: i64 = count >> 1
        first += half if positions[first + half - 1] < wanted else 0
        count -= half
    return first
