"""Certified bounds on the stability of every frequent concept, at the cost of finding them.

A subconcept that has lost k objects changes a stability by at most 2^−k. So the concepts a margin
below the wanted support suffice, except for the few that are too stable for that margin.
"""

import math
from dataclasses import replace

import numpy as np

from solver_fca.contexts.derivation import extents_of
from solver_fca.core.sets import Int64s
from solver_fca.kernels.stability.chances import Chances
from solver_fca.kernels.stability.losses import Losses
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.result import ConceptTable
from solver_fca.lattice.steps import StepLattice
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import in_parallel
from solver_fca.stability.request import Request
from solver_fca.stability.result import Floats, Outcome, StabilityTable

MARGIN = 64
_WIDTH = 1e-8  # of the bounds on a log-stability; a concept with wider ones is taken alone
_TERMS = 40  # after the first
_WORK = 1 << 24


def applies(request: Request) -> bool:
    is_plain = request.keep == 0.5 and request.intents is None and request.min_support > 0
    return is_plain and not (request.has_cuts or request.extensional or request.exact)


def stabilities(request: Request, budget: Budget) -> StabilityTable:
    context = request.context
    least = max(request.min_support - (request.margin or MARGIN), 1)
    lattice = StepLattice(Miner(context, least, 0, False, request.selection.containing), budget)
    budget.begin("bounding stabilities", len(lattice.labels))
    chances = Chances(lattice.concepts.supports, least, len(context.attributes))
    for steps in lattice.steps(budget):
        chances.follow(steps, budget.unobserved())
    rows = request.admitted(lattice.concepts)
    concepts, logs, bounds = (
        lattice.concepts.take(rows),
        np.empty(len(rows)),
        np.empty((len(rows), 2)),
    )
    chances.log_stabilities(rows, logs, bounds.ravel())

    def narrow(rows: Int64s, budget: Budget) -> None:
        found = _alone(concepts.take(rows), budget)
        bounds[rows, 0] = np.maximum(bounds[rows, 0], found[:, 0])
        bounds[rows, 1] = np.minimum(bounds[rows, 1], found[:, 1])
        logs[rows] = bounds[rows].mean(axis=1)

    vague = np.flatnonzero(bounds[:, 1] - bounds[:, 0] > _WIDTH)
    in_parallel(
        narrow, [vague[at : at + 64] for at in range(0, len(vague), 64)], budget.unobserved()
    )
    stability = -np.expm1(-math.log(2) * logs)
    table = StabilityTable.of_floats(concepts, stability, logs, False, Outcome.BOUNDED, bounds)
    if not request.delta:
        return table
    losses = chances.least_losses(rows)
    return replace(table, delta=np.where(concepts.supports - losses >= least, losses, -1))


def _alone(concepts: ConceptTable, budget: Budget) -> Floats:
    """Bounds from the first terms of each concept's own series, or from fewer if those are hard."""
    context, bounds = concepts.context, np.full((len(concepts), 2), math.inf)
    losses = Losses(context.rows, len(context.attributes), budget)
    halves = 0.5 ** np.arange(_TERMS + 1)
    for row, extent in enumerate(extents_of(context, concepts.unordered_intents, budget)):
        losses.choose(extent)
        if not (delta := losses.delta):
            continue
        attempts = (
            losses.series(delta + terms, budget.work_limit or _WORK) for terms in (_TERMS, 8)
        )
        least, most = 1.0, float(len(context.attributes))  # the chance, in units of 2^−Δ
        if series := next(filter(None, attempts), None):
            coefficients, adding, subtracting, first_cut = series
            known, cut = halves[: len(coefficients)], 0.5 ** min(first_cut - delta, 400)
            value, rounding = coefficients @ known, 1e-14 * (np.abs(coefficients) @ known)
            least, most = (
                max(value - subtracting * cut - rounding, 1),
                value + adding * cut + rounding,
            )
        slack = 2 * math.ulp(delta + 64)
        bounds[row] = max(delta - math.log2(most) - slack, 0), delta - math.log2(least) + slack
    return bounds
