"""The stability of a context's concepts."""

import math
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

import numpy as np

from solver_fca.arguments import public
from solver_fca.budget import Budget, Limits
from solver_fca.contexts import AnyContext, dyadic
from solver_fca.contexts.support import Support, support_threshold
from solver_fca.errors import InputError
from solver_fca.methods import AUTO
from solver_fca.sets import Counts
from solver_fca.stability.methods import MONTE_CARLO, OwnMethod
from solver_fca.stability.plan import answer
from solver_fca.stability.request import Request
from solver_fca.stability.selection import Names, chosen_intent, listed_intents
from solver_fca.stability.table import StabilityTable

SAMPLES = 10_000


@public
def concept_stability(
    context: AnyContext,
    *,
    top: int | None = None,
    min_log_stability: float | None = None,
    min_support: Support = 0,
    attributes: Names = None,
    objects: Names = None,
    concepts: str | os.PathLike[str] | Iterable[Iterable[object]] | None = None,
    extensional: bool = False,
    robustness: float = 0.5,
    exact: bool = False,
    extents: bool = False,
    delta: bool = False,
    method: str | OwnMethod = AUTO,
    samples: int | None = None,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> StabilityTable:
    """The stability of every concept, or of those selected, always within the whole context.

    A generator of (A, B) is a subset X of A with X′ = B, and stability is their number divided by
    2^|A| (Kuznetsov, 2007). A selection needs no lattice. Where a selected concept's count is
    beyond the work limit, its row has certified bounds instead, and says so.

    Args:
        top: Only this many of the most stable, ranked. One with an empty extent, which is trivially
            stable, is left out.
        min_log_stability: Only those with at least this log-stability, likewise.
        min_support: Only those with at least this many objects, or a percentage like "30%".
        attributes, objects: Only the concept that these names generate.
        concepts: Only these intents, or those in this file.
        extensional: Exchange the sides: count the subsets of the intent that generate the extent.
        robustness: The chance that each object is kept. At any but 0.5 there are no counts.
        exact: Give every row its count, or raise `TooLargeError`.
        extents, delta: Include each extent, or each Δ, in the table's records.
        method: A name in `METHODS`, "monte-carlo" with its `samples` (10,000) and `seed` (0), or a
            function from a context and a concept to its count.

    >>> from solver_fca import Context
    >>> best = concept_stability(Context.from_rows(["abe", "abe", "abc", "cde"]), top=1)[0]
    >>> best.intent, best.generators, best.fraction
    (('a', 'b', 'e'), 3, Fraction(3, 4))
    """
    context, budget = dyadic(context, "stability"), Budget(**limits)
    if top is not None and top < 1:
        raise InputError(f"the number of top concepts must be at least 1, not {top}")
    if min_log_stability is not None and not 0 <= min_log_stability < math.inf:
        raise InputError(f"a log-stability is a number from 0 up, not {min_log_stability}")
    if not 1e-6 <= robustness <= 1 - 1e-6:
        raise InputError(f"--robustness is a probability between 0 and 1, not {robustness}")
    if method != MONTE_CARLO and (samples, seed) != (None, None):
        raise InputError("--samples and --seed are for --method monte-carlo")
    can_be_counted = method != MONTE_CARLO and robustness == 0.5
    if exact and not can_be_counted:
        raise InputError("--exact asks for counts, which --robustness and monte-carlo do not give")
    samples, seed = SAMPLES if samples is None else samples, seed or 0
    if samples < 1 or seed < 0:
        raise InputError("the number of samples must be positive, and the seed not negative")

    intents = None
    if attributes is not None or objects is not None:
        if concepts is not None:
            raise InputError("give either a list of concepts or the names that generate one")
        if top is not None:
            raise InputError("--attribute and --object choose one concept, so --top does not apply")
        intents = chosen_intent(context, attributes, objects, budget)
    elif concepts is not None:
        intents = listed_intents(context, concepts, budget)
    at_least = None if min_log_stability is None else float(min_log_stability)
    threshold = support_threshold(min_support, len(context.objects))
    request = Request(context, intents, threshold, top, at_least, extensional, robustness, exact)
    table = answer(request, method, samples, seed, budget)
    table = replace(table, lists_extents=extents, can_be_counted=can_be_counted)
    return replace(table, delta=_deltas(table, budget)) if delta else table


def _deltas(table: StabilityTable, budget: Budget) -> Counts:
    from solver_fca.kernels.unions import Losses

    budget.begin("measuring Δ", len(table))
    deltas = []
    losses = None
    for chunk in table.concepts.chunks():
        side, intents = chunk.side(table.extensional)
        losses = losses or Losses(side.rows, len(side.attributes), budget.unobserved())
        for extent in side.extents(intents, budget):
            losses.choose(extent)
            deltas.append(losses.delta)
        budget.advance(len(chunk))
    return np.array(deltas, np.int64)
