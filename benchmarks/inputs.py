"""The contexts that are timed, and the yardstick."""

import os
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import solver_fca as fca
from benchmarks.harness import Side
from solver_fca.contexts.graphs import adjacency
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets

FILES = {
    "mushroom": "mushroom.dat",
    "chess": "chess.dat",
    "retail": "retail.dat",
    "T10I4D100K": "T10I4D100K.dat",
    "celegansneural": "celegansneural.gml",
    "football": "football.gml",
    "jazz": "jazz.txt",
    "firewall1": "firewall1.dat",
    "americas-small": "americas-small.dat",
    "Kinship": "kinship.tsv",
    "train bombing": "moreno_train.mtx",
}
RANDOM = {
    "random 1000 x 20": ((1000, 20), 0.5),
    "random 100,000 x 20": ((100_000, 20), 0.5),
    "random 1269 x 34, p .25": ((1269, 34), 0.25),
    "random 3000 x 24, p .25": ((3000, 24), 0.25),
    "random 30 x 500, p .3": ((30, 500), 0.3),
    "random 100 x 50,000": ((100, 50_000), 0.2),
    "random 30³, p .3": ((30,) * 3, 0.3),
    "random 12⁴, p .3": ((12,) * 4, 0.3),
}
# Concepts, and those of them that pyfim counts: it leaves out the top and an empty bottom.
CONCEPTS = {
    "mushroom": (238_710, 238_708),
    "celegansneural": (17_444, 17_442),
    "jazz": (68_880, 68_878),
    "random 1000 x 20": (208_248, 208_246),
    "random 100,000 x 20": (1_029_549, 1_029_547),
    "random 3000 x 24, p .25": (46_134, 46_132),
    "random 30 x 500, p .3": (39_701, 39_699),
    "retail": (2_183_309, 2_183_307),
    "T10I4D100K": (2_347_376, 2_347_374),
}


def path(name: str) -> Path:
    return Path(os.environ["SOLVER_FCA_DATA"], FILES[name])


def load(name: str) -> Any:
    if name in RANDOM:
        shape, density = RANDOM[name]
        kind = fca.Context if len(shape) == 2 else fca.PolyadicContext
        return kind.from_array(np.random.default_rng(0).random(shape) < density)
    if name in MADE:
        return MADE[name]()
    if name not in FILES:
        return fca.example(name)
    return fca.read(path(name), read_as={"jazz": "graph", "Kinship": "tuples"}.get(name))


def pyfim(name: str, count: int | None = None, support: int = 1, target: str = "c") -> list[Side]:
    """Borgelt's two C miners, merely counting closed sets or keys. A race is against the faster."""
    return [
        Side(
            f"pyfim {miner}",
            partial(transactions, name),
            partial(_count, miner, support, target),
            count or CONCEPTS[name][1],
        )
        for miner in ("eclat", "fpgrowth")
    ]


def yardstick() -> list[Side]:
    """Y, the unit for jobs that no installable program does: pyfim counting mushroom."""
    return [Side("Y", side.load, side.run, side.expected) for side in pyfim("mushroom")]


def transactions(name: str) -> list[list[int]]:
    return load(name).rows.tolist()


def _count(miner: str, support: int, target: str, rows: list[list[int]]) -> int:
    import fim

    spectrum = getattr(fim, miner)(rows, target=target, supp=-support, zmin=0, report="#")
    return int(sum(spectrum.values()))


def baskets(count: int, items: int = 1000) -> fca.Context:
    """1 + Poisson(4) draws for each, with weights 1/(rank + 5)."""
    random = np.random.default_rng(0)
    owners = np.repeat(np.arange(count), 1 + random.poisson(4, count))
    return _of_pairs(owners, _skewed(random, items, len(owners), 5), count, items)


def triples(count: int) -> Any:
    random = np.random.default_rng(0)
    columns = [_skewed(random, size, count, 10) for size in (50_000, 20_000, 100_000)]
    return fca.PolyadicContext.from_tuples(np.column_stack(columns).tolist())


def graph(vertices: int, sources: Any, targets: Any) -> fca.Context:
    names = Axis.numbered(vertices)
    return fca.Context(names, names, adjacency(vertices, sources, targets))


def star(leaves: int) -> fca.Context:
    return graph(leaves + 1, np.zeros(leaves, int), np.arange(1, leaves + 1))


def hubs(leaves: int, count: int = 3) -> fca.Context:
    """A few hubs, each joined to a random half of the leaves."""
    hub, leaf = np.nonzero(np.random.default_rng(0).random((count, leaves)) < 0.5)
    return graph(count + leaves, hub, count + leaf)


def path_graph(vertices: int) -> fca.Context:
    return graph(vertices, np.arange(vertices - 1), np.arange(1, vertices))


def power_law(edges: int) -> fca.Context:
    """Five edges a vertex, whose ends are drawn with weights rank^(−2/3)."""
    weights = np.arange(1, edges // 5 + 1) ** (-2 / 3)
    ends = np.random.default_rng(0).choice(len(weights), (2, edges), p=weights / weights.sum())
    return graph(len(weights), *ends)


def planted(vertices: int = 1000) -> fca.Context:
    """Groups of 40, within which about 70% of the pairs are edges, and a few edges between them."""
    random, group = np.random.default_rng(0), np.arange(vertices) // 40
    chance = np.where(group[:, None] == group, 0.72, 2 / vertices)
    return graph(vertices, *np.nonzero(np.triu(random.random(chance.shape) < chance, 1)))


def board_games(count: int = 60_000) -> fca.Context:
    """Like the connect data: 42 cells in 7 stacks, each empty or one of two colours."""
    random = np.random.default_rng(0)
    heights = random.multinomial(8, np.full(7, 1 / 7), count)
    is_filled = (np.arange(6) < heights[:, :, None]).reshape(count, 42)
    values = is_filled * random.integers(1, 3, is_filled.shape) + 3 * np.arange(42)
    return _of_pairs(np.repeat(np.arange(count), 42), values.ravel(), count, 126)


def iris_intervals() -> fca.Context:
    """Fisher's measurements, as scikit-learn ships them, with a threshold at every value."""
    from sklearn.datasets import load_iris

    reached = np.hstack([column[:, None] >= np.unique(column)[1:] for column in load_iris().data.T])
    return fca.Context.from_array(np.hstack([reached, ~reached]))


def _skewed(random: np.random.Generator, size: int, count: int, shift: int) -> Any:
    weights = 1 / (np.arange(1, size + 1) + shift)
    return random.choice(size, count, p=weights / weights.sum())


def _of_pairs(objects: Any, attributes: Any, height: int, width: int) -> fca.Context:
    rows = Sets.of_pairs(objects, attributes, height)
    return fca.Context(Axis.numbered(height), Axis.numbered(width), rows)


MADE = {
    "board games": board_games,
    "star": partial(star, 100_000),
    "hubs": partial(hubs, 100_000),
    "iris": iris_intervals,
    "path": partial(path_graph, 100_000),
    "planted groups": planted,
    "600 baskets": partial(baskets, 600),
    "1 million baskets": partial(baskets, 1_000_000),
    "10 million baskets": partial(baskets, 10_000_000),
    "1.8 million baskets": partial(baskets, 1_800_000, 11_161),
}
