"""Stability along the first of three and more axes."""

import numpy as np
import pytest

import solver_fca as fca
from solver_fca.stability.box_question import by_definition


@pytest.mark.parametrize("seed", range(40))
def test_the_definition(seed):
    random = np.random.default_rng(seed)
    cells = (
        random.random([seed % 6, *random.integers(1, 4, 2 + seed % 2)]) < [0.3, 0.6, 0.9][seed % 3]
    )
    context = fca.PolyadicContext.from_array(cells)
    table = fca.concept_stability(context)
    assert {row.components: row.generators for row in table} == dict(
        by_definition(context, fca.Budget())
    )
    solid = [row.fraction for row in table if all(row.components)]
    assert [row.fraction for row in fca.concept_stability(context, solid=True, top=3)] == solid[:3]


def test_the_published_value(data):
    [path] = data.parent.glob("files/example_PNKRS.data")
    counts = {
        tuple(map(frozenset, row.components)): row.generators
        for row in fca.concept_stability(fca.read(path, read_as="tuples"))
    }
    assert counts[frozenset("2345"), frozenset("R"), frozenset("ab")] == 6
    assert counts[frozenset("12345"), frozenset("PN"), frozenset("d")] == 23
