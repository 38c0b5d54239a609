"""Inputs whose shape, not their size, makes them hard."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import solver_fca as fca
from benchmarks.harness import Race, Side, race_table
from benchmarks.inputs import load, pyfim, yardstick


def ours(name: str, function: Any, expected: int, check: Any = len, **options: Any) -> Side:
    return Side(name, partial(load, name), partial(function, **options), expected, check)


def _graph() -> Any:
    import networkx as nx

    return nx.Graph([(a, b) for a, b in load("planted groups").tuples().tolist() if a < b])


def _networkx(merges: bool, graph: Any) -> int:
    import networkx as nx

    if merges:
        nx.community.louvain_communities(graph, seed=0)
    return sum(1 for _ in nx.find_cliques(graph))


def _cliques(table: fca.CommunityTable) -> int:
    return len(table.cliques)


def races() -> Iterator[Race]:
    implications, y = fca.proper_implications, yardstick()
    yield Race(
        "a star of 100,000 leaves: count concepts",
        ours("star", fca.count_concepts, 100_002, int),
        y,
        2,
    )
    yield Race(
        "three hubs with 100,000 leaves: all stabilities",
        ours("hubs", fca.concept_stability, 263_291),
        y,
        2,
    )
    iris = "iris with a threshold at every value"
    yield Race(
        f"{iris}: 6,587,854 stabilities", ours("iris", fca.concept_stability, 6_587_854), y, 12
    )
    yield Race("the same, `--top 10`", ours("iris", fca.concept_stability, 10, top=10), y, 12)
    yield Race(
        "10 million baskets: the 100 most stable",
        ours("10 million baskets", fca.concept_stability, 100, top=100),
        [ours("1 million baskets", fca.concept_stability, 100, top=100)],
        12,
    )
    yield Race("a path of 100,000 vertices: implications", ours("path", implications, 99_998), y, 4)
    yield Race(
        "random 100 x 50,000, p .2: `--max-premise 1`",
        ours("random 100 x 50,000", implications, 40, max_premise=1),
        y,
        2,
    )
    many = "1.8 million baskets"
    yield Race(
        f"{many}: implications of support 20",
        ours(many, implications, 0, min_support=20),
        pyfim(many, 160_628, 20, "g"),
        0.5,
    )
    yield Race(
        "600 baskets: canonical basis", ours("600 baskets", fca.canonical_basis, 90_982), y, 8
    )
    peer = Side("networkx's cliques and Louvain", _graph, partial(_networkx, True), 49_187)
    yield Race(
        "1,000 vertices, 49,187 cliques: communities",
        ours("planted groups", fca.find_communities, 49_187, _cliques),
        [peer],
        1.5,
    )
    peer = Side("networkx's cliques", _graph, partial(_networkx, False), 49_187)
    yield Race(
        "the same, `--kind isolated`",
        ours("planted groups", fca.find_communities, 0, kinds=["isolated"]),
        [peer],
        0.5,
    )


def report() -> Iterator[str]:
    return race_table(races())
