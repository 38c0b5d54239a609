import subprocess
import sys
import threading
import time

import networkx as nx
import numpy as np
import pytest
from definitions import random_context

import solver_fca as fca
from solver_fca.runtime.threads import in_parallel

ENDLESS = fca.Context.from_array(~np.eye(60, dtype=bool))
QUESTIONS = [fca.count_concepts, fca.concepts, fca.concept_stability]


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("jobs", [1, 3])
def test_a_time_limit_stops_every_thread(question, jobs):
    threads = threading.active_count()
    with pytest.raises(fca.TimeLimitError):
        question(ENDLESS, time_limit=0.05, jobs=jobs)
    assert threading.active_count() == threads


@pytest.mark.parametrize("question", QUESTIONS[1:])
def test_a_memory_limit_refuses_a_large_lattice(question):
    with pytest.raises(fca.MemoryLimitError, match=r"0\.01 GB"):
        question(ENDLESS, memory_limit=0.01)


@pytest.mark.parametrize("stage", ["finding concepts", "counting generators"])
def test_each_stage_reports_progress_and_can_be_cancelled(stage):
    def cancel_midway(progress):
        if progress.stage == stage and progress.done:
            budget.cancel()

    budget = fca.Budget(on_progress=cancel_midway)
    with pytest.raises(fca.CancelledError):
        fca.concept_stability(random_context((3000, 20), 0.5), method="lattice", budget=budget)
    assert budget.progress.stage == stage


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
def test_a_failed_allocation_is_a_memory_error():
    program = """
import resource, numpy as np, solver_fca as fca
context = fca.Context.from_array(~np.eye(60, dtype=bool))
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 2**28, in_use + 2**28))
try:
    fca.concept_stability(context, memory_limit=1000)
except MemoryError:
    print("refused")
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "refused\n"


@pytest.mark.parametrize("limits", [{"time_limit": 0}, {"memory_limit": -1}, {"jobs": 0}])
def test_senseless_limits_are_refused(limits):
    with pytest.raises(fca.InputError):
        fca.count_concepts(ENDLESS, **limits)


def test_a_hub_or_a_column_of_identifiers_takes_no_quadratic_memory():
    star = fca.Context.from_graph(nx.star_graph(4000))
    assert len(fca.concept_stability(star, memory_limit=0.01)) == 4002
    rows = [[f"id {row}", *np.flatnonzero(row >> np.arange(16) & 1)] for row in range(2**16)]
    assert fca.count_concepts(fca.Context.from_rows(rows), memory_limit=0.1) > 2**16


def test_threads_share_the_memory_limit():
    held, peaks, lock = [], [], threading.Lock()

    def task(size, budget):
        budget.require_memory(size, "a table")
        with lock:
            held.append(size)
            peaks.append(sum(held))
        time.sleep(0.002)
        with lock:
            held.remove(size)
        return size

    sizes = [70_000_000, 700_000_000, 20_000_000, 300_000_000] * 10
    assert in_parallel(task, sizes, fca.Budget(memory_limit=1, jobs=8)) == sizes
    assert 700_000_000 <= max(peaks) <= 1_000_000_000


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_peak_of_a_split_search_is_within_the_limit():
    program = """
import re, numpy as np, solver_fca as fca
random = np.random.default_rng(0)
weights = {size: 1 / np.arange(10, size + 10) for size in (20_000, 8000, 40_000)}
columns = [random.choice(size, 300_000, p=w / w.sum()).tolist() for size, w in weights.items()]
context = fca.PolyadicContext.from_tuples(zip(*columns))
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = peak()
fca.count_concepts(context, method="cbo", jobs=16, memory_limit=0.3)
print(1024 * (peak() - before))
"""
    assert int(subprocess.check_output([sys.executable, "-c", program])) < 0.3e9


def test_a_thread_that_outlives_the_main_one_can_use_threads():
    program = """
import threading, numpy as np, solver_fca as fca
context = fca.Context.from_array(~np.eye(20, dtype=bool))
def count():
    threading.main_thread().join()
    print(fca.count_concepts(context, method="cbo", jobs=2))
threading.Thread(target=count).start()
"""
    assert int(subprocess.check_output([sys.executable, "-c", program])) == 2**20


def test_the_rules_of_one_premise_count_against_the_memory_limit():
    # With the hub as the only other row, each pair of leaves implies every other leaf.
    cells = np.vstack([np.eye(3000, dtype=bool), np.ones(3000, bool)])
    with pytest.raises(fca.MemoryLimitError, match="rules that extend one premise"):
        next(fca.iter_implications(fca.Context.from_array(cells), method="mmcs", memory_limit=0.2))
