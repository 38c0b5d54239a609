"""Counting concepts."""

from collections.abc import Iterator
from functools import partial

import solver_fca as fca
from benchmarks.harness import Race, Side, race_table
from benchmarks.inputs import CONCEPTS, load, pyfim, yardstick


def counting(name: str, expected: int, min_support: int = 0) -> Side:
    run = partial(fca.count_concepts, min_support=min_support)
    return Side("count", partial(load, name), run, expected)


def races() -> Iterator[Race]:
    for name, target in ("mushroom", 0.25), ("retail", 0.5), ("T10I4D100K", 0.5):
        yield Race(name, counting(name, CONCEPTS[name][0]), pyfim(name), target)
    yield Race("chess, support 1000", counting("chess", 4_445_374, 1000), yardstick(), 2.5)


def report() -> Iterator[str]:
    return race_table(races())
