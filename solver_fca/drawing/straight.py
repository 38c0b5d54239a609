"""A diagram with straight edges, in which the order's squares tend to be parallelograms."""

from itertools import combinations
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver_fca.drawing.dimension import realiser
from solver_fca.drawing.layout import CLEARANCE, Layout, Room
from solver_fca.drawing.poset import Edge
from solver_fca.kernels.drawing.annealing import Annealing
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import in_parallel

MOST_NODES = 70
_UNIT = 28.0  # of the grid
_PADDING = 8.0
# The costs of a crossing, and of a square that is no parallelogram.
_USUAL, _PLANAR, _ADDITIVE = (10.0, 4.0), (1e6, 4.0), (3.0, 1e6)
_STEPS_PER_NODE = 1800
_NODES_IN_ALL_TRIES = 130
_STRETCHES = 1, 1.15, 1.3, 1.5, 2, 3


def lay_out_straight(rooms: list[Room], edges: list[Edge], budget: Budget) -> Layout | None:
    """None if no diagram was found that keeps the edges off the nodes."""
    budget.begin("laying out")
    size, below = len(rooms), _reachable(len(rooms), edges)
    links = np.array(edges, np.int32).reshape(-1, 2)
    sizes = np.array(
        [(max(room.width, 24) / 2 + _PADDING, room.above + 2, room.below + 2) for room in rooms]
    )
    orders, squares = realiser(below), np.array(_squares(size, edges), np.int32).ravel()
    dimension = size.bit_length() - 1
    is_cube = (
        size == 1 << dimension
        and 2 * len(edges) == dimension * size
        and below.sum() == 3**dimension
    )

    def annealing(
        start: NDArray[Any], unit: float, costs: tuple[float, float], budget: Budget
    ) -> Any:
        shape = links.ravel(), squares, sizes.ravel() / unit, below.view(np.uint8).ravel()
        return Annealing(start, *shape, costs, (CLEARANCE + 2) / unit, budget)

    def attempt(seed: int, budget: Budget) -> tuple[float, NDArray[Any]]:
        steps = _STEPS_PER_NODE * size
        if orders is not None:  # the two orders as coordinates give a lattice no crossing
            start = np.column_stack([orders[0] - orders[1], orders[0] + orders[1]])
            search = annealing(start, _UNIT, _PLANAR, budget)
            search.run(steps, 8, 16, seed)
        elif is_cube:
            search = annealing(_additive(links, below, seed), _UNIT, _ADDITIVE, budget)
            search.run(steps // 3, 60, 64, seed)
        else:
            search = annealing(_additive(links, below, seed), _UNIT, _USUAL, budget)
            search.run(steps // 40 if size > 32 else steps // 6, 30, 64, seed)
            search.run(steps, 14 if seed % 2 or size > 32 else 1, 0 if size > 32 else 6, seed)
        cost, places = search.result()
        return cost, places

    tries = range(min(max(_NODES_IN_ALL_TRIES // size, 2), 8))
    _, places = min(in_parallel(attempt, tries, budget), key=itemgetter(0))
    for unit in _UNIT * np.array(_STRETCHES):
        if annealing(places, unit, _USUAL, budget).collisions() == 0:
            corner = (places * unit - sizes[:, :2]).min(axis=0)
            centres = places * unit - corner
            width, height = (centres + sizes[:, ::2]).max(axis=0).tolist()
            points = [(x, y) for x, y in centres.tolist()]
            return Layout(
                points, [[points[upper], points[lower]] for upper, lower in edges], width, height
            )
    return None


def _reachable(size: int, edges: list[Edge]) -> NDArray[np.bool_]:
    below = np.eye(size, dtype=np.bool_)
    for edge in edges:
        below[edge] = True
    for _ in range(size.bit_length()):
        below = below @ below
    return below


def _squares(size: int, edges: list[Edge]) -> list[tuple[int, int, int, int]]:
    lower = [{b for a, b in edges if a == node} for node in range(size)]
    return [
        (top, a, b, bottom)
        for top in range(size)
        for a, b in combinations(sorted(lower[top]), 2)
        for bottom in sorted(lower[a] & lower[b])
    ]


def _additive(links: NDArray[np.int32], below: NDArray[np.bool_], seed: int) -> NDArray[np.int64]:
    """A node with at most one upper neighbour has a vector, added to all at or below it."""
    is_irreducible = np.bincount(links[:, 1], minlength=len(below)) <= 1
    xs = (np.random.default_rng(seed).integers(-4, 5, len(below)) * is_irreducible) @ below
    ys = 3 * is_irreducible.astype(np.int64) @ below
    for upper, lower in sorted(links.tolist(), key=lambda link: below[:, link[0]].sum()):
        ys[lower] = max(
            ys[lower], ys[upper] + 2
        )  # in a part of a lattice, the sums may not descend
    return np.column_stack([xs, ys])
