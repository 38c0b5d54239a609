import dataclasses
import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from shapes import small_contexts

import solver_fca as fca
from solver_fca.core.axis import Axis
from solver_fca.core.integer_column import Integers
from solver_fca.integers import to_decimal


@given(small_contexts())
def test_round_trips(context):
    fca.concepts(context).fields()  # fills the caches, which must not get in pickle's way
    assert pickle.loads(pickle.dumps(context)) == context
    assert context.transpose().to_array().tolist() == context.to_array().T.tolist()


def test_a_context_is_immutable():
    matrix = np.eye(2, dtype=bool)
    context = fca.Context.from_array(matrix)
    matrix[:] = False
    assert context.crosses == 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        context.rows = None
    with pytest.raises(ValueError, match="read-only"):
        context.rows.members[0] = 1


@pytest.mark.parametrize("cell", [0.3, 2, np.nan, None, "x"])
def test_a_cell_is_never_guessed(cell):
    with pytest.raises(fca.InputError, match=r"cell \[0, [01]\]"):
        fca.Context.from_array([[1, cell]])


def test_names_must_fit_the_array():
    with pytest.raises(fca.InputError, match="2 attributes, but 1 names"):
        fca.Context.from_array([[1, 0]], attributes=["a"])


def test_a_graph_loses_direction_weights_and_repeats():
    graph = nx.MultiDiGraph([("a", "b", {"weight": 0}), ("a", "b"), ("b", "b")])
    graph.add_node("c")
    context = fca.Context.from_graph(graph)
    assert context.objects == context.attributes == ["a", "b", "c"]
    assert context.rows.tolist() == [[0, 1], [0, 1], [2]]


def test_repeated_names_are_told_apart():
    assert Axis(["a", "a", "a (2)", "a"]) == ["a", "a (3)", "a (2)", "a (4)"]


def test_integers_of_any_size():
    values = [0, 1, 2**64 - 1, 2**64, 10**30_000 - 1]
    assert Integers.of(values).take(np.array([4, 0, 3])).tolist() == [values[4], 0, 2**64]
    assert to_decimal(values[4]) == "9" * 30_000
    assert to_decimal(10**30_000) == "1" + "0" * 30_000


@given(small_contexts())
def test_derivation_by_name_follows_the_definition(context):
    cells = context.to_array()
    objects, attributes = (np.array(list(axis), object) for axis in context.axes)
    for step in 1, 2, 3:
        has_all = cells[:, 1::step].all(axis=1)
        assert context.extension(attributes[1::step][::-1]) == tuple(objects[has_all])
        assert context.closure(attributes[1::step]) == tuple(attributes[cells[has_all].all(axis=0)])
        shared = cells[1::step].all(axis=0)
        assert context.intension(objects[1::step]) == tuple(attributes[shared])


@pytest.mark.parametrize(
    ("name", "shape", "crosses", "concepts"),
    [("living-beings", (8, 9), 34, 19), ("davis", (18, 14), 89, 65)],
)
def test_examples_have_their_published_sizes(name, shape, crosses, concepts):
    context = fca.example(name)
    assert (context.shape, context.crosses) == (shape, crosses)
    assert len(set(fca.concept_lattice(context))) == concepts
