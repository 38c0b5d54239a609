"""A cross-check is worth what it catches, so faults are planted in the real methods."""

import shlex
from dataclasses import replace
from functools import reduce
from itertools import combinations
from math import comb
from operator import and_
from pathlib import Path

import pytest
from definitions import random_context

import solver_fca as fca
from solver_fca.cli import main
from solver_fca.core.question import Check, Method, Question
from solver_fca.crosscheck import panel
from solver_fca.crosscheck.shrink import shrink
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
    assert all(row.agreed or row.skipped for row in report)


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
        rows = [Method(name, name, "", run) for name, run in methods.items()]
        toy = Question("toy", "", lambda context, _: context, rows)
        monkeypatch.setattr(
            Question, "ask", lambda _, context, method, budget: [method.run(context, budget)]
        )
        monkeypatch.setattr(panel, "CHECKS", [(toy, Check("toy", lambda ask, _: ask()))])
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
