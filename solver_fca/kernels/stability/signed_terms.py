"""Inclusion-exclusion over sets of attributes, with the terms that cancel left out.

The non-empty sets of rows that have nothing in common number Σ (−1)^|S| (2^|S′| − 1), over all sets
S of attributes.

    visit(rows, sign):
        if a later attribute is in all the rows, return     # the sets with and without it cancel
        coefficients[number of rows] += sign
        for each later attribute m: visit(the rows that have m, −sign)

Layout: only the rest of a row matters as S grows, so a `Row` points into a tree of suffixes, made
of `Link`s, and rows with the same rest merge. A waiting `Node` is a stretch of the stack `rows`.
"""

import cython
import numpy as np
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.types import (
    I32View,
    I64Array,
    I64View,
    Ints,
    i32,
    i64,
)
from cython.cimports.solver_fca.kernels.stability.signed_terms import Link, Node, Row, Tally


@cython.final
@cython.cclass
class SignedTerms:
    """Takes ascending rows, sorted by `incidence.order_by_suffix`.

    Attributes:
        coefficients: For each k, the sum of (−1)^|S| over the sets S visited so far with |S′| = k.
    """

    coefficients = cython.declare(object, visibility="readonly")
    sums: I64Array
    suffixes: vector[Link]  # suffix 0 is the empty one
    rows: vector[Row]
    waiting: vector[Node]
    tallies: vector[Tally]
    touched: vector[i32]  # room for every attribute, and one more

    def __init__(self, offsets: I64View, members: I32View, attributes: i64) -> None:
        height: i64 = offsets.shape[0] - 1
        self.coefficients = self.sums = np.zeros(height + 1, np.int64)
        previous = cython.declare(vector[i32])  # the suffixes of the row before, by length
        index: i64
        length: i64
        with cython.nogil:
            self.tallies.resize(attributes)
            self.touched.resize(attributes + 1)
            self.suffixes.push_back(Link(-1, 0))
            previous.push_back(0)
            for index in range(height):
                size: i64 = offsets[index + 1] - offsets[index]
                for length in range(1, size + 1):
                    attribute: i32 = members[offsets[index + 1] - length]
                    if length < cython.cast(i64, previous.size()):
                        if self.suffixes[previous[length]].attribute == attribute:
                            continue
                        previous.resize(length)
                    previous.push_back(self.suffixes.size())
                    self.suffixes.push_back(Link(attribute, previous[length - 1]))
                self.rows.push_back(Row(previous[size], 1))
            self.waiting.push_back(Node(0, height, height, 1))

    def advance(self, work: i64) -> bool:
        """Go on for about this much work. Return whether the sum is complete."""
        with cython.nogil:
            while work > 0 and not self.waiting.empty():
                node: Node = self.waiting.back()
                self.waiting.pop_back()
                work -= self.expand(node)
        return self.waiting.empty()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def expand(self, node: Node) -> i64:
        """Add a node's term, and deliver its rows to its children. Return the work done."""
        suffixes: cython.pointer[Link] = self.suffixes.data()
        tallies: cython.pointer[Tally] = self.tallies.data()
        tally: cython.pointer[Tally]
        row: Row
        touched: Ints = self.touched.data()
        count: i64 = 0
        crosses: i64 = 0
        at: i64
        for at in range(node.first, node.stop):
            row = self.rows[at]
            while row.suffix:
                tally = tallies + suffixes[row.suffix].attribute
                # Write it either way, and count it only if it is new: no branch to miss.
                touched[count] = suffixes[row.suffix].attribute
                count += tally.support == 0
                row.suffix = suffixes[row.suffix].rest
                # Count the distinct rests. Equal ones are neighbours.
                tally.rows += (tally.support == 0) | (tally.last != row.suffix)
                tally.last = row.suffix
                tally.support += row.weight
                crosses += 1
        cancels: cython.bint = False
        for at in range(count):
            cancels |= tallies[touched[at]].support == node.support
        end: i64 = node.stop
        if not cancels:
            self.sums[node.support] += node.sign
            for at in range(count):
                tally = tallies + touched[at]
                if tally.rows == 1:  # whatever else it has covers it, so it has no children
                    self.sums[tally.support] -= node.sign * (tally.last == 0)
                    continue
                self.waiting.push_back(Node(end, end + tally.rows, tally.support, -node.sign))
                tally.place, tally.last = end - 1, -1
                end += tally.rows
        if end > node.stop:
            self.deliver(node, end)
        for at in range(count):
            tallies[touched[at]].support = tallies[touched[at]].rows = 0
        return 16 + 6 * crosses

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def deliver(self, node: Node, end: i64) -> cython.int:
        if end > cython.cast(i64, self.rows.size()):
            self.rows.resize(end + end // 2)
        rows: cython.pointer[Row] = self.rows.data()
        at: i64
        for at in range(node.first, node.stop):
            row: Row = rows[at]
            while row.suffix:
                link: Link = self.suffixes[row.suffix]
                tally: cython.pointer[Tally] = self.tallies.data() + link.attribute
                row.suffix = link.rest
                if tally.rows > 1:
                    merges: cython.bint = tally.last == row.suffix
                    tally.place += not merges
                    rows[tally.place] = Row(
                        row.suffix, row.weight + merges * rows[tally.place].weight
                    )
                    tally.last = row.suffix
        return 0
