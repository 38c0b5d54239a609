"""Run every command over a grid of shapes, and list the cells that are slow for their size.

A cell's cost is its time for each item of its input and its output: a cross, a name in a listing,
or something counted.
"""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import solver_fca as fca
from benchmarks import inputs
from benchmarks.harness import duration, row

SIZES = 1, 8
SECONDS = 3
# A cell is listed if it costs this many times its command's median, and takes at least this long.
FAR_ABOVE, NOTICEABLE = 30, 0.3


def _random(height: int, width: int, density: float) -> np.ndarray:
    return np.random.default_rng(0).random((height, width)) < density


def _scaled(size: int) -> fca.Context:
    values = np.random.default_rng(0).normal(size=(500 * size, 4)).tolist()
    return fca.scale_rows(
        {str(at): dict(zip("abcd", row, strict=True)) for at, row in enumerate(values)}
    )


def _intervals(size: int) -> fca.Context:
    """Two columns, with a threshold at every value."""
    is_above = np.random.default_rng(0).integers(
        10 + 4 * size, size=(100 * size, 2, 1)
    ) > np.arange(9 + 4 * size)
    return fca.Context.from_array(np.hstack([is_above, ~is_above]).reshape(100 * size, -1))


SHAPES: dict[str, Callable[[int], fca.Context]] = {
    "tall": lambda size: fca.Context.from_array(_random(10_000 * size, 12, 0.3)),
    "wide": lambda size: fca.Context.from_array(_random(10, 300 * size, 0.3)),
    "dense": lambda size: fca.Context.from_array(_random(30 * size, 16, 0.8)),
    "sparse": lambda size: inputs.baskets(2500 * size),
    "hub": lambda size: inputs.star(5000 * size),
    "hubs": lambda size: inputs.hubs(5000 * size),
    "path": lambda size: inputs.path_graph(5000 * size),
    "power law": lambda size: inputs.power_law(2500 * size),
    "twins": lambda size: fca.Context.from_array(np.tile(_random(30, 10, 0.4), (100 * size, 2))),
    "chain": lambda size: fca.Context.from_array(np.tri(150 * size, dtype=bool)),
    "scaled": _scaled,
    "intervals": _intervals,
}
COMMANDS: dict[str, Callable[..., Any]] = {
    "concepts": fca.concepts,
    "count concepts": fca.count_concepts,
    "concept_lattice": lambda context, **limits: (
        fca.concept_lattice(context, **limits).lower_covers
    ),
    "stability": fca.concept_stability,
    "stability --top 10": partial(fca.concept_stability, top=10),
    "stability --min-support 3": partial(fca.concept_stability, min_support=3),
    "stability --extensional": partial(fca.concept_stability, extensional=True),
    "stability --robustness 0.9": partial(fca.concept_stability, robustness=0.9),
    "stability --delta": partial(fca.concept_stability, delta=True),
    "stability --index separation": partial(fca.concept_stability, indices=["separation"]),
    "count generators": fca.count_generators,
    "generators --smallest": partial(fca.minimal_generators, smallest=True),
    "count implications --max-premise 2": partial(
        fca.count_implications, max_premise=2, min_support=2
    ),
    "implications": fca.proper_implications,
    "basis": fca.canonical_basis,
    "rules": fca.association_rules,
    "rules --kind luxenburger": partial(fca.association_rules, kind="luxenburger"),
    "keys": fca.keys,
    "factors": fca.boolean_factors,
    "count switching": fca.count_switching_generators,
    "communities": fca.find_communities,
    "draw": lambda context, **limits: fca.draw(context, **limits).concepts,
}


def cells(command: str) -> Iterator[tuple[float, str, str, float]]:
    """The cost, the input, how it ended, and the time."""
    for shape, make in SHAPES.items():
        for size in SIZES:
            context, start, ending = make(size), time.perf_counter(), ""
            try:
                answer = COMMANDS[command](context, time_limit=SECONDS)
                items = answer if isinstance(answer, int) else answer.nbytes // 4
            except fca.InputError:  # such as communities, of what is no graph
                continue
            except fca.TimeLimitError:
                items, ending = 0, ", unfinished"
            except fca.LimitError:
                items, ending = 0, ", refused"
            seconds = time.perf_counter() - start
            label = f"{shape}, {' x '.join(f'{length:,}' for length in context.shape)}"
            yield seconds / (context.crosses + min(items, 10**9)), label, ending, seconds


def report() -> Iterator[str]:
    yield row("Command", "Input", "Time", "Cost, in medians")
    yield "|---|---|--:|--:|"
    for command in COMMANDS:
        found = sorted(cells(command), reverse=True)
        median = statistics.median(cost for cost, *_ in found)
        for cost, label, ending, seconds in found:
            if seconds > NOTICEABLE and (ending or cost > FAR_ABOVE * median):
                yield row(
                    f"`{command}`", label, duration(seconds) + ending, f"{cost / median:,.0f}"
                )
