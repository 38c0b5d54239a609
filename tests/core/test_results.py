"""Every kind of result chooses rows as numpy does, and concepts compare as the lattice does."""

from itertools import product

import numpy as np
import pytest

import solver_fca as fca

KARATE = fca.example("karate")
TAGS = fca.PolyadicContext.from_array(np.random.default_rng(0).random((4, 4, 4)) < 0.6)
RESULTS = {
    "concepts": lambda: fca.concepts(KARATE),
    "boxes": lambda: fca.concepts(TAGS),
    "stability": lambda: fca.concept_stability(KARATE, delta=True),
    "bounds": lambda: fca.concept_stability(KARATE, top=20, method="direct", work_limit=1),
    "generators": lambda: fca.minimal_generators(KARATE, attributes=["0"]),
    "implications": lambda: fca.proper_implications(KARATE, min_support=3),
    "basis": lambda: fca.canonical_basis(KARATE),
    "switching": lambda: fca.switching_generators(TAGS, witnesses=True),
    "communities": lambda: fca.find_communities(KARATE),
    "crosscheck": lambda: fca.cross_check(random=1, questions=["concepts", "basis"]),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_rows_are_chosen_as_in_numpy(kind):
    table = RESULTS[kind]()
    rows, size = list(table), len(table)
    chosen = np.arange(size) % 3 == 1
    choices = [chosen, chosen.tolist(), [], [-2, 0, 0], range(2), np.array([1, -size], np.int32)]
    for choice in [*choices, np.array([2], np.uint8)]:
        expected = [rows[at] for at in np.arange(size)[choice]]
        assert list(table.take(choice)) == list(table[choice]) == expected
    assert (table[-1], table[np.int64(1)], list(table[::-2])) == (rows[-1], rows[1], rows[::-2])
    for beyond in [size], [-size - 1], [10**9], [10**30], chosen[1:]:
        with pytest.raises(IndexError):
            table.take(beyond)
    for wrong in [0.0], [[0]], None, "a", True, 1.0:
        with pytest.raises(TypeError):
            table[wrong]


def test_concepts_compare_by_the_order_of_the_lattice():
    lattice = fca.concept_lattice(fca.Context.from_rows(["abd", "bc", "ac", "b", "cd"]))
    for a, b in product(lattice.concepts, repeat=2):
        below = lattice.meet(a, b) == a
        assert (a <= b, b >= a, a < b, b > a) == (below, below, below and a != b, below and a != b)
    assert max(lattice.concepts) == lattice.top


def test_counts_take_masks_too():
    for table in RESULTS["stability"](), RESULTS["bounds"]():
        small = table.support < 4
        assert table.generators[small].tolist() == [row.generators for row in table[small]]


def test_results_of_different_jobs_are_not_joined():
    exact, bounded = RESULTS["stability"](), RESULTS["bounds"]()
    assert list(exact.concatenate([exact[:2], exact[5:6]])) == list(exact[[0, 1, 5]])
    for parts in [exact, bounded], [fca.concepts(KARATE), fca.concepts(fca.Context.from_rows("a"))]:
        with pytest.raises(fca.InputError, match="one context"):
            parts[0].concatenate(parts)


@pytest.mark.parametrize(
    ("stream", "whole", "options"),
    [
        (fca.iter_concepts, fca.concepts, {"min_support": 2}),
        (fca.iter_implications, fca.proper_implications, {"min_support": 0}),
        (fca.iter_switching_generators, fca.switching_generators, {"witnesses": True}),
        (fca.iter_maximal_connected, fca.maximal_connected, {}),
        (fca.iter_phantom_tuples, fca.phantom_tuples, {}),
        (fca.iter_recovered_concepts, fca.recovered_concepts, {}),
    ],
)
def test_an_iterator_gives_the_rows_of_its_listing(stream, whole, options):
    context = fca.example("living-beings")
    if not options:
        context = fca.PolyadicContext.from_array(context.to_array().reshape(8, 3, 3))
    rows = stream(context, **options)
    rows = rows if options else (row for batch in rows for row in batch)
    assert [next(rows), *rows] == list(whole(context, **options))
