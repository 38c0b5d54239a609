"""GreConD, the greedy cover of Belohlavek and Vychodil (2010).

    while crosses are uncovered:
        start with all the objects
        while that covers more: add the attribute whose closure covers most of what is left
        take that concept

What one attribute's concept covers can only shrink, so its last score rules out most first tries.
Later tries skip an attribute that gives the same concept as an earlier one, as a hub's all do.

Layout: `columns` and `uncovered` have `width` words of objects for each attribute. `places` lists
the words in which the current extent has objects, and `trial` those of an extent being scored.
"""

from typing import Any

import cython
from cython.cimports.libcpp.bit import countr_zero, popcount
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import drained, words_of
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    ConstWords,
    I32View,
    I64View,
    U64View,
    Words,
    i32,
    i64,
    u64,
)


@cython.final
@cython.cclass
class GreConD:
    meter: Meter
    offsets: I64View
    members: I32View
    all_columns: U64View
    columns: ConstWords
    width: i64
    uncovered: vector[u64]
    first_scores: vector[i64]
    scored_in: vector[i64]  # the last round that scored the attribute's concept
    round: i64
    extent: vector[u64]
    places: vector[i32]
    trial: vector[i32]
    intent: vector[i32]

    def __init__(self, rows: Any, columns: Any, budget: Any) -> None:
        """`columns` is a matrix of words."""
        self.meter = Meter(budget)
        self.offsets, self.members = rows.offsets, rows.members
        self.all_columns, self.width = columns.ravel(), columns.shape[1]
        self.columns = words_of(self.all_columns)
        self.uncovered.assign(self.columns, self.columns + self.all_columns.shape[0])
        self.scored_in.resize(len(columns))
        self.first_scores.assign(
            cython.cast(i64, len(columns)), cython.cast(i64, len(rows.members))
        )

    def next_factor(self) -> tuple[Any, int]:
        """Its intent, and how many more crosses it covers. Some must be left."""
        covered: i64 = 0
        last: i64 = 0
        at: i64
        place: i32
        with cython.nogil:
            self.extent.assign(self.width, ~cython.cast(u64, 0))
            self.places.clear()
            for at in range(self.width):
                self.places.push_back(at)
            best: i64 = self.best_addition(0)
            while best >= 0:
                covered = self.score(best)
                self.places = self.trial
                for place in self.places:
                    self.extent[place] &= self.columns[best * self.width + place]
                last = best
                best = self.best_addition(covered)
            self.score(last)
            for at in range(cython.cast(i64, self.intent.size())):
                for place in self.places:
                    self.uncovered[self.intent[at] * self.width + place] &= ~self.extent[place]
        return drained(cython.address(self.intent)), covered

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2, check=False)
    def best_addition(self, most: i64) -> i64:
        """The first attribute that does best, or -1 if none covers more than `most`."""
        is_first: cython.bint = most == 0
        self.round += 1
        best: i64 = -1
        attribute: i64
        for attribute in range(cython.cast(i64, self.first_scores.size())):
            if (
                self.first_scores[attribute] > most
                if is_first
                else self.scored_in[attribute] < self.round
            ):
                score: i64 = self.score(attribute)
                if is_first:
                    self.first_scores[attribute] = score
                if score > most:
                    best, most = attribute, score
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def score(self, attribute: i64) -> i64:
        """The uncovered crosses of the concept that adding it gives. This sets `intent`."""
        column: ConstWords = self.columns + attribute * self.width
        extent: Words = self.extent.data()
        place: i32
        self.trial.clear()
        self.intent.clear()
        for place in self.places:
            if extent[place] & column[place]:
                self.trial.push_back(place)
        self.meter.spend(self.places.size())
        if self.trial.empty():
            return 0
        first: i64 = 64 * self.trial[0] + countr_zero(extent[self.trial[0]] & column[self.trial[0]])
        count: i64 = 0
        at: i64
        for at in range(self.offsets[first], self.offsets[first + 1]):
            start: i64 = self.members[at] * self.width
            gain: i64 = 0
            for place in self.trial:
                objects: u64 = extent[place] & column[place]
                if objects & ~self.columns[start + place]:
                    break
                gain += popcount[u64](objects & self.uncovered[start + place])
            else:
                self.intent.push_back(self.members[at])
                count += gain
                if self.has_no_more(self.members[at], column):
                    self.scored_in[self.members[at]] = self.round
        self.meter.spend(
            2 * self.trial.size() * self.intent.size()
            + self.offsets[first + 1]
            - self.offsets[first]
        )
        return count

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def has_no_more(self, attribute: i64, column: ConstWords) -> cython.bint:
        """Whether, within the extent, an attribute has no object beyond a column's."""
        place: i32
        for place in self.places:
            if self.extent[place] & self.columns[attribute * self.width + place] & ~column[place]:
                return False
        return True
