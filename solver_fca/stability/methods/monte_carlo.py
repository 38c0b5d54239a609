"""Estimate stability by drawing subsets of the extent (Babin and Kuznetsov, 2012)."""

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of, with_objects
from solver_fca.core.bitsets import elements, everything
from solver_fca.core.sets import Sets
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget
from solver_fca.stability.request import Request
from solver_fca.stability.result import Outcome, StabilityTable

_Z = 2.5758293035489004  # the normal quantile for a confidence of 99%


def estimated(request: Request, concepts: ConceptTable, budget: Budget) -> StabilityTable:
    extensional, keep, samples = request.extensional, request.keep, request.samples
    context, intents = concepts.side(extensional)
    budget.begin("drawing samples", len(intents))
    hits = []
    for intent in intents.tolist():
        # A concept's draws depend on the seed and on it alone, not on what else is listed.
        random = np.random.default_rng([request.seed, len(intent), *intent])
        hits.append(_generators_drawn(context, intent, keep, samples, random, budget))
        budget.advance()
    shares = np.array(hits, float) / samples
    with np.errstate(divide="ignore"):
        logs = 0.0 - np.log2(1 - shares)
    return StabilityTable.of_floats(
        concepts, shares, logs, extensional, Outcome.ESTIMATED, _wilson(shares, samples)
    )


def _generators_drawn(
    context: Context,
    intent: list[int],
    keep: float,
    samples: int,
    random: "np.random.Generator",  # quoted, so that only sampling imports it
    budget: Budget,
) -> int:
    """All samples at once, as the bits of an integer. Objects are drawn when needed."""
    drawing = 10 * samples  # bytes, for the draws of one object before they are packed
    budget.require_memory(drawing, "the samples")
    below = with_objects(context, extents_of(context, Sets.of([intent]), budget)[0])
    whole, all_samples = everything(len(below.objects)), everything(samples)
    kept: dict[int, int] = {}
    generators = all_samples
    outside = set(range(len(below.attributes))).difference(intent)
    for column in sorted({below.columns.bitsets[attribute] for attribute in outside}):
        budget.check()
        refuted = 0  # the samples with an object that lacks this attribute
        for lacking in elements(whole & ~column):
            if lacking not in kept:
                budget.require_memory(drawing + len(kept) * samples // 8, "the samples")
                draws = np.packbits(random.random(samples) < keep, bitorder="little")
                kept[lacking] = int.from_bytes(draws, "little")
            refuted |= kept[lacking]
            if not generators & ~refuted:
                break
        generators &= refuted
    return generators.bit_count()


def _wilson(shares: NDArray[np.float64], samples: int) -> NDArray[np.float64]:
    """Wilson's interval, which unlike the normal one does not vanish at a share of 0 or 1."""
    centre = shares + _Z**2 / (2 * samples)
    spread = _Z * np.sqrt(shares * (1 - shares) / samples + (_Z / (2 * samples)) ** 2)
    ends: NDArray[np.float64] = np.column_stack([centre - spread, centre + spread])
    return (ends / (1 + _Z**2 / samples)).clip(0, 1)
