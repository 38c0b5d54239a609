"""The counterexamples to Ignatov's statements on closure operators."""

from itertools import product

import pytest
from polyadic import examples as paper
from polyadic.examples import FIGURE_2, all_concepts, all_generators, below, box, boxes, relation

from solver_fca.polyadic.closure import close_box, is_unambiguous
from solver_fca.polyadic.connected import maximal_connected, recovered_concepts
from solver_fca.polyadic.database import Database
from solver_fca.polyadic.derivation import flat, is_box
from solver_fca.polyadic.freeness import find_monotonicity_violation
from solver_fca.polyadic.set_systems import set_system


def test_theorem_2_is_not_about_every_context():
    assert find_monotonicity_violation(paper.triadic("112", "111 112")) is None
    assert find_monotonicity_violation(paper.DIAGONAL, solid=True) is None
    assert find_monotonicity_violation(paper.DIAGONAL)


@pytest.mark.parametrize(("context", "y"), [(FIGURE_2, "12 1 12"), (paper.THEOREM_3, "1 1 13")])
def test_theorem_3(context, y):
    x, y = box("1 1 1"), box(y)
    assert {x, y} <= set(set_system(context, "non-switching").members)
    assert below(x, y) and not below(close_box(context, x), close_box(context, y))
    assert not is_unambiguous(context, x)
    h = {x: close_box(context, x) for x in set_system(context).members}
    assert all(h[x] == h[y] for x, y in product(h, repeat=2) if below(x, y))


def entities(text):
    return {(name[0], name) for name in text.split()}


def test_proposition_2_on_example_1():
    links = [("f", name) for name in ("r1", "r2", "u1", "u2", "u3")] + [("p1", "r1"), ("p1", "r2")]
    edges = [((a[0], a), (b[0], b)) for a, b in links]
    start, whole = entities("p1 r1 r2"), entities("f p1 r1 r2 u1 u2 u3")
    left = Database.from_edges(edges)
    assert left.is_ccs(entities("f u1 u2 u3"))
    assert left.g(start) == entities("f p1 r1 r2")
    assert left.g(left.g(start)) == left.comp(start) == whole
    right = Database.from_edges([edge for edge in edges if ("u", "u3") not in edge], whole)
    assert right.g(start) == start
    assert right.comp(start) == whole


def test_proposition_6():
    generators = all_generators(paper.PROPOSITION_6)
    assert box("1 4 1") in generators and box("12 34 1") not in generators
    assert sum(below(box("12 34 1"), c) for c in all_concepts(paper.PROPOSITION_6)) == 3


def test_proposition_7():
    printed = set_system(FIGURE_2, "non-switching")
    assert not (printed.accessible or printed.strongly_accessible or printed.confluent)
    assert not (printed.independent or printed.closure_system)
    assert boxes("1 1 1, 1 12 1, 1 1 12") <= set(printed.members)
    assert not is_box(FIGURE_2, box("1 12 12"))
    corrected = set_system(FIGURE_2)
    assert corrected.confluent
    assert not (corrected.accessible or corrected.independent or corrected.closure_system)


def test_the_empty_set_does_not_restore_accessibility():
    members = set(map(flat, set_system(paper.EXAMPLE_3, "non-switching").members)) | {frozenset()}
    assert any(x and all(x - {e} not in members for e in x) for x in members)


@pytest.mark.parametrize(
    ("context", "lost"),
    [
        (paper.PHANTOM_TEST, "1 1 12, 1 12 1"),
        (paper.PROPOSITION_6, "12 234 12, 123 234 1, 123 34 12"),
    ],
)
def test_the_phantom_test_loses_concepts(context, lost):
    kept = set()
    for subset in maximal_connected(context):
        real = relation(context) & set(product(*subset))
        hull = tuple(tuple(sorted(set(column))) for column in zip(*real, strict=True))
        if real and is_box(context, hull) and close_box(context, hull) == hull:
            kept.add(hull)
    assert set(recovered_concepts(context)) - kept == boxes(lost)
    assert kept <= set(recovered_concepts(context))
