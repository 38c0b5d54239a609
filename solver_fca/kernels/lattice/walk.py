"""Close-by-One over rows of bits: the loop beneath every question about concepts.

    visit(rows, core):                      # core: the attribute that generated this concept
        the intent is what all rows share
        deliver each row to the tally of each candidate m after the core that it has
        for each m whose rows share no new attribute before m:      # the canonicity test
            visit(the rows that have m, merged, m)

Bits before the core matter only to the canonicity test, which asks whether *all* rows have them.
Rows that agree from the core on are therefore merged by intersection, as in LCM (Uno, Kiyomi and
Arimura, 2004). Rows are kept in order of their highest bits, so such rows are neighbours.

Layout: the recursion is a stack of frames, whose data lie one after another in `arena`:

    labels (shared with the parent) | rows | open bits | children | tallies

`frame.pxd` describes each part, and names the words of a row and of a tally.
"""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports.libcpp.bit import countr_zero, popcount
from cython.cimports.solver_fca.kernels.common.arrays import ints_of
from cython.cimports.solver_fca.kernels.common.merging import append_row
from cython.cimports.solver_fca.kernels.common.types import ConstInts, Words, i32, i64, u64
from cython.cimports.solver_fca.kernels.lattice.frame import (
    HOLDERS,
    KEY,
    ROW_TAIL,
    SHARED,
    UNIQUE,
    WEIGHT,
    Frame,
)
from cython.cimports.solver_fca.kernels.lattice.narrowing import renumber
from cython.cimports.solver_fca.kernels.lattice.walk import Test

# Renumbering costs a pass over every cross, which only a subtree with many candidates repays.
CANDIDATES_WORTH_NARROWING = cython.declare(i32, 8)
# An arena of more words than this counts against the memory limit.
LARGE_ARENA = cython.declare(i64, 1 << 17)
# Copying more words than this would cost another thread more than it could gain.
MOST_WORDS_TO_COPY = cython.declare(i64, 1 << 23)


@cython.final
@cython.cclass
class Walk:
    """A cursor over the concepts with at least `min_support` objects, parents before children.

    `load` some rows, `start`, then `advance` until it returns 0. The current concept is described
    by `support` and `key` (the sums of its rows' weights and keys), `intent` (first the `inherited`
    attributes), `core`, `depth` and `tests` (ascending). Subtrees whose intents cannot reach
    `min_size` are skipped. `work` grows with the time spent.

    A candidate that gains an attribute before `least_label` would fail throughout the subtree, and
    is forgotten, as in FCbO. That is the core, unless failures are wanted. Then it is the entry
    of `horizons` for the first core on the path.
    """

    def __init__(self, min_support: i64, min_size: i64, horizons: Any, budget: Any) -> None:
        self.budget = budget
        self.horizon_array = horizons
        if horizons is not None:
            self.horizons = ints_of(horizons)
        self.min_support = max(min_support, 1)
        self.min_size = min_size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def load(self, height: i64, labels: ConstInts, size: i64) -> cython.int:
        """Begin anew on `size` attributes, with `height` blank rows for the caller to fill."""
        width: i64 = size // 64 + 1
        self.frames.clear()
        self.frame.labels = 0
        self.frame.rows = size
        self.frame.height = height
        self.frame.width = width
        self.frame.intent_size = 0
        self.reserve(size + (height + 2) * (width + ROW_TAIL))
        arena: Words = self.arena.data()
        at: i64
        for at in range(size):
            arena[at] = labels[at]
        for at in range(height * (width + ROW_TAIL)):
            arena[size + at] = 0
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def row(self, index: i64) -> Words:
        """A loaded row: `frame.width` words of bits, then its weight and its key."""
        return self.arena.data() + self.frame.rows + index * (self.frame.width + ROW_TAIL)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def start(self, core: i32) -> cython.int:
        """Stand on the concept of all loaded rows: the top if `core` is -1, else its child by that.

        Return 0 if it is no such child, because the rows share something before `core`.
        """
        self.frame.core = max(core, 0)
        self.depth = self.first_depth = core >= 0
        self.core = self.arena[core] if core >= 0 else -1
        self.least_label = self.horizon(self.core)
        self.key = 0
        weight: u64 = 0
        row: i64
        for row in range(self.frame.height):
            weight += self.row(row)[self.frame.width + WEIGHT]
            self.key += self.row(row)[self.frame.width + KEY]
        self.support = cython.cast(i32, weight)
        return weight >> 32 != UNIQUE and self.close()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def advance(self) -> cython.int:
        """Move to the next concept. Return 0 if there is none."""
        word: i32
        while not self.frames.empty():
            parent: cython.pointer[Frame] = cython.address(self.frames.back())
            children: Words = self.arena.data() + parent.children
            for word in range(parent.core >> 6, parent.width):
                if children[word]:
                    bit: i32 = 64 * word + countr_zero(children[word])
                    children[word] &= children[word] - 1
                    return self.descend(bit)
            self.frames.pop_back()
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def is_waiting(self) -> cython.bint:
        """Whether any concept is still to come."""
        frame: Frame
        for frame in self.frames:
            if self.waiting(frame):
                return True
        return False

    @cython.cfunc
    @cython.exceptval(check=False)
    def waiting(self, frame: Frame) -> i32:
        count: i32 = 0
        word: i32
        for word in range(frame.width):
            count += popcount[u64](self.arena[frame.children + word])
        return count

    @cython.cfunc
    def split(self) -> Walk | None:
        """Hand the later half of the shallowest waiting children to a new walk, or return None."""
        level: i64
        word: i32
        for level in range(cython.cast(i64, self.frames.size())):
            frame: Frame = self.frames[level]
            waiting: i32 = self.waiting(frame)
            if waiting == 0:
                continue
            if frame.end > MOST_WORDS_TO_COPY:
                break
            other: Walk = Walk(self.min_support, self.min_size, self.horizon_array, self.budget)
            other.least_label, other.first_depth = self.least_label, self.first_depth
            other.arena.assign(self.arena.begin(), self.arena.begin() + frame.end)
            other.frames.assign(self.frames.begin(), self.frames.begin() + level + 1)
            other.intent = self.intent
            kept: i32 = waiting // 2
            for word in range(frame.width):
                given: u64 = self.arena[frame.children + word]
                while given and kept:
                    given &= given - 1
                    kept -= 1
                other.arena[frame.children + word] = given
                self.arena[frame.children + word] &= ~given
            return other
        return None

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def reserve(self, words: i64) -> cython.int:
        """Make the arena at least this long, which may move it."""
        if words > cython.cast(i64, self.arena.size()):
            if words > LARGE_ARENA:
                with cython.gil:  # growing copies it, and the caller keeps its rows too
                    self.budget.require_memory(4 * 8 * words, "the search for concepts")
            self.arena.resize(words + words // 4)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def descend(self, bit: i32) -> cython.int:
        """Stand on the child that `bit` generates, with the parent's rows that have it, merged."""
        parent: cython.pointer[Frame] = cython.address(self.frames.back())
        width: i32 = parent.width
        blocks: i64 = (parent.height + 63) >> 6
        self.reserve(parent.end + (cython.cast(i64, parent.height) + 2) * (width + ROW_TAIL))
        arena: Words = self.arena.data()
        tally: Words = arena + parent.tallies + (bit - parent.core) * (blocks + HOLDERS)
        rows: Words = arena + parent.rows
        kept: Words = arena + parent.open
        merged: Words = arena + parent.end
        # A constant width lets the compiler drop the loops over words.
        self.frame.height = (
            select_rows(rows, 1, tally + HOLDERS, blocks, kept, bit, merged)
            if width == 1
            else select_rows(rows, width, tally + HOLDERS, blocks, kept, bit, merged)
        )
        self.frame.labels = parent.labels
        self.frame.rows = parent.end
        self.frame.width = width
        self.frame.core = bit
        self.frame.intent_size = parent.intent_size
        self.support, self.key = cython.cast(i32, tally[WEIGHT]), tally[KEY]
        self.depth = self.first_depth + self.frames.size()
        self.core = arena[parent.labels + bit]
        if self.depth == 1 or not self.horizons:
            self.least_label = self.horizon(self.core)
        return self.close()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def horizon(self, core: i32) -> i32:
        return self.horizons[core] if self.horizons and core >= 0 else core

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def close(self) -> cython.int:
        """Add what all rows share to the intent, then test the candidates."""
        frame: cython.pointer[Frame] = cython.address(self.frame)
        stride: i64 = frame.width + ROW_TAIL
        frame.open = frame.rows + frame.height * stride
        arena: Words = self.arena.data()
        self.inherited = frame.intent_size
        self.intent.resize(frame.intent_size)
        self.tests.clear()
        self.work += 32 + frame.height * stride
        candidates: i32 = 0
        size: i32 = 0
        word: i32
        row: i64
        for word in range(frame.width):
            shared: u64 = ~cython.cast(u64, 0)
            once: u64 = 0
            seen: u64 = 0  # in enough rows, as far as counting to two can tell
            for row in range(frame.height):
                bits: Words = arena + frame.rows + row * stride
                is_enough: u64 = cython.cast(i32, bits[frame.width + WEIGHT]) >= self.min_support
                shared &= bits[word]
                seen |= bits[word] & (once | -is_enough)
                once |= bits[word]
            if shared & ~from_bit(frame.core, word):
                return 0
            arena[frame.open + word] = seen & ~shared
            size += popcount(seen & ~shared)
            candidates += popcount(seen & ~shared & from_bit(frame.core, word))
            while shared:
                self.intent.push_back(arena[frame.labels + 64 * word + countr_zero(shared)])
                shared &= shared - 1
        frame.intent_size = self.intent.size()
        if candidates and frame.intent_size + candidates >= self.min_size:
            if candidates >= CANDIDATES_WORTH_NARROWING and 2 * (size // 64 + 1) <= frame.width:
                self.narrow(size)
            self.expand()
        return 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def narrow(self, size: i32) -> cython.int:
        """Renumber the `size` open bits from zero, so that the rows take fewer words."""
        old: Frame = self.frame
        frame: cython.pointer[Frame] = cython.address(self.frame)
        frame.width = size // 64 + 1
        frame.labels = old.open + old.width
        frame.rows = frame.labels + size
        frame.open = frame.rows + cython.cast(i64, frame.height) * (frame.width + ROW_TAIL)
        self.reserve(frame.open + frame.width)
        self.renumbering.resize(64 * old.width)
        renumber(self.arena.data(), old, frame, self.renumbering.data())
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def expand(self) -> cython.int:
        """Test every candidate, and keep the frame if any is a child."""
        frame: cython.pointer[Frame] = cython.address(self.frame)
        width: i32 = frame.width
        size: i64 = ((frame.height + 63) >> 6) + HOLDERS
        word: i32 = width - 1
        while not self.arena[frame.open + word]:
            word -= 1
        frame.children = frame.open + width
        frame.tallies = frame.children + width
        frame.end = frame.tallies + (64 * (word + 1) - frame.core) * size
        self.reserve(frame.end)
        arena: Words = self.arena.data()
        rows: Words = arena + frame.rows
        open_bits: Words = arena + frame.open
        tallies: Words = arena + frame.tallies - frame.core * size
        self.work += (
            deliver(rows, frame.height, 1, open_bits, frame.core, tallies, size)
            if width == 1
            else deliver(rows, frame.height, width, open_bits, frame.core, tallies, size)
        )
        labels: Words = arena + frame.labels
        any_child: u64 = 0
        for word in range(width):
            children: u64 = 0
            forgotten: u64 = 0
            bits: u64 = open_bits[word] & from_bit(frame.core, word)
            while bits:
                lowest: u64 = bits & -bits
                bit: i32 = 64 * word + countr_zero(bits)
                bits ^= lowest
                tally: Words = tallies + bit * size
                if (
                    cython.cast(i32, tally[WEIGHT]) < self.min_support
                    or tally[WEIGHT] >> 32 == UNIQUE
                ):
                    forgotten |= lowest
                    continue
                gained: i32 = first_gained(rows, width, open_bits, tally, size)
                if cython.cast(i32, labels[gained]) < self.least_label:
                    forgotten |= lowest
                    continue
                children |= lowest if gained == bit else 0
                self.tests.push_back(Test(labels[bit], labels[gained], tally[KEY]))
            open_bits[word] ^= forgotten
            arena[frame.children + word] = children
            any_child |= children
        self.work += 8 * self.tests.size()
        if any_child:
            self.frames.push_back(self.frame)
        return 0


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def from_bit(bit: i32, word: i32) -> u64:
    """The given word of the mask of all bits from `bit` on."""
    shift: i32 = bit - 64 * word
    return 0 if shift >= 64 else ~cython.cast(u64, 0) << max(shift, 0)


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def select_rows(
    rows: Words, width: i32, chosen: Words, blocks: i64, kept: Words, core: i32, out: Words
) -> i32:
    """Copy the `kept` bits of the `chosen` rows, merging those that agree from `core` on."""
    end: Words = out
    block: i64
    for block in range(blocks):
        bits: u64 = chosen[block]
        while bits:
            row: Words = rows + (64 * block + countr_zero(bits)) * (width + ROW_TAIL)
            bits &= bits - 1
            end = append_row(row, kept, core, out, end, width, 0, ROW_TAIL)
    return (end - out) // (width + ROW_TAIL)


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def deliver(
    rows: Words, height: i32, width: i32, open_bits: Words, core: i32, tallies: Words, size: i64
) -> i64:
    """Add each row to the tallies of its candidates. Return the work done."""
    work: i64 = 0
    tally: Words
    bits: u64
    at: i64
    word: i32
    for word in range(core >> 6 if width > 1 else 0, width):
        candidates: u64 = open_bits[word] & from_bit(core, word)
        if not candidates:
            continue
        bits = candidates
        while bits:
            tally = tallies + (64 * word + countr_zero(bits)) * size
            bits &= bits - 1
            tally[WEIGHT] = tally[KEY] = tally[HOLDERS] = 0
            tally[SHARED] = open_bits[0]
            for at in range(HOLDERS + 1, size):
                tally[at] = 0
        for at in range(height):
            row: Words = rows + at * (width + ROW_TAIL)
            first_word: u64 = row[0]
            weight: u64 = row[width + WEIGHT]
            key: u64 = row[width + KEY]
            bits = row[word] & candidates
            work += 2 * popcount(bits)
            while bits:
                tally = tallies + (64 * word + countr_zero(bits)) * size
                bits &= bits - 1
                tally[WEIGHT] += weight
                tally[KEY] += key
                tally[SHARED] &= first_word
                tally[HOLDERS + (at >> 6)] |= cython.cast(u64, 1) << (at & 63)
    return work


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def first_gained(rows: Words, width: i32, open_bits: Words, tally: Words, size: i64) -> i32:
    """The lowest open bit that a candidate's rows share: at the latest, the candidate itself."""
    shared: u64 = tally[SHARED]
    word: i32 = 0
    while not shared:
        word += 1
        shared = open_bits[word]
        block: i64 = 0
        while shared and block < size - HOLDERS:
            bits: u64 = tally[HOLDERS + block]
            while bits and shared:
                shared &= rows[(64 * block + countr_zero(bits)) * (width + ROW_TAIL) + word]
                bits &= bits - 1
            block += 1
    return 64 * word + countr_zero(shared)
