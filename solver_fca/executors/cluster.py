"""Tasks on an existing Dask cluster, whose workers have this package installed."""

import logging
import queue
import uuid
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from itertools import islice
from typing import Any

from distributed import Client, KilledWorker

from solver_fca.budget import Budget
from solver_fca.errors import InputError, SolverError
from solver_fca.executors import remote

_PATIENCE = 3  # seconds, for the scheduler to answer and for a first worker to join
_POLL_SECONDS = 0.05

# On a worker: each running task's budget, and its job. Dask cannot stop a task, but a budget can.
_running: dict[Budget, str] = {}


def completed(
    task: Callable[..., Any], shared: Any, items: Sequence[Any], budget: Budget
) -> Generator[tuple[int, Any], None, None]:
    job = uuid.uuid4().hex
    finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
    running: dict[Any, int] = {}
    with connection(str(budget.scheduler)) as client:
        try:
            # In a box, since Dask would take a tuple or a list apart.
            [box] = client.scatter([_Box(shared)], broadcast=True, hash=False)
            # With no room, while the workers restart, the job would seem to be complete.
            window = 2 * max(sum(client.nthreads().values()), 1)
            waiting = enumerate(items)
            while True:
                for index, item in islice(waiting, window - len(running)):
                    call = job, task, box, _Box(item), remote.Allowance.of(budget)
                    future = client.submit(_on_worker, *call, pure=False)
                    running[future] = index
                    future.add_done_callback(finished.put)
                if not running:
                    return
                budget.check()
                try:
                    future = finished.get(timeout=_POLL_SECONDS)
                except queue.Empty:
                    continue
                result, statistics = future.result()
                budget.statistics.update(statistics)
                yield running.pop(future), result
        except KilledWorker:
            raise SolverError("a task killed every worker that tried it") from None
        except (CancelledError, OSError) as error:
            raise SolverError(f"the cluster at {budget.scheduler} was lost: {error}") from None
        finally:
            if running and client.status == "running":
                with suppress(Exception):  # the error that brought us here matters more
                    client.cancel(list(running))
                    client.run(_cancel, job, on_error="ignore", callback_timeout=1)


@contextmanager
def connection(address: str) -> Iterator[Any]:
    # Dask would log a traceback beside each error that is reported here.
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        try:
            client = Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError):
            raise InputError(f"no Dask scheduler answers at {address}") from None
        with client:
            _check_workers(client, address)
            yield client
    finally:
        logger.setLevel(level)


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
        versions = set(client.run(_version, on_error="ignore").values())
    except TimeoutError:
        raise InputError(f"the Dask scheduler at {address} has no workers") from None
    if versions != {_version()}:
        raise InputError(f"the workers at {address} need solver-fca {_version()} installed")


class _Box:
    def __init__(self, content: Any) -> None:
        self.content = content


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


def _version() -> str:
    return version("solver-fca")
