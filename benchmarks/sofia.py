"""The hundred most stable concepts, beside caspailleur's Sofia, which ranks by a bound."""

import time
from collections import Counter
from collections.abc import Iterator

import networkx as nx

import solver_fca as fca
from benchmarks.harness import duration, row
from benchmarks.inputs import load
from benchmarks.peers import run_peer

LIMIT = 20


def report() -> Iterator[str]:
    yield row("Input", "solver-fca", "Its rows", "Sofia", "Of the true 100, Sofia found")
    yield "|---|--:|---|--:|--:|"
    graph = fca.Context.from_graph(nx.powerlaw_cluster_graph(100_000, 5, 0.3, seed=0))
    named = {name: load(name) for name in ("karate", "chess", "mushroom", "retail")}
    for name, context in (named | {"power-law graph, 100,000 vertices": graph}).items():
        start = time.perf_counter()
        table = fca.concept_stability(context, top=100)
        seconds = time.perf_counter() - start
        outcomes = ", ".join(
            f"{n} {kind}" for kind, n in Counter(r.outcome for r in table).most_common()
        )
        cells = [f"over {LIMIT} s", "-"]
        if theirs := run_peer("caspailleur", "sofia", context, LIMIT):
            shared = set(map(tuple, theirs[0])) & set(map(tuple, table.concepts.extents.tolist()))
            cells = [duration(theirs[1]), f"{len(shared)}, among {len(theirs[0])} returned"]
        yield row(name, duration(seconds), outcomes, *cells)
