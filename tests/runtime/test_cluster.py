"""Spread work must give what local work gives, on a real scheduler with two worker processes."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from definitions import random_context
from shapes import SHAPES

import solver_fca as fca
from solver_fca.cli import main
from solver_fca.runtime.executors import local, spread

distributed = pytest.importorskip("distributed")

LOCAL = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


class Cluster:
    def __init__(self, folder):
        self.processes = []
        self.folder = folder
        self.file = folder / "scheduler.json"
        self.start("scheduler", "--port", "0", *LOCAL)
        self.workers = [self.start_worker(), self.start_worker()]
        self.client = distributed.Client(scheduler_file=self.file, timeout=60, set_as_default=False)
        self.client.wait_for_workers(2, timeout=60)
        self.address = json.loads(self.file.read_text())["address"]

    def start(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--scheduler-file", str(self.file)]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        process = subprocess.Popen(
            command, stderr=subprocess.DEVNULL, env=environment, cwd=self.folder
        )
        self.processes.append(process)
        return process

    def start_worker(self):
        return self.start("worker", "--nthreads", "1", "--no-nanny", *LOCAL)

    def tasks_run(self):
        return sum(self.client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    def close(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    cluster.close()


def square(offset, number, budget):
    budget.statistics["squares"] += 1
    time.sleep(0.02)
    return offset + number**2, os.getpid()


def endless(_, __, budget):
    while True:
        budget.check()
        time.sleep(0.01)


DENSE = random_context((300, 30), 0.4)
KARATE = fca.example("karate")
JOBS = {
    "concepts, dense": lambda **o: fca.count_concepts(DENSE, **o),
    "concepts, sparse": lambda **o: fca.count_concepts(SHAPES["sparse-full-column"], **o),
    "triconcepts": lambda **o: fca.count_concepts(
        fca.PolyadicContext.from_array(DENSE.to_array().reshape(15, 20, 30)), **o
    ),
    "mmcs": lambda **o: list(fca.proper_implications(DENSE, min_support=6, **o)),
    "mmcs, sparse": lambda **o: list(
        fca.proper_implications(SHAPES["sparse-full-column"], method="mmcs", **o)
    ),
    "mmcs, counted": lambda **o: fca.count_implications(KARATE, min_support=0, **o),
    "table": lambda **o: list(fca.proper_implications(SHAPES["repeated"], method="table", **o)),
    "propim": lambda **o: list(fca.proper_implications(SHAPES["repeated"], method="propim", **o)),
    "shortest": lambda **o: list(fca.proper_implications(SHAPES["repeated"], shortest=True, **o)),
    "stability": lambda **o: list(fca.concept_stability(KARATE, method="sat", **o)),
    "top": lambda **o: list(fca.concept_stability(DENSE, top=10, method="direct", **o)),
    "crosscheck": lambda **o: [
        row[:-1] for row in fca.cross_check(random=8, method_time_limit=60, **o)
    ],
}


@pytest.mark.parametrize("job", JOBS)
def test_a_cluster_gives_the_local_results(cluster, job):
    before = cluster.tasks_run()
    assert JOBS[job](scheduler=cluster.address) == JOBS[job](jobs=1)
    assert cluster.tasks_run() > before


@pytest.mark.parametrize("job", ["propim", "stability", "crosscheck"])
def test_local_processes_give_the_same_results(job, monkeypatch):
    monkeypatch.setattr(local, "_SECONDS_WORTH_PROCESSES", 0)
    assert JOBS[job](jobs=3) == JOBS[job](jobs=1)


def test_slow_local_tasks_move_to_other_processes():
    budget = fca.Budget(jobs=2)
    squares, processes = zip(*spread(square, 1, range(40), budget), strict=True)
    assert squares == tuple(1 + number**2 for number in range(40))
    assert len(set(processes)) == 3
    assert budget.statistics["squares"] == 40


def test_a_time_limit_frees_the_workers(cluster):
    enclosing = fca.Budget(scheduler=cluster.address, time_limit=0.5)
    with pytest.raises(fca.TimeLimitError):
        list(spread(endless, None, range(8), enclosing))
    budget = fca.Budget(scheduler=cluster.address, time_limit=20)
    assert len(list(spread(square, 0, range(4), budget))) == 4


def test_workers_keep_nothing_of_a_finished_job(cluster):
    def running():
        from solver_fca.runtime.executors import cluster

        return len(cluster._running)

    assert len(list(spread(square, 0, range(6), fca.Budget(scheduler=cluster.address)))) == 6
    assert set(cluster.client.run(running).values()) == {0}


def test_a_job_that_starts_while_workers_restart_is_whole(cluster, monkeypatch):
    monkeypatch.setattr(distributed.Client, "nthreads", lambda _: {"restarting": 0})
    assert len(list(spread(square, 0, range(4), fca.Budget(scheduler=cluster.address)))) == 4


def test_a_killed_worker_loses_nothing(cluster):
    squares = []
    for result, _ in spread(square, 1, range(60), fca.Budget(scheduler=cluster.address)):
        squares.append(result)
        if len(squares) == 10:
            cluster.workers[0].send_signal(signal.SIGKILL)
    assert squares == [1 + number**2 for number in range(60)]
    cluster.workers[0] = cluster.start_worker()


def first_is_slow(_, number, budget):
    """The first try of task 0 tells where it runs, and stays there."""
    if number == 0 and not (note := Path("slow")).exists():
        note.write_text(str(os.getpid()))
        endless(_, number, budget)
    return number


def kill_when_told(cluster, pause):
    note = cluster.folder / "slow"
    while not (note.exists() and note.read_text()):
        time.sleep(0.05)
    time.sleep(pause)
    [at] = [at for at, worker in enumerate(cluster.workers) if worker.pid == int(note.read_text())]
    cluster.workers[at].kill()
    cluster.workers[at] = cluster.start_worker()


def test_the_only_worker_that_still_needs_the_context_may_die(cluster):
    # After two seconds Dask has dropped the idle worker's copy.
    killer = threading.Thread(target=kill_when_told, args=[cluster, 3])
    killer.start()
    assert list(spread(first_is_slow, 1, range(2), fca.Budget(scheduler=cluster.address))) == [0, 1]
    killer.join()


def test_a_job_waits_for_its_workers_to_return(cluster):
    cluster.client.wait_for_workers(2, timeout=60)
    squares = []
    for result, _ in spread(square, 1, range(20), fca.Budget(scheduler=cluster.address)):
        squares.append(result)
        if len(squares) == 3:
            for worker in cluster.workers:
                worker.kill()
            cluster.workers = [cluster.start_worker(), cluster.start_worker()]
    assert squares == [1 + number**2 for number in range(20)]


def test_an_address_that_needs_certificates_is_a_clear_error(cluster):
    address = cluster.address.replace("tcp", "tls")
    command = [sys.executable, "-m", "solver_fca", "count", "concepts", "karate"]
    result = subprocess.run([*command, "--scheduler", address], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1) and address in result.stderr


def test_an_unreachable_scheduler_is_a_clear_error(capfd):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert main(["count", "concepts", "karate", "--scheduler", address]) == 2
    assert capfd.readouterr() == ("", f"solver-fca: no Dask scheduler answers at {address}\n")
