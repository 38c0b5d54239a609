"""Every row of the method tables against the definitions."""

from itertools import combinations

import numpy as np
import pytest
from definitions import extent_of, generators_by_subsets, mask, random_context, row_masks
from named_methods import methods

import solver_fca as fca
from solver_fca.crosscheck.samples import SMALL, sample

CONTEXTS = [
    *(
        context
        for index in range(50)
        if len((context := sample(3, index)).axes) == 2 and max(context.shape) <= SMALL
    ),
    *(random_context(shape, d) for shape in [(0, 0), (0, 2), (2, 0), (1, 1)] for d in (0, 1)),
    random_context((9, 8), 0.6),
]
TABLE_1 = fca.Context.from_rows(["abe", "abe", "abc", "cde"])


@pytest.fixture
def method(request):
    if package := {"bdd": "pyeda", "ganak": "pyganak"}.get(request.param):
        pytest.importorskip(package)
    return request.param


def each(table):
    return pytest.mark.parametrize("method", list(table), indirect=True)


def intent_mask(context, names):
    return mask(context.attributes.positions(names, "attribute"))


def by_intent(context, table):
    return sorted((intent_mask(context, row.intent), row.generators) for row in table)


@each(methods("stability", extensional=True))
def test_stability(method):
    for context in CONTEXTS:
        table = fca.concept_stability(context, method=method)
        assert by_intent(context, table) == sorted(generators_by_subsets(context).items())


@each(methods("stability", extensional=True))
def test_extensional_stability(method):
    for context in CONTEXTS[::2]:
        dual = fca.Context.from_array(context.to_array().T)
        expected = [
            (extent_of(row_masks(dual), a), n) for a, n in generators_by_subsets(dual).items()
        ]
        table = fca.concept_stability(context, method=method, extensional=True)
        assert by_intent(context, table) == sorted(expected)


@each(methods("stability", extensional=True))
def test_choosing_concepts(method):
    assert fca.count_generators(TABLE_1, method=method) == 3
    assert fca.count_generators(TABLE_1, attributes=["c"], method=method) == 1
    assert fca.count_generators(TABLE_1, objects=[], method=method) == 1
    [row] = fca.concept_stability(TABLE_1, objects=[1, 3], method=method)
    assert (row.intent, row.stability) == (("a", "b"), 3 / 8)
    [row] = fca.concept_stability(TABLE_1, attributes=["a"], extensional=True, method=method)
    assert row.stability == 3 / 4
    best = fca.concept_stability(TABLE_1, top=4, method=method)
    assert [row.stability for row in best] == [3 / 4, 1 / 2, 1 / 2, 3 / 8]


def frequent_intents(context, least):
    rows = row_masks(context)
    return [b for b in generators_by_subsets(context) if extent_of(rows, b).bit_count() >= least]


@each(methods("count-concepts"))
def test_counting_concepts(method):
    for context in CONTEXTS:
        for least in 0, 1, 3:
            count = fca.count_concepts(context, min_support=least, method=method)
            assert count == len(frequent_intents(context, least))


@each(methods("concepts"))
def test_listing_concepts(method):
    for context in CONTEXTS:
        for least in 0, 2:
            found = fca.concepts(context, min_support=least, method=method)
            intents = [intent_mask(context, concept.intent) for concept in found]
            assert sorted(intents) == sorted(frequent_intents(context, least))


def minimal_generators_of_the_top(context):
    cells = context.to_array()
    minimal = []
    for size in range(len(cells) + 1):
        for objects in combinations(range(len(cells)), size):
            generates = np.array_equal(cells[list(objects)].all(0), cells.all(0))
            if generates and not any(set(smaller) <= set(objects) for smaller in minimal):
                minimal.append(objects)
    return list(map(context.objects.names, minimal))


@each(methods("generators"))
def test_minimal_generators(method):
    for context in CONTEXTS:
        found = fca.minimal_generators(context, method=method)
        assert sorted(found) == sorted(minimal_generators_of_the_top(context))


@each(["auto", "ilp", "maxsat", "brute"])
def test_a_smallest_generator(method):
    for context in CONTEXTS:
        [found] = fca.minimal_generators(context, smallest=True, method=method)
        minimal = minimal_generators_of_the_top(context)
        assert found in minimal
        assert len(found) == len(minimal[0])


@pytest.mark.parametrize(
    "method", [m for m in methods("stability", extensional=True) if m != "brute"], indirect=True
)
def test_a_hard_concept_obeys_the_time_limit(method):
    with pytest.raises(fca.TimeLimitError):
        fca.count_generators(random_context((120, 120), 0.9), method=method, time_limit=0.2)


def test_brute_refuses_a_large_extent():
    with pytest.raises(fca.TooLargeError, match="at most 20 objects, not 34"):
        fca.count_generators(fca.example("karate"), method="brute")


def test_dfsp_expands_no_saturated_siblings():
    budget = fca.Budget()
    context = fca.Context.from_rows(["a"] * 30 + [""])
    assert fca.count_generators(context, method="dfsp", budget=budget) == 2**30
    assert budget.statistics["nodes visited"] == 31
