"""Time two sides in turn, each in a process of its own, and only after checking their answers."""

import math
import platform
import statistics
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from solver_fca.errors import FCAError
from solver_fca.experiments.measuring import Trial
from solver_fca.experiments.measuring import measure as measure_trial
from solver_fca.runtime.budget import Budget, available_cores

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
    failure: str = ""

    @property
    def seconds(self) -> float:
        return statistics.median(self.samples or [math.inf])


def race_table(races: Iterable[Race]) -> Iterator[str]:
    yield row("Input", "solver-fca", "Peak memory", "Peer", "Peer's time", "Ratio", "Target")
    yield "|---|--:|--:|---|--:|--:|--:|"
    for race in races:
        ours, *peers = measure([race.ours, *race.peers])
        if ours.failure:
            raise AssertionError(f"{race.label}: {ours.failure}")
        failures = [f"{peer.side.name} failed: {peer.failure}" for peer in peers if peer.failure]
        peer = min(peers, key=lambda timing: timing.seconds)
        ratio = ours.seconds / peer.seconds
        verdict = f"{race.target:g}" + (" (missed)" if ratio > race.target else "")
        yield row(
            race.label,
            duration(ours.seconds),
            f"{ours.peak_bytes / 1e6:,.0f} MB",
            peer.side.name,
            duration(peer.seconds) if peer.samples else "-",
            f"{ratio:.2f}" if peer.samples else "-",
            f"not judged; {'; '.join(failures)}" if failures else verdict,
        )


def measure(sides: list[Side]) -> list[Timing]:
    timings = [Timing(side, []) for side in sides]
    for _ in range(ROUNDS):
        for timing in timings:
            if timing.failure or sum(timing.samples) > 5 * SECONDS_PER_ROUND:
                continue
            side = timing.side
            trial = Trial(side.name, side.load, side.run, side.check)
            try:
                samples = measure_trial(
                    trial, Budget(memory_limit=math.inf), repeat_for=SECONDS_PER_ROUND
                )
            except FCAError as error:
                timing.failure = str(error)
                continue
            for answer, seconds, peak_bytes in samples:
                if answer != side.expected:
                    raise AssertionError(f"{side.name} answered {answer}, not {side.expected}")
                timing.samples.append(seconds)
                timing.peak_bytes = max(timing.peak_bytes, peak_bytes or 0)
    return timings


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
