"""A cross-check is worth what it catches, so faults are planted in the real methods."""

import shlex
from dataclasses import replace
from functools import reduce
from itertools import combinations
from math import comb, prod
from operator import and_
from pathlib import Path

import numpy as np
import pytest
from definitions import random_context

import solver_fca as fca
from solver_fca.cli import main
from solver_fca.core.question import Attempt, Check, Method, Question
from solver_fca.crosscheck import panel
from solver_fca.crosscheck.samples import sample
from solver_fca.crosscheck.shrink import shrink
from solver_fca.implications import premises
from solver_fca.implications.methods import lincbo
from solver_fca.lattice import generators
from solver_fca.lattice.ranked_rows import RankedRows
from solver_fca.lattice.selection import Selection
from solver_fca.rules.checks import frequent
from solver_fca.runtime import split_search
from solver_fca.runtime.budget import Budget
from solver_fca.stability import auto
from solver_fca.stability.direct import assessment
from solver_fca.stability.methods import by_solver, jay, mng_sc


def off_by_one(patch):
    patch.setattr(jay, "sum", lambda counts: (n := sum(counts)) + (n > 2), raising=False)


def dropped_clause(patch):
    right = by_solver.encode_generators

    def encode(*given):
        formula = right(*given)
        return replace(formula, clauses=formula.clauses[:1] + formula.clauses[2:])

    patch.setattr(by_solver, "encode_generators", encode)


def printed_mng_sc(patch):
    def non_generators(neighbours, _):
        total, all_empty = 0, False
        for size in range(1, len(neighbours) + 1):
            shared = sum(reduce(and_, g).bit_count() for g in combinations(neighbours, size))
            total += (-1) ** size * comb(len(neighbours), size) if all_empty else shared
            all_empty = not shared
        return total

    patch.setattr(mng_sc, "non_generators", non_generators)


@pytest.mark.parametrize(
    ("plant", "culprit", "shapes"),
    [
        (off_by_one, "by jay", [(2, 2)]),
        (dropped_clause, "by sat", [(2, 2)]),
        (printed_mng_sc, "by mng-sc", [(1, 1)]),
    ],
)
def test_a_fault_is_caught_shrunk_saved_and_replayed(
    plant, culprit, shapes, tmp_path, monkeypatch, capfd
):
    monkeypatch.chdir(tmp_path)
    Path("given.dat").write_text("a b e\na b e\na b c\nc d e\nb d\n")
    with monkeypatch.context() as patch:
        plant(patch)
        assert main(["crosscheck", "given.dat", "--question", "stability"]) == 1
        message = capfd.readouterr().err
        assert culprit in message
        [saved] = Path().glob("*.cxt")
        assert fca.read(saved).shape in shapes
        program, *replay = shlex.split(message.partition("to replay it: ")[2].splitlines()[0])
        assert (program, main(replay)) == ("solver-fca", 1)
    assert main(replay) == 0


def test_shrinking_removes_elements_and_crosses():
    smallest = shrink(random_context((30, 30), 0.8), lambda c: min(c.shape) >= 3 and c.crosses > 1)
    assert (smallest.shape, smallest.crosses) == ((3, 3), 2)


def test_random_contexts_agree():
    report = fca.cross_check(
        random=8, seed=1, questions=["concepts", "stability", "generators"], method_time_limit=60
    )
    assert not report.failures
    assert all(row.agreed and not row.out_of_time for row in report)


def test_an_own_listing_that_misses_a_concept():
    def solid(context):
        return [concept for concept in fca.concepts(context) if concept.extent]

    [failure] = fca.cross_check(random=5, own={"concepts": solid}).failures
    assert "not listed by own solid" in failure.fault


def test_an_own_count_that_is_negative():
    [failure] = fca.cross_check(random=1, own={"count-concepts": lambda _: -1}).failures
    assert "-1 by own" in failure.fault


def answering(items, then=None):
    def answer(context, budget):
        yield from items.items()
        if then:
            raise then

    return answer


@pytest.fixture
def check(monkeypatch):
    def check(**methods):
        rows = [Method(name, name.rstrip("12"), "", run) for name, run in methods.items()]
        toy = Question("toy", "", lambda context, _: context, rows)
        monkeypatch.setattr(panel.Asker, "__call__", lambda ask: ask.member.method.run(0, 0))
        toy_check = Check("toy", lambda ask, _: ask(), methods=rows)
        monkeypatch.setattr(panel, "CHECKS", [(toy, toy_check)])
        return fca.cross_check(random_context((3, 3), 0.5), questions=["toy"])

    return check


@pytest.mark.parametrize(
    ("error", "column"),
    [
        (fca.TimeLimitError("slow"), "out_of_time"),
        (fca.TooLargeError("large"), "skipped"),
        (fca.MissingExtraError("pyeda", "solvers"), "skipped"),
    ],
)
def test_a_lone_answer_is_unchecked(check, error, column):
    report = check(whole=answering({"a": 1, "b": 2}), part=answering({"a": 1}, error))
    whole, part = report
    assert (whole.agreed, whole.unchecked, part.agreed, getattr(part, column)) == (1, 1, 1, 1)
    assert not report.failures


@pytest.mark.parametrize("error", [ZeroDivisionError("oops"), fca.SolverError("oops")])
def test_a_crash_is_a_failure(check, error):
    report = check(good=answering({"a": 1}), bad=answering({}, error))
    [failure] = report.failures
    assert failure.fault == f"bad crashed with {type(error).__name__}: oops"
    assert (failure.context.shape, report[0].agreed, report[1].crashed) == ((0, 0), 0, 1)


def test_an_item_given_twice_is_a_disagreement(check):
    [failure] = check(once=answering({"a": True}), twice=lambda *_: [("a", True)] * 2).failures
    assert "given twice by twice" in failure.fault


def test_methods_on_one_engine_do_not_agree(check):
    report = check(solver1=answering({"a": 1}), solver2=answering({"a": 1}))
    assert [(row.engine, row.agreed, row.unchecked) for row in report] == [("solver", 0, 1)] * 2
    with pytest.raises(fca.LimitError, match="nothing was compared"):
        report.require_agreement()


def test_engines_outvote_methods(check):
    right, wrong = answering({"a": 1}), answering({"a": 2})
    report = check(solver1=wrong, solver2=wrong, walk=right, plain=right)
    assert report.failures[0].fault.startswith("solver1 and solver2 are outvoted for a")
    assert [(row.agreed, row.disagreed) for row in report] == [(0, 1), (0, 1), (1, 0), (1, 0)]
    assert [row.disagreed for row in check(walk=right, plain=wrong)] == [1, 1]


def test_random_contexts_cross_the_ends_of_words_on_both_axes():
    shapes = [sample(0, index).shape for index in range(300)]
    for axis in 0, 1:
        assert {shape[axis] for shape in shapes} >= {0, 63, 64, 65, 127, 128, 129}


def changing(patch, owner, name, change):
    right = getattr(owner, name)
    patch.setattr(owner, name, lambda *given, **more: change(right(*given, **more), *given))


def rank_past_a_word(patch):
    changing(patch, RankedRows, "unrank", lambda members, _, __: members.__imod__(64))


def split_that_loses_its_part(patch):
    patch.setattr(split_search._Exploration, "_split", lambda _, __, search: search.split())


def counts_of_one_limb(patch):
    changing(
        patch,
        generators,
        "Integers",
        lambda counts, *_: counts.of(n % 2**64 for n in counts.tolist()),
    )


def premise_past_a_word(patch):
    changing(patch, premises, "rarest_first", lambda order, *_: order[-64:])


def basis_without_its_last_rule(patch):
    changing(patch, lincbo, "BasisTable", lambda table, *_: table[:3])


def doubts_that_go_unmarked(patch):
    patch.setattr(assessment, "_in_doubt", lambda *_: set())


def rivals_that_are_dropped(patch):
    changing(patch, assessment, "_still_possible", lambda kept, _, top, __: kept[:top])


def plan_that_forgets_the_support(patch):
    patch.setattr(
        auto,
        "Attempt",
        lambda m, r, *a, **k: Attempt(
            m, replace(r, selection=Selection(r.context, (0, 0))), *a, **k
        ),
    )


def plan_that_takes_too_few_candidates(patch):
    patch.setattr(auto, "_by_small_lattice", lambda *_: [])
    changing(patch, auto, "selected", lambda concepts, request, *_: concepts[: request.top])


@pytest.mark.parametrize(
    ("plant", "question", "most_cells"),
    [
        (rank_past_a_word, "concepts", 3 * 65),
        (split_that_loses_its_part, "count-concepts", 36),
        (counts_of_one_limb, "stability", 2 * 64),
        (premise_past_a_word, "count-implications", 3 * 65),
        (basis_without_its_last_rule, "basis", 9),
        (doubts_that_go_unmarked, "bounds", 36),
        (rivals_that_are_dropped, "top", 9),
        (plan_that_forgets_the_support, "top", 4),
        (plan_that_takes_too_few_candidates, "top", 36),
    ],
)
def test_random_contexts_catch_a_fault_in_the_defaults(plant, question, most_cells, monkeypatch):
    plant(monkeypatch)
    report = fca.cross_check(random=20, questions=[question], method_time_limit=60, jobs=1)
    [failure] = report.failures
    assert failure.is_shrunk and prod(failure.context.shape) <= most_cells
    assert any(row.disagreed for row in report if row.method.startswith(("auto", "direct")))


PUBLIC = {
    "concepts": fca.concepts,
    "large-concepts": fca.iter_concepts,
    "count-concepts": fca.count_concepts,
    "count-selected-concepts": fca.count_concepts,
    "rules": fca.association_rules,
    "count-rules": fca.count_rules,
    "keys": fca.keys,
    "factors": fca.boolean_factors,
    "polyadic-stability": fca.concept_stability,
    "count-keys": fca.count_keys,
    "stability": fca.concept_stability,
    "bounds": fca.concept_stability,
    "top": fca.concept_stability,
    "generators": fca.minimal_generators,
    "smallest-generator": fca.minimal_generators,
    "count-generators": fca.count_generators,
    "implications": fca.proper_implications,
    "complete-implications": fca.proper_implications,
    "restricted-implications": fca.iter_implications,
    "shortest-implications": fca.proper_implications,
    "count-implications": fca.count_implications,
    "basis": fca.canonical_basis,
    "switching": fca.switching_generators,
    "count-switching": fca.count_switching_generators,
    "count-solid-switching": fca.count_switching_generators,
}


@pytest.mark.parametrize("question", dict.fromkeys(check.name for _, check in panel.CHECKS))
def test_the_public_functions_pass_as_ones_own(question):
    if question == "models":
        own = {question: lambda context, **_: fca.canonical_basis(context)}
    else:
        own = {question: PUBLIC[question]}
    report = fca.cross_check(random=6, own=own, method_time_limit=60)
    [row] = [row for row in report if row.method.startswith("own")]
    assert row.agreed and not (report.failures or row.out_of_time or row.skipped)


def test_an_own_function_gets_more_axes_only_if_it_says_so():
    arities = {"plain": set(), "any": set()}

    def plain(context):
        arities["plain"].add(len(context.axes))
        return fca.count_concepts(context)

    def any_arity(context: fca.Context | fca.PolyadicContext):
        arities["any"].add(len(context.axes))
        return fca.count_concepts(context)

    for function in plain, any_arity:
        fca.cross_check(random=10, own={"count-concepts": function})
    assert arities == {"plain": {2}, "any": {2, 3, 4}}


def test_a_large_context_is_checked_in_parts_whose_share_is_told():
    context = random_context((60, 24), 0.5)
    report = fca.cross_check(context, questions=["stability", "concepts"])
    notes = "\n".join(report.notes)
    assert "the 100 most stable concepts: two engines confirmed 100 of 100" in notes
    assert "the 100 largest concepts: two engines confirmed 100 of 100" in notes
    assert f"from all {fca.count_concepts(context):,} concepts" in notes
    assert not report.failures


@pytest.mark.parametrize(
    ("change", "fault"), [(lambda rows: rows * 2, "2 times"), (lambda rows: rows[1:], "0 times")]
)
def test_an_own_table_with_lost_or_repeated_rows(change, fault):
    own = {"stability": lambda context: change(list(fca.concept_stability(context)))}
    assert fault in fca.cross_check(random_context((2, 2), 0.5), own=own).failures[0].fault


def test_an_own_function_that_never_answers_has_not_passed():
    def endless(context):
        while True:
            pass

    report = fca.cross_check(
        random_context((2, 2), 0.5), own={"count-concepts": endless}, method_time_limit=0.2
    )
    with pytest.raises(fca.LimitError, match="own endless"):
        report.require_agreement()


def test_own_rules_may_be_plain_pairs():
    def pairs(context, **options):
        return [rule[:2] for rule in fca.association_rules(context, **options)]

    fca.cross_check(fca.example("living-beings"), own={"rules": pairs}).require_agreement()


def test_keys_are_compared_at_a_support_that_leaves_some():
    chain = fca.Context.from_array(np.tri(150, dtype=bool))
    assert 1 < fca.count_keys(chain, min_support=frequent(chain, 0, Budget()).data) < 150
    with pytest.raises(fca.LimitError, match="too long"):
        frequent(fca.Context.from_array(np.ones((3, 30), bool)), 0, Budget())
