"""Implications beside the other Python packages that offer them."""

from collections.abc import Iterator
from functools import partial

import solver_fca as fca
from benchmarks.harness import Side, duration, measure, row
from benchmarks.inputs import load
from benchmarks.peers import run_peer

LIMIT = 15


def distinct_premises(table: fca.ImplicationTable) -> int:
    return len(set(map(tuple, table.premises.tolist())))


COMPLETE = partial(fca.proper_implications, min_support=0)
JOBS = [
    ("all proper implications", COMPLETE, len, "hitman", "hitman_rules"),
    ("all proper premises", COMPLETE, distinct_premises, "caspailleur", "caspailleur_premises"),
    ("canonical basis", fca.canonical_basis, len, "odis", "odis_basis"),
]


def report() -> Iterator[str]:
    yield row("Input", "Job", "solver-fca", "Peer", "Peer's time")
    yield "|---|---|--:|---|--:|"
    for name in "karate", "random 1000 x 20":
        for label, ours, check, peer, job in JOBS:
            theirs = run_peer(peer, job, load(name), LIMIT)
            answer = theirs[0] if theirs else check(ours(load(name)))
            [timing] = measure([Side(label, partial(load, name), ours, answer, check)])
            seconds = duration(theirs[1]) if theirs else f"over {LIMIT} s"
            yield row(name, label, duration(timing.seconds), peer, seconds)
