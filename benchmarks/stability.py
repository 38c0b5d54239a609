"""The exact stability of every concept, against pyfim counting the concepts."""

from collections.abc import Iterator
from functools import partial

import solver_fca as fca
from benchmarks.harness import Race, Side, race_table
from benchmarks.inputs import CONCEPTS, load, pyfim

# The target, and the sum of the stabilities where an independent program has computed it.
INPUTS = {
    "mushroom": (0.25, 187_617.217264),
    "celegansneural": (0.5, 4_188.765822),
    "jazz": (0.5, 10_065.741213),
    "random 1000 x 20": (0.5, 105_676.691434),
    "random 100,000 x 20": (0.5, None),
    "random 3000 x 24, p .25": (0.5, None),
    "random 30 x 500, p .3": (0.5, None),
    "retail": (0.5, None),
    "T10I4D100K": (0.5, None),
}


def summary(with_sum: bool, table: fca.StabilityTable) -> tuple[int, float | None]:
    return len(table), round(float(table.stability.sum()), 6) if with_sum else None


def races() -> Iterator[Race]:
    for name, (target, total) in INPUTS.items():
        expected, check = (CONCEPTS[name][0], total), partial(summary, total is not None)
        ours = Side("stability", partial(load, name), fca.concept_stability, expected, check)
        yield Race(f"{name}, {CONCEPTS[name][0]:,} concepts", ours, pyfim(name), target)


def report() -> Iterator[str]:
    return race_table(races())
