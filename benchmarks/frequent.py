"""The stability of all the frequent concepts, against pyfim counting them."""

from collections.abc import Iterator
from functools import partial

import solver_fca as fca
from benchmarks.harness import Race, Side, race_table
from benchmarks.inputs import load, pyfim

ROWS = [
    ("chess", 2000, 68_968),
    ("chess", 1500, 549_873),
    ("chess", 1000, 4_445_374),
    ("board games", 54_000, 20_149),
]


def report() -> Iterator[str]:
    return race_table(
        Race(
            f"{name}, support {support:,}: {count:,} concepts",
            Side(
                "stability",
                partial(load, name),
                partial(fca.concept_stability, min_support=support),
                count,
                len,
            ),
            pyfim(name, count - 1, support),
            2,
        )
        for name, support, count in ROWS
    )
