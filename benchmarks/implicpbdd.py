"""The grid of the ImplicPBDD paper's Table 3, on random contexts of the same shapes."""

import time
from collections.abc import Iterator
from itertools import product

import numpy as np

import solver_fca as fca
from benchmarks.harness import duration, row

LIMIT = 1.5
METHODS = ["auto", "mmcs", "propim", "bdd", "sat"]
SHAPES = [(1000, 16), (10_000, 16), (1000, 20), (10_000, 20), (100_000, 20)]


def report() -> Iterator[str]:
    yield row("Shape", "Density", "Rules", *(f"`{method}`" for method in METHODS))
    yield "|---" + "|--:" * (2 + len(METHODS)) + "|"
    for shape, density in product(SHAPES, [0.3, 0.5, 0.7]):
        cells = np.random.default_rng(0).random(shape) < density
        counts, times = set(), []
        for method in METHODS:
            context = fca.Context.from_array(cells)
            start = time.perf_counter()
            try:
                counts.add(len(fca.proper_implications(context, method=method, time_limit=LIMIT)))
                times.append(duration(time.perf_counter() - start))
            except fca.LimitError:
                times.append("-")
        [count] = counts  # the methods that finished must agree
        yield row(f"{shape[0]:,} x {shape[1]}", density, f"{count:,}", *times)
