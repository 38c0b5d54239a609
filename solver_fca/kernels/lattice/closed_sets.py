"""List the closed attribute sets of a context, in slices that threads can share.

    for each seed attribute a:
        group the rows that have a, intersecting those that agree after a
        give a bit to each attribute that these groups need
        walk the subtree of a's closure, recording each concept

Layout: the input is sparse, as offsets and members. A seed's groups are sparse sets too, and become
rows of bits only in the walk. A `Recorder` keeps what is wanted of each concept.
"""

from typing import Any

import cython
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import ints_of
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32View,
    I64View,
    Ints,
    Words,
    i32,
    i64,
    u8,
    u64,
)
from cython.cimports.solver_fca.kernels.lattice.closed_sets import Use
from cython.cimports.solver_fca.kernels.lattice.frame import COMMON, KEY, UNIQUE, WEIGHT
from cython.cimports.solver_fca.kernels.lattice.hubs import Hubs, Span
from cython.cimports.solver_fca.kernels.lattice.recorders import Recorder
from cython.cimports.solver_fca.kernels.lattice.walk import Walk

LARGE_GROUPS = cython.declare(i64, 1 << 18)  # members, which then count against the memory limit


@cython.final
@cython.cclass
class ClosedSets:
    """The concepts below a range of seeds, in the depth-first order of Close-by-One.

    Seed -1 is the whole context, which suits dense data. Seed `a` is the subtree of the top's
    child by attribute `a`. It sees only the attributes that occur with `a`, so sparse data with
    thousands of attributes still gets short rows.

    `rows` and `columns` are ascending sets, with the rows sorted by `incidence.order_by_suffix`.
    Each row gets a pseudo-random key, which depends on `salt`. `recorder` makes a `Recorder`, and
    `chain_starts` are the walk's.
    """

    arguments: tuple[Any, ...]
    hubs: Hubs
    height: i64
    column_offsets: I64View
    column_members: I32View
    seed: i32
    stop: i32
    recorder: Recorder
    salt: u64
    walk: Walk
    finished = cython.declare(cython.bint, visibility="readonly")

    # The merged rows of the current seed, as sparse sets.
    group_ends: vector[i64]
    group_members: vector[i32]
    group_weights: vector[i32]
    group_keys: vector[u64]
    group_is_unique: vector[u8]
    labels: vector[i32]
    seen: vector[i32]
    uses: vector[Use]

    def __init__(
        self,
        rows: Any,
        columns: Any,
        min_support: int,
        min_size: int,
        recorder: Any,
        chain_starts: Any,
        salt: int,
        seeds: range,
        budget: Any,
    ) -> None:
        self.arguments = rows, columns, min_support, min_size, recorder, chain_starts, salt
        self.hubs, self.height = Hubs(rows), len(rows)
        self.column_offsets, self.column_members = columns.offsets, columns.members
        self.seed, self.stop = seeds.start, seeds.stop
        self.recorder, self.salt = recorder(), salt
        self.walk = Walk(min_support, min_size, chain_starts, budget)

    @property
    def nbytes(self) -> int:
        return 8 * self.walk.arena.capacity() + 4 * self.group_members.capacity()

    def split(self) -> Any:
        """Give up a last part of what remains, as a new search, if there is any."""
        middle = (self.seed + self.stop) // 2
        walk: Walk | None = self.walk.split() if middle == self.stop else None
        if middle == self.stop and walk is None:
            return None
        other: ClosedSets = ClosedSets(*self.arguments, range(middle, self.stop), self.walk.budget)  # type: ignore[call-arg]
        if walk is not None:
            other.walk = walk
        self.stop = middle
        return other

    def advance(self, work: i64) -> Any:
        """Search for about this much `work`, and return what was recorded."""
        walk: Walk = self.walk
        with cython.nogil:
            walk.work = 0
            while walk.work < work:
                if not walk.advance():
                    if self.seed == self.stop:
                        self.finished = True
                        break
                    self.seed += 1
                    if not self.start(self.seed - 1):
                        continue
                if cython.cast(i64, walk.intent.size()) >= walk.min_size:
                    self.recorder.add(walk)
        return self.recorder.drain()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def start(self, seed: i32) -> cython.int:
        """Stand the walk on the seed's concept. Return 0 if that is another seed's to find."""
        self.group_rows(seed)
        self.choose_labels(seed)
        self.walk.load(self.group_weights.size(), self.labels.data(), self.labels.size())
        uses: cython.pointer[Use] = self.uses.data()
        width: i64 = self.walk.frame.width
        group: i64
        at: i64
        for group in range(cython.cast(i64, self.group_weights.size())):
            row: Words = self.walk.row(group)
            for at in range(self.group_ends[group], self.group_ends[group + 1]):
                bit: i32 = uses[self.group_members[at]].bit
                if bit >= 0:
                    row[bit >> 6] |= cython.cast(u64, 1) << (bit & 63)
            kind: u64 = UNIQUE if self.group_is_unique[group] else COMMON
            row[width + WEIGHT] = kind << 32 | self.group_weights[group]
            row[width + KEY] = self.group_keys[group]
        return self.walk.start(uses[seed].bit if seed >= 0 else -1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def choose_labels(self, seed: i32) -> cython.int:
        """Give a bit to each attribute of the groups that needs one.

        An attribute before the seed that only one group has is replaced by marking that group as
        UNIQUE. Otherwise a column of identifiers would make the rows as wide as they are many.
        """
        self.uses.resize(self.column_offsets.shape[0])
        uses: cython.pointer[Use] = self.uses.data()
        label: i32
        for label in self.seen:
            uses[label].support = 0
        self.seen.clear()
        group: i32
        at: i64
        for group in range(cython.cast(i32, self.group_weights.size())):
            for at in range(self.group_ends[group], self.group_ends[group + 1]):
                use: cython.pointer[Use] = uses + self.group_members[at]
                if not use.support:
                    self.seen.push_back(self.group_members[at])
                use.only_group = -1 if use.support else group
                use.support += self.group_weights[group]
        self.group_is_unique.assign(self.group_weights.size(), 0)
        for label in self.seen:
            if label < seed and uses[label].only_group >= 0:
                self.group_is_unique[uses[label].only_group] = True
        self.labels.clear()
        for label in self.seen:
            use = uses + label
            use.bit = -1
            if label == seed or (
                use.support >= self.walk.min_support
                and (use.only_group < 0 or not self.group_is_unique[use.only_group])
            ):
                self.labels.push_back(label)
        sort(self.labels.begin(), self.labels.end())
        for at in range(cython.cast(i64, self.labels.size())):
            uses[self.labels[at]].bit = at
        self.walk.work += 32 * self.labels.size()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def group_rows(self, seed: i32) -> cython.int:
        """Collect the rows that have the seed, intersecting neighbours that agree after it."""
        self.group_ends.assign(1, 0)
        self.group_members.clear()
        self.group_weights.clear()
        self.group_keys.clear()
        first: i64 = 0 if seed < 0 else self.column_offsets[seed]
        last: i64 = self.height if seed < 0 else self.column_offsets[seed + 1]
        if seed >= 0:
            self.hubs.choose(seed, ints_of(self.column_members) + first, last - first)
            self.walk.work += 4 * self.hubs.work
        span = cython.declare(Span)
        at: i64
        for at in range(first, last):
            index: i64 = at if seed < 0 else self.column_members[at]
            self.hubs.read(index, cython.address(span))
            row: ConstInts = span.start
            size: i64 = span.end - span.start
            self.walk.work += 4 * size + 4
            key: u64 = scrambled(index + (self.salt << 32))
            if at > first:
                start: i64 = self.group_ends[self.group_ends.size() - 2]
                group: Ints = self.group_members.data() + start
                group_size: i64 = self.group_ends.back() - start
                if agree_from(seed, group, group_size, row, size):
                    self.group_members.resize(start + intersect(group, group_size, row, size))
                    self.group_ends[self.group_ends.size() - 1] = self.group_members.size()
                    self.group_weights[self.group_weights.size() - 1] += 1
                    self.group_keys[self.group_keys.size() - 1] += key
                    continue
            needed: i64 = self.group_members.size() + size
            if needed > max(cython.cast(i64, self.group_members.capacity()), LARGE_GROUPS):
                with cython.gil:  # growing doubles them, and copies them
                    self.walk.budget.require_memory(3 * 4 * needed, "the search for concepts")
            self.group_members.insert(self.group_members.end(), row, row + size)
            self.group_ends.push_back(self.group_members.size())
            self.group_weights.push_back(1)
            self.group_keys.push_back(key)
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def agree_from(
    seed: i32,
    one: Ints,
    size: i64,
    other: ConstInts,
    other_size: i64,
) -> cython.bint:
    """Whether two ascending sets, which both hold the seed if there is one, agree after it."""
    while size and other_size and one[size - 1] == other[other_size - 1]:
        if one[size - 1] == seed:
            return True
        size -= 1
        other_size -= 1
    return size == 0 and other_size == 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def intersect(one: Ints, size: i64, other: ConstInts, other_size: i64) -> i64:
    """Keep in `one` what `other` has too, and return how much that is."""
    kept: i64 = 0
    place: i64 = 0
    at: i64
    for at in range(size):
        while place < other_size and other[place] < one[at]:
            place += 1
        if place < other_size and other[place] == one[at]:
            one[kept] = one[at]
            kept += 1
    return kept


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scrambled(number: u64) -> u64:
    """SplitMix64's output for this step."""
    number = (number + 1) * cython.cast(u64, 0x9E3779B97F4A7C15)
    number = (number ^ (number >> 30)) * cython.cast(u64, 0xBF58476D1CE4E5B9)
    number = (number ^ (number >> 27)) * cython.cast(u64, 0x94D049BB133111EB)
    return number ^ (number >> 31)
