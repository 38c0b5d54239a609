"""Minimal premises for many conclusions in one depth-first walk.

A set X properly implies m when all rows that contain X have m, and each x in X has a *critical*
row: one that misses only x, and lacks m. This is the test of MMCS (Murakami and Uno, "Efficient
algorithms for dualizing large-scale hypergraphs", 2014), made here for all conclusions at once.

    visit(X, open conclusions):
        for each later attribute a:
            wanted = the open conclusions for which each x in X keeps a critical row that has a
            report X + a → m for each wanted m that no row of X + a lacks
            visit(X + a, the other wanted conclusions)

Attributes are added in a fixed order, so rows that agree on the remaining ones are merged.

Layout: a row is `width` words of attributes, `goals` words of the conclusions that it *lacks*, and
a weight. The nodes of the path lie one after another in `arena`, as `premises.pxd` describes:

    ends of the classes | the extent's rows | each member's critical rows | children
"""

from typing import Any, NamedTuple

import cython
from cython.cimports.libcpp.bit import countr_zero, popcount
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import drained
from cython.cimports.solver_fca.kernels.common.merging import append_row
from cython.cimports.solver_fca.kernels.common.types import I32View, U64View, Words, i32, i64, u64
from cython.cimports.solver_fca.kernels.implications.premises import Node

# One node may have a rule for each pair of attributes, and cannot pause while it reports them.
RULES_BETWEEN_CHECKS = cython.declare(cython.size_t, 1 << 20)


class RuleBatch(NamedTuple):
    """How many rules were found; and if they are kept, their columns. Premises are sparse sets."""

    found: int
    sizes: Any
    members: Any
    conclusions: Any
    supports: Any


@cython.final
@cython.cclass
class Premises:
    """A `split_search.Search` for the proper premises that are not empty.

    Rows are sorted by their highest attributes. `own_conclusion` gives each attribute's bit among
    the conclusions, or -1.
    """

    arguments: tuple[Any, ...]
    budget: Any
    width: i64
    goals: i64
    own_conclusion: I32View
    min_support: i64
    max_size: i64
    keeps_rules: cython.bint
    finished = cython.declare(cython.bint, visibility="readonly")

    arena: vector[u64]
    path: vector[Node]
    premise: vector[i32]
    work: i64

    # For the node being expanded: its candidates, its open conclusions, and a tally for each bit.
    candidates: vector[u64]
    open_goals: vector[u64]
    wanted: vector[u64]
    lacked: vector[u64]
    support: vector[i64]

    count: i64
    checked_rules: cython.size_t
    sizes: vector[i32]
    members: vector[i32]
    conclusions: vector[i32]
    supports: vector[i32]

    def __init__(
        self,
        own_conclusion: Any,
        goals: int,
        min_support: int,
        max_size: int,
        keeps_rules: bool,
        budget: Any,
    ) -> None:
        self.arguments = own_conclusion, goals, min_support, max_size, keeps_rules, budget
        self.own_conclusion, self.goals, self.budget = own_conclusion, goals, budget
        self.min_support, self.max_size, self.keeps_rules = min_support, max_size, keeps_rules
        self.width = len(own_conclusion) // 64 + 1
        self.candidates.resize(self.width)
        self.open_goals.resize(self.goals)
        self.wanted.resize(len(own_conclusion) * self.goals)
        self.lacked.resize(len(own_conclusion) * self.goals)
        self.support.resize(len(own_conclusion))

    def start(self, rows: U64View) -> None:
        """Stand on the empty set. Its open conclusions are those that some row lacks."""
        stride: i64 = self.width + self.goals + 1
        at: i64
        with cython.nogil:
            self.reserve(rows.shape[0] + 1)
            self.arena[0] = rows.shape[0] + 1
            for at in range(rows.shape[0]):
                self.arena[at + 1] = rows[at]
                if self.width <= at % stride < stride - 1:
                    self.open_goals[at % stride - self.width] |= rows[at]
            for at in range(self.own_conclusion.shape[0]):
                self.candidates[at >> 6] |= cython.cast(u64, 1) << (at & 63)
            self.expand(0, 1)

    @property
    def nbytes(self) -> int:
        return 8 * (self.arena.capacity() + self.wanted.size() + self.lacked.size())

    def split(self) -> Any:
        level: i64
        for level in range(cython.cast(i64, self.path.size())):
            node: cython.pointer[Node] = cython.address(self.path[level])
            if node.next_child < node.last_child:
                other: Premises = Premises(*self.arguments)
                other.arena.assign(self.arena.begin(), self.arena.begin() + node.end)
                other.path.assign(self.path.begin(), self.path.begin() + level + 1)
                other.premise = self.premise
                node.last_child = (node.next_child + node.last_child) // 2
                other.path[level].next_child = node.last_child
                return other
        return None

    def advance(self, work: i64) -> RuleBatch:
        with cython.nogil:
            self.work = 0
            while self.work < work and not self.path.empty():
                if self.path.back().next_child < self.path.back().last_child:
                    self.descend()
                else:
                    self.path.pop_back()
        self.finished = self.path.empty()
        found, self.count, self.checked_rules = self.count, 0, 0
        return RuleBatch(
            found,
            drained(cython.address(self.sizes)),
            drained(cython.address(self.members)),
            drained(cython.address(self.conclusions)),
            drained(cython.address(self.supports)),
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def reserve(self, words: i64) -> cython.int:
        if words > cython.cast(i64, self.arena.size()):
            if words > 1 << 17:
                with cython.gil:  # growing copies it
                    self.budget.require_memory(self.nbytes + 10 * words, "the search for premises")
            self.arena.resize(words + words // 4)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def descend(self) -> cython.int:
        """Add the next attribute: rows without it leave their class, or become critical for it."""
        parent: Node = self.path.back()
        self.path[self.path.size() - 1].next_child += 1
        classes: i64 = self.path.size()
        self.reserve(parent.end + classes + 1 + parent.children - parent.rows)
        arena: Words = self.arena.data()
        child: Words = arena + parent.children + parent.next_child * (self.goals + 1)
        bit: i32 = child[0]
        self.premise.resize(classes - 1)
        self.premise.push_back(bit)
        at: i64
        for at in range(self.goals):
            self.open_goals[at] = child[1 + at]
        for at in range(self.width):
            self.candidates[at] = 0
        for at in range(parent.next_child + 1, parent.child_count):
            later: u64 = arena[parent.children + at * (self.goals + 1)]
            self.candidates[later >> 6] |= cython.cast(u64, 1) << (later & 63)

        ends: Words = arena + parent.end
        out: i64 = parent.end + classes + 1
        extent_end: i64 = arena[parent.ends]
        out = ends[0] = self.select(parent.rows, extent_end, bit, True, out, True)
        if not self.can_conclude(parent.end + classes + 1, out):
            return 0
        for at in range(1, classes):
            first: i64 = arena[parent.ends + at - 1]
            out = ends[at] = self.select(first, arena[parent.ends + at], bit, True, out, False)
        ends[classes] = self.select(parent.rows, extent_end, bit, False, out, False)
        self.work += 64 + parent.children - parent.rows
        return self.expand(parent.end, classes + 1)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def select(
        self, first: i64, stop: i64, bit: i32, having: u64, out: i64, is_extent: cython.bint
    ) -> i64:
        """Copy the rows that have the bit, or lack it, merging them. Return where they end."""
        # Constant widths let the compiler drop the loops over words.
        if self.width == 1 and self.goals == 1:
            return self.select_words(first, stop, bit, having, out, is_extent, 1, 1)
        if self.width == 2 and self.goals == 2:
            return self.select_words(first, stop, bit, having, out, is_extent, 2, 2)
        return self.select_words(first, stop, bit, having, out, is_extent, self.width, self.goals)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def select_words(
        self,
        first: i64,
        stop: i64,
        bit: i32,
        having: u64,
        out: i64,
        is_extent: cython.bint,
        width: i64,
        goals: i64,
    ) -> i64:
        arena: Words = self.arena.data()
        candidates: Words = self.candidates.data()
        open_goals: Words = self.open_goals.data()
        stride: i64 = width + goals + 1
        end: Words = arena + out
        at: i64
        row: Words = arena + first - stride
        while row + stride < arena + stop:
            row += stride
            if (row[bit >> 6] >> (bit & 63) & 1) != having:
                continue
            any_candidate: u64 = 0
            any_goal: u64 = is_extent
            for at in range(width):
                any_candidate |= row[at] & candidates[at]
            for at in range(goals):
                any_goal |= row[width + at] & open_goals[at]
            if any_candidate and any_goal:
                end = append_row(row, candidates, 0, arena + out, end, width, goals, 1)
        return end - arena

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def can_conclude(self, first: i64, stop: i64) -> cython.bint:
        """Close the conclusions that a row with every candidate lacks: nothing can exclude it."""
        at: i64
        while first < stop:
            row: Words = self.arena.data() + first
            missing: u64 = 0
            for at in range(self.width):
                missing |= row[at] ^ self.candidates[at]
            if not missing:
                for at in range(self.goals):
                    self.open_goals[at] &= ~row[self.width + at]
            first += self.width + self.goals + 1
        remaining: u64 = 0
        for at in range(self.goals):
            remaining |= self.open_goals[at]
        return remaining != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def expand(self, ends: i64, classes: i64) -> cython.int:
        """Report the rules that one more attribute makes, and keep the node if it has children."""
        goals: i64 = self.goals
        node: Node = Node(ends + classes, ends, self.arena[ends + classes - 1], 0, 0, 0, 0)
        word: i64
        at: i64
        bits: u64
        bit: i64
        count: i64 = 0
        for word in range(self.width):
            bits = self.candidates[word]
            count += popcount(bits)
            while bits:
                bit = 64 * word + countr_zero(bits)
                bits &= bits - 1
                self.support[bit] = 0
                for at in range(goals):
                    self.wanted[bit * goals + at] = self.open_goals[at]
                    self.lacked[bit * goals + at] = 0
        for at in range(1, classes):
            self.deliver(self.arena[ends + at - 1], self.arena[ends + at], False)
            if not self.require_critical():
                return 0
        self.deliver(node.rows, self.arena[ends], True)

        self.reserve(node.children + count * (goals + 1))
        for word in range(self.width):
            bits = self.candidates[word]
            while bits:
                bit = 64 * word + countr_zero(bits)
                bits &= bits - 1
                if self.support[bit] < self.min_support:
                    continue
                child: Words = self.arena.data() + node.children + node.child_count * (goals + 1)
                child[0] = bit
                still_open: u64 = 0
                for at in range(goals):
                    wanted: u64 = self.wanted[bit * goals + at]
                    child[1 + at] = wanted & self.lacked[bit * goals + at]
                    still_open |= child[1 + at]
                    if wanted ^ child[1 + at]:
                        self.report(bit, at, wanted ^ child[1 + at])
                node.child_count += still_open != 0
        # The last child has no later attribute to take.
        node.last_child = node.child_count - 1
        node.end = node.children + node.child_count * (goals + 1)
        if node.last_child > 0 and classes < self.max_size:
            self.path.push_back(node)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def deliver(self, first: i64, stop: i64, weighs: cython.bint) -> cython.void:
        """For each candidate, gather what the rows that have it lack."""
        width: i64 = self.width
        goals: i64 = self.goals
        lacked: Words = self.lacked.data()
        word: i64
        at: i64
        row: Words = self.arena.data() + first
        while row < self.arena.data() + stop:
            for word in range(width):
                bits: u64 = row[word] & self.candidates[word]
                self.work += 2 * goals * popcount(bits)
                while bits:
                    bit: i64 = 64 * word + countr_zero(bits)
                    bits &= bits - 1
                    lacked[bit * goals] |= row[width]
                    for at in range(1, goals):
                        lacked[bit * goals + at] |= row[width + at]
                    if weighs:
                        self.support[bit] += row[width + goals]
            row += width + goals + 1

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def require_critical(self) -> cython.bint:
        """Keep the conclusions that the delivered class lacks. Is any candidate left?"""
        goals: i64 = self.goals
        wanted: Words = self.wanted.data()
        lacked: Words = self.lacked.data()
        left: u64 = 0
        word: i64
        at: i64
        for word in range(self.width):
            bits: u64 = self.candidates[word]
            kept: u64 = 0
            while bits:
                first: i64 = (64 * word + countr_zero(bits)) * goals
                remaining: u64 = 0
                for at in range(first, first + goals):
                    wanted[at] &= lacked[at]
                    remaining |= wanted[at]
                    lacked[at] = 0
                kept |= bits & -bits & -cython.cast(u64, remaining != 0)
                bits &= bits - 1
            self.candidates[word] = kept
            left |= kept
        return left != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def report(self, bit: i32, word: i64, implied: u64) -> cython.int:
        """The premise with `bit` added implies these conclusions, the trivial one aside."""
        own: i32 = self.own_conclusion[bit]
        if own >> 6 == word:
            implied &= ~(cython.cast(u64, 1) << (own & 63))
        self.count += popcount(implied)
        if self.supports.size() > self.checked_rules + RULES_BETWEEN_CHECKS:
            self.checked_rules = self.supports.size()
            with cython.gil:  # growing them, and handing them over, each copy them
                self.budget.check()
                size: i64 = 3 * 4 * (3 * self.supports.size() + self.members.size())
                self.budget.require_memory(self.nbytes + size, "the rules that extend one premise")
        while implied and self.keeps_rules:
            self.work += 8 + self.premise.size()
            self.sizes.push_back(self.premise.size() + 1)
            self.members.insert(self.members.end(), self.premise.begin(), self.premise.end())
            self.members.push_back(bit)
            self.conclusions.push_back(64 * word + countr_zero(implied))
            self.supports.push_back(self.support[bit])
            implied &= implied - 1
        return 0
