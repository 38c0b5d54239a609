"""The cover relation, in units of Y."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

import solver_fca as fca
from benchmarks.harness import Race, Side, race_table
from benchmarks.inputs import load, yardstick


def report() -> Iterator[str]:
    ours = Side(
        "covers", partial(load, "mushroom"), fca.concept_lattice, 1_370_991, attrgetter("edges")
    )
    return race_table([Race("mushroom: concepts and 1,370,991 edges", ours, yardstick(), 2)])
