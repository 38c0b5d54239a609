"""Stability without the lattice: one concept exactly, and the hundred most stable."""

from collections.abc import Iterator
from functools import partial

import networkx as nx
import numpy as np

import solver_fca as fca
from benchmarks.harness import Race, Side, race_table
from benchmarks.inputs import load, yardstick

MODULUS = 1_000_000_007
ONE_CONCEPT = [
    ("retail", ["38"], 450_128_559),
    ("T10I4D100K", ["368"], 190_245_196),
    ("mushroom", [], 515_484_359),
]
# The hundredth log-stability, where an independent program has computed it.
TOP = [
    ("chess", 139.0, 0.25),
    ("mushroom", 429.415037, 0.25),
    ("retail", 434.0, 2),
    ("T10I4D100K", None, 2),
]


def residue(count: int) -> int:
    return count % MODULUS


def hundredth(table: fca.StabilityTable) -> float:
    return round(float(table.log_stability[99]), 6)


def cubic_edges() -> list[tuple[int, int]]:
    return list(nx.random_regular_graph(3, 120, seed=0).edges)


def vertex_covers() -> fca.Context:
    cells = np.ones((120, 180), bool)
    for clause, edge in enumerate(cubic_edges()):
        cells[edge, clause] = False
    return fca.Context.from_array(cells)


def ganak(edges: list[tuple[int, int]]) -> int:
    import pyganak

    counter = pyganak.Counter()
    counter.add_clauses([[one + 1, other + 1] for one, other in edges])
    return int(counter.count())


def races() -> Iterator[Race]:
    for name, attributes, expected in ONE_CONCEPT:
        count = partial(fca.count_generators, attributes=attributes)
        label = f"{name}: count the generators of " + (
            f"item {attributes[0]}" if attributes else "the top"
        )
        yield Race(
            label, Side("count", partial(load, name), count, expected, residue), yardstick(), 1
        )

    covers = fca.count_generators(vertex_covers())
    ours = Side("count", vertex_covers, fca.count_generators, covers)
    yield Race(
        "vertex covers, 3-regular, 120 vertices",
        ours,
        [Side("pyganak", cubic_edges, ganak, covers)],
        0.5,
    )

    for name, expected, target in TOP:
        if expected is None:
            expected = hundredth(fca.concept_stability(load(name), top=100, method="lattice"))
        ours = Side(
            "top", partial(load, name), partial(fca.concept_stability, top=100), expected, hundredth
        )
        yield Race(f"{name}: the 100 most stable", ours, yardstick(), target)


def report() -> Iterator[str]:
    return race_table(races())
