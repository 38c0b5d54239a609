"""How well communities recover known groups, beside networkx's Louvain. Nothing is timed."""

import math
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

import networkx as nx

import solver_fca as fca
from benchmarks.harness import row
from benchmarks.inputs import path

Groups = list[set[str]]

SEEDS = range(5)
PLANTED = [(1, 0), (0.9, 0.01), (0.7, 0.02), (0.7, 0.05), (0.5, 0.05), (0.7, 0.1), (0.3, 0.02)]


def report() -> Iterator[str]:
    scores = [f"{who} {what}" for who in ("Our", "Louvain's") for what in ("groups", "NMI", "F1")]
    yield row("Graph", "True groups", *scores)
    yield "|---|" + "--:|" * 7
    for inside, between in PLANTED:
        graphs = [nx.planted_partition_graph(10, 12, inside, between, seed) for seed in SEEDS]
        yield _row(f"planted, {inside:g} within, {between:g} between", graphs, "block")
    yield _row("football", [_football()] * len(SEEDS), "value")


def _football() -> nx.Graph:
    # The file repeats some edges, which networkx accepts only of a declared multigraph.
    text = path("football").read_text().replace("directed 0", "multigraph 1")
    return nx.Graph(nx.parse_gml(text))


def _row(label: str, graphs: list[nx.Graph], attribute: str) -> str:
    trials = []
    for seed, graph in zip(SEEDS, graphs, strict=True):
        graph = nx.relabel_nodes(graph, str)
        truth = list(nx.utils.groups(nx.get_node_attributes(graph, attribute)).values())
        found = fca.find_communities(graph)
        ours = [set(group.vertices) for group in (*found.communities, *found.unassigned)]
        louvain = nx.community.louvain_communities(graph, seed=seed)
        trials.append([len(truth), *_scores(ours, truth), *_scores(louvain, truth)])
    means = map(fmean, zip(*trials, strict=True))
    return row(label, *map(format, means, ["g", *["g", ".2f", ".2f"] * 2]))


def _scores(found: Groups, truth: Groups) -> tuple[float, float, float]:
    return len(found), nmi(found, truth), (_best_f1(found, truth) + _best_f1(truth, found)) / 2


def _best_f1(groups: Groups, others: Groups) -> float:
    return fmean(max(2 * len(a & b) / (len(a) + len(b)) for b in others) for a in groups)


def nmi(found: Groups, truth: Groups) -> float:
    """Normalised by the mean entropy. A vertex in several groups counts for the largest."""
    ours, theirs = (
        {vertex: at for at, group in enumerate(sorted(groups, key=len)) for vertex in group}
        for groups in (found, truth)
    )
    apart = _entropy(Counter(ours.values())) + _entropy(Counter(theirs.values()))
    joint = _entropy(Counter((ours[vertex], theirs[vertex]) for vertex in theirs))
    return 2 * (apart - joint) / apart


def _entropy(sizes: Counter) -> float:
    return -sum(size / sizes.total() * math.log(size / sizes.total()) for size in sizes.values())
