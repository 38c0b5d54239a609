"""Figures that independent programs computed for public data sets."""

import math

import pytest
from definitions import random_context

import solver_fca as fca


def load(data, name):
    return fca.read(data / name, read_as="graph" if name.endswith(".txt") else None)


def assert_stabilities(context, concepts, total):
    table = fca.concept_stability(context)
    assert len(table) == fca.count_concepts(context) == concepts
    # The reference sums were accumulated in floats, so their last digits are noise.
    assert math.fsum(table.stability) == pytest.approx(total, rel=1e-12, abs=1e-9)


def test_karate():
    assert_stabilities(fca.example("karate"), 136, 50.886302559)


def test_a_random_context():
    assert_stabilities(random_context((1000, 20), 0.5), 208_248, 105_676.691433562)


@pytest.mark.parametrize(
    "name, concepts, total",
    [
        ("moreno_train.mtx", 165, 77.143082427),
        ("football.gml", 3_273, 600.269897461),
        ("jazz.txt", 68_880, 10_065.741212709),
        ("celegansneural.gml", 17_444, 4_188.765822078),
        ("mushroom.dat", 238_710, 187_617.217264312),
    ],
)
def test_stability_sums(data, name, concepts, total):
    assert_stabilities(load(data, name), concepts, total)


@pytest.mark.parametrize(
    "name, concepts, intent, residue, log_stability",
    [
        ("retail.dat", 2_183_309, "38", 450_128_559, 5251.0),
        ("T10I4D100K.dat", 2_347_376, "368", 190_245_196, 6633.415037),
        ("mushroom.dat", 238_710, "85", 515_484_359, 199.998597),
    ],
)
def test_one_large_concept(data, name, concepts, intent, residue, log_stability):
    table = fca.concept_stability(load(data, name))
    assert len(table) == concepts
    [row] = (r for r in table.take((table.support > 7000).nonzero()[0]) if r.intent == (intent,))
    assert row.generators % 1_000_000_007 == residue
    assert row.log_stability == pytest.approx(log_stability, abs=1e-6)


def test_frequent_concepts_of_chess(data):
    assert fca.count_concepts(load(data, "chess.dat"), min_support=1000) == 4_445_374


def assert_implications(context, supported, complete, basis):
    assert len(fca.proper_implications(context)) == supported
    assert fca.count_implications(context, min_support=0) == complete
    assert basis is None or len(fca.canonical_basis(context)) == basis


def test_implications_of_karate():
    assert_implications(fca.example("karate"), 3_169, 12_387, 231)


@pytest.mark.parametrize(
    "shape, density, counts",
    [
        ((1000, 20), 0.5, (79_660, 90_755, 23_139)),
        ((100_000, 20), 0.5, (5_528, 5_627, None)),
        ((1269, 34), 0.25, (633_318, 2_773_340, 86_526)),
    ],
)
def test_implications_of_random_contexts(shape, density, counts):
    assert_implications(random_context(shape, density), *counts)


def test_implications_of_public_data(data):
    assert_implications(load(data, "mushroom.dat"), 66_566, 1_922_027, 2_323)
    assert len(fca.canonical_basis(load(data, "football.gml"))) == 6_503
