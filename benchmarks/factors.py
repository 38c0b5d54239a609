"""Boolean factors, and the stability of triconcepts."""

from collections.abc import Iterator

import solver_fca as fca
from benchmarks.harness import Race, race_table
from benchmarks.inputs import yardstick
from benchmarks.shapes import ours


def races() -> Iterator[Race]:
    y = yardstick()
    for name, count in ("firewall1", 64), ("americas-small", 178):
        yield Race(
            f"{name}: the fewest factors ({count})", ours(name, fca.boolean_factors, count), y, 4
        )
    yield Race(
        "mushroom: greedy factors (119)",
        ours("mushroom", fca.boolean_factors, 119, method="greedy"),
        y,
        0.7,
    )
    yield Race(
        "Kinship: stability of 3,655 solid concepts",
        ours("Kinship", fca.concept_stability, 3655, solid=True),
        y,
        1,
    )


def report() -> Iterator[str]:
    return race_table(races())
