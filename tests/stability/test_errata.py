"""The counterexamples of docs/errata.md: what is printed, beside what the definition gives."""

from itertools import combinations, product
from math import comb

import numpy as np
import pytest
from definitions import extent_of, generators_by_subsets, row_masks

import solver_fca as fca
from solver_fca.stability.methods.mng_sc import lower_neighbours


def neighbours(context, intent):
    return lower_neighbours(context, extent_of(row_masks(context), intent), intent, fca.Budget())


def mng_sc(context, intent, *faults):
    """Theorem 3, with some of the faults of Algorithms 1 and 2."""
    lower = neighbours(context, intent)
    total, all_empty = 0, False
    for size in range(1, len(lower) + 1):
        sign = (-1) ** (size + 1)
        if all_empty:
            total += (-sign if "shortcut" in faults else sign) * comb(len(lower), size)
            continue
        shared = [int(np.bitwise_and.reduce(g)).bit_count() for g in combinations(lower, size)]
        terms = shared if "size" in faults else [2**count for count in shared]
        total += (1 if "sign" in faults else sign) * sum(terms)
        all_empty = not any(shared)
    return 2 ** extent_of(row_masks(context), intent).bit_count() - total


def smaller_contexts(context):
    """Every other shape that fits inside the context's, filled in every way."""
    for shape in product(*(range(size + 1) for size in context.shape)):
        if shape != context.shape:
            for cells in product([False, True], repeat=shape[0] * shape[1]):
                yield fca.Context.from_array(np.array(cells, bool).reshape(shape))


@pytest.mark.parametrize(
    ("fault", "cells", "printed", "right"),
    [("size", [[0]], 2, 1), ("sign", np.eye(2), -1, 1), ("shortcut", np.eye(3), 6, 4)],
)
def test_each_fault_of_mng_sc_and_its_smallest_counterexample(fault, cells, printed, right):
    context = fca.Context.from_array(np.array(cells, bool))
    assert mng_sc(context, 0, fault) == printed
    assert mng_sc(context, 0) == generators_by_subsets(context)[0] == right
    assert fca.count_generators(context, method="mng-sc") == right
    for smaller in smaller_contexts(context):
        for intent, count in generators_by_subsets(smaller).items():
            assert mng_sc(smaller, intent, fault) == count


def test_the_printed_algorithm_fails_on_example_4():
    context = fca.Context.from_rows(["abe", "abe", "abc", "cde"], "abcde")
    assert mng_sc(context, 0b11, "size", "sign", "shortcut") == 5
    assert fca.count_generators(context, attributes=["a"], method="mng-sc") == 3
    assert generators_by_subsets(context)[0b11] == 3


def test_corollary_3_needs_an_empty_bottom_extent():
    context = fca.Context.from_rows(["a", ""])
    assert neighbours(context, 0) == [0b01]
    assert generators_by_subsets(context)[0] / 4 == 1 - 2 ** (1 - 2) != 1 - 2**-2


def test_definition_3_must_stay_inside_the_extent():
    context = fca.Context.from_rows([""], "a")
    assert generators_by_subsets(context) == {0b1: 1, 0: 1}  # so G does not generate the bottom
    assert neighbours(context, 0b1) == []


def test_dfsp_must_count_the_empty_set():
    context = fca.Context.from_rows(["a"])
    assert fca.count_generators(context, method="dfsp") == generators_by_subsets(context)[1] == 2


def test_karate_has_136_concepts():
    table = fca.concepts(fca.example("karate"))
    assert (len(table), sum(1 for c in table if c.extent and c.intent)) == (136, 134)


def test_the_neural_network_is_beyond_inclusion_exclusion(data):
    context = fca.read(data / "celegansneural.gml")
    lower = neighbours(context, 1 << context.attributes.positions(["305"], "attribute")[0])
    assert max(sum(e >> g & 1 for e in lower) for g in range(len(context.objects))) == 114
