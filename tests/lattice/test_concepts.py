from itertools import islice

import numpy as np
import pytest
from definitions import extent_of, generators_by_recurrence, mask, random_context, row_masks
from hypothesis import given
from hypothesis import strategies as st
from shapes import SHAPES, small_contexts

import solver_fca as fca


def assert_concepts_follow_the_definition(context, min_support):
    rows = row_masks(context)
    pairs = [(extent_of(rows, intent), intent) for intent in generators_by_recurrence(context)]
    expected = sorted(pair for pair in pairs if pair[0].bit_count() >= min_support)
    table = fca.concepts(context, min_support=min_support)
    assert sorted(zip(map(mask, table.extents), map(mask, table.intents), strict=True)) == expected
    assert table.supports.tolist() == table.extents.sizes.tolist()
    assert fca.count_concepts(context, min_support=min_support) == len(expected)


@given(small_contexts(), st.integers(0, 4))
def test_small_contexts(context, min_support):
    assert_concepts_follow_the_definition(context, min_support)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("min_support", [0, 1, 3])
def test_every_shape(shape, min_support):
    assert_concepts_follow_the_definition(SHAPES[shape], min_support)


@pytest.mark.parametrize("shape, density", [((400, 22), 0.5), ((4000, 900), 0.01)])
def test_the_order_does_not_depend_on_threads(shape, density):
    context = random_context(shape, density)
    alone = fca.concepts(context, jobs=1)
    for jobs in 2, 7:
        assert fca.concepts(context, jobs=jobs).intents == alone.intents


def test_an_endless_listing_starts_at_once():
    endless = fca.Context.from_array(~np.eye(60, dtype=bool))
    assert len(set(islice(fca.iter_concepts(endless, jobs=3), 30_000))) == 30_000


def test_a_percentage_is_exact():
    context = fca.Context.from_rows([["a"]] * 7 + [[]] * 18)
    assert fca.count_concepts(context, min_support="28%") == 2
    assert fca.count_concepts(context, min_support="28.1%") == 1


@pytest.mark.parametrize(
    "threshold, hint", [(0.3, "30%"), ("0,3", "30%"), (-1, "count"), ("101%", "all"), ("", "count")]
)
def test_unclear_thresholds_are_refused(threshold, hint):
    with pytest.raises(fca.InputError, match=hint):
        fca.count_concepts(SHAPES["ordinal"], min_support=threshold)
