"""Improve a straight-line diagram on a grid, by simulated annealing.

    for each step, at a falling temperature:
        shift one node, or one with all that lies below it, so that every edge still descends
        keep the shift if the cost falls, and otherwise by chance

Shifting all that lies below a node keeps parallelograms, as in an additive diagram.

Layout: `edges` has an upper and a lower node for each, and `squares` a top, two sides and a bottom.
`rooms` has each node's half width and its heights above and below, in grid units. `below` is a
matrix that says which nodes lie at or below which.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import exp
from cython.cimports.libc.stdlib import labs
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    F64View,
    I32Array,
    I32View,
    U8Array,
    U8View,
    i32,
    i64,
    u64,
)

# Costs. A collision is two labels that overlap, or an edge that grazes a node.
COLLISION = cython.declare(cython.double, 60)
SQUARED_LENGTH = cython.declare(cython.double, 0.02)
FLAT_EDGE = cython.declare(cython.double, 3)
LEAST_RISE = cython.declare(i32, 2)


@cython.final
@cython.cclass
class Annealing:
    """`costs` are those of a crossing, and of a square that is no parallelogram."""

    meter: Meter
    xs: I32Array
    ys: I32Array
    edges: I32View
    squares: I32View
    rooms: F64View
    below: U8View
    is_moved: U8Array
    moved: vector[i32]
    crossing: cython.double
    crooked: cython.double
    clearance: cython.double
    state: u64

    def __init__(
        self,
        start: Any,
        edges: Any,
        squares: Any,
        rooms: Any,
        below: Any,
        costs: Any,
        clearance: float,
        budget: Any,
    ) -> None:
        self.meter = Meter(budget)
        self.xs, self.ys = np.array(start.T, np.int32, order="C")
        self.edges, self.squares, self.rooms, self.below = edges, squares, rooms, below
        self.is_moved = np.zeros(len(start), np.uint8)
        self.crossing, self.crooked = costs
        self.clearance, self.state = clearance, 1

    def result(self) -> tuple[float, Any]:
        """The whole cost, and the places."""
        self.moved.clear()
        node: i32
        for node in range(self.xs.shape[0]):
            self.moved.push_back(node)
            self.is_moved[node] = True
        return self.cost(True), np.column_stack([self.xs, self.ys])

    def collisions(self) -> int:
        count: i64 = 0
        at: i64
        node: i64
        for node in range(self.xs.shape[0]):
            for at in range(node):
                count += self.overlap(node, at)
            for at in range(self.edges.shape[0] // 2):
                count += self.grazes(self.edges[2 * at], self.edges[2 * at + 1], node)
        return count

    def run(self, steps: i64, heat: cython.double, groups_in_64: i64, seed: u64) -> None:
        """Cool from `heat`. So many steps in 64 shift a node with all that is below it."""
        size: i64 = self.xs.shape[0]
        self.state += seed
        step: i64
        node: i32
        with cython.nogil:
            for step in range(steps):
                chosen: i64 = self.random(size)
                is_group: cython.bint = self.random(64) < groups_in_64
                self.moved.clear()
                for node in range(size):
                    self.is_moved[node] = (
                        self.below[chosen * size + node] if is_group else node == chosen
                    )
                    if self.is_moved[node]:
                        self.moved.push_back(node)
                reach: i64 = 2 if self.random(3) else 12
                dx: i32 = self.random(2 * reach + 1) - reach
                dy: i32 = self.random(5) - 2 if self.random(2) else 0
                if (dx or dy) and self.descends(dy):
                    before: cython.double = self.cost(False)
                    self.shift(dx, dy)
                    temperature: cython.double = (
                        heat * (1 - step / cython.cast(cython.double, steps)) ** 2 + 0.02
                    )
                    if self.random(1 << 30) >= exp((before - self.cost(False)) / temperature) * (
                        1 << 30
                    ):
                        self.shift(-dx, -dy)
                self.meter.spend(16 * self.moved.size() * self.edges.shape[0] + 16)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def random(self, count: i64) -> i64:
        self.state = self.state * cython.cast(u64, 6364136223846793005) + cython.cast(
            u64, 1442695040888963407
        )
        return (self.state >> 33) % count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def shift(self, dx: i32, dy: i32) -> cython.void:
        at: i64
        for at in range(cython.cast(i64, self.moved.size())):
            self.xs[self.moved[at]] += dx
            self.ys[self.moved[at]] += dy

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def descends(self, dy: i32) -> cython.bint:
        at: i64
        for at in range(self.edges.shape[0] // 2):
            upper: i32 = self.edges[2 * at]
            lower: i32 = self.edges[2 * at + 1]
            if (
                self.ys[lower] - self.ys[upper] + dy * (self.is_moved[lower] - self.is_moved[upper])
                < LEAST_RISE
            ):
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def cost(self, is_whole: cython.bint) -> cython.double:
        """Of all that shifting the moved nodes could change; or if `is_whole`, of everything."""
        count: i64 = self.edges.shape[0] // 2
        total: cython.double = 0
        at: i64
        other: i64
        for at in range(count):
            upper: i32 = self.edges[2 * at]
            lower: i32 = self.edges[2 * at + 1]
            ends: i64 = self.is_moved[upper] + self.is_moved[lower]
            if not ends:
                for other in range(cython.cast(i64, self.moved.size())):
                    total += COLLISION * self.grazes(upper, lower, self.moved[other])
                continue
            run: i64 = labs(self.xs[lower] - self.xs[upper])
            rise: i64 = self.ys[lower] - self.ys[upper]
            total += SQUARED_LENGTH * (run * run + rise * rise) + FLAT_EDGE * (run > 3 * rise)
            is_rigid: cython.bint = ends == 2 and not is_whole
            for other in range(self.xs.shape[0]):
                if not (is_rigid and self.is_moved[other]):
                    total += COLLISION * self.grazes(upper, lower, other)
            for other in range(count):
                theirs: i64 = (
                    self.is_moved[self.edges[2 * other]] + self.is_moved[self.edges[2 * other + 1]]
                )
                if (not theirs or other < at) and not (is_rigid and theirs == 2):
                    total += self.crossing * self.crosses(
                        upper, lower, self.edges[2 * other], self.edges[2 * other + 1]
                    )
        for at in range(cython.cast(i64, self.moved.size())):
            for other in range(self.xs.shape[0]):
                if not self.is_moved[other] or other < self.moved[at]:
                    total += COLLISION * self.overlap(self.moved[at], other)
        for at in range(self.squares.shape[0] // 4):
            total += self.crooked * self.is_crooked(cython.address(self.squares[4 * at]))
        return total

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def side(self, upper: i32, lower: i32, node: i64) -> i64:
        """The cross product: its sign tells on which side of the edge the node is."""
        return (self.xs[lower] - self.xs[upper]) * (self.ys[node] - self.ys[upper]) - (
            self.ys[lower] - self.ys[upper]
        ) * (self.xs[node] - self.xs[upper])

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def crosses(self, a: i32, b: i32, c: i32, d: i32) -> cython.bint:
        if self.ys[a] >= self.ys[d] or self.ys[c] >= self.ys[b]:
            return False
        return (self.side(a, b, c) * self.side(a, b, d) < 0) & (
            self.side(c, d, a) * self.side(c, d, b) < 0
        )

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def grazes(self, upper: i32, lower: i32, node: i64) -> cython.bint:
        if not self.ys[upper] <= self.ys[node] <= self.ys[lower] or node == upper or node == lower:  # noqa: SIM109
            return False
        run: i64 = self.xs[lower] - self.xs[upper]
        rise: i64 = self.ys[lower] - self.ys[upper]
        along: i64 = run * (self.xs[node] - self.xs[upper]) + rise * (
            self.ys[node] - self.ys[upper]
        )
        across: i64 = self.side(upper, lower, node)
        length: i64 = run * run + rise * rise
        return 0 <= along <= length and across * across < self.clearance * self.clearance * length

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def overlap(self, one: i64, other: i64) -> cython.bint:
        drop: i64 = self.ys[other] - self.ys[one]
        return (
            labs(self.xs[one] - self.xs[other]) < self.rooms[3 * one] + self.rooms[3 * other]
            and drop < self.rooms[3 * one + 2] + self.rooms[3 * other + 1]
            and -drop < self.rooms[3 * one + 1] + self.rooms[3 * other + 2]
        )

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def is_crooked(self, corner: ConstInts) -> cython.bint:
        return (
            self.xs[corner[0]] + self.xs[corner[3]] != self.xs[corner[1]] + self.xs[corner[2]]
            or self.ys[corner[0]] + self.ys[corner[3]] != self.ys[corner[1]] + self.ys[corner[2]]
        )
