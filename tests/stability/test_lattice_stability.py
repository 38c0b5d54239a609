import math
from fractions import Fraction

import numpy as np
import pytest
from definitions import generators_by_recurrence, generators_by_subsets, mask, random_context
from hypothesis import given
from shapes import SHAPES, scaled_contexts, small_contexts

import solver_fca as fca
from solver_fca.kernels.lattice.extent_index import ExtentIndex
from solver_fca.lattice.ranked_rows import RankedRows


def by_intent(table):
    assert len({mask(intent) for intent in table.concepts.intents}) == len(table)
    return dict(zip(map(mask, table.concepts.intents), table.generators.tolist(), strict=True))


def by_extent(table):
    return dict(zip(map(mask, table.concepts.extents), table.generators.tolist(), strict=True))


@given(small_contexts(9, 7) | scaled_contexts())
def test_counts_equal_brute_force(context):
    assert by_intent(fca.concept_stability(context)) == generators_by_subsets(context)
    extensional = fca.concept_stability(context, extensional=True)
    assert by_extent(extensional) == generators_by_subsets(context.transpose())


@pytest.mark.parametrize("shape", SHAPES)
def test_counts_equal_the_recurrence(shape):
    context = SHAPES[shape]
    assert by_intent(fca.concept_stability(context)) == generators_by_recurrence(context)
    extensional = fca.concept_stability(context, extensional=True)
    assert by_extent(extensional) == generators_by_recurrence(context.transpose())


def test_the_example_of_the_mng_sc_paper():
    table = fca.concept_stability(fca.Context.from_rows(["abe", "abe", "abc", "cde"], "abcde"))
    assert [("".join(row.intent), str(row.fraction)) for row in table.ranked()] == [
        ("abcde", "1"),
        ("abe", "3/4"),
        ("abc", "1/2"),
        ("cde", "1/2"),
        ("ab", "3/8"),
        ("e", "3/8"),
        ("c", "1/4"),
        ("", "3/16"),
    ]


TALL = random_context((3000, 8), 0.5)


@pytest.mark.parametrize(
    "context", [TALL, SHAPES["repeated"], SHAPES["129-tall"], SHAPES["skewed"]]
)
def test_ranking_is_exact_and_floats_are_rounded_from_the_counts(context):
    rows = list(fca.concept_stability(context).ranked())
    keys = [(-r.fraction, -r.support, context.attributes.positions(r.intent, "")) for r in rows]
    assert keys == sorted(keys)
    for row in rows:
        assert row.fraction == Fraction(row.generators, 2 ** len(row.extent))
        assert row.stability == float(row.fraction)
        missing = 2**row.support - row.generators
        expected = row.support - math.log2(missing) if missing else math.inf
        assert row.log_stability == pytest.approx(expected, rel=1e-12, abs=1e-12)


def test_ranking_tells_apart_what_even_log_stability_cannot():
    rows = [["a"]] * 300 + [["a", "x"]] * 100 + [["a", "y"]] + [["b"]] * 301 + [["b", "z"]] * 100
    _, first, second = fca.concept_stability(fca.Context.from_rows(rows), top=3)
    assert (first.intent, second.intent) == (("b",), ("a",))
    assert first.support == second.support
    assert first.log_stability == second.log_stability == 301


def test_top_leaves_out_the_empty_extent():
    karate = fca.example("karate")
    assert list(fca.concept_stability(karate, top=10)) == list(
        fca.concept_stability(karate).ranked()[1:11]
    )


@pytest.mark.parametrize(("last_tag", "is_exact"), [(3, True), (1, False)])
def test_keys_that_share_a_slot_are_told_apart_or_noticed(last_tag, is_exact):
    keys, index = (
        np.array([tag << 32 | 2**32 - 1 for tag in (1, 2, last_tag)], np.uint64),
        ExtentIndex(3),
    )
    index.add(keys, np.array([2, 0, 1], np.int32))
    assert index.is_exact == is_exact
    assert not is_exact or index.find(keys).tolist() == [2, 0, 1]


def test_a_collision_of_keys_starts_the_search_again(monkeypatch):
    context, search, salts = fca.example("karate"), RankedRows.search, []
    expected = list(fca.concept_stability(context))

    def colliding(ranked, recorder, min_size, budget, salt=0):
        salts.append(salt)
        for batch in search(ranked, recorder, min_size, budget, salt):
            yield batch if salt else batch._replace(keys=batch.keys & np.uint64(3))

    monkeypatch.setattr(RankedRows, "search", colliding)
    assert (list(fca.concept_stability(context)), salts) == (expected, [0, 1])


def deltas_by_definition(table):
    side, intents = table.concepts.side(table.extensional)
    cells = side.to_array()
    for intent in intents:
        extent = cells[cells[:, intent].all(axis=1)]
        losses = len(extent) - extent.sum(axis=0)
        yield min(losses[losses > 0], default=0)


@pytest.mark.parametrize("extensional", [False, True])
@pytest.mark.parametrize("shape", sorted(set(SHAPES) - {"threaded"}))
def test_deltas_from_the_steps_follow_the_definition(shape, extensional):
    table = fca.concept_stability(SHAPES[shape], extensional=extensional, delta=True)
    assert table.delta.tolist() == list(deltas_by_definition(table))


def test_deltas_of_an_iceberg_follow_the_definition_beyond_its_margin():
    context = random_context((2000, 7), 0.8)
    table = fca.concept_stability(context, min_support=500, method="iceberg", delta=True)
    assert table.delta.tolist() == list(deltas_by_definition(table))
    assert {*(table.support - table.delta >= 500 - 64)} == {False, True}
