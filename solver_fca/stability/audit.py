"""Check another program's stabilities."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from solver_fca.audit import Ledger
from solver_fca.core.question import AUTO
from solver_fca.core.sets import Int64s
from solver_fca.lattice.audit import is_trivial, match_concepts
from solver_fca.lattice.result import ConceptTable
from solver_fca.lattice.selection import Selection
from solver_fca.runtime.budget import Budget
from solver_fca.stability.delta import deltas
from solver_fca.stability.question import STABILITY
from solver_fca.stability.request import Request
from solver_fca.stability.result import StabilityTable


def stability(ledger: Ledger, request: Request, budget: Budget) -> None:
    context, cut = request.context, request.at_least or 0.0
    expected: Iterable[ConceptTable] = request.selection.miner().tables(budget)
    if request.has_cuts:
        best = STABILITY.answer(request, AUTO, budget)
        expected = [best.concepts]
        if len(best) == request.top:  # another program may break a tie for the last place otherwise
            cut = best.log_stability.min()
            expected = [best.concepts[best.log_stability > cut + ledger.tolerance]]
    intents, _ = match_concepts(ledger, context, expected, budget)
    rows = np.flatnonzero(~ledger.is_wrong)
    listed = replace(
        request,
        intents=intents.take(rows),
        top=None,
        at_least=None,
        selection=Selection(context, (0, 0)),
    )
    ours = STABILITY.answer(listed, AUTO, budget)
    _compare(ledger, ours, rows, budget)

    is_selected = request.selection.admits(ours.concepts) & (
        ours.log_stability >= cut - ledger.tolerance
    )
    counts = ~is_trivial(ours.concepts)
    ledger.reject(rows[counts & ~is_selected], lambda _: "the options do not select it")
    if request.top and not ledger.faults:
        lacking = int((~is_trivial(best.concepts)).sum() - counts.sum())
        ledger.lacks(max(lacking, 0), f"{lacking:,} of the concepts that tie for the last place")


def _compare(ledger: Ledger, ours: StabilityTable, rows: Int64s, budget: Budget) -> None:
    """Bounds confirm a float if they are tight, but never an exact count."""
    columns, tolerance = ledger.records.columns, ledger.tolerance
    width = np.zeros(len(ours))
    if ours.uncertainty:
        lows, highs = ours.uncertainty.intervals.T
        np.subtract(highs, lows, out=width, where=highs > lows)
    has_share = ledger.compare_floats("stability", rows, ours.stability, width)
    has_log = ledger.compare_floats("log_stability", rows, ours.log_stability, width)
    if "stability" in columns:
        shares = np.array(ledger.records.numbers("stability"), float)
        ledger.reject(
            np.flatnonzero((shares > 1) | (shares < 0)),
            lambda row: f"a stability cannot be {shares[row]}",
        )
    # Any program that is roughly right would pass on a value that rounds to 0 or to 1.
    is_telling = has_share & (np.minimum(ours.stability, 1 - ours.stability) > 2 * tolerance)
    is_confirmed = (is_telling | (has_log & (ours.log_stability > 2 * tolerance))) & (
        width <= tolerance
    )
    if "generators" in columns:
        is_confirmed |= ledger.compare_integers("generators", rows, ours.generators.tolist())
    elif "log_stability" in columns:  # an infinite one is written as nothing
        is_blank = ~has_log & ~has_share
        ledger.reject(
            rows[is_blank & np.isfinite(ours.log_stability)], lambda _: "log_stability is missing"
        )
        is_confirmed |= ~has_log & np.isinf(ours.log_stability)
    if "delta" in columns:
        found = [delta or None for delta in deltas(ours, budget).tolist()]
        is_confirmed |= ledger.compare_integers("delta", rows, found)
    ledger.is_confirmed[rows] = is_confirmed
