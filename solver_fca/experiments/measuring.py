"""Time a function in a fresh process, and take its peak memory. The benchmarks use this too."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from solver_fca.errors import TimeLimitError
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.isolation import Child


class Trial(NamedTuple):
    """The answer is `digest(run(load()))`. Only `run` is timed. All three must pickle."""

    name: str
    load: Callable[[], Any]
    run: Callable[[Any], Any]
    digest: Callable[[Any], Any] | None = None


class Sample(NamedTuple):
    """`peak_bytes` covers the interpreter and the processes that it started, as far as is known."""

    answer: Any
    seconds: float
    peak_bytes: int | None


def measure(
    trial: Trial, budget: Budget, time_limit: float | None = None, repeat_for: float = 0
) -> list[Sample]:
    """One sample, or as many as start within `repeat_for` seconds, from one new process.

    `time_limit` is for each `run` alone. Passing it or the budget's memory limit raises a
    `LimitError`, and a crash raises a `SolverError`.
    """
    samples = []
    clock = Budget()
    watch = Budget(budget=budget, on_progress=lambda _: clock.check())
    with closing(Child()) as child:
        for sample in child.call(_samples, (trial, repeat_for), trial.name, watch):
            clock = Budget(time_limit if sample is None else None)
            if sample is None:
                continue
            if time_limit is not None and sample.seconds > time_limit:  # between two checks
                raise TimeLimitError(f"the time limit of {time_limit:g} s was reached")
            samples.append(sample)
    return samples


def _samples(trial: Trial, repeat_for: float) -> Iterator[Sample | None]:
    """None as each run starts, and its sample when it has ended."""
    deadline = time.monotonic() + repeat_for
    peak = None
    while True:
        loaded = trial.load()
        yield None
        start = time.perf_counter()
        result = trial.run(loaded)
        seconds = time.perf_counter() - start
        peak = peak or _peak_bytes()  # later marks would include the digest's memory
        yield Sample(trial.digest(result) if trial.digest else result, seconds, peak)
        del loaded, result
        if time.monotonic() >= deadline:
            return


def _peak_bytes() -> int | None:
    if sys.platform != "linux":
        return None
    import resource

    # Not this process's own ru_maxrss, which starts from that of its parent.
    ended = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return 1024 * max(_high_water_kilobytes("self"), ended)


def _high_water_kilobytes(process: str) -> int:
    """The sum over a process and its living descendants, such as a solver."""
    folder = Path("/proc", process)
    total = 0
    with suppress(OSError):  # a process or a thread may end meanwhile
        lines = (folder / "status").read_text().splitlines()
        total += sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM:"))
        for children in folder.glob("task/*/children"):
            with suppress(OSError):
                total += sum(map(_high_water_kilobytes, children.read_text().split()))
    return total
