"""Find a lattice's steps from its Close-by-One tree, without computing another closure.

A step with label i leads from an intent B without i to C = (B ∪ {i})″, provided that C gains no
attribute before i. A concept's steps after its core are its children. The others are inherited: if
B is the child of P by j, then B's step i exists only where P has a step (P, i, D), and it leads to
(D ∪ {j})″. The recorded tests of D say where that is, and whether it gains anything too early.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.meter import Meter
from cython.cimports.solver_fca.kernels.steps import Step, Steps
from cython.cimports.solver_fca.kernels.types import (
    I32Array,
    I32View,
    I64Array,
    I64View,
    Ints,
    i32,
    i64,
)

# An inherited step is held twice, once with its source and once with its label.
BYTES_PER_STEP = 16


def find_steps(tree: Any, attributes: int, budget: Any) -> tuple[Any, Any]:
    """The steps of a tree, by label: offsets, and a flat array of sources and targets in turn."""
    finder = StepFinder(tree, attributes, budget)
    with cython.nogil:
        finder.link_children()
        finder.inherit()
    return finder.by_label(attributes)


@cython.final
@cython.cclass
class StepFinder:
    meter: Meter
    size: i64
    depths: I32View
    cores: I32View
    intent_offsets: I64View
    intents: I32View
    test_offsets: I64View
    tests: Steps
    tree_bytes: i64

    storage: Any
    inherited: Steps
    capacity: i64
    first_inherited: I64Array
    inherited_count: I32Array

    # The children of the concept at hand, each one's place by its label, and what they inherit.
    children: vector[Step]
    place: vector[i32]
    bequests: vector[vector[Step]]

    def __init__(self, tree: Any, attributes: int, budget: Any) -> None:
        self.meter = Meter(budget)
        self.size = len(tree.depths)
        self.depths, self.cores = tree.depths, tree.cores
        self.intent_offsets, self.intents = tree.intents.offsets, tree.intents.members
        self.test_offsets = tree.test_offsets
        self.tests = steps_in(tree.tests)
        self.tree_bytes = tree.nbytes
        self.first_inherited = np.zeros(self.size, np.int64)
        self.inherited_count = np.zeros(self.size, np.int32)
        self.place.assign(cython.cast(i64, attributes), -1)
        self.storage = np.empty(0, np.int32)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def link_children(self) -> cython.int:
        """Make each passed test point to its child, and mark the failed ones."""
        next_test = cython.declare(vector[i64])  # for each concept on the path from the top
        concept: i64
        at: i64
        for at in range(self.test_offsets[self.size]):
            self.tests[at].target = ~self.tests[at].target
        for concept in range(self.size):
            depth: i32 = self.depths[concept]
            next_test.resize(depth + 1)
            next_test[depth] = self.test_offsets[concept]
            if depth:
                at = next_test[depth - 1]
                while self.tests[at].label != self.cores[concept]:
                    at += 1
                self.tests[at].target = concept
                next_test[depth - 1] = at + 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def inherit(self) -> cython.int:
        """Pass each concept's steps to its children. They lead to subtrees already finished."""
        used: i64 = 0
        parent: i64
        at: i64
        index: i32
        for parent in range(self.size):
            self.meter.finished += 1
            self.children.clear()
            for at in range(self.test_offsets[parent], self.test_offsets[parent + 1]):
                if self.tests[at].target >= 0:
                    self.place[self.tests[at].label] = self.children.size()
                    self.children.push_back(self.tests[at])
            count: i32 = self.children.size()
            if count == 0:
                continue
            if cython.cast(i32, self.bequests.size()) < count:
                self.bequests.resize(count)
            work: i64 = 0
            for at in range(self.inherited_count[parent]):
                work += self.bequeath(self.inherited[self.first_inherited[parent] + at], 0)
            for index in range(count - 1):
                work += self.bequeath(self.children[index], index + 1)
                if work > 1 << 20:
                    self.meter.spend(4 * work)
                    work = 0
            for index in range(count):
                child: Step = self.children[index]
                self.place[child.label] = -1
                bequest: cython.pointer[vector[Step]] = cython.address(self.bequests[index])
                length: i64 = bequest.size()
                if used + length > self.capacity:
                    with cython.gil:
                        self.grow(used, used + length)
                for at in range(length):
                    self.inherited[used + at] = bequest[0][at]
                self.first_inherited[child.target] = used
                self.inherited_count[child.target] = length
                used += length
                bequest.clear()
            self.meter.spend(4 * work)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def bequeath(self, step: Step, first_heir: i32) -> i64:
        """Give a parent's step to each child from `first_heir` on that can take it."""
        place: Ints = self.place.data()
        target: i32 = step.target
        heir: i32
        at: i64
        start: i64 = self.intent_offsets[target]
        stop: i64 = self.intent_offsets[target + 1]
        work: i64 = stop - start
        for at in range(start, stop):
            heir = place[self.intents[at]]
            if heir >= first_heir:
                self.bequests[heir].push_back(step)
        start = self.test_offsets[target]
        stop = self.test_offsets[target + 1]
        for at in range(start, stop):
            test: Step = self.tests[at]
            heir = place[test.label]
            if heir < first_heir or 0 <= ~test.target < step.label:
                continue
            if test.target < 0:
                test.target = self.closure(target, test)
            test.label = step.label
            self.bequests[heir].push_back(test)
        return work + stop - start

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def closure(self, concept: i32, test: Step) -> i32:
        """Where a failed test leads: take the step that it failed on, and ask again there."""
        while test.target < 0:
            gained: i32 = ~test.target
            if gained > self.cores[concept]:
                concept = self.find_test(concept, gained).target
            else:
                steps: Steps = self.inherited + self.first_inherited[concept]
                concept = find(steps, self.inherited_count[concept], gained).target
            again: Steps = self.find_test(concept, test.label)
            if again == cython.NULL:  # objects are left, so it is untested because it is had
                return concept
            test = again[0]
        return test.target

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def find_test(self, concept: i32, label: i32) -> Steps:
        start: i64 = self.test_offsets[concept]
        return find(self.tests + start, self.test_offsets[concept + 1] - start, label)

    @cython.cfunc
    def grow(self, used: i64, needed: i64) -> None:
        self.meter.budget.require_memory(self.tree_bytes + BYTES_PER_STEP * needed, "the lattice")
        # Pages that are never written cost nothing, so the first guess is generous.
        self.capacity = max(needed + needed // 2, 16 * self.size)
        larger = np.empty(2 * self.capacity, np.int32)
        larger[: 2 * used] = self.storage[: 2 * used]
        self.storage = larger
        self.inherited = steps_in(larger)

    def by_label(self, attributes: i64) -> tuple[Any, Any]:
        """Sort all the steps by label, by counting."""
        starts = np.zeros(attributes + 2, np.int64)
        cursor: I64Array = starts
        concept: i64
        at: i64
        used: i64 = 0
        with cython.nogil:
            for concept in range(1, self.size):
                cursor[self.cores[concept] + 2] += 1
                used += self.inherited_count[concept]
            for at in range(used):
                cursor[self.inherited[at].label + 2] += 1
            for at in range(attributes):
                cursor[at + 2] += cursor[at + 1]
        total = cursor[attributes + 1]
        self.meter.budget.require_memory(self.tree_bytes + BYTES_PER_STEP * total, "the lattice")
        ends = np.empty(2 * total, np.int32)
        out: I32Array = ends
        path = cython.declare(vector[i32])
        with cython.nogil:
            for concept in range(self.size):
                path.resize(self.depths[concept] + 1)
                path[self.depths[concept]] = concept
                if concept:
                    slot: i64 = cursor[self.cores[concept] + 1]
                    cursor[self.cores[concept] + 1] += 1
                    out[2 * slot], out[2 * slot + 1] = path[self.depths[concept] - 1], concept
                steps: Steps = self.inherited + self.first_inherited[concept]
                for at in range(self.inherited_count[concept]):
                    slot = cursor[steps[at].label + 1]
                    cursor[steps[at].label + 1] += 1
                    out[2 * slot], out[2 * slot + 1] = concept, steps[at].target
                self.meter.spend(8 * self.inherited_count[concept])
        return starts[: attributes + 1], ends


@cython.cfunc
def steps_in(array: I32Array) -> Steps:
    return cython.cast(Steps, cython.address(array[0]))


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def find(steps: Steps, count: i64, label: i32) -> Steps:
    """The step with this label among ascending ones, or NULL."""
    while count > 1:
        half: i64 = count >> 1
        steps += half if steps[half].label <= label else 0
        count -= half
    return steps if count and steps.label == label else cython.NULL
