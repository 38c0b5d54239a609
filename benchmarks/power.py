"""How far each solver counts the switching generators of the triadic power context."""

import time
from collections.abc import Iterator
from itertools import count

import solver_fca as fca
from benchmarks.harness import duration, row
from benchmarks.polyadic import power_context

LIMIT = 60


def report() -> Iterator[str]:
    yield row("Method", "Size 3", "Largest size", "Its time")
    yield "|---|--:|--:|--:|"
    for method in "sat", "bdd", "ganak":
        times = {}
        for size in count(1):
            start = time.perf_counter()
            try:
                found = fca.count_switching_generators(
                    power_context(size), method=method, time_limit=LIMIT
                )
            except fca.LimitError:
                break
            assert found == 6**size - 3**size
            times[size] = duration(time.perf_counter() - start)
        yield row(f"`{method}`", times[3], max(times), times[max(times)])
