"""The contexts that are timed, and the yardstick."""

import os
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import solver_fca as fca
from benchmarks.harness import Side

FILES = {
    "mushroom": "mushroom.dat",
    "chess": "chess.dat",
    "retail": "retail.dat",
    "T10I4D100K": "T10I4D100K.dat",
    "celegansneural": "celegansneural.gml",
    "football": "football.gml",
    "jazz": "jazz.txt",
    "Kinship": "kinship.tsv",
    "train bombing": "moreno_train.mtx",
}
RANDOM = {
    "random 1000 x 20": ((1000, 20), 0.5),
    "random 100,000 x 20": ((100_000, 20), 0.5),
    "random 1269 x 34, p .25": ((1269, 34), 0.25),
    "random 30³, p .3": ((30,) * 3, 0.3),
    "random 12⁴, p .3": ((12,) * 4, 0.3),
}
# Concepts, and those of them that pyfim counts: it leaves out the top and an empty bottom.
CONCEPTS = {
    "mushroom": (238_710, 238_708),
    "celegansneural": (17_444, 17_442),
    "jazz": (68_880, 68_878),
    "random 1000 x 20": (208_248, 208_246),
    "random 100,000 x 20": (1_029_549, 1_029_547),
    "retail": (2_183_309, 2_183_307),
    "T10I4D100K": (2_347_376, 2_347_374),
}


def path(name: str) -> Path:
    return Path(os.environ["SOLVER_FCA_DATA"], FILES[name])


def load(name: str) -> Any:
    if name in RANDOM:
        shape, density = RANDOM[name]
        kind = fca.Context if len(shape) == 2 else fca.PolyadicContext
        return kind.from_array(np.random.default_rng(0).random(shape) < density)
    if name not in FILES:
        return fca.example(name)
    return fca.read(path(name), read_as={"jazz": "graph", "Kinship": "tuples"}.get(name))


def pyfim(name: str) -> list[Side]:
    """Borgelt's two C miners, merely counting closed sets. A race is against the faster."""
    load_rows = partial(_transactions, name)
    return [
        Side(f"pyfim {miner}", load_rows, partial(_count_closed, miner), CONCEPTS[name][1])
        for miner in ("eclat", "fpgrowth")
    ]


def yardstick() -> list[Side]:
    """Y, the unit for jobs that no installable program does: pyfim counting mushroom."""
    return [Side("Y", side.load, side.run, side.expected) for side in pyfim("mushroom")]


def _transactions(name: str) -> list[list[int]]:
    return load(name).rows.tolist()


def _count_closed(miner: str, transactions: list[list[int]]) -> int:
    import fim

    spectrum = getattr(fim, miner)(transactions, target="c", supp=-1, zmin=0, report="#")
    return int(sum(spectrum.values()))
