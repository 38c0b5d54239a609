from itertools import combinations, islice, permutations, product

import examples
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from named_methods import methods
from shapes import SHAPES

import solver_fca as fca
from solver_fca.lattice import trias

shapes = st.sampled_from([(2, 5), (3, 3), (3, 3), (4, 2)]).flatmap(
    lambda kind: st.tuples(*[st.sampled_from([*range(kind[1], -1, -1), kind[1]])] * kind[0])
)
contexts = arrays(
    bool, shapes, elements=st.sampled_from([True, True, False]), fill=st.nothing()
).map(fca.PolyadicContext.from_array)


def random_context(shape, density):
    return fca.PolyadicContext.from_array(np.random.default_rng(0).random(shape) < density)


def power_context(arity, size):
    coordinates = np.indices((size,) * arity)
    return fca.PolyadicContext.from_array((coordinates != coordinates[0]).any(axis=0))


def concepts_by_definition(context):
    crosses = {
        tuple(axis[at] for axis, at in zip(context.axes, t, strict=True)) for t in context.tuples()
    }
    subsets = [
        [s for k in range(len(axis) + 1) for s in combinations(axis, k)] for axis in context.axes
    ]
    return sorted(
        box
        for box in product(*subsets)
        if crosses.issuperset(product(*box))
        and not any(
            crosses.issuperset(product(*box[:at], [element], *box[at + 1 :]))
            for at, axis in enumerate(context.axes)
            for element in set(axis) - set(box[at])
        )
    )


def meet(one, other):
    return tuple(tuple(name for name in a if name in b) for a, b in zip(one, other, strict=True))


def switching_by_definition(context, solid):
    meets = {meet(*pair) for pair in combinations(concepts_by_definition(context), 2)}
    return sorted(filter(all if solid else any, meets))


@settings(max_examples=150)
@given(contexts, st.lists(st.sampled_from([0, 0, 1, 2]), min_size=4, max_size=4))
def test_concepts_by_every_method(context, sizes):
    sizes = sizes[: len(context.axes)]
    expected = [
        box
        for box in concepts_by_definition(context)
        if min(np.subtract(list(map(len, box)), sizes)) >= 0
    ]
    for method in methods("concepts", len(sizes)):
        assert sorted(map(tuple, fca.concepts(context, min_size=sizes, method=method))) == expected
    for method in methods("count-concepts", len(sizes)):
        assert fca.count_concepts(context, min_size=sizes, method=method) == len(expected)


@given(contexts, st.booleans())
def test_switching_generators_by_every_method(context, solid):
    expected = switching_by_definition(context, solid)
    concepts = concepts_by_definition(context)
    skipped = {"lattice"} if len(context.axes) > 2 else set()
    for method in {"auto", *methods("count-switching")} - skipped:
        assert fca.count_switching_generators(context, solid=solid, method=method) == len(expected)
    for method in {"auto", *methods("switching")} - skipped:
        found = fca.switching_generators(
            context, solid=solid, witnesses=method != "sat", method=method
        )
        assert sorted(generator.components for generator in found) == expected
        for box, (first, second) in found if method != "sat" else ():
            assert first != second and first in concepts and second in concepts
            assert meet(first, second) == box


@pytest.mark.parametrize(
    "shape", ["64-square", "65-wide", "129-tall", "sparse-full-row", "narrowed"]
)
def test_the_nested_search_and_the_pairs_agree_with_the_lattice_on_two_axes(shape):
    context = SHAPES[shape]
    nested = [box for table in trias.concept_tables(context, (0, 0), fca.Budget()) for box in table]
    assert sorted(nested) == sorted(map(tuple, fca.concepts(context)))
    for solid in False, True:
        count = fca.count_switching_generators(context, solid=solid)
        assert count == fca.count_switching_generators(context, solid=solid, method="pairs")


@pytest.mark.parametrize("shape", [(70, 3, 4), (3, 130, 3), (2, 3, 65, 2)])
def test_long_axes(shape):
    context = random_context(shape, 0.7)
    assert sorted(fca.concepts(context)) == sorted(fca.concepts(context, method="brute"))


@pytest.mark.parametrize("arity, size", [(2, 1), (2, 6), (3, 1), (3, 2), (3, 5), (4, 3), (5, 2)])
def test_power_contexts_follow_the_corrected_closed_forms(arity, size):
    context = power_context(arity, size)
    choices = arity * (arity + 1) // 2
    assert fca.count_concepts(context) == arity**size
    assert fca.count_switching_generators(context) == choices**size - arity**size - (arity == 2)
    solid = choices**size - (arity + 1) * arity**size + choices
    assert fca.count_switching_generators(context, solid=True) == solid


def test_the_printed_theorem_5_fails_on_the_smallest_power_context():
    assert fca.count_switching_generators(power_context(3, 1), method="brute") == 3 != 4**1 - 3**1


@pytest.mark.parametrize("arity, size, count", [(2, 3, 6), (3, 2, 9), (3, 4, 15), (4, 3, 18)])
def test_equality_contexts(arity, size, count):
    context = fca.PolyadicContext.from_tuples([element] * arity for element in range(size))
    assert fca.count_switching_generators(context) == count
    assert fca.count_switching_generators(context, solid=True) == 0


@pytest.mark.parametrize("shape, count", [((30, 30, 30), 42_692), ((12, 12, 12, 12), 15_604)])
def test_random_contexts_on_any_number_of_threads(shape, count):
    context = random_context(shape, 0.3)
    alone, together = (fca.concepts(context, solid=True, jobs=jobs) for jobs in (1, 5))
    assert len(alone) == count
    assert alone.components == together.components


def test_inner_levels_are_shared_among_threads_too():
    context = random_context((2, 22, 300), 0.5)
    alone, together = (fca.concepts(context, jobs=jobs) for jobs in (1, 5))
    assert alone.components == together.components


def test_generators_come_in_one_order_on_any_number_of_threads():
    alone, together = (fca.switching_generators(power_context(3, 6), jobs=jobs) for jobs in (1, 3))
    assert alone.boxes.components == together.boxes.components


def test_an_endless_listing_starts_at_once_and_stops_at_its_limit():
    assert len(set(islice(fca.iter_concepts(power_context(3, 30)), 5000))) == 5000
    with pytest.raises(fca.TimeLimitError):
        fca.count_concepts(power_context(3, 30), time_limit=0.05)


def test_a_sparse_relation_costs_no_gate_for_each_absent_tuple():
    context = fca.PolyadicContext.from_tuples([element] * 3 for element in range(60))
    assert fca.concepts_formula(context).size < 60**3 / 100


@pytest.mark.parametrize(
    "question",
    [fca.association_rules, fca.canonical_basis, fca.proper_implications, fca.count_generators],
)
def test_a_question_for_two_axes_says_so(question):
    with pytest.raises(fca.InputError, match="two axes, but it has 3"):
        question(power_context(3, 2))


@pytest.mark.parametrize(
    "name, concepts, default, solid",
    [
        ("imdb", 665, 4_744, 1_780),
        ("kinship", 3_655, 70_373, 37_305),
        ("nations", 6_487, None, None),
    ],
)
def test_public_triples(data, name, concepts, default, solid):
    context = fca.read(data / f"{name}.tsv", read_as="tuples")
    assert fca.count_concepts(context, solid=True) == concepts
    if default:
        assert fca.count_switching_generators(context) == default
        assert fca.count_switching_generators(context, solid=True) == solid


def test_comparable_pairs(data):
    assert fca.count_switching_generators(fca.example("karate")) == 1_054 - 1
    assert fca.count_switching_generators(fca.read(data / "mushroom.dat")) == 227_389_727


@pytest.mark.parametrize(
    "context, counts",
    [
        (examples.FIGURE_2, (5, 2, 10, 1)),
        (examples.TABLE_1, (5, 2, 10, 1)),
        (examples.EXAMPLE_3, (6, 3, 15, 0)),
        (examples.PROPOSITION_6, (9, 6, 30, 9)),
        (examples.THEOREM_3, (3, 2, 3, 1)),
        (examples.PHANTOM_TEST, (6, 3, 15, 1)),
        (examples.DIAGONAL, (5, 2, 9, 0)),
    ],
)
def test_the_examples_of_the_paper(context, counts):
    questions = product([fca.count_concepts, fca.count_switching_generators], [False, True])
    assert tuple(count(context, solid=solid) for count, solid in questions) == counts
    found = fca.switching_generators(context)
    assert sorted(g.components for g in found) == switching_by_definition(context, solid=False)


@pytest.mark.parametrize(
    "arity, size, counts", [(3, 3, (9, 30, 0)), (3, 5, (153, 768, 240)), (4, 5, (244, 1626, 120))]
)
def test_reading_the_power_context_as_pairwise_distinct_does_not_help(arity, size, counts):
    context = fca.PolyadicContext.from_tuples(permutations(range(size), arity))
    found = [fca.count_switching_generators(context, solid=solid) for solid in (False, True)]
    assert (fca.count_concepts(context), *found) == counts
