"""The Duquenne-Guigues basis, by Close-by-One over the intents and pseudo-intents.

    visit(B, core):                         # B is closed under the rules found so far
        if B'' is larger than B, record the rule B → B'', and go on from B''
        for each candidate m after the core, from the last down:
            close B + m under the rules; if that adds nothing before m, visit(the result, m)

This is LinCbO (Janostik, Konecny and Krajča, 2021). Instead of a counter for every rule, each level
keeps only the *live* rules, which can still fire below it, ordered by the first attribute that they
miss. Those lists, like the rows, shrink quickly with depth.

Layout: a set is `width` words, a row is a set and a weight, and a rule is two sets. `rows`, `sets`
and `live` are stacks, in which each `Level` of the path has a stretch. A set's *signature* is the
union of its words, by which most premises are seen not to fit without being read.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import is_sorted, lower_bound, sort
from cython.cimports.libcpp.bit import countl_zero, countr_zero
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import words_of
from cython.cimports.solver_fca.kernels.common.merging import append_row
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import Ints, U64View, Words, i32, i64, u32, u64
from cython.cimports.solver_fca.kernels.implications.basis import Level
from cython.cimports.solver_fca.kernels.implications.found_rules import Clashes, FoundRules


def pseudo_intents(rows: U64View, attributes: int, budget: Any) -> tuple[Any, Any]:
    """Each pseudo-intent followed by its closure, as words; and their supports.

    A row is `attributes // 64 + 1` words and a weight. Rows are sorted by their highest attributes.
    """
    search: Search = Search(rows, attributes, budget)
    with cython.nogil:
        search.run()
    words, supports = zip(search.rules.arrays(), search.clashes.rules.arrays(), strict=True)
    return np.concatenate(words), np.concatenate(supports)


@cython.final
@cython.cclass
class Search:
    meter: Meter
    width: i64
    everything: vector[u64]
    rules: FoundRules  # other than the clashes
    signatures: vector[u64]
    clashes: Clashes
    has_clashes: cython.bint

    path: vector[Level]
    # Stacks, of which each level has a stretch.
    rows: vector[u64]
    sets: vector[u64]  # a level's intent, the attributes it may gain, and those still to be tried
    live: vector[u64]  # the first missing attribute in the high half, the rule's complement below
    # For each attribute and depth, the first attribute that its test gained there.
    gains: vector[i32]

    def __init__(self, rows: U64View, attributes: int, budget: Any) -> None:
        self.meter = Meter(budget)
        self.width = attributes // 64 + 1
        self.rules, self.clashes = (
            FoundRules(self.width, self.meter),
            Clashes(self.width, self.meter),
        )
        self.rows.assign(words_of(rows), words_of(rows) + rows.shape[0])
        self.everything.assign(self.width, ~cython.cast(u64, 0))
        self.everything[self.width - 1] = (1 << attributes % 64) - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self) -> cython.int:
        width: i64 = self.width
        at: i64
        self.sets.assign(3 * width, 0)
        for at in range(width):
            self.sets[width + at] = self.everything[at]
        self.enter(0, self.rows.size(), -1)
        while not self.path.empty():
            depth: i64 = self.path.size()
            self.sets.resize(
                max(self.sets.size(), cython.cast(cython.size_t, 3 * width * (depth + 1)))
            )
            untried: Words = self.sets.data() + 3 * width * depth - width
            at = width - 1
            while at >= 0 and not untried[at]:
                at -= 1
            if at < 0:
                self.path.pop_back()
                continue
            # From the last attribute down, so that every set comes after its subsets.
            attribute: i32 = 64 * at + 63 - countl_zero(untried[at])
            untried[at] ^= cython.cast(u64, 1) << (attribute & 63)
            gained: i32 = self.close(attribute)
            self.gains[64 * width * (depth - 1) + attribute] = gained
            if gained == attribute:
                self.enter(self.path.back().rows, self.path.back().rows_end, attribute)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2, check=False)
    def close(self, attribute: i32) -> i32:
        """Close the intent and one more attribute under the rules, as the next level's set.

        Return the attribute, or at the first sign of failure an earlier one that it brings.
        """
        width: i64 = self.width
        level: cython.pointer[Level] = cython.address(self.path.back())
        intent: Words = self.sets.data() + 3 * width * (self.path.size() - 1)
        grown: Words = intent + 3 * width
        at: i64
        for at in range(width):
            grown[at] = intent[at]
        grown[attribute >> 6] |= cython.cast(u64, 1) << (attribute & 63)
        # The intent is closed, so the first rule to fire misses just this attribute.
        fresh: i64 = level.usable
        while level.usable > level.live and self.live[level.usable - 1] >> 32 >= cython.cast(
            u64, attribute
        ):
            level.usable -= 1
        changed: cython.bint = False
        for at in range(level.usable, fresh):
            changed |= self.fire(rule_of(self.live[at]), grown)
        self.meter.spend(16 + width * (1 + fresh - level.usable))
        while True:
            is_everything: cython.bint = self.has_clashes and self.clashes.arise(intent, grown)
            if not (changed or is_everything):
                return attribute
            for at in range(width):
                grown[at] = self.everything[at] if is_everything else grown[at]
                gained: u64 = grown[at] & ~intent[at]
                if gained and 64 * at + countr_zero(gained) < attribute:
                    return 64 * at + countr_zero(gained)
                if gained & ~intent[width + at]:  # an ancestor saw that attribute fail
                    return -1
            if is_everything or not self.fire_any(level, intent, grown):
                return attribute

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def fire_any(self, level: cython.pointer[Level], intent: Words, grown: Words) -> cython.int:
        """Apply the live rules whose first missing attribute has come, and all the newer rules."""
        outside: u64 = ~self.signature(grown)
        changed: cython.bint = False
        entry: Words = self.live.data() + level.usable
        end: Words = self.live.data() + level.live_end
        work: i64 = self.signatures.size() - level.known
        at: i64
        for at in range(self.width):
            bits: u64 = grown[at] & ~intent[at]
            while bits and entry < end:
                attribute: u64 = 64 * at + countr_zero(bits)
                bits &= bits - 1
                entry = lower_bound(entry, end, attribute << 32)
                while entry < end and entry[0] >> 32 == attribute:
                    if not self.signatures[rule_of(entry[0])] & outside:
                        changed |= self.fire(rule_of(entry[0]), grown)
                    entry += 1
                    work += 1
        for at in range(level.known, cython.cast(i64, self.signatures.size())):
            if not self.signatures[at] & outside:
                changed |= self.fire(at, grown)
        self.meter.spend(2 * work + 8 * self.width)
        return changed

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def signature(self, words: Words) -> u64:
        united: u64 = 0
        at: i64
        for at in range(self.width):
            united |= words[at]
        return united

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def fire(self, rule: i64, grown: Words) -> cython.bint:
        """Apply a rule, and return whether it added anything."""
        premise: Words = self.rules.words.data() + 2 * self.width * rule
        added: u64 = 0
        at: i64
        for at in range(self.width):
            if premise[at] & ~grown[at]:
                return False
        for at in range(self.width):
            added |= premise[self.width + at] & ~grown[at]
            grown[at] |= premise[self.width + at]
        return added != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def inherit_candidates(self, core: i32) -> cython.void:
        """The later attributes, less those whose test gained something before the new core."""
        depth: i64 = self.path.size() - 1
        candidates: Words = self.sets.data() + 3 * self.width * depth + self.width
        gains: Ints = self.gains.data() + 64 * self.width * depth
        word: i64
        for word in range(self.width):
            bits: u64 = candidates[word]
            kept: u64 = 0
            while bits:
                bit: i32 = 64 * word + countr_zero(bits)
                kept |= bits & -bits if bit > core and gains[bit] >= core else 0
                bits &= bits - 1
            candidates[3 * self.width + word] = kept

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def enter(self, first_row: i64, rows_end: i64, core: i32) -> cython.int:
        """Derive the next level's set, record it if it is no intent, and go on from its closure."""
        width: i64 = self.width
        closed: Words = self.sets.data() + 3 * width * self.path.size()
        candidates: Words = closed + width
        closure: Words = candidates + width
        level: Level = Level(rows_end, rows_end, 0, 0, 0, 0)
        level.rows_end = self.select(first_row, rows_end, closed, core)
        support: i64 = 0
        at: i64
        for at in range(width):
            closure[at] = self.everything[at]
        row: i64 = level.rows
        while row < level.rows_end:
            for at in range(width):
                closure[at] &= self.rows[row + at]
            support += self.rows[row + width]
            row += width + 1
        added: u64 = 0
        left_out: u64 = 0
        for at in range(width):
            added |= closure[at] ^ closed[at]
            left_out |= closure[at] ^ self.everything[at]
        if (
            added
            and core >= 0
            and not left_out
            and self.clashes.add(self.sets.data(), closed, closure, support)
        ):
            self.has_clashes = True
        elif added:
            self.rules.add(closed, closure, support)
            self.signatures.push_back(self.signature(closed))
        if added and core >= 0:
            # From now on the new rule fires wherever the core is added below the parent.
            at = 0
            while closure[at] == closed[at]:
                at += 1
            gained: i32 = 64 * at + countr_zero(closure[at] ^ closed[at])
            self.gains[64 * width * (self.path.size() - 1) + core] = min(core, gained)
        if not left_out:
            return 0
        if core >= 0:
            self.inherit_candidates(core)
        remaining: u64 = 0
        forbidden: u64 = 0
        for at in range(width):
            forbidden |= closure[at] & ~(closed[at] | candidates[at])
            closed[at] = closure[at]
            candidates[at] &= ~closure[at]
            closure[at] = candidates[at]  # the place now holds those still to be tried
            remaining |= candidates[at]
        if remaining and not forbidden:
            self.gather_live(cython.address(level), closed, candidates)
            self.path.push_back(level)
            self.gains.resize(
                max(self.gains.size(), cython.cast(cython.size_t, 64 * width * self.path.size()))
            )
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def select(self, first: i64, stop: i64, closed: Words, core: i32) -> i64:
        """Push the rows that contain a set, merging those that agree after the core."""
        width: i64 = self.width
        self.rows.resize(max(self.rows.size(), cython.cast(cython.size_t, 2 * stop - first)))
        self.meter.spend(16 + stop - first)
        row: Words = self.rows.data() + first
        start: Words = self.rows.data() + stop
        out: Words = start
        at: i64
        while row < start:
            missing: u64 = 0
            for at in range(width):
                missing |= closed[at] & ~row[at]
            if not missing:
                out = append_row(row, self.everything.data(), core + 1, start, out, width, 0, 1)
            row += width + 1
        return out - self.rows.data()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def gather_live(
        self, level: cython.pointer[Level], intent: Words, candidates: Words
    ) -> cython.int:
        """Give a new level the rules that only candidates keep from firing."""
        level.known = self.signatures.size()
        if self.path.empty():
            return 0
        parent: Level = self.path.back()
        self.live.resize(parent.live_end)
        at: i64
        outside: u64 = ~(self.signature(intent) | self.signature(candidates))
        for at in range(parent.usable, parent.live_end):
            first: u64 = self.live[at] >> 32
            rule: u32 = rule_of(self.live[at])
            if (intent[first >> 6] | candidates[first >> 6]) >> (
                first & 63
            ) & 1 and not self.signatures[rule] & outside:
                self.keep_if_live(rule, intent, candidates)
        # Later rules tend to miss earlier attributes, so this order leaves little to sort.
        for at in range(level.known - 1, parent.known - 1, -1):
            self.keep_if_live(at, intent, candidates)
        level.live = parent.live_end
        level.usable = level.live_end = self.live.size()
        if not is_sorted(self.live.begin() + level.live, self.live.end()):
            sort(self.live.begin() + level.live, self.live.end())
        return self.meter.spend(4 * (parent.live_end - parent.usable + level.known - parent.known))

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(-1, check=False)
    def keep_if_live(self, rule: u64, intent: Words, candidates: Words) -> cython.int:
        premise: Words = self.rules.words.data() + 2 * self.width * rule
        first_missing: i64 = -1
        at: i64
        for at in range(self.width - 1, -1, -1):
            missing: u64 = premise[at] & ~intent[at]
            if missing & ~candidates[at]:
                return 0
            if missing:
                first_missing = 64 * at + countr_zero(missing)
        if first_missing >= 0:
            self.live.push_back(first_missing << 32 | cython.cast(u32, ~rule))
        return 0


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def rule_of(entry: u64) -> u32:
    return ~entry
