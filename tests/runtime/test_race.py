"""A slow count gets a rival, and the result names the winner."""

import threading

import pytest

import solver_fca as fca
from solver_fca.runtime import race


@pytest.fixture(autouse=True)
def no_head_start(monkeypatch):
    monkeypatch.setattr(race, "HEAD_START", 0)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("question", "count", "size"),
    [("concepts", fca.count_concepts, 60), ("switching", fca.count_switching_generators, 28)],
)
def test_ganak_wins_where_listing_is_endless(question, count, size, jobs):
    pytest.importorskip("pyganak")
    instance = fca.generate("contranominal", size, question=question)
    answer = count(instance.contexts[0], jobs=jobs)
    assert (answer, answer.method) == (instance.known, "ganak")


def test_the_loser_is_stopped_and_the_cores_are_shared():
    cores, started = [], threading.Event()

    def first(budget):
        budget.check()  # finds the rival
        budget.check()
        cores.append(budget.jobs)
        started.wait()
        return "first"

    def endless(budget):
        cores.append(budget.jobs)
        started.set()
        while True:
            budget.check()

    threads = threading.active_count()
    assert race.race(first, lambda: endless, fca.Budget(jobs=4)) == "first"
    assert sorted(cores) == [1, 3] and threading.active_count() == threads


def test_a_time_out_says_how_far_the_count_got():
    [context] = fca.generate("contranominal", 60).contexts
    with pytest.raises(fca.TimeLimitError, match=r"after [\d,]+ of them; .*--method ganak"):
        fca.count_concepts(context, method="cbo", time_limit=0.3)
