"""Polyadic concepts and switching generators, in units of Y."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import solver_fca as fca
from benchmarks.harness import Race, Side, race_table
from benchmarks.inputs import load, yardstick


def power_context(size: int) -> fca.PolyadicContext:
    coordinates = np.indices((size,) * 3)
    return fca.PolyadicContext.from_array((coordinates != coordinates[0]).any(axis=0))


def races() -> Iterator[Race]:
    solid = partial(fca.concepts, solid=True)
    for name, count in (
        ("Kinship", 3_655),
        ("random 30³, p .3", 42_692),
        ("random 12⁴, p .3", 15_604),
    ):
        ours = Side("concepts", partial(load, name), solid, count, len)
        yield Race(f"{name}: list {count:,} solid concepts", ours, yardstick(), 0.5)
    for name, context, count, target in [
        ("mushroom", partial(load, "mushroom"), 227_389_727, 1),
        ("Kinship", partial(load, "Kinship"), 70_373, 2),
        ("power context, size 8", partial(power_context, 8), 6**8 - 3**8, 5),
    ]:
        ours = Side("switching", context, fca.count_switching_generators, count)
        yield Race(f"{name}: count {count:,} switching generators", ours, yardstick(), target)


def report() -> Iterator[str]:
    return race_table(races())
