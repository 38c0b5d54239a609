"""Coordinates for nodes and edges. Labels never overlap, and no edge grazes another's node."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from solver_fca.drawing.layers import Layers, layered
from solver_fca.drawing.poset import Edge
from solver_fca.runtime.budget import Budget

RADIUS = 8.0
# From a node's centre to any edge that is not its own.
CLEARANCE = RADIUS + 4
_LANE = 7.0  # the width that a passing edge takes
_PADDING = 12.0
_LEAST_NODE_WIDTH = 44.0
_PLEASING_WIDTH = 480.0
_LEAST_RISE = 72.0
_ROUNDS = 40

Point = tuple[float, float]


class Room(NamedTuple):
    """What a node needs with its labels: a width, and heights above and below its centre."""

    width: float
    above: float
    below: float


class Layout(NamedTuple):
    centres: list[Point]
    paths: list[list[Point]]
    width: float
    height: float


def lay_out(rooms: list[Room], edges: list[Edge], budget: Budget) -> Layout:
    """The origin is at the top left, and y grows downwards."""
    budget.begin("laying out")
    size = len(rooms)
    layers = layered(size, edges, budget)
    least = max(_LEAST_NODE_WIDTH, min(90, _PLEASING_WIDTH / max(map(len, layers.rows))))
    widths = [max(room.width + _PADDING, least) for room in rooms]
    widths += [_LANE] * (len(layers.above) - size)
    xs = _abscissas(layers, widths, budget)
    nodes = [[slot for slot in row if slot < size] for row in layers.rows]
    tops = [max((rooms[node].above for node in row), default=0) for row in nodes]
    bottoms = [max((rooms[node].below for node in row), default=0) for row in nodes]
    width = max(x + own / 2 for x, own in zip(xs, widths, strict=True))
    pleasing = max(_LEAST_RISE, 0.6 * width / max(len(nodes) - 1, 3))
    rises = [
        max(pleasing, bottoms[at] + tops[at + 1] + 32, _steep_enough(layers, at, xs, size))
        for at in range(len(nodes) - 1)
    ]
    levels = list(accumulate(rises, initial=tops[0]))
    points = {
        slot: (xs[slot], y) for row, y in zip(layers.rows, levels, strict=True) for slot in row
    }
    centres = [points[node] for node in range(size)]
    obstacles = np.array([(*centre, *room) for centre, room in zip(centres, rooms, strict=True)])
    paths = [
        _straightened([points[slot] for slot in route], np.delete(obstacles, edge, axis=0))
        for route, edge in zip(layers.routes, edges, strict=True)
    ]
    return Layout(centres, paths, width, levels[-1] + bottoms[-1])


def _abscissas(layers: Layers, widths: list[float], budget: Budget) -> list[float]:
    """Each row in turn moves as near to its neighbours as its order and widths allow."""
    xs = [0.0] * len(widths)
    for sweep in range(_ROUNDS):
        budget.check()
        for row in layers.rows[:: -1 if sweep % 2 else 1]:
            joined = [layers.above[slot] + layers.below[slot] or [slot] for slot in row]
            wishes = [sum(xs[other] for other in others) / len(others) for others in joined]
            gaps = [(widths[left] + widths[right]) / 2 for left, right in pairwise(row)]
            for slot, x in zip(row, _spaced(wishes, gaps), strict=True):
                xs[slot] = x
    left = min(x - width / 2 for x, width in zip(xs, widths, strict=True))
    return [x - left for x in xs]


def _spaced(wishes: list[float], gaps: list[float]) -> list[float]:
    """The least-squares positions with at least these gaps, by pooling adjacent violators.

    >>> _spaced([0, 0, 9], [2, 2])
    [-1.0, 1.0, 9.0]
    """
    offsets = list(accumulate(gaps, initial=0.0))
    pools: list[tuple[float, int]] = []
    for wish, offset in zip(wishes, offsets, strict=True):
        total, count = wish - offset, 1
        while pools and pools[-1][0] / pools[-1][1] > total / count:
            more, members = pools.pop()
            total, count = total + more, count + members
        pools.append((total, count))
    means = [total / count for total, count in pools for _ in range(count)]
    return [mean + offset for mean, offset in zip(means, offsets, strict=True)]


def _steep_enough(layers: Layers, depth: int, xs: list[float], size: int) -> float:
    """The least distance to the next row at which no edge grazes a node beside one of its ends."""
    rise = 0.0
    for row, joined in (layers.rows[depth], layers.below), (layers.rows[depth + 1], layers.above):
        for direction in 1, -1:
            beside = math.inf
            for slot in row[::direction]:
                gap = abs(xs[slot] - beside)
                run = max(((xs[slot] - xs[end]) * direction for end in joined[slot]), default=0)
                rise = max(rise, run * CLEARANCE / math.sqrt(gap**2 - CLEARANCE**2))
                if slot < size:
                    beside = xs[slot]
    return rise


def _straightened(path: list[Point], obstacles: np.ndarray) -> list[Point]:
    """The path without the bends that it can spare."""
    kept, at = path[:1], 0
    while at < len(path) - 1:
        ends = range(len(path) - 1, at + 1, -1)
        at = next((end for end in ends if _is_clear(path[at], path[end], obstacles)), at + 1)
        kept.append(path[at])
    return kept


def _is_clear(start: Point, end: Point, obstacles: np.ndarray) -> bool:
    """Whether a line misses every node, and the labels of those in the rows that it passes."""
    x, y, width, above, below = obstacles.T
    run, rise = end[0] - start[0], end[1] - start[1]
    along = np.clip(((x - start[0]) * run + (y - start[1]) * rise) / (run**2 + rise**2), 0, 1)
    grazes = np.hypot(start[0] + along * run - x, start[1] + along * rise - y) < CLEARANCE + 3
    entry, leaving = (
        start[0] + (level - start[1]) * run / rise for level in (y - above, y + below)
    )
    hides = (np.minimum(entry, leaving) < x + width / 2) & (
        np.maximum(entry, leaving) > x - width / 2
    )
    return not (grazes | hides & (start[1] < y) & (y < end[1])).any()
