"""Databases and their complete connected subsets, against the definitions."""

import random
from itertools import combinations, product

import pytest
from polyadic import examples as paper
from polyadic.examples import all_concepts, box, boxes, random_context, relation, subsets

from solver_fca.errors import CancelledError, InputError
from solver_fca.polyadic.connected import maximal_connected, phantom_tuples, recovered_concepts
from solver_fca.polyadic.database import Database
from solver_fca.polyadic.derivation import flat
from solver_fca.runtime.budget import Budget


@pytest.mark.parametrize(
    ("context", "maximal", "phantoms"),
    [
        (paper.FIGURE_2, "12 1 12, 12 12 1, - 3 -, 3 - -", ""),
        (paper.TABLE_1, "12 1 12, 12 12 1, - 3 -, 3 - -, - - 3", ""),
        (paper.EXAMPLE_3, "1 1 12, 1 12 1, 12 1 1", "1 1 1"),
        (paper.PROPOSITION_6, "1 4 123, 123 234 12, 1 1234 1, 1234 4 1", "3 2 2"),
        (paper.THEOREM_3, "1 1 123, 1 12 12", ""),
        (paper.PHANTOM_TEST, "1 12 12, 12 2 2", "1 2 2"),
        (paper.DIAGONAL, "1 1 1, 2 2 2", ""),
    ],
)
def test_examples(context, maximal, phantoms):
    assert sorted(maximal_connected(context)) == sorted(boxes(maximal))
    assert set(phantom_tuples(context)) == boxes(phantoms)
    assert sorted(recovered_concepts(context)) == sorted(filter(all, all_concepts(context)))


@pytest.mark.parametrize(
    ("context", "ccs", "g", "comp"),
    [
        (paper.FIGURE_2, "12 1 1", "12 1 1", "12 12 12"),
        (paper.FIGURE_2, "12 1 12", "12 1 12", "12 1 12"),
        (paper.FIGURE_2, "1 1 1", "12 1 1", "12 12 12"),
        (paper.TABLE_1, "12 1 1", "12 1 1", "12 12 12"),
        (paper.PROPOSITION_6, "1 4 1", "1 4 1", "1234 1234 123"),
        (paper.PROPOSITION_6, "12 34 1", "123 234 12", "123 234 12"),
        (paper.THEOREM_3, "1 1 1", "1 1 12", "1 12 123"),
        (paper.THEOREM_3, "1 1 13", "1 1 123", "1 1 123"),
    ],
)
def test_operators_on_the_examples(context, ccs, g, comp):
    database = Database.from_context(context)
    assert database.g(flat(box(ccs))) == flat(box(g))
    assert database.comp(flat(box(ccs))) == flat(box(comp))


def check(database, links, related):
    entities = database.entities

    def complete(chosen):
        pairs = combinations(chosen, 2)
        return all({a, b} in links for a, b in pairs if {a[0], b[0]} in related)

    def connected(chosen):
        reached = set(list(chosen)[:1])
        for _ in chosen:
            reached |= {a for a in chosen for b in reached if {a, b} in links}
        return reached == chosen

    def comp(chosen):
        return {e for e in entities if complete(chosen | {e})}

    everything = list(map(frozenset, subsets(entities)))
    system = {chosen for chosen in everything if complete(chosen) and connected(chosen)}
    for chosen in everything[::5]:
        assert database.is_ccs(chosen) == (chosen in system)
        if chosen in system:
            aug = {e for e in entities if chosen | {e} in system}
            assert database.comp(chosen) == comp(chosen)
            assert database.aug(chosen) == aug
            assert database.g(chosen) == {e for e in aug if comp(chosen | {e}) == comp(chosen)}
    found = [
        sorted((kind, e) for kind, names in zip(database.types, row, strict=True) for e in names)
        for row in maximal_connected(database)
    ]
    assert sorted(found) == sorted(sorted(x) for x in system if not any(x < y for y in system))


@pytest.mark.parametrize("seed", range(60))
def test_contexts(seed):
    context = random_context(seed)
    crosses = relation(context)
    links = {frozenset(pair) for row in crosses for pair in combinations(enumerate(row, 1), 2)}
    related = list(map(set, combinations(range(1, len(context.axes) + 1), 2)))
    check(Database.from_context(context), links, related)
    assert [sum(row, ()) for row in phantom_tuples(context)] == [
        cell
        for cell in product(*context.axes)
        if cell not in crosses and all({*p} in links for p in combinations(enumerate(cell, 1), 2))
    ]
    assert sorted(recovered_concepts(context)) == sorted(filter(all, all_concepts(context)))


@pytest.mark.parametrize("seed", range(60))
def test_typed_edges(seed):
    rng = random.Random(seed)
    entities = rng.sample(list(product("abcd", "123")), 8)
    related = rng.sample(list(combinations("abcd", 2)), rng.randint(2, 5))
    pairs = product(entities, repeat=2)
    edges = [(a, b) for a, b in pairs if (a[0], b[0]) in related and rng.random() < 0.65]
    database = Database.from_edges(edges, entities, related)
    check(database, set(map(frozenset, edges)), list(map(set, related)))


def test_refusals():
    database = Database.from_context(paper.FIGURE_2)
    with pytest.raises(InputError, match=r"no link joins \(2, '2'\) and \(3, '2'\)"):
        database.g(flat(box("1 2 2")))
    with pytest.raises(InputError, match="no path"):
        database.aug(flat(box("12 - -")))
    with pytest.raises(InputError, match="related to itself"):
        Database.from_edges([(("user", "ann"), ("user", "bob"))])
    budget = Budget()
    budget.cancel()
    with pytest.raises(CancelledError):
        maximal_connected(database, budget=budget)
