"""Put a poset in layers, and order each for few crossings (Sugiyama, Tagawa and Toda, 1981)."""

from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from solver_fca.drawing.poset import Edge
from solver_fca.runtime.budget import Budget

_SWEEPS = 4
_MOST_STARTS = 24
# Large pictures get fewer random starts. The clock has no say, so that output is repeatable.
_SLOTS_OVER_ALL_STARTS = 2500

Matrix = NDArray[np.float64]


@dataclass
class Layers:
    """Slots in rows from the top. The first slots are the nodes; others hold a passing edge.

    Attributes:
        routes: For each edge, its slots, one in each row from its upper end to its lower.
        above, below: For each slot, those that it is joined to in the next row.
    """

    rows: list[list[int]]
    routes: list[list[int]]
    above: list[list[int]]
    below: list[list[int]]


def layered(size: int, edges: list[Edge], budget: Budget) -> Layers:
    depths = _depths(size, edges)
    routes = []
    for upper, lower in edges:
        passed = range(depths[upper] + 1, depths[lower])
        routes.append([upper, *range(len(depths), len(depths) + len(passed)), lower])
        depths.extend(passed)
    rows: list[list[int]] = [[] for _ in range(max(depths) + 1)]
    for slot, depth in enumerate(depths):
        rows[depth].append(slot)
    links = [link for route in routes for link in pairwise(route)]
    layers = Layers(rows, routes, *_neighbours(len(depths), links))

    random, attempts = Random(0), []
    for _ in range(min(_MOST_STARTS, 1 + _SLOTS_OVER_ALL_STARTS // len(depths))):
        _untangle(layers, budget)
        attempts.append((_crossings(layers), layers.rows))
        layers.rows = [sorted(row, key=lambda _: random.random()) for row in layers.rows]
    layers.rows = min(attempts)[1]
    return layers


def _neighbours(size: int, edges: list[Edge]) -> tuple[list[list[int]], list[list[int]]]:
    above: list[list[int]] = [[] for _ in range(size)]
    below: list[list[int]] = [[] for _ in range(size)]
    for upper, lower in edges:
        above[lower].append(upper)
        below[upper].append(lower)
    return above, below


def _depths(size: int, edges: list[Edge]) -> list[int]:
    """The longest path from above; then nodes sink where that shortens their edges in all."""
    above, below = _neighbours(size, edges)
    order = list(TopologicalSorter(dict(enumerate(above))).static_order())
    depths = [0] * size
    for node in order:
        depths[node] = max((depths[upper] + 1 for upper in above[node]), default=0)
    for node in reversed(order):
        if len(below[node]) > len(above[node]):
            depths[node] = min(depths[lower] for lower in below[node]) - 1
    return depths


def _untangle(layers: Layers, budget: Budget) -> None:
    """Sweeps by barycentre find the rough order, and sweeps of sifting refine it."""
    rows = layers.rows
    for _ in range(_SWEEPS):
        for sweep, joined in (rows, layers.above), (rows[::-1], layers.below):
            for fixed, row in pairwise(sweep):
                place = {slot: at for at, slot in enumerate(fixed)}
                centres = {
                    slot: sum(place[other] for other in joined[slot]) / len(joined[slot])
                    if joined[slot]
                    else at * len(fixed) / len(row)
                    for at, slot in enumerate(row)
                }
                row.sort(key=centres.__getitem__)
    for _ in range(_SWEEPS // 2):
        for depth in [*range(len(rows)), *reversed(range(len(rows)))]:
            budget.check()
            costs = np.zeros((len(rows[depth]),) * 2)
            for other, joined in (depth - 1, layers.above), (depth + 1, layers.below):
                if 0 <= other < len(rows):
                    costs += _pair_crossings(rows[depth], rows[other], joined)
            rows[depth] = [rows[depth][at] for at in _sifted(costs)]


def _pair_crossings(row: list[int], fixed: list[int], joined: list[list[int]]) -> Matrix:
    """At [i, j], how often the edges of slots i and j cross if i is to the left of j."""
    place = {slot: at for at, slot in enumerate(fixed)}
    ends = np.zeros((len(row), len(fixed)))
    for at, slot in enumerate(row):
        for other in joined[slot]:
            ends[at, place[other]] = 1
    crossings: Matrix = ends @ (ends.cumsum(axis=1) - ends).T
    return crossings


def _sifted(costs: Matrix) -> list[int]:
    """Move each slot in turn to its best place among the others (Matuszewski et al., 1999)."""
    passing = costs.T - costs
    order = list(range(len(costs)))
    for slot in range(len(costs)):
        order.remove(slot)
        totals = passing[slot].take(order).cumsum()
        order.insert(int(totals.argmin()) + 1 if order and totals.min() < 0 else 0, slot)
    return order


def _crossings(layers: Layers) -> float:
    return sum(
        float(np.triu(_pair_crossings(upper, lower, layers.below), 1).sum())
        for upper, lower in pairwise(layers.rows)
    )
