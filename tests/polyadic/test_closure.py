"""σ, freeness, monotonicity, Ferrers relations and set systems, against their definitions."""

from itertools import combinations, pairwise, permutations, product

import numpy as np
import pytest
from polyadic import examples as paper
from polyadic.examples import (
    all_boxes,
    all_concepts,
    all_generators,
    below,
    box,
    meet,
    random_context,
    relation,
    subsets,
)

from solver_fca.contexts import PolyadicContext
from solver_fca.core.axis import Axis
from solver_fca.errors import InputError, TooLargeError
from solver_fca.polyadic.closure import box_closures, close_box, is_unambiguous
from solver_fca.polyadic.derivation import derive, flat, is_box, shared_tuples, unflat
from solver_fca.polyadic.ferrers import is_ferrers
from solver_fca.polyadic.freeness import find_monotonicity_violation, find_switching_generator
from solver_fca.polyadic.set_systems import FAMILIES, set_system


@pytest.mark.parametrize(
    ("context", "count", "unambiguous", "free_of_solid"),
    [
        (paper.FIGURE_2, 124, 80, False),
        (paper.TABLE_1, 184, 136, False),
        (paper.EXAMPLE_3, 40, 21, True),
        (paper.PROPOSITION_6, 608, 388, False),
        (paper.THEOREM_3, 56, 24, False),
        (paper.PHANTOM_TEST, 43, 18, False),
        (paper.DIAGONAL, 39, 23, True),
    ],
)
def test_examples(context, count, unambiguous, free_of_solid):
    members = set_system(context, "boxes").members
    assert len(members) == count
    assert sum(is_unambiguous(context, x) for x in members) == unambiguous
    assert len(set_system(context).members) == unambiguous
    assert find_switching_generator(context)
    assert (find_switching_generator(context, solid=True) is None) == free_of_solid


@pytest.mark.parametrize(
    ("context", "start", "reached"),
    [
        *(
            (context, start, "12 12 1, 12 1 12, 12 12 1, 12 12 1, 12 1 12, 12 1 12")
            for context in (paper.FIGURE_2, paper.TABLE_1)
            for start in ("12 1 1", "1 1 1")
        ),
        (paper.FIGURE_2, "12 1 12", ",".join(["12 1 12"] * 6)),
        (paper.PROPOSITION_6, "1 4 1", "1234 4 1, 1234 4 1, 1 1234 1, 1 1234 1, 1 4 123, 1 4 123"),
        (
            paper.PROPOSITION_6,
            "12 34 1",
            "123 234 1, 123 34 12, 123 234 1, 12 234 12, 123 34 12, 12 234 12",
        ),
        (paper.THEOREM_3, "1 1 1", "1 12 12, 1 1 123, 1 12 12, 1 12 12, 1 1 123, 1 1 123"),
        (paper.THEOREM_3, "1 1 13", ",".join(["1 1 123"] * 6)),
    ],
)
def test_every_order_on_the_examples(context, start, reached):
    expected = zip(permutations((1, 2, 3)), map(box, reached.split(",")), strict=True)
    assert box_closures(context, box(start)) == dict(expected)


@pytest.mark.parametrize("seed", range(30))
def test_operators(seed):
    context = random_context(seed)
    crosses, concepts, boxes = relation(context), all_concepts(context), set(all_boxes(context))
    for x in list(product(*map(subsets, context.axes)))[::3]:
        assert unflat(context, flat(x)) == x
        assert is_box(context, x) == (x in boxes)
        for i, axis in enumerate(context.axes):
            fitting = tuple(e for e in axis if (*x[:i], (e,), *x[i + 1 :]) in boxes)
            assert derive(context, x, i + 1) == fitting
        if x[0]:
            rests = product(*context.axes[1:])
            shared = [rest for rest in rests if all((e, *rest) in crosses for e in x[0])]
            assert shared_tuples(context, x[0], 1) == shared
        if x not in boxes:
            with pytest.raises(InputError) as refusal:
                close_box(context, x)
            assert str(min(set(product(*x)) - crosses)) in str(refusal.value)
            continue
        above = {concept for concept in concepts if below(x, concept)}
        reached = set(box_closures(context, x).values())
        assert close_box(context, x) in reached <= above
        assert is_unambiguous(context, x) == (len(above) == 1) == (len(reached) == 1)


@pytest.mark.parametrize("seed", range(120))
def test_freeness_and_monotonicity(seed):
    context = random_context(seed)
    concepts = all_concepts(context)
    h = {x: close_box(context, x) for x in all_boxes(context)}
    for solid, admits in (False, lambda _: True), (True, all):
        generators = set(filter(admits, all_generators(context)))
        overlap = find_switching_generator(context, solid=solid)
        assert bool(overlap) == bool(generators)
        if overlap:
            assert overlap.first in concepts and overlap.second in concepts
            assert meet(overlap.first, overlap.second) == overlap.generator in generators
        pairs = product(filter(admits, h), repeat=2)
        monotone = all(h[x] == h[y] or not below(x, y) or below(h[x], h[y]) for x, y in pairs)
        violation = find_monotonicity_violation(context, solid=solid)
        assert (violation is None) == monotone
        if violation:
            x, y, *images = violation
            assert admits(x) and below(x, y) and images == [h[x], h[y]] and not below(*images)


def test_equal_fibre_sizes_do_not_pass_for_a_cuboid():
    assert find_switching_generator(PolyadicContext.from_array(1 - np.eye(3)), solid=True)


@pytest.mark.parametrize("seed", range(90))
def test_ferrers(seed):
    context = random_context(seed)
    # The boxes of a staircase can be enlarged to concepts, so all solid concepts must line up.
    concepts = list(filter(all, all_concepts(context)))

    def staircase(j):
        steps = sorted(concepts, key=lambda concept: -len(concept[j]))
        return all(
            below((*a[:j], b[j], *a[j + 1 :]), (*b[:j], a[j], *b[j + 1 :]))
            for a, b in pairwise(steps)
        )

    assert is_ferrers(context) == any(map(staircase, range(len(context.axes))))


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("seed", range(30))
def test_set_systems(seed, family):
    context = random_context(seed)
    concepts, members = all_concepts(context), set(all_boxes(context))
    if family == "unambiguous":
        members = {x for x in members if sum(below(x, c) for c in concepts) == 1}
    elif family == "non-switching" and len(concepts) > 1:
        members = set(filter(any, members)) - all_generators(context)
    system = set_system(context, family)
    assert set(system.members) == members
    sets, whole = set(map(flat, members)), flat(context.axes)
    stuck = {(x,) for x in sets if x and all(x - {e} not in sets for e in x)}
    pairs = list(permutations(sets, 2))
    gaps = {(x, y) for x, y in pairs if x < y and all(x | {e} not in sets for e in y - x)}
    refutations = {
        "accessible": stuck,
        "strongly_accessible": stuck | gaps,
        "independent": {(x, x - {e}) for x in sets for e in x if x - {e} not in sets},
        "closure_system": {(x, y) for x, y in pairs if x & y not in sets}
        | {(x,) for x in {whole} - sets},
    }
    for name, expected in refutations.items():
        verdict = getattr(system, name)
        assert tuple(map(flat, verdict.counterexample)) in (expected or {()})
    if system.confluent:
        shared = {x & y for x, y in combinations(sets, 2) if x | y not in sets}
        assert not any(i and i <= common for common in shared for i in sets)
    else:
        i, x, y = map(flat, system.confluent.counterexample)
        assert {i, x, y} <= sets and i and i <= x & y and x | y not in sets


def test_a_sparse_relation_is_never_made_dense():
    size = 20_000
    context = PolyadicContext((Axis.numbered(size),) * 5, np.arange(size).repeat(5))
    assert find_switching_generator(context, solid=True) is None
    assert not is_ferrers(context)
    assert not is_box(context, context.axes)
    assert derive(context, context.axes, 1) == ()


def test_refusals():
    with pytest.raises(TooLargeError, match="362,880 orders"):
        box_closures(PolyadicContext.from_tuples(["a" * 9]), ["a"] * 9)
    with pytest.raises(TooLargeError, match="at most 16"):
        set_system(PolyadicContext.from_array(np.eye(9)))
    with pytest.raises(InputError, match="each axis from 1 to 3"):
        close_box(paper.FIGURE_2, box("1 1 1"), (0, 1, 2))
    with pytest.raises(InputError, match="numbered 1 to 3"):
        derive(paper.FIGURE_2, box("1 1 1"), 0)
