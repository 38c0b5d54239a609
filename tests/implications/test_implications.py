from itertools import combinations, islice

import numpy as np
import pytest
from definitions import generators_by_recurrence, mask, random_context, row_masks
from hypothesis import given, settings
from hypothesis import strategies as st
from named_methods import methods
from shapes import SHAPES, small_contexts

import solver_fca as fca
from solver_fca import solvers
from solver_fca.implications.methods import lincbo

ANIMALS = fca.Context.from_rows(
    {"Whale": "ac", "Owl": "bcd", "Human": "b", "Shark": "ac", "Penguin": "bcd"}, "abcd"
)


def by_definition(context, premises=None, conclusions=None, min_support=1, max_premise=None):
    rows = [{context.attributes[at] for at in row} for row in context.rows]
    usable = [name for name in context.attributes if premises is None or name in premises]

    def holds(premise, conclusion):
        return all(conclusion in row for row in rows if row.issuperset(premise))

    return sorted(
        (premise, conclusion, support)
        for size in range(1 + (len(usable) if max_premise is None else max_premise))
        for premise in combinations(usable, size)
        if (support := sum(row.issuperset(premise) for row in rows)) >= min_support
        for conclusion in (context.attributes if conclusions is None else conclusions)
        if conclusion not in premise
        and holds(premise, conclusion)
        and not any(holds(set(premise) - {left_out}, conclusion) for left_out in premise)
    )


@st.composite
def questions(draw):
    context = draw(small_contexts(8, 7))
    names = (
        st.none() | st.sets(st.sampled_from(context.attributes))
        if context.attributes
        else st.none()
    )
    return context, {
        "premises": draw(names),
        "conclusions": draw(names),
        "min_support": draw(st.integers(0, 3)),
        "max_premise": draw(st.none() | st.integers(0, 3)),
    }


@pytest.mark.parametrize("method", ["auto", *methods("implications", min_support=0)])
@given(questions())
def test_rules_are_sound_minimal_and_complete(method, question):
    context, options = question
    found = fca.proper_implications(context, method=method, **options)
    assert sorted(found) == by_definition(context, **options)


@pytest.mark.parametrize("method", ["auto", *methods("count-implications", min_support=0)])
@settings(max_examples=30)
@given(questions())
def test_counts(method, question):
    context, options = question
    expected = len(by_definition(context, **options))
    assert fca.count_implications(context, method=method, **options) == expected


@pytest.mark.parametrize("method", methods("implications", shortest=True))
@settings(max_examples=40)
@given(questions())
def test_shortest_premises(method, question):
    context, options = question
    proper = by_definition(context, **options)
    found = list(fca.proper_implications(context, shortest=True, method=method, **options))
    assert set(found) <= set(proper)
    longest_first = sorted(proper, key=lambda rule: -len(rule[0]))
    least = {conclusion: len(premise) for premise, conclusion, _ in longest_first}
    assert sorted((rule.conclusion, len(rule.premise)) for rule in found) == sorted(least.items())


@settings(max_examples=30)
@given(questions())
def test_the_formula_counts_the_premises_with_or_without_projection(question):
    context, options = question
    for conclusion in context.attributes[:1]:
        options["conclusions"] = [conclusion]
        formula = fca.implications_formula(context, **options)
        formula.counted = None
        counts = solvers.count_models([formula], "ganak", fca.Budget())
        assert list(counts) == [len(by_definition(context, **options))]


@pytest.mark.parametrize("attributes", [63, 64, 65, 129])
@pytest.mark.parametrize("min_support", [0, 2])
def test_the_search_across_words(attributes, min_support):
    context = random_context((14, attributes), 0.35, attributes)
    options = {
        "min_support": min_support,
        "max_premise": 2,
        "conclusions": context.attributes[:: -2 if min_support else -16],
    }
    found = fca.proper_implications(context, method="mmcs", **options)
    assert sorted(found) == sorted(fca.proper_implications(context, method="propim", **options))


def test_the_table_takes_many_conclusions():
    context = random_context((40, 80), 0.6)
    options = {"premises": context.attributes[::7], "min_support": 0}
    found = fca.proper_implications(context, method="table", **options)
    assert sorted(found) == sorted(fca.proper_implications(context, method="mmcs", **options))


@pytest.mark.parametrize("shape", ["sparse", "sparse-full-column", "skewed"])
def test_sparse_contexts_are_searched_by_attribute_to_the_same_rules(shape, monkeypatch):
    options = {"max_premise": 3, "method": "mmcs"}
    found = sorted(fca.proper_implications(SHAPES[shape], **options))
    assert fca.count_implications(SHAPES[shape], **options) == len(found) > 100
    monkeypatch.setattr("solver_fca.implications.methods.mmcs._WIDE", 10**6)
    assert sorted(fca.proper_implications(SHAPES[shape], **options)) == found


def test_the_order_does_not_depend_on_threads():
    context = random_context((200, 28), 0.3)
    alone, together = (fca.proper_implications(context, method="mmcs", jobs=j) for j in (1, 5))
    assert alone.premises == together.premises
    assert alone.conclusions == together.conclusions


def test_an_endless_listing_starts_at_once():
    rules = fca.iter_implications(random_context((300, 200), 0.7))
    assert len(set(islice(rules, 20_000))) == 20_000


def test_an_unknown_name_gets_the_nearest():
    context = fca.Context.from_rows([["Python", "Rust"]])
    with pytest.raises(fca.InputError, match="'pyton'; the nearest: 'Python'"):
        fca.proper_implications(context, conclusions=["pyton"])


@pytest.mark.parametrize("method", methods("implications", min_support=0))
@pytest.mark.parametrize(
    "rows, premises",
    [
        (["ab", "ac", "bcd", "abcdm"], ["abc", "ad"]),  # the printed pruning loses abc
        (["a", "bc", "abcm"], ["ab", "ac"]),  # and within one size, ac
        (["am"], [""]),  # starting at size 1 gives a -> m
    ],
)
def test_where_the_printed_implicpbdd_goes_wrong(method, rows, premises):
    found = fca.proper_implications(fca.Context.from_rows(rows), conclusions="m", method=method)
    assert sorted("".join(rule.premise) for rule in found) == premises


def test_table_2_of_the_implicpbdd_paper():
    found = fca.proper_implications(ANIMALS, min_support=0)
    spelled = sorted(f"{''.join(p)}>{c} {support}" for p, c, support in found)
    assert spelled == ["a>c 2", "ab>d 0", "bc>d 2", "d>b 2", "d>c 2"]
    printed = [("b", "cd"), ("c", "bd"), ("c", "a"), ("d", "bc")]
    verdicts = [fca.check_implication(ANIMALS, list(p), list(c)) for p, c in printed]
    assert [verdict.counterexample for verdict in verdicts] == ["Human", "Whale", "Owl", None]
    assert list(map(bool, verdicts)) == [False, False, False, True]


@given(small_contexts(8, 7))
def test_the_basis_is_the_pseudo_intents(context):
    assert sorted(fca.canonical_basis(context)) == sorted(
        fca.canonical_basis(context, method="brute")
    )


@given(small_contexts(7, 6), st.integers(0, 63))
def test_both_complete_sets_close_as_the_context_does(context, bits):
    start = bits % 2 ** len(context.attributes)
    closure = min(
        (i for i in generators_by_recurrence(context) if i & start == start), key=int.bit_count
    )
    names = [name for at, name in enumerate(context.attributes) if start >> at & 1]
    basis = fca.canonical_basis(context)
    for rules in basis, fca.proper_implications(context, min_support=0), list(basis):
        closed = fca.closure_under(rules, names)
        assert mask(context.attributes.positions(closed, "attribute")) == closure


@pytest.mark.parametrize("seed", range(4))
def test_the_basis_of_sparse_data_is_mostly_pairs_that_imply_everything(seed):
    cells = np.random.default_rng(seed).random((60, 70)) < 0.05
    cells[0], cells[:, 0] = cells[0] | seed & 1, cells[:, 0] | seed >> 1  # a full row, and column
    context = fca.Context.from_array(cells)
    assert sorted(fca.canonical_basis(context)) == sorted(
        fca.canonical_basis(context, method="next-closure")
    )


def test_a_basis_of_too_many_such_pairs_is_refused_before_any_search(monkeypatch):
    monkeypatch.delattr(lincbo, "pseudo_intents")
    with pytest.raises(fca.LimitError, match="the basis, written out, would not fit"):
        fca.canonical_basis(fca.Context.from_array(np.eye(1500, dtype=bool)))


@pytest.mark.parametrize(
    "shape", ["63-square", "64-square", "65-square", "65-wide", "129-tall", "ordinal"]
)
def test_larger_bases_satisfy_the_definition(shape):
    context = SHAPES[shape]
    rows, basis = row_masks(context), fca.canonical_basis(context)
    rules = [
        (mask(p), mask(p) | mask(c)) for p, c in zip(basis.premises, basis.conclusions, strict=True)
    ]
    for (premise, closure), support in zip(rules, basis.support, strict=True):
        having = [row for row in rows if row & premise == premise]
        shared = np.bitwise_and.reduce(np.array([2 ** context.shape[1] - 1, *having], object))
        assert (shared, len(having)) == (closure, support)
        assert closure != premise
        assert not any(p != premise and not p & ~premise and c & ~premise for p, c in rules)
    # With the above, this makes it the canonical basis: no pseudo-intent is missing.
    assert sorted(basis) == sorted(fca.canonical_basis(context, method="next-closure"))


@pytest.mark.parametrize("min_support", [0, 1, 3])
def test_long_shortest_premises(min_support):
    context = random_context((400, 14), 0.75)
    lengths = {}
    for rule in fca.proper_implications(context, min_support=min_support):
        lengths[rule.conclusion] = min(len(rule.premise), lengths.get(rule.conclusion, 99))
    found = fca.proper_implications(context, shortest=True, min_support=min_support)
    assert {rule.conclusion: len(rule.premise) for rule in found} == lengths
    assert max(lengths.values()) > 5


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("keys", {"min_support": 2, "max_premise": 3}),
        ("singles", {"min_support": 0, "max_premise": 1}),
    ],
)
def test_the_methods_for_some_requests(shape, method, options):
    context = SHAPES[shape]
    options = options | {
        "conclusions": context.attributes[::2],
        "premises": context.attributes[1:40],
    }
    found, expected = (
        fca.proper_implications(context, method=m, **options) for m in (method, "mmcs")
    )
    assert sorted(found) == sorted(expected)
