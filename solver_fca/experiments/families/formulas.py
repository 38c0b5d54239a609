"""Monotone formulas, random or with a clause for each edge of a graph.

A graph's formula has a model for each vertex cover, and so for each independent set.
"""

from collections.abc import Iterable, Mapping
from math import comb, isqrt
from random import Random
from typing import Any

from solver_fca.errors import InputError, TooLargeError
from solver_fca.experiments.monotone import MonotoneCNF

MOST_LITERALS = 500_000

Clauses = Iterable[Iterable[int]]


def _random(size: int, seed: int, width: int, ratio: float) -> Clauses:
    """Distinct clauses: `ratio` for each variable, or all if there are not that many."""
    if not 1 <= width <= size:
        raise InputError(f"the width must be from 1 to the size, {size}, not {width}")
    if not ratio > 0:
        raise InputError(f"the ratio must be positive, not {ratio}")
    _require_literals(max(size * ratio, 1) * width)
    wanted = min(max(round(size * ratio), 1), comb(size, width))
    chance = Random(seed)
    clauses: set[frozenset[int]] = set()
    while len(clauses) < wanted:
        clauses.add(frozenset(chance.sample(range(size), width)))
    return clauses


def _path(size: int, seed: int) -> Clauses:
    return [(vertex - 1, vertex) for vertex in range(1, size)]


def _cycle(size: int, seed: int) -> Clauses:
    if size < 3:
        raise InputError(f"a cycle needs a size of at least 3, not {size}")
    return [*_path(size, seed), (0, size - 1)]


def _grid(size: int, seed: int) -> Clauses:
    """The smallest square that holds the vertices, filled row by row."""
    side = isqrt(size - 1) + 1
    across = [(vertex - 1, vertex) for vertex in range(size) if vertex % side]
    return across + [(vertex - side, vertex) for vertex in range(side, size)]


def _regular(size: int, seed: int, degree: int) -> Clauses:
    import networkx

    if not 1 <= degree < size or size * degree % 2:
        raise InputError(
            f"no graph on {size} vertices is regular of degree {degree}: the degree must be "
            "positive and below the size, and one of them even"
        )
    _require_literals(size * degree)
    # Sampling starts again after each dead end, of which a dense graph has too many.
    sparse = min(degree, size - 1 - degree)
    graph = networkx.random_regular_graph(sparse, size, seed)
    graph.add_nodes_from(range(size))
    return list((graph if sparse == degree else networkx.complement(graph)).edges)


SHAPES: dict[str, tuple[Any, dict[str, Any]]] = {
    "random": (_random, {"width": 2, "ratio": 2.0}),
    "path": (_path, {}),
    "cycle": (_cycle, {}),
    "grid": (_grid, {}),
    "regular": (_regular, {"degree": 3}),
}
SEEDED = ("random", "regular")


def defaults(given: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters of the kind of formula that `given` asks for."""
    if "formula" in given:
        return {"formula": None}
    shape = given.get("shape", "random")
    if shape not in SHAPES:
        raise InputError(f"there is no shape named {shape!r}; the choices: {', '.join(SHAPES)}")
    return {"shape": shape, **SHAPES[shape][1]}


def build(size: int, seed: int, shape: str, **parameters: Any) -> MonotoneCNF:
    _require_literals(2 * size)
    clauses = SHAPES[shape][0](size, seed, **parameters)
    return MonotoneCNF(size, tuple(sorted(tuple(sorted(clause)) for clause in clauses)))


def known_models(shape: str, size: int) -> int | None:
    """A Fibonacci number for a path, and a Lucas number for a cycle.

    >>> known_models("path", 3), known_models("cycle", 4)
    (5, 7)
    """
    if shape not in ("path", "cycle"):
        return None
    current, following = (1, 2) if shape == "path" else (2, 1)
    for _ in range(size):
        current, following = following, current + following
    return current


def _require_literals(count: float) -> None:
    if count > MOST_LITERALS:
        raise TooLargeError(f"a generated formula may have at most {MOST_LITERALS:,} literals")
