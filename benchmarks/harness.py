"""Time two sides in turn, each in a process of its own, and only after checking their answers."""

import multiprocessing
import platform
import resource
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from solver_fca.budget import available_cores

ROUNDS = 2
SECONDS_PER_ROUND = 0.6


@dataclass(frozen=True)
class Side:
    """`check(run(load()))` must equal `expected`. Only `run` is timed, on a fresh input."""

    name: str
    load: Callable[[], Any]
    run: Callable[[Any], Any]
    expected: Any
    check: Callable[[Any], Any] | None = None


@dataclass(frozen=True)
class Race:
    """`ours` should take at most `target` times as long as the fastest of `peers`."""

    label: str
    ours: Side
    peers: list[Side]
    target: float


@dataclass
class Timing:
    side: Side
    samples: list[float]
    peak_bytes: int = 0

    @property
    def seconds(self) -> float:
        return statistics.median(self.samples)


def race_table(races: Iterable[Race]) -> Iterator[str]:
    yield row("Input", "solver-fca", "Peak memory", "Peer", "Peer's time", "Ratio", "Target")
    yield "|---|--:|--:|---|--:|--:|--:|"
    for race in races:
        ours, *peers = measure([race.ours, *race.peers])
        peer = min(peers, key=lambda timing: timing.seconds)
        ratio = ours.seconds / peer.seconds
        yield row(
            race.label,
            duration(ours.seconds),
            f"{ours.peak_bytes / 1e6:,.0f} MB",
            peer.side.name,
            duration(peer.seconds),
            f"{ratio:.2f}",
            f"{race.target:g}" + (" (missed)" if ratio > race.target else ""),
        )


def measure(sides: list[Side]) -> list[Timing]:
    timings = [Timing(side, []) for side in sides]
    for _ in range(ROUNDS):
        for timing in timings:
            if sum(timing.samples) > 5 * SECONDS_PER_ROUND:
                continue
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                samples, peak = process.submit(partial(_round, timing.side)).result()
            timing.samples += samples
            timing.peak_bytes = max(timing.peak_bytes, peak)
    return timings


def _round(side: Side) -> tuple[list[float], int]:
    samples: list[float] = []
    peak = 0
    deadline = time.monotonic() + SECONDS_PER_ROUND
    while not samples or time.monotonic() < deadline:
        loaded = side.load()
        start = time.perf_counter()
        result = side.run(loaded)
        samples.append(time.perf_counter() - start)
        who = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
        peak = peak or 1024 * max(resource.getrusage(w).ru_maxrss for w in who)
        answer = side.check(result) if side.check else result
        if answer != side.expected:
            raise AssertionError(f"{side.name} answered {answer}, not {side.expected}")
        del result
    return samples, peak


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return (
        f"{available_cores()} cores of {names[0] if names else platform.machine()}, "
        f"{platform.system()}, Python {platform.python_version()}."
    )
