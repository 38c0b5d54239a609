"""The solid concepts of a relation with any number of axes, by nested searches.

A *fibre* is the set of first coordinates that go with one choice of all the others. As in TRIAS
(Jäschke, Hotho, Schmitz, Ganter and Stumme, 2006):

    search(relation):
        for each closed set A of the context "fibres x first axis":
            if one axis is left, report the box, unless an outer component could be larger
            else search(the fibres that contain A, as a relation with one axis fewer)

Layout: there is a `Level` for each axis but the last. Its tuples are numbered so that those of one
fibre are consecutive: `elements[t]` is a tuple's first coordinate, and `rests[t]` the number of the
remaining tuple, one level further in.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import cython
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.bit import countr_zero
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import drained
from cython.cimports.solver_fca.kernels.common.types import (
    I32View,
    I64View,
    Ints,
    Words,
    i32,
    i64,
    u32,
    u64,
)
from cython.cimports.solver_fca.kernels.lattice.frame import COMMON, ROW_TAIL, WEIGHT
from cython.cimports.solver_fca.kernels.lattice.walk import Walk

# With fewer rows than this, sorting them so that the walk can merge them does not pay.
ROWS_WORTH_SORTING = cython.declare(i64, 24)


@cython.final
@cython.cclass
class Level:
    """One axis: the relation that the outer levels leave, and a walk over its closed sets."""

    elements: I32View
    rests: I32View
    walk: Walk
    inner: Level | None
    outer: Level | None
    is_fresh: cython.bint  # the walk stands on its first closed set, which is yet to be used

    relation: vector[i32]
    fibre_starts: vector[i32]
    width: i64
    fibres: vector[u64]
    present: vector[u64]
    labels: vector[i32]
    bits: vector[i32]
    sorting: vector[u64]

    # The current closed set; and the fibres that contain it, after those of each of its ancestors.
    component: vector[u64]
    holders: vector[i32]
    holder_ends: vector[i64]
    # The fibres that the current box spans.
    spanned: vector[i32]

    def __init__(self, elements: Any, rests: Any, size: int, walk: Walk) -> None:
        self.elements, self.rests, self.walk = elements, rests, walk
        self.present.resize(size // 64 + 1)
        self.bits.resize(size)

    @cython.cfunc
    def continue_from(self, other: Level) -> None:
        """Take over another level's relation and place, but none of its remaining search."""
        self.relation, self.fibre_starts = other.relation, other.fibre_starts
        self.width, self.fibres, self.bits = other.width, other.fibres, other.bits
        self.component = other.component
        self.holders, self.holder_ends = other.holders, other.holder_ends
        self.walk.intent = other.walk.intent

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def load(self, seed: i32) -> cython.int:
        """Turn `relation` into rows of bits, over the elements that occur, and start the walk.

        Unless it is -1, the seed is in every fibre, and closed sets must have nothing before it.
        """
        at: i64
        word: i64
        self.fibre_starts.clear()
        previous: i32 = -1
        for at in range(cython.cast(i64, self.relation.size())):
            element: i32 = self.elements[self.relation[at]]
            self.present[element >> 6] |= cython.cast(u64, 1) << (element & 63)
            if self.rests[self.relation[at]] != previous:
                previous = self.rests[self.relation[at]]
                self.fibre_starts.push_back(at)
        height: i64 = self.fibre_starts.size()
        self.fibre_starts.push_back(self.relation.size())
        self.labels.clear()
        for word in range(cython.cast(i64, self.present.size())):
            while self.present[word]:
                element = 64 * word + countr_zero[u64](self.present[word])
                self.present[word] &= self.present[word] - 1
                self.bits[element] = self.labels.size()
                self.labels.push_back(element)
        self.walk.work += 32 + 4 * self.relation.size()
        self.walk.frames.clear()
        self.is_fresh = False
        if height < self.walk.min_support:
            return 0

        self.walk.load(height, self.labels.data(), self.labels.size())
        width: i64 = self.walk.frame.width
        self.width = width
        self.fibres.assign(height * width, 0)
        self.sorting.clear()
        self.holders.clear()
        fibre: i64
        last: i64 = self.labels.size() - 1
        for fibre in range(height):
            row: Words = self.fibres.data() + fibre * width
            for at in range(self.fibre_starts[fibre], self.fibre_starts[fibre + 1]):
                bit: i32 = self.bits[self.elements[self.relation[at]]]
                row[bit >> 6] |= cython.cast(u64, 1) << (bit & 63)
            highest: u64 = row[last >> 6] << (63 - (last & 63))
            self.sorting.push_back(highest >> 32 << 32 | fibre)
            self.holders.push_back(fibre)
        self.holder_ends.assign(1, 0)
        self.holder_ends.push_back(height)
        if height >= ROWS_WORTH_SORTING:
            sort(self.sorting.begin(), self.sorting.end())
        row = self.walk.row(0)
        for at in range(height):
            for word in range(width):
                row[word] = self.fibres[cython.cast(u32, self.sorting[at]) * width + word]
            row[width + WEIGHT] = cython.cast(u64, COMMON) << 32 | 1
            row += width + ROW_TAIL
        self.is_fresh = self.walk.start(self.bits[seed] if seed >= 0 else -1)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def advance(self) -> cython.int:
        """Move to the next closed set, and find its fibres. Return 0 if there is none."""
        if not self.is_fresh and not self.walk.advance():
            return 0
        self.is_fresh = False
        width: i64 = self.width
        self.component.assign(width, 0)
        component: Words = self.component.data()
        element: i32
        for element in self.walk.intent:
            component[self.bits[element] >> 6] |= cython.cast(u64, 1) << (self.bits[element] & 63)
        depth: i64 = self.walk.depth - self.walk.first_depth
        self.holder_ends.resize(depth + 2)
        first: i64 = self.holder_ends[depth]
        stop: i64 = self.holder_ends.back()
        self.holders.resize(2 * stop - first)
        holders: Ints = self.holders.data()
        end: i64 = stop
        at: i64
        word: i64
        # In wide rows, the word that has the new element rejects nearly all that will be rejected.
        telling: i64 = self.bits[self.walk.core] >> 6 if depth else 0
        for at in range(first, stop):
            row: Words = self.fibres.data() + holders[at] * width
            missing: u64 = component[telling] & ~row[telling]
            if width > 1 and not missing:
                for word in range(width):
                    missing |= component[word] & ~row[word]
            holders[end] = holders[at]
            end += missing == 0
        self.holders.resize(end)
        self.holder_ends.push_back(end)
        self.walk.work += 16 + 2 * (stop - first)
        return 1

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def first_holder(self) -> i64:
        return self.holder_ends[self.holder_ends.size() - 2]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def rest_of(self, fibre: i32) -> i32:
        return self.rests[self.relation[self.fibre_starts[fibre]]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def outer_levels_are_maximal(self) -> cython.int:
        """Given the fibres that the box spans here, check each component further out."""
        if self.outer is None:
            return True
        self.outer.spanned.clear()
        their_holders: Ints = self.outer.holders.data() + self.outer.first_holder()
        fibre: i32
        at: i64
        for fibre in self.spanned:
            for at in range(self.fibre_starts[fibre], self.fibre_starts[fibre + 1]):
                bit: i32 = self.bits[self.elements[self.relation[at]]]
                if self.component[bit >> 6] >> (bit & 63) & 1:
                    self.outer.spanned.push_back(their_holders[at])
            self.walk.work += self.fibre_starts[fibre + 1] - self.fibre_starts[fibre]
        width: i64 = self.outer.width
        for at in range(width):
            extra: u64 = ~self.outer.component[at]
            for fibre in self.outer.spanned:
                extra &= self.outer.fibres[fibre * width + at]
                if not extra:
                    break
            if extra:
                return False
        return self.outer.outer_levels_are_maximal()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def step(self, search: SolidConcepts) -> cython.int:
        """Do a little of the search at this level or within it. Return 0 once it is exhausted."""
        if self.inner is not None and self.inner.step(search):
            return 1
        found: cython.int = self.advance()
        search.work += self.walk.work
        self.walk.work = 0
        if not found or cython.cast(i64, self.walk.intent.size()) < self.walk.min_size:
            return found
        at: i64
        if self.inner is None:
            self.spanned.assign(self.holders.begin() + self.first_holder(), self.holders.end())
            if self.outer_levels_are_maximal():
                search.report(self)
        else:
            self.inner.relation.clear()
            for at in range(self.first_holder(), self.holder_ends.back()):
                self.inner.relation.push_back(self.rest_of(self.holders[at]))
            self.inner.load(-1)
        return 1


class BoxBatch(NamedTuple):
    """How many concepts were found; and if they are kept, each axis's sizes and members."""

    found: int
    components: list[tuple[Any, Any]]


@cython.final
@cython.cclass
class SolidConcepts:
    """A `split_search.Search` for the concepts whose components reach `min_sizes` ≥ 1.

    `levels` has the `elements`, the `rests` and the axis's size for every axis but the last.
    The outermost is searched one seed element at a time, among the fibres that hold it, which keeps
    rows short in sparse data. `seeds` has each element's fibres, and where each fibre's tuples
    start.
    """

    arguments: tuple[Any, ...]
    levels: list[Any]
    first: Level
    seed: i32
    stop: i32
    seed_offsets: I64View
    seed_fibres: I32View
    fibre_starts: I64View
    keeps_boxes: cython.bint
    finished = cython.declare(cython.bint, visibility="readonly")
    work: i64
    count: i64
    sizes: vector[vector[i32]]
    members: vector[vector[i32]]

    def __init__(
        self, levels: Any, seeds: Any, min_sizes: Any, keeps_boxes: bool, budget: Any
    ) -> None:
        self.arguments = levels, seeds, min_sizes, keeps_boxes, budget
        fibres_of, self.fibre_starts = seeds
        self.seed_offsets, self.seed_fibres = fibres_of.offsets, fibres_of.members
        self.stop = len(fibres_of)
        self.keeps_boxes = keeps_boxes
        self.sizes.resize(len(min_sizes))
        self.members.resize(len(min_sizes))
        self.levels = []
        fibres = 1
        inner: Level | None = None
        for axis in reversed(range(len(levels))):
            fibres = min(fibres * min_sizes[axis + 1], 2**31)
            level: Level = Level(*levels[axis], Walk(fibres, min_sizes[axis], None, budget))  # type: ignore[call-arg]
            level.inner = inner
            if inner is not None:
                inner.outer = level
            self.levels.insert(0, level)
            inner = self.first = level

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def take_seed(self) -> cython.int:
        """Load the next seed's fibres. Return 0 if there is none."""
        if self.seed == self.stop:
            return 0
        self.first.relation.clear()
        at: i64
        entry: i64
        for at in range(self.seed_offsets[self.seed], self.seed_offsets[self.seed + 1]):
            fibre: i32 = self.seed_fibres[at]
            for entry in range(self.fibre_starts[fibre], self.fibre_starts[fibre + 1]):
                self.first.relation.push_back(entry)
        self.first.load(self.seed)
        self.seed += 1
        return 1

    @property
    def nbytes(self) -> int:
        level: Level
        words: i64 = 0
        for level in self.levels:
            words += level.walk.arena.capacity() + level.fibres.capacity()
            words += (level.relation.capacity() + level.bits.size()) // 2
        return 8 * words

    def split(self) -> Any:
        mine: Level
        theirs: Level
        other: SolidConcepts
        if self.seed < self.stop:
            other = SolidConcepts(*self.arguments)
            other.stop = self.stop
            other.seed = self.stop = (self.seed + self.stop) // 2
            return other
        for depth, mine in enumerate(self.levels):
            walk: Walk | None = None if mine.is_fresh else mine.walk.split()
            if walk is not None:
                other = SolidConcepts(*self.arguments)
                other.stop = 0
                for mine, theirs in zip(self.levels[: depth + 1], other.levels, strict=False):
                    theirs.continue_from(mine)
                theirs.walk = walk
                return other
            if mine.walk.is_waiting():  # what it keeps comes after anything within it
                break
        return None

    def advance(self, work: i64) -> BoxBatch:
        with cython.nogil:
            self.work = 0
            while self.work < work and not self.finished:
                self.finished = not (self.first.step(self) or self.take_seed())
        level: Level
        if self.finished:  # levels that refer to each other would wait for the garbage collector
            for level in self.levels:
                level.outer = None
        found, self.count = self.count, 0
        components = []
        axis: i64
        for axis in range(cython.cast(i64, self.sizes.size())):
            sizes = drained(cython.address(self.sizes[axis]))
            components.append((sizes, drained(cython.address(self.members[axis]))))
        return BoxBatch(found, components)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def report(self, innermost: Level) -> cython.int:
        self.count += 1
        if self.keeps_boxes:
            axis: i64 = self.sizes.size() - 1
            fibre: i32
            self.sizes[axis].push_back(innermost.spanned.size())
            for fibre in innermost.spanned:
                self.members[axis].push_back(innermost.rest_of(fibre))
            self.report_component(innermost, axis - 1)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def report_component(self, level: Level, axis: i64) -> cython.int:
        intent: cython.pointer[vector[i32]] = cython.address(level.walk.intent)
        self.sizes[axis].push_back(intent.size())
        self.members[axis].insert(self.members[axis].end(), intent.begin(), intent.end())
        self.work += 8 + intent.size()
        if axis:
            self.report_component(level.outer, axis - 1)
        return 0
