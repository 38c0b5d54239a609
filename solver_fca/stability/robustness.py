"""Robustness over the whole lattice: stability where each object is dropped with chance q.

Give a set X of objects the weight (p/q)^|X|, where p = 1 − q. The subsets of an extent A then weigh
q^−|A| together, and the inversion that counts generators gives their weight instead. Its sums
nearly cancel where a stability is tiny, so it runs on long integers, with enough binary places that
every stability is right to twelve digits however small it is.
"""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.integer_column import Integers
from solver_fca.kernels.lattice.inversion import subtract_along
from solver_fca.kernels.stability.fractions import leading_digits
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.steps import StepLattice
from solver_fca.runtime.budget import Budget
from solver_fca.stability.result import Outcome, StabilityTable


def every_robustness(
    context: Context, extensional: bool, q: Fraction, budget: Budget
) -> StabilityTable:
    lattice = StepLattice(Miner(context, dual=extensional), budget)
    budget.begin("inverting the lattice")
    concepts = lattice.concepts
    sides = concepts.supports, concepts.unordered_intents.sizes
    sizes, others = sides[::-1] if extensional else sides
    distinct, which = np.unique(sizes, return_inverse=True)
    side = context.transpose() if extensional else context
    places = _binary_places(side, len(concepts), len(distinct), q)
    bits = int(sizes.sum(dtype=np.int64)) * -math.log2(q) + len(sizes) * (places + 64)
    # Two numbers of an eighth as many bytes, which laying them out takes four times over.
    budget.require_memory(lattice.nbytes + int(bits), "the lattice and its weights")

    # The empty set generates the bottom alone, so it is left out of the generators' weights.
    totals = list(_total_weights(q, distinct.tolist(), places))
    starts = Integers.of([*(total - (1 << places) for total in totals), *totals])
    weights = starts.take(np.concatenate([which, which + len(totals)]))
    subtract_along(weights.offsets, weights.limbs, lattice.steps(budget), False, budget)
    rows = np.arange(len(sizes), dtype=np.int32)
    leaving_the_rest = np.column_stack([rows + len(rows), rows]).ravel()
    subtract_along(weights.offsets, weights.limbs, [leaving_the_rest], False, budget)

    mantissas, exponents = (
        c.reshape(2, -1) for c in leading_digits(weights.offsets, weights.limbs)
    )
    with np.errstate(divide="ignore"):
        log_odds = np.log2(mantissas[0] / mantissas[1]) + (exponents[0] - exponents[1])
    log_odds[others.argmax()] = np.inf
    logs = np.logaddexp2(0, log_odds)
    stability = -np.expm1(-np.log(2) * logs)
    no_bounds = np.full((len(logs), 2), np.nan)
    return StabilityTable.of_floats(
        concepts, stability, logs, extensional, Outcome.ROUNDED, no_bounds
    )


def _binary_places(context: Context, concepts: int, sizes: int, q: Fraction) -> int:
    """For so many concepts, whose extents have so many different sizes."""
    height, width = context.shape
    # An error is passed on once for each path of steps, whose labels lie within one row.
    # Each step also leads to a smaller size.
    paths = min(context.rows.longest + math.log2(height + 1), sizes * math.log2(width + 1))
    # A minimal generator of k objects makes 2^k concepts, and a stability of at least p^k.
    least_stability = (math.log2(concepts) + 1) * -math.log2(1 - q)
    return math.ceil(paths + least_stability + math.log2(height + 1)) + 56


def _total_weights(q: Fraction, sizes: list[int], places: int) -> Iterator[int]:
    """2^places / q^size for ascending sizes, each with `places` significant bits."""
    mantissa, exponent, reached = 1 << places, 0, 0
    for size in sizes:
        for _ in range(size - reached):
            mantissa = mantissa * q.denominator // q.numerator
            excess = mantissa.bit_length() - places - 1
            mantissa, exponent = mantissa >> excess, exponent + excess
        reached = size
        yield mantissa << exponent
