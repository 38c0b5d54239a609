"""Selections by name and size, further measures, and the methods that only some requests get."""

from fractions import Fraction
from math import comb, prod

import networkx as nx
import numpy as np
import pytest
from definitions import random_context
from hypothesis import given
from hypothesis import strategies as st
from shapes import small_contexts

import solver_fca as fca

names = st.sets(st.sampled_from("1234"), max_size=2)


@given(
    small_contexts(8, 6).filter(lambda c: c.shape[1] > 3),
    names,
    names,
    st.integers(0, 2),
    st.integers(0, 2),
)
def test_every_command_selects_alike(context, had, lacked, support, size):
    options = {"containing": had, "excluding": lacked - had, "min_size": [support, size]}

    def admits(row):
        return (
            had <= set(row.intent)
            and not (lacked - had) & set(row.intent)
            and len(row.extent) >= support
            and len(row.intent) >= size
        )

    expected = list(filter(admits, fca.concept_stability(context).ranked()))
    assert list(fca.concept_stability(context, **options).ranked()) == expected
    for method in "auto", "direct", "lattice", "jay":
        top = fca.concept_stability(context, top=2, method=method, **options)
        assert list(top) == [row for row in expected if row.support][:2]
    assert fca.count_concepts(context, method="sat", **options) == len(expected)
    lattice, whole = fca.concept_lattice(context, **options), fca.concept_lattice(context)
    assert set(lattice) == set(fca.concepts(context, **options)) == set(filter(admits, whole))
    for concept in lattice:
        assert set(lattice.lower_neighbours(concept)) == set(
            filter(admits, whole.lower_neighbours(concept))
        )


def test_an_iceberg_lattice_may_lack_meets():
    lattice = fca.concept_lattice(fca.example("living-beings"), min_support=4)
    with pytest.raises(fca.InputError, match="no bottom"):
        _ = lattice.bottom
    with pytest.raises(fca.InputError, match="not among"):
        lattice.meet(*lattice.lower_neighbours(lattice.top))


def test_published_indices():
    chosen = {"attributes": ["needs chlorophyll"], "indices": ["separation", "probability", "lift"]}
    [row] = fca.concept_stability(fca.example("living-beings"), target="lives on land", **chosen)
    assert (row.separation, row.probability, row.lift) == pytest.approx(
        (8 / 21, 0.594910, 1), abs=1e-6
    )
    assert (row.target_share, row.target_lift) == (3 / 4, 6 / 5)


@given(small_contexts().filter(lambda context: context.shape[0]))
def test_probability_is_its_formula(context):
    n = len(context.objects)
    shares = {m: Fraction(len(context.extension([m])), n) for m in context.attributes}
    for row in fca.concept_stability(context, indices="probability"):
        p = prod(shares[m] for m in row.intent)
        others = [share for m, share in shares.items() if m not in row.intent]
        terms = (
            comb(n, k) * p**k * (1 - p) ** (n - k) * prod(1 - q**k for q in others)
            for k in range(n + 1)
        )
        assert row.probability == pytest.approx(float(sum(terms)))


@pytest.mark.parametrize(
    ("shape", "density", "support"),
    [((400, 12), 0.8, 150), ((3000, 9), 0.6, 400), ((90, 14), 0.9, 66), ((5000, 4), 0.5, 1)],
)
def test_the_icebergs_bounds_are_tight_and_true(shape, density, support):
    context = random_context(shape, density)
    exact = {
        row.intent: row.log_stability
        for row in fca.concept_stability(context)
        if row.support >= support
    }
    table = fca.concept_stability(context, min_support=support, method="iceberg").ranked()
    assert {row.intent for row in table} == exact.keys()
    for row in table:
        low, high = row.log_stability_bounds
        assert low <= exact[row.intent] <= high <= low + 1e-7
    values = np.array([exact[row.intent] for row in table])
    for at in np.flatnonzero([row.outcome != "tied" for row in table]):
        assert (values[:at] > values[at]).all() and (values[at + 1 :] < values[at]).all()


def test_auto_bounds_the_frequent_concepts_of_a_vast_lattice():
    assert (
        fca.concept_stability(random_context((400, 40), 0.85), min_support=230).method == "iceberg"
    )


def test_a_dense_table_is_answered_by_its_subsets():
    context = random_context((300, 13), 0.6)
    table = fca.concept_stability(context)
    assert table.method == "table"
    assert list(table.ranked()) == list(fca.concept_stability(context, method="lattice").ranked())


@pytest.mark.parametrize("seed", range(4))
def test_a_hub_changes_no_count(seed):
    graph = nx.gnm_random_graph(700, 300, seed)
    graph.add_edges_from((seed * 200, v) for v in graph if v % (seed + 2))
    context = fca.Context.from_graph(graph)
    table = fca.concept_stability(context)
    assert len(table) == fca.count_concepts(context, method="intersections")
    assert (
        table.generators.tolist()
        == fca.concept_stability(
            context, concepts=[r.intent for r in table], method="direct", exact=True
        ).generators.tolist()
    )
