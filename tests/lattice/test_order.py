import networkx as nx
import pytest
from definitions import generators_by_recurrence, mask
from hypothesis import given
from shapes import SHAPES, scaled_contexts, small_contexts

import solver_fca as fca


def covers_by_definition(intents):
    found = set()
    for upper in intents:
        below = sorted((i for i in intents if i & upper == upper != i), key=int.bit_count)
        neighbours = []
        for lower in below:
            if all(between & lower != between for between in neighbours):
                neighbours.append(lower)
        found |= {(upper, lower) for lower in neighbours}
    return found


def assert_covers_follow_the_definition(context):
    lattice = fca.concept_lattice(context)
    intents = list(map(mask, lattice.concepts.intents))
    found = [
        (intents[u], intents[lower]) for u, row in enumerate(lattice.lower_covers) for lower in row
    ]
    assert sorted(found) == sorted(covers_by_definition(list(generators_by_recurrence(context))))


@given(small_contexts() | scaled_contexts())
def test_covers_of_small_contexts(context):
    assert_covers_follow_the_definition(context)


@pytest.mark.parametrize("shape", sorted(set(SHAPES) - {"threaded"}))
def test_covers_of_every_shape(shape):
    assert_covers_follow_the_definition(SHAPES[shape])


@given(small_contexts(5, 5))
def test_neighbours_meets_and_joins(context):
    lattice = fca.concept_lattice(context)
    assert (lattice.meet(), lattice.join()) == (lattice.top, lattice.bottom)
    for one in lattice.concepts:
        assert all(
            one in lattice.upper_neighbours(lower) for lower in lattice.lower_neighbours(one)
        )
        for other in lattice.concepts[:4]:
            assert set(lattice.meet(one, other).extent) == set(one.extent) & set(other.extent)
            assert set(lattice.join(one, other).intent) == set(one.intent) & set(other.intent)


def test_the_graph_is_the_transitive_reduction_of_the_order():
    graph = fca.concept_lattice(fca.example("karate")).to_networkx()
    assert nx.transitive_closure_dag(graph).number_of_edges() == 1_054
    assert nx.transitive_reduction(graph).edges == graph.edges
    assert all(
        set(graph.nodes[u]["extent"]) > set(graph.nodes[v]["extent"]) for u, v in graph.edges
    )


@pytest.mark.parametrize(
    "name, edges",
    [("football.gml", 13_226), ("celegansneural.gml", 66_370), ("mushroom.dat", 1_370_991)],
)
def test_covers_of_public_data(data, name, edges):
    assert fca.concept_lattice(fca.read(data / name)).edges == edges


@given(small_contexts())
def test_clarifying_and_reducing_keep_the_lattice(context):
    lattice, clear, small = fca.concept_lattice(context), context.clarify(), context.reduce()
    assert clear.shape == (len(set(context.rows.bitsets)), len(set(context.columns.bitsets)))
    irreducible = (lattice.lower_covers.sizes == 1).sum(), (lattice.upper_covers.sizes == 1).sum()
    assert small.shape == irreducible
    assert small == context.subcontext(small.objects, small.attributes)
    for other in map(fca.concept_lattice, (clear, small)):
        assert (len(other), other.edges) == (len(lattice), lattice.edges)
