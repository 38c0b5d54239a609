import json
import subprocess
import sys
from fractions import Fraction
from itertools import combinations

import networkx as nx
import pytest

import solver_fca as fca


def members(table):
    return sorted(sorted(map(int, group.vertices)) for group in table)


def stability(graph, clique):
    closed = {vertex: {vertex, *graph[vertex]} for vertex in graph}
    subsets = [s for size in range(len(clique) + 1) for s in combinations(clique, size)]
    generators = sum(set(graph).intersection(*map(closed.get, s)) == set(clique) for s in subsets)
    return Fraction(generators, len(subsets))


def isolated(graph):
    """The cliques that are components; from three vertices on, once the bridges are cut."""
    cut = nx.Graph(graph)
    cut.remove_edges_from(
        (u, v)
        for u, v in graph.edges
        if min(graph.degree[u], graph.degree[v]) > 1 and not set(graph[u]) & set(graph[v])
    )
    pieces = [
        *nx.connected_components(graph),
        *(c for c in nx.connected_components(cut) if len(c) > 2),
    ]
    return sorted(sorted(c) for c in nx.find_cliques(graph) if set(c) in pieces)


def percolated(graph):
    cliques = [frozenset(c) for c in nx.find_cliques(graph) if sorted(c) not in isolated(graph)]
    links = nx.empty_graph([clique for clique in cliques if len(clique) > 2])
    links.add_edges_from(
        [(a, b) for a, b in combinations(links, 2) if len(a & b) >= min(len(a), len(b)) - 1]
    )
    cores = [sorted(set().union(*chain)) for chain in nx.connected_components(links)]
    cores.sort(key=lambda core: (-len(core), core))
    leaves = {tuple(core): [] for core in cores}
    for leaf in graph:
        if graph.degree[leaf] == 1 and graph.degree[stem := next(iter(graph[leaf]))] > 1:
            home = next((core for core in cores if stem in core), [stem])
            leaves.setdefault(tuple(home), []).append(leaf)
    return sorted(sorted([*core, *attached]) for core, attached in leaves.items())


@pytest.mark.parametrize("seed", range(120))
def test_random_graphs_meet_the_definitions(seed):
    graph = nx.gnp_random_graph(1 + seed % 17, [0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 0.8][seed % 7], seed)
    found = fca.find_communities(graph, merge="percolation")
    assert members(found.cliques) == sorted(map(sorted, nx.find_cliques(graph)))
    for group in found.cliques:
        clique = list(map(int, group.vertices))
        assert group.fraction == stability(graph, clique) == group.stability
        assert (group.kind == "bridge") == (group.size == 2 and group.fraction == Fraction(1, 4))
    assert members(found.isolated) == isolated(graph)
    assert members(found.of_kind("community")) == percolated(graph)
    merged = fca.find_communities(graph)
    assert list(merged.cliques) == list(found.cliques)
    parts = members(merged.of_kind("community", "isolated", "unassigned"))
    assert sorted(vertex for part in parts for vertex in part) == list(graph)
    assert {group.stability for group in found.of_kind("community", "unassigned")} <= {None}
    assigned = set().union(*members(found.communities))
    assert members(found.unassigned) == [[vertex] for vertex in graph if vertex not in assigned]


def test_karate_has_no_isolated_clique_and_ten_bridges():
    found = fca.find_communities(fca.example("karate"), merge="percolation")
    assert (len(found.cliques), len(found.isolated)) == (36, 0)
    assert members(found.bridges) == [
        *([0, 31], [1, 30], [2, 9], [2, 27], [2, 28]),
        *([9, 33], [13, 33], [19, 33], [23, 25], [24, 27]),
    ]
    assert members(found.unassigned) == [[9]]
    fractions = {" ".join(group.vertices): str(group.fraction) for group in found.cliques}
    worked = {"0 1 2 3 13": "15/32", "8 30 32 33": "9/16", "0 5 6": "1/8", "0 11": "1/2"}
    assert worked.items() <= fractions.items()


def test_a_clique_that_hangs_on_one_edge_is_isolated():
    graph = nx.disjoint_union(nx.complete_graph(6), nx.karate_club_graph())
    graph.add_edge(0, 6)
    [group] = fca.find_communities(graph).isolated
    assert (group.vertices, group.fraction) == (tuple("012345"), Fraction(62, 64))


def test_a_ring_of_forty_cliques():
    found = fca.find_communities(nx.ring_of_cliques(40, 5))
    assert members(found.communities) == [list(range(at, at + 5)) for at in range(0, 200, 5)]


def test_planted_groups_are_found_among_triangles_that_span_them():
    graph = nx.planted_partition_graph(10, 12, 0.7, 0.05, seed=1)
    assert members(fca.find_communities(graph).communities) == sorted(
        map(sorted, graph.graph["partition"])
    )


def test_complete_and_empty_graphs():
    (whole,) = fca.find_communities(nx.complete_graph(70))
    assert (whole.kind, whole.fraction) == ("isolated", 1)
    assert list(fca.find_communities(nx.Graph())) == []


def test_many_triangles_on_one_edge_make_one_community():
    found = fca.find_communities(nx.complete_multipartite_graph(1, 1, 5000), merge="percolation")
    assert [group.size for group in found.communities] == [5002]
    assert {group.fraction for group in found.cliques} == {Fraction(1, 2)}


def test_columns_may_be_in_another_order():
    context = fca.Context.from_rows({"a": "ab", "b": "ab", "c": "c"}, attributes="cba")
    assert [group.vertices for group in fca.find_communities(context)] == [("a", "b"), ("c",)]


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        (fca.Context.from_rows(["ab", "b"]), "--read-as graph"),
        (fca.Context.from_array([[1, 1], [0, 1]]), "'1' has '2' and not"),
        (fca.Context.from_array([[1, 1], [1, 0]]), "'2' has no cross"),
        (fca.PolyadicContext.from_array([[[1]]]), "communities"),
        ([(1, 2)], "not a list"),
    ],
)
def test_what_is_no_graph_is_refused(graph, cause):
    with pytest.raises(fca.InputError, match=cause):
        fca.find_communities(graph)


@pytest.mark.parametrize(
    ("limit", "error"),
    [({"time_limit": 0.05}, fca.TimeLimitError), ({"memory_limit": 0.001}, fca.MemoryLimitError)],
)
def test_limits_stop_a_graph_of_billions_of_cliques(limit, error):
    with pytest.raises(error):
        fca.find_communities(nx.complete_multipartite_graph(*[3] * 20), **limit)


def test_the_command_writes_every_format():
    def lines(*options):
        command = [sys.executable, "-m", "solver_fca", "communities", "karate", *options]
        return subprocess.run(command, capture_output=True, check=True).stdout.decode().splitlines()

    assert "bridge,0|31,2,1,0.25," in lines("--format", "csv", "--kind", "bridge")[1]
    first = json.loads(lines("--format", "jsonl")[0])
    assert (first["kind"], first["stability"]) == ("community", None)
    assert ["1", "-", "-", "-", "unassigned", "9"] in [
        line.split() for line in lines("--merge", "percolation")
    ]


@pytest.mark.parametrize("seed", range(3))
def test_cliques_with_hubs_and_large_ones_have_their_concepts_counts(seed):
    graph = nx.gnp_random_graph(170, 0.04, seed)
    graph.add_edges_from((hub, v) for hub in range(4) for v in graph if v % (hub + 3) and v != hub)
    for members in range(10, 31), range(25, 35), range(90, 160):
        graph.add_edges_from(combinations(members, 2))
    context = fca.Context.from_graph(graph)
    cliques = fca.find_communities(context).cliques
    assert len(cliques) == len(list(nx.find_cliques(graph)))
    table = fca.concept_stability(
        context, concepts=[group.vertices for group in cliques], exact=True
    )
    assert [group.generators for group in cliques] == table.generators.tolist()
