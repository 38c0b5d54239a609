"""Contexts that the tests share."""

import networkx as nx
import numpy as np
from definitions import random_context
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import solver_fca as fca


def small_contexts(objects=7, attributes=7):
    shapes = st.tuples(st.integers(0, objects), st.integers(0, attributes))
    cells = arrays(bool, shapes, elements=st.booleans(), fill=st.nothing())
    return cells.map(fca.Context.from_array)


def thresholds(values):
    """Both directions of every threshold in each column, which makes chains of attributes."""
    steps = np.arange(1, values.max(initial=0) + 1)
    reached = (values[:, :, None] >= steps).reshape(len(values), -1)
    return fca.Context.from_array(np.hstack([reached, ~reached]))


def scaled_contexts():
    shapes = st.tuples(st.integers(1, 9), st.integers(1, 3))
    return arrays(int, shapes, elements=st.integers(0, 4), fill=st.nothing()).map(thresholds)


def _with(context, rows=(), columns=()):
    matrix = np.vstack([context.to_array(), *rows])
    return fca.Context.from_array(np.column_stack([matrix, *columns]))


def _shapes():
    for objects, attributes in [(0, 0), (0, 3), (3, 0), (1, 1), (1, 200), (200, 1)]:
        for density in 0, 0.5, 1:
            yield (
                f"{objects}x{attributes}-{density}",
                random_context((objects, attributes), density),
            )
    for size in 63, 64, 65, 127, 128, 129:
        yield f"{size}-tall", random_context((size, 9), 0.6, size)
        yield f"{size}-wide", random_context((9, size), 0.6, size)
        yield f"{size}-square", random_context((size, size), 0.07, size)
    yield "narrowed", random_context((60, 200), 0.12)
    sparse = random_context((400, 500), 0.004)
    yield "sparse", sparse
    yield "sparse-full-row", _with(sparse, rows=[np.ones(500, bool)])
    yield "sparse-full-column", _with(sparse, columns=[np.ones(400, bool)] * 2)
    skewed = np.random.default_rng(1).random((300, 900)) < 0.7 / np.arange(1, 901)
    yield "skewed", fca.Context.from_array(skewed)
    yield "repeated", fca.Context.from_array(random_context((12, 10), 0.5).to_array().repeat(30, 0))
    cells = random_context((700, 7), 0.5).to_array()
    yield "identifiers", fca.Context.from_array(np.hstack([np.eye(700), cells]))
    yield "star", fca.Context.from_graph(nx.star_graph(400))
    hubs = nx.gnm_random_graph(400, 150, seed=0)
    reaches = np.random.default_rng(4).random((4, 400)) < np.array([[0.9], [0.6], [0.5], [0.35]])
    hubs.add_edges_from(np.argwhere(reaches).tolist())
    yield "hubs", fca.Context.from_graph(hubs)
    yield "contranominal", fca.Context.from_array(~np.eye(10, dtype=bool))
    yield "ordinal", fca.Context.from_array(np.tri(150))
    yield "intervals", thresholds(np.random.default_rng(2).integers(0, 6, (140, 2)))
    yield (
        "long intervals",
        thresholds(np.random.default_rng(3).integers(0, 30, (11, 3)).repeat(25, 0)),
    )
    yield "threaded", random_context((150, 22), 0.45)


# Word boundaries on both axes, and whatever takes another path through the kernels.
SHAPES = dict(_shapes())
