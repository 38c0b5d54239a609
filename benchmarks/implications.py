"""Proper implications and the canonical basis, in units of Y."""

from collections.abc import Iterator
from functools import partial

import solver_fca as fca
from benchmarks.harness import Race, Side, race_table
from benchmarks.inputs import load, yardstick

JOBS = {
    "all proper implications": partial(fca.proper_implications, min_support=0),
    "those with positive support": fca.proper_implications,
    "canonical basis": fca.canonical_basis,
}
ROWS = [
    ("all proper implications", "random 1000 x 20", 90_755, 0.18),
    ("all proper implications", "random 100,000 x 20", 5_627, 0.65),
    ("all proper implications", "random 1269 x 34, p .25", 2_773_340, 4.6),
    ("all proper implications", "mushroom", 1_922_027, 20),
    ("those with positive support", "mushroom", 66_566, 3),
    ("canonical basis", "mushroom", 2_323, 3.3),
    ("canonical basis", "random 1000 x 20", 23_139, 5),
]


def report() -> Iterator[str]:
    return race_table(
        Race(
            f"{name}: {job} ({rules:,})",
            Side(job, partial(load, name), JOBS[job], rules, len),
            yardstick(),
            target,
        )
        for job, name, rules, target in ROWS
    )
