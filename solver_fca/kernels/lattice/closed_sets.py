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
from cython.cimports.libc.string import memcpy
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import ints_of, prefetch_ahead
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32View,
    I64View,
    Ints,
    Words,
    i32,
    i64,
    u64,
)
from cython.cimports.solver_fca.kernels.lattice.closed_sets import Group, Use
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
    `horizons` are the walk's.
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

    groups: vector[Group]  # after one that is empty
    members: vector[i32]  # of the groups, and then room
    labels: vector[i32]
    seen: vector[i32]
    seen_count: i64
    uses: vector[Use]

    def __init__(
        self,
        rows: Any,
        columns: Any,
        min_support: int,
        min_size: int,
        recorder: Any,
        horizons: Any,
        salt: int,
        seeds: range,
        budget: Any,
    ) -> None:
        self.arguments = rows, columns, min_support, min_size, recorder, horizons, salt
        self.hubs, self.height = Hubs(rows, rows.longest), len(rows)
        self.column_offsets, self.column_members = columns.offsets, columns.members
        self.seed, self.stop = seeds.start, seeds.stop
        self.recorder, self.salt = recorder(), salt
        self.walk = Walk(min_support, min_size, horizons, budget)

    @property
    def nbytes(self) -> int:
        return 8 * self.walk.arena.capacity() + 4 * self.members.capacity()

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
                        self.recorder.add_failed_seed(walk)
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
        spare: i64 = self.labels.size()
        self.walk.load(self.groups.size() - 1, self.labels.data(), spare)
        uses: cython.pointer[Use] = self.uses.data()
        members: ConstInts = self.members.data()
        width: i64 = self.walk.frame.width
        index: i64
        at: i64
        for index in range(1, cython.cast(i64, self.groups.size())):
            group: Group = self.groups[index]
            row: Words = self.walk.row(index - 1)
            for at in range(self.groups[index - 1].end, group.end):
                bit: i32 = uses[members[at]].place
                row[bit >> 6] |= cython.cast(u64, 1) << (bit & 63)
            row[spare >> 6] &= ~(cython.cast(u64, 1) << (spare & 63))
            kind: u64 = UNIQUE if group.is_unique else COMMON
            row[width + WEIGHT], row[width + KEY] = kind << 32 | group.weight, group.key
        return self.walk.start(uses[seed].place if seed >= 0 else -1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def choose_labels(self, seed: i32) -> cython.int:
        """Give a bit to each attribute of the groups that needs one.

        An attribute before the horizon that only one group has is replaced by marking that group as
        UNIQUE. Otherwise a column of identifiers would make the rows as wide as they are many.
        """
        self.count_uses()
        uses: cython.pointer[Use] = self.uses.data()
        groups: cython.pointer[Group] = self.groups.data()
        seen: Ints = self.seen.data()
        horizon: i32 = self.walk.horizon(seed)
        frequent: i64 = 0  # those that are moved to the front of `seen`
        label: i32
        at: i64
        for at in range(self.seen_count):
            label = seen[at]
            seen[at], seen[frequent] = seen[frequent], label
            frequent += uses[label].support >= self.walk.min_support
        for at in range(frequent):
            group: cython.pointer[Group] = groups + uses[seen[at]].place
            group.is_unique |= (seen[at] < horizon) & (uses[seen[at]].support == group.weight)
        self.labels.clear()
        for at in range(frequent):
            group = groups + uses[seen[at]].place
            if seen[at] == seed or not (group.is_unique and uses[seen[at]].support == group.weight):
                self.labels.push_back(seen[at])
        sort(self.labels.begin(), self.labels.end())
        for at in range(self.seen_count):
            uses[seen[at]].place = self.labels.size()
        for at in range(cython.cast(i64, self.labels.size())):
            uses[self.labels[at]].place = at
        self.walk.work += 32 * self.labels.size()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def count_uses(self) -> cython.int:
        """Find the support of each attribute within the groups, and list those that are `seen`."""
        self.uses.resize(self.column_offsets.shape[0])
        self.seen.resize(self.column_offsets.shape[0])
        uses: cython.pointer[Use] = self.uses.data()
        seen: Ints = self.seen.data()
        members: ConstInts = self.members.data()
        at: i64
        for at in range(self.seen_count):
            uses[seen[at]].support = 0
        count: i64 = 0
        index: i32
        for index in range(1, cython.cast(i32, self.groups.size())):
            group: Group = self.groups[index]
            for at in range(self.groups[index - 1].end, group.end):
                label: i32 = members[at]
                support: i32 = uses[label].support
                # Write it either way, and count it only if it is new: no branch to miss.
                seen[count] = label
                count += support == 0
                uses[label] = Use(support + group.weight, index)
        self.seen_count = count
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def group_rows(self, seed: i32) -> cython.int:
        """Collect the rows that have the seed, intersecting neighbours that agree after it."""
        self.groups.assign(1, Group(0, 0, 0, False))
        first: i64 = 0 if seed < 0 else self.column_offsets[seed]
        last: i64 = self.height if seed < 0 else self.column_offsets[seed + 1]
        holders: ConstInts = ints_of(self.column_members)
        offsets: cython.pointer[cython.const[i64]] = cython.address(self.hubs.offsets[0])
        if seed >= 0:
            self.hubs.choose(seed, self.walk.horizon(seed), holders + first, last - first)
            self.walk.work += 4 * self.hubs.work
        span = cython.declare(Span)
        at: i64
        for at in range(first, last):
            index: i64 = at if seed < 0 else self.column_members[at]
            if seed >= 0:
                prefetch_ahead(offsets, self.hubs.members, holders, at, last)
            self.hubs.read(index, cython.address(span))
            self.add_row(seed, span.start, span.end - span.start, index)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def add_row(self, seed: i32, row: ConstInts, size: i64, index: i64) -> cython.int:
        self.walk.work += 2 * size + 4
        key: u64 = scrambled(index + (self.salt << 32))
        last: cython.pointer[Group] = cython.address(self.groups.back())
        if last.weight:
            start: i64 = (last - 1).end
            shared: Ints = self.members.data() + start
            if agree_from(seed, shared, last.end - start, row, size):
                last.end = start + intersect(shared, last.end - start, row, size)
                last.weight += 1
                last.key += key
                return 0
        if last.end + size > cython.cast(i64, self.members.size()):
            if last.end + size > LARGE_GROUPS:
                with cython.gil:  # growing doubles them, and copies them
                    needed: i64 = 3 * 4 * (last.end + size)
                    self.walk.budget.require_memory(needed, "the search for concepts")
            self.members.resize(2 * (last.end + size))
        memcpy(self.members.data() + last.end, row, 4 * size)
        self.groups.push_back(Group(last.end + size, key, 1, False))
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
