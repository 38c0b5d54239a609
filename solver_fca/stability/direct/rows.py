"""From assessments to a table."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from solver_fca.core.integer_column import Integers
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget
from solver_fca.stability.direct.assessment import Assessment
from solver_fca.stability.direct.chance import HALF, log_stability
from solver_fca.stability.result import Outcome, StabilityTable, Uncertainty


def table_of(
    concepts: ConceptTable, ranked: list[Assessment], q: Fraction, extensional: bool, budget: Budget
) -> StabilityTable:
    is_counted = np.array([item.is_exact and q == HALF for item in ranked], np.bool_)
    counts = Integers.of(
        int((1 - item.low) * 2**item.support) if known else 0
        for item, known in zip(ranked, is_counted, strict=True)
    )
    rows = np.array([item.index for item in ranked], np.int64)
    table = StabilityTable.of(concepts.take(rows), counts, extensional, budget)
    if is_counted.all() and not any(item.is_tied for item in ranked):
        return table
    bounds = np.full((len(ranked), 2), math.nan)
    for row in np.flatnonzero(~is_counted).tolist():
        item = ranked[row]
        low, high = log_stability(item.high), log_stability(item.low)
        table.log_stability[row] = middle = (low + high) / 2
        table.stability[row] = (
            float(1 - item.low) if item.is_exact else -math.expm1(-math.log(2) * middle)
        )
        if not item.is_exact:  # rounding outwards keeps the bounds true
            bounds[row] = max(low - 4 * math.ulp(low), 0), high + 4 * math.ulp(high)
    outcomes = np.array(list(map(_outcome, ranked)), np.int32)
    return replace(
        table, uncertainty=Uncertainty(outcomes, is_counted, bounds, np.arange(len(ranked)))
    )


def _outcome(item: Assessment) -> Outcome:
    if item.is_tied:
        return Outcome.TIED
    return Outcome.EXACT if item.is_exact else Outcome.BOUNDED
