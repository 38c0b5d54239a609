import json
import math
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from definitions import generators_by_recurrence, mask, random_context, row_masks
from hypothesis import given
from hypothesis import strategies as st
from shapes import SHAPES, small_contexts

import solver_fca as fca
from solver_fca.cli import main
from solver_fca.kernels.stability.losses import Losses
from solver_fca.stability import auto as plan
from solver_fca.stability.direct import exact
from solver_fca.stability.direct.chance import HALF

LARGER = [
    *(
        SHAPES[name]
        for name in ["129-tall", "65-wide", "64-square", "sparse-full-row", "skewed", "star"]
    ),
    *(
        SHAPES[name]
        for name in ["sparse-full-column", "repeated", "contranominal", "ordinal", "identifiers"]
    ),
    random_context((600, 10), 0.8),
    random_context((2000, 40), 0.05),
    fca.Context.from_graph(nx.circulant_graph(40, [1, 2, 3])),  # a flat ranking
    fca.example("karate"),
]


def ranking(context, **options):
    table = fca.concept_stability(context, method="lattice", **options).ranked()
    return [row for row in table if (row.intent if options.get("extensional") else row.support)]


def vertex_covers(graph):
    cells = np.ones((len(graph), graph.number_of_edges()), bool)
    for clause, edge in enumerate(graph.edges):
        cells[edge, clause] = False
    return fca.Context.from_array(cells)


def finish(strategy):
    try:
        while True:
            next(strategy)
    except StopIteration as finished:
        [value] = set(finished.value)
        return value


def assert_both_strategies_are_exact(context):
    counts, budget = generators_by_recurrence(context), fca.Budget()
    concepts = fca.concepts(context)
    losses = Losses(context.rows, context.shape[1], budget)
    for at in np.argsort(-concepts.supports)[:25]:
        extent = concepts.extents[at]
        losses.choose(extent)
        if losses.delta:
            expected = 1 - Fraction(counts[mask(concepts.intents[at])], 2 ** len(extent))
            assert finish(exact._signed_terms(context, extent, losses.crosses, HALF)) == expected
            assert finish(exact._states(context, extent, losses, budget)) == expected


@given(small_contexts(9, 8))
def test_both_strategies_on_small_contexts(context):
    assert_both_strategies_are_exact(context)


@pytest.mark.parametrize("context", LARGER)
def test_both_strategies_on_larger_contexts(context):
    assert_both_strategies_are_exact(context)


def test_vertex_covers_of_a_long_cycle_are_lucas_numbers():
    previous, lucas = 2, 1
    for _ in range(499):
        previous, lucas = lucas, lucas + previous
    assert fca.count_generators(vertex_covers(nx.cycle_graph(500))) == lucas


def test_vertex_covers_of_a_cubic_graph():
    context = vertex_covers(nx.random_regular_graph(3, 60, seed=1))
    assert fca.count_generators(context) == fca.count_generators(context, method="ganak")


def test_a_count_is_exact_or_refused():
    with pytest.raises(fca.TooLargeError, match="work limit"):
        fca.count_generators(random_context((300, 60), 0.6), work_limit=1e6)


@given(small_contexts(9, 7), st.integers(1, 12), st.integers(0, 3), st.booleans())
def test_top_is_the_head_of_the_ranking(context, top, min_support, extensional):
    options = {"min_support": min_support, "extensional": extensional}
    expected = [
        row for row in ranking(context, extensional=extensional) if row.support >= min_support
    ]
    for method in "auto", "direct", "lattice":
        found = fca.concept_stability(context, top=top, method=method, **options)
        assert [(r.intent, r.generators) for r in found] == [
            (r.intent, r.generators) for r in expected[:top]
        ]


@pytest.mark.parametrize("context", LARGER)
@pytest.mark.parametrize("top", [1, 7, 60])
def test_top_of_larger_contexts(context, top):
    found = fca.concept_stability(context, top=top, method="direct")
    assert [(r.intent, r.generators) for r in found] == [
        (r.intent, r.generators) for r in ranking(context)[:top]
    ]


@pytest.mark.parametrize("context", LARGER)
@pytest.mark.parametrize("method", ["direct", "lattice"])
def test_a_minimum_log_stability_is_compared_exactly(context, method):
    everything = ranking(context)
    for at_least in 1, math.floor(everything[min(5, len(everything) - 1)].log_stability):
        found = fca.concept_stability(context, min_log_stability=at_least, method=method)
        expected = [
            row.intent for row in everything if 1 - row.fraction <= Fraction(1, 2**at_least)
        ]
        assert [row.intent for row in found] == expected


@pytest.mark.parametrize("work_limit", [1, 3000, 50_000])
@pytest.mark.parametrize("context", LARGER[-4:])
def test_bounds_contain_the_exact_value_and_only_ties_are_out_of_order(context, work_limit):
    truth = {row.intent: (rank, row) for rank, row in enumerate(ranking(context))}
    found = fca.concept_stability(context, top=30, method="direct", work_limit=work_limit)
    assert work_limit > 1 or any(row.generators is None for row in found)
    for rank, row in enumerate(found):
        true_rank, true_row = truth[row.intent]
        if row.generators is None:
            low, high = row.log_stability_bounds
            assert low <= true_row.log_stability <= high and row.outcome != "exact"
        else:
            assert row.generators == true_row.generators
        assert rank == true_rank or row.outcome == "tied"


def test_bounds_fix_the_printed_digits_and_repeat_on_any_number_of_threads():
    context = random_context((3000, 60), 0.6)
    alone, together = (fca.concept_stability(context, top=20, jobs=jobs) for jobs in (1, 3))
    assert list(alone) == list(together)
    assert {row.outcome for row in alone} == {"bounded"}
    assert all(high - low < 1e-6 for low, high in (row.log_stability_bounds for row in alone))


@given(small_contexts(7, 6), st.sampled_from([0.1, 0.75]), st.sampled_from(["lattice", "direct"]))
def test_robustness_and_delta_follow_their_definitions(context, keep, method):
    rows = row_masks(context)
    table = fca.concept_stability(context, robustness=keep, delta=True, method=method)
    assert len(table) == fca.count_concepts(context)
    for row, intent in zip(table, map(mask, table.concepts.intents), strict=True):
        extent = [r for r in rows if r & intent == intent]
        chances = {2 ** context.shape[1] - 1: 1.0}
        for own in extent:
            before, chances = chances, {shared: (1 - keep) * p for shared, p in chances.items()}
            for shared, chance in before.items():
                chances[shared & own] = chances.get(shared & own, 0) + keep * chance
        assert row.stability == pytest.approx(chances[intent], abs=1e-9)
        assert row.generators is None
        losses = (sum(not r >> m & 1 for r in extent) for m in range(context.shape[1]))
        assert row.delta == min(filter(None, losses), default=None)


@pytest.mark.parametrize("keep", [0.02, 0.9])
def test_top_by_robustness_where_floats_would_underflow(keep):
    context = random_context((5000, 9), 0.5)
    found = fca.concept_stability(context, top=25, robustness=keep, method="direct")
    expected = ranking(context, robustness=keep)[:25]
    assert found.log_stability.tolist() == pytest.approx(
        [row.log_stability for row in expected], abs=1e-6
    )


def test_infrequent_subconcepts_still_count():
    context = SHAPES["129-tall"]
    frequent = fca.concept_stability(context, min_support="30%", method="direct")
    assert {(r.intent, r.generators) for r in frequent} == {
        (r.intent, r.generators) for r in ranking(context) if r.support >= 39
    }


def test_the_draws_that_are_kept_count_towards_the_memory_limit():
    # Only the object itself lacks each attribute, so all 400 are drawn: 5 MB of bits.
    context = fca.Context.from_array(~np.eye(400, dtype=bool))
    asked = {"attributes": [], "method": "monte-carlo", "samples": 100_000}
    with pytest.raises(fca.MemoryLimitError, match="the samples"):
        fca.concept_stability(context, memory_limit=0.003, **asked)
    assert len(fca.concept_stability(context, memory_limit=0.01, **asked)) == 1


def test_monte_carlo_is_seeded_marked_and_covers_the_truth():
    karate = fca.example("karate")
    truth = {row.intent: row.stability for row in fca.concept_stability(karate)}
    first, again, other = (
        fca.concept_stability(karate, method="monte-carlo", seed=s) for s in (0, 0, 1)
    )
    assert list(first) == list(again) != list(other)
    assert {(row.outcome, row.generators, row.log_stability_bounds) for row in first} == {
        ("estimated", None, None)
    }
    covered = sum(
        r.confidence_interval[0] <= truth[r.intent] <= r.confidence_interval[1] for r in first
    )
    assert covered >= 0.96 * len(first)


@pytest.mark.parametrize(
    "text",
    [
        "33 32 (12)\n\n0 (17)\n",
        "32,33\r\n0\r\n",
        "intent,x\n32|33,1\n0,2\n",
        '{"intent": [33, 32]}\n{"intent": ["0"]}',
    ],
)
def test_a_file_of_intents(text, tmp_path):
    (tmp_path / "intents").write_text(text)
    table = fca.concept_stability(fca.example("karate"), concepts=tmp_path / "intents")
    assert [(row.intent, row.generators) for row in table] == [
        (("32", "33"), 4042),
        (("0",), 130389),
    ]


def test_a_listed_set_that_is_not_closed_is_reported_with_its_closure(tmp_path):
    (tmp_path / "intents").write_text("0\n14\n")
    with pytest.raises(
        fca.InputError, match=r"line 2: \{14\} is not closed; its closure is \{14, 32, 33\}"
    ):
        fca.concept_stability(fca.example("karate"), concepts=tmp_path / "intents")


def test_bounds_are_marked_in_every_format(capfd):
    command = [
        "stability",
        "karate",
        "--top",
        "1",
        "--method",
        "direct",
        "--work-limit",
        "1",
        "--format",
    ]
    assert main([*command, "jsonl"]) == 0
    record = json.loads(capfd.readouterr().out)
    assert record["generators"] is None
    assert record["log_stability"] == pytest.approx(sum(record["log_stability_bounds"]) / 2)
    for format in "csv", "table":
        main([*command, format])
        assert record["outcome"] in capfd.readouterr().out.splitlines()[1]


def test_too_large_a_lattice_suggests_top():
    with pytest.raises(fca.MemoryLimitError, match="--top"):
        fca.concept_stability(random_context((3000, 60), 0.6), memory_limit=0.01)


@pytest.mark.parametrize(
    "name, attributes, residue",
    [
        ("retail", ["38"], 450_128_559),
        ("T10I4D100K", ["368"], 190_245_196),
        ("mushroom", [], 515_484_359),
    ],
)
def test_single_concepts_of_public_data(data, name, attributes, residue):
    count = fca.count_generators(fca.read(data / f"{name}.dat"), attributes=attributes)
    assert count % 1_000_000_007 == residue


@pytest.mark.parametrize(
    "name, expected",
    [
        ("mushroom", [2256, 1152, 1056, 429.415037]),
        ("chess", [234, 233.999999, 233, 139]),
        ("retail", [37487, 21776, 21533, 434]),
    ],
)
def test_rankings_of_public_data(data, name, expected):
    table = fca.concept_stability(fca.read(data / f"{name}.dat"), top=100)
    assert table.log_stability[[0, 1, 2, 99]].tolist() == pytest.approx(expected, abs=1e-6)


@given(small_contexts(9, 6), st.sampled_from([0.75, 0.9]), st.integers(1, 3))
def test_cuts_under_robustness_are_settled_exactly(context, keep, number):
    for cut in {"top": 4 * number}, {"min_log_stability": number}:
        found = fca.concept_stability(context, robustness=keep, **cut)
        assert list(found) == list(
            fca.concept_stability(context, robustness=keep, method="direct", **cut)
        )


def test_a_robustness_with_many_digits_is_bounded():
    context = random_context((20_000, 8), 0.5)
    found = fca.concept_stability(context, top=5, robustness=1 / 3, method="direct")
    for row, rounded in zip(found, ranking(context, robustness=1 / 3), strict=False):
        assert row.log_stability == pytest.approx(rounded.log_stability, rel=1e-9)
        assert rounded.outcome == "rounded"
    assert found[-1].outcome == "bounded"


def test_a_row_that_may_miss_the_minimum_is_marked():
    karate = fca.example("karate")
    certain = {row.intent for row in fca.concept_stability(karate, min_log_stability=2)}
    found = fca.concept_stability(karate, min_log_stability=2, method="direct", work_limit=1)
    assert {row.outcome for row in found if row.intent not in certain} == {"tied"}


def test_a_wide_context_with_a_flat_ranking_is_ranked_from_its_lattice():
    context = random_context((22, 2000), 0.3)
    for options in {}, {"min_support": 11}:
        found = fca.concept_stability(context, top=5, **options)
        assert list(found) == list(
            fca.concept_stability(context, top=5, method="lattice", **options)
        )


@pytest.mark.parametrize("seed", range(30))
def test_states_on_clauses_of_mixed_lengths_with_twins(seed):
    random = np.random.default_rng(seed)
    cells = np.ones((11, 14), bool)
    for clause in range(14):
        cells[random.choice(11, random.choice([1, 2, 2, 2, 2, 3, 5]), replace=False), clause] = (
            False
        )
    assert_both_strategies_are_exact(
        fca.Context.from_array(cells.repeat(random.choice([1, 2, 70], 11), 0))
    )


@pytest.mark.parametrize("context", [*LARGER, vertex_covers(nx.cycle_graph(41))])
def test_smallest_generators_of_larger_contexts(context):
    top = fca.concept_stability(context, attributes=[])[0].intent
    found = [
        fca.minimal_generators(context, smallest=True, method=m)[0] for m in ("auto", "maxsat")
    ]
    assert len(found[0]) == len(found[1])
    assert all(
        fca.concept_stability(context, objects=objects)[0].intent == top for objects in found
    )


def test_an_empty_answer_from_the_lattice_ends_the_search(monkeypatch):
    searches = iter([None])  # the first runs out of work, and there must be no second
    monkeypatch.setattr(plan, "selected", lambda *_: next(searches))
    assert len(fca.concept_stability(fca.example("karate"), min_log_stability=1000)) == 0
