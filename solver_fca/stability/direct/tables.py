"""From assessments to a table."""

import math
from fractions import Fraction

import numpy as np

from solver_fca.integers import Integers
from solver_fca.lattice.table import ConceptTable
from solver_fca.stability.direct.assessment import Assessment
from solver_fca.stability.direct.chance import HALF, log_stability
from solver_fca.stability.table import Outcome, StabilityTable, Uncertainty


def table_of(
    concepts: ConceptTable, ranked: list[Assessment], q: Fraction, extensional: bool
) -> StabilityTable:
    counted = np.array([item.is_exact and q == HALF for item in ranked], np.bool_)
    generators = Integers.of(
        int((1 - item.low) * 2**item.support) if known else 0
        for item, known in zip(ranked, counted, strict=True)
    )
    bounds = np.array(
        [(log_stability(item.high), log_stability(item.low)) for item in ranked]
    ).reshape(-1, 2)
    logs = bounds.mean(axis=1)
    # Rounding outwards keeps the bounds true.
    bounds += 4 * np.spacing(np.nan_to_num(bounds, posinf=0)) * [-1, 1]
    bounds[[item.is_exact for item in ranked]] = math.nan
    outcomes = [
        Outcome.TIED if item.is_tied else Outcome.EXACT if item.is_exact else Outcome.BOUNDED
        for item in ranked
    ]
    is_plain = counted.all() and not any(item.is_tied for item in ranked)
    return StabilityTable(
        concepts.take(np.array([item.index for item in ranked], np.int64)),
        generators,
        np.array([float(1 - (item.low + item.high) / 2) for item in ranked]),
        logs,
        extensional,
        None
        if is_plain
        else Uncertainty(
            np.array(outcomes, np.int32), counted, bounds.clip(0), np.arange(len(ranked))
        ),
    )
