"""What the peers are asked. Each job imports and converts, then returns the call to be timed."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

Rows = list[list[int]]


def hitman_rules(rows: Rows, width: int) -> Callable[[], Any]:
    from pysat.examples.hitman import Hitman

    def premises(conclusion: int) -> int:
        others = frozenset(range(width)) - {conclusion}
        edges = {others.difference(row) for row in rows if conclusion not in row}
        if not all(edges):
            return 0
        with Hitman(bootstrap_with=list(map(list, edges)), htype="sat", solver="mgh") as hitman:
            return sum(1 for _ in hitman.enumerate())

    return lambda: sum(map(premises, range(width)))


def caspailleur_premises(rows: Rows, width: int) -> Callable[[], Any]:
    from caspailleur import mine_implications

    table = [[attribute in row for attribute in range(width)] for row in rows]
    return lambda: len(mine_implications(table, to_compute=["premise"], min_support=0))


def sofia(rows: Rows, width: int) -> Callable[[], Any]:
    from bitarray import bitarray, frozenbitarray
    from caspailleur.mine_equivalence_classes import list_stable_extents_via_sofia

    columns = [bitarray(len(rows)) for _ in range(width)]
    for position, row in enumerate(rows):
        for attribute in row:
            columns[attribute][position] = 1
    frozen = list(map(frozenbitarray, columns))
    return lambda: [list(extent.search(1)) for extent in list_stable_extents_via_sofia(frozen, 100)]


def odis_basis(rows: Rows, width: int) -> Callable[[], Any]:
    from odis import FormalContext

    context = FormalContext.from_dict({str(at): set(map(str, row)) for at, row in enumerate(rows)})
    return lambda: len(context.canonical_basis_optimised())


if __name__ == "__main__":
    call = globals()[sys.argv[1]](*json.load(sys.stdin))
    start = time.perf_counter()
    answer = call()
    print(json.dumps([answer, time.perf_counter() - start]))
