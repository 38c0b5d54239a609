"""Tasks on an existing Dask cluster, whose workers have this package installed."""

import logging
import os
import queue
import time
import uuid
import warnings
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import version
from itertools import islice
from typing import Any

from distributed import Client, KilledWorker

from solver_fca.errors import FCAError, ForkedError, InputError, SolverError
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.executors import CLUSTER_TASKS, remote

_PATIENCE = 3  # seconds, for the scheduler to answer and for a first worker to join
_PATIENCE_FOR_A_RETURN = 120  # seconds, once the last worker has gone
_POLL_SECONDS = 0.05

# The clusters that have had a worker. A later stage of a job waits for one to return.
_staffed: set[str] = set()
# On a worker: each running task's budget, and its job. Dask cannot stop a task, but a budget can.
_running: dict[Budget, str] = {}


def completed(
    task: Callable[..., Any], shared: Any, items: Sequence[Any], budget: Budget
) -> Generator[tuple[int, Any], None, None]:
    job, process = uuid.uuid4().hex, os.getpid()
    finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
    running: dict[Any, int] = {}
    with connection(str(budget.scheduler)) as client:
        try:
            # A task, which Dask can run again. Scattered data would die with its worker.
            with warnings.catch_warnings(action="ignore"):  # that the task is large
                box = client.submit(_Box(shared).itself, key=f"shared-{job}")
            census = _Census(client)
            waiting = enumerate(items)
            while True:
                budget.check()
                for index, item in islice(waiting, max(2 * census.threads() - len(running), 0)):
                    call = job, task, box, _Box(item), remote.Allowance.of(budget)
                    future = client.submit(_on_worker, *call, pure=False)
                    running[future] = index
                    future.add_done_callback(finished.put)
                if not running:
                    return
                try:
                    future = finished.get(timeout=_POLL_SECONDS)
                except queue.Empty:
                    continue
                result, statistics = future.result()
                budget.statistics.update(statistics + Counter([CLUSTER_TASKS]))
                yield running.pop(future), result
                if os.getpid() != process:
                    raise ForkedError
        except (FCAError, MemoryError):
            raise
        except KilledWorker:
            raise SolverError("a task killed every worker that tried it") from None
        except Exception as error:  # Dask passes on those of the network, its own and the workers'
            raise SolverError(f"the cluster at {budget.scheduler} failed: {error!r}") from None
        finally:
            if running and client.status == "running" and os.getpid() == process:
                with suppress(Exception):  # the error that brought us here matters more
                    client.cancel(list(running))
                    client.run(_cancel, job, on_error="ignore", callback_timeout=1)


@contextmanager
def connection(address: str) -> Iterator[Any]:
    # Dask would log a traceback beside each error that is reported here.
    logger = logging.getLogger("distributed")
    level, process = logger.level, os.getpid()
    logger.setLevel(logging.CRITICAL + 1)
    try:
        try:
            client = _Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError):
            raise InputError(f"no Dask scheduler answers at {address}") from None
        except Exception as error:  # such as a tls:// address without certificates
            raise InputError(f"Dask cannot connect to {address}: {error}") from None
        try:
            _check_workers(client, address)
            yield client
        finally:
            if os.getpid() == process:
                client.close()
    finally:
        logger.setLevel(level)


def _check_workers(client: Any, address: str) -> None:
    try:
        if address not in _staffed:
            client.wait_for_workers(1, timeout=_PATIENCE)
            _staffed.add(address)
    except TimeoutError:
        raise InputError(f"the Dask scheduler at {address} has no workers") from None
    # A function of the standard library, which a worker without the package can still load.
    ours = version("solver-fca")
    for worker, theirs in client.run(version, "solver-fca", on_error="return").items():
        if theirs != ours and not isinstance(theirs, OSError):  # one that has died does no harm
            raise InputError(f"the Dask worker at {worker} needs solver-fca {ours} installed")


class _Client(Client):  # type: ignore[misc]
    def __del__(self) -> None:
        with suppress(Exception):  # one that could not connect would print a traceback
            super().__del__()


class _Census:
    """Follows the number of threads as workers come and go."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._threads = 0
        self._asked = self._seen = time.monotonic()

    def threads(self) -> int:
        """At least 1, so that a job goes on waiting while its workers restart."""
        if not self._threads or time.monotonic() > self._asked + 1:
            threads, self._asked = sum(self._client.nthreads().values()), time.monotonic()
            self._threads = max(threads, 1)
            if threads:
                self._seen = self._asked
            elif self._asked > self._seen + _PATIENCE_FOR_A_RETURN:
                raise SolverError(f"the cluster has had no worker for {_PATIENCE_FOR_A_RETURN} s")
        return self._threads


class _Box:
    """Keeps Dask from taking a tuple or a list apart."""

    def __init__(self, content: Any) -> None:
        self.content = content

    def itself(self) -> "_Box":
        return self


def _on_worker(job: str, task: Callable[..., Any], shared: _Box, item: _Box, allowance: Any) -> Any:
    budget = remote.Allowance(*allowance).budget()
    _running[budget] = job
    try:
        return remote.run(task, shared.content, item.content, budget)
    finally:
        del _running[budget]


def _cancel(job: str) -> None:
    for budget, owner in _running.copy().items():
        if owner == job:
            budget.cancel()
