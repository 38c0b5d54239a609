"""The stability of a context's concepts: the question, and the library's function for it."""

from dataclasses import replace
from functools import partial
from typing import Unpack

import numpy as np

from solver_fca.contexts import AnyContext
from solver_fca.contexts.derivation import extents_of
from solver_fca.contexts.support import Support
from solver_fca.core.arguments import public
from solver_fca.core.question import AUTO, ENCODER, WALK, Check, Method, Question
from solver_fca.core.sets import Int64s
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget, Limits
from solver_fca.stability import auto, checks
from solver_fca.stability.candidates import all_selected
from solver_fca.stability.counting import (
    DIRECT,
    LATTICE,
    PLAIN,
    Counter,
    OwnMethod,
    counted,
    own_counter,
)
from solver_fca.stability.generators import COUNT_GENERATORS, GENERATORS
from solver_fca.stability.methods import by_solver, monte_carlo
from solver_fca.stability.request import Request, prepare
from solver_fca.stability.result import Outcome, StabilityTable
from solver_fca.stability.selection import Chosen, Listed
from solver_fca.stability.whole_lattice import from_lattice

MONTE_CARLO = "monte-carlo"


def _directly(request: Request, budget: Budget) -> StabilityTable:
    from solver_fca.stability.direct.method import (
        stabilities,  # which a whole lattice need not import
    )

    return stabilities(request, budget)


def _shortlist(request: Request, budget: Budget) -> StabilityTable:
    """The concepts that may pass the cuts, for a method that cannot find them itself."""
    return STABILITY.answer(replace(request, exact=False, keeps_rivals=True), AUTO, budget)


def _by_counting(counter: Counter) -> Method[Request, StabilityTable]:
    def stabilities(request: Request, budget: Budget) -> StabilityTable:
        concepts = (
            _shortlist(request, budget).concepts
            if request.has_cuts
            else all_selected(request, budget)
        )
        return counted(request, concepts, [None] * len(concepts), counter, budget)

    return replace(counter.like(stabilities), applies=lambda request: request.keep == 0.5)


def _by_function(function: OwnMethod) -> Method[Request, StabilityTable]:
    return _by_counting(own_counter(function))


def _by_sampling(request: Request, budget: Budget) -> StabilityTable:
    if not request.has_cuts:
        return monte_carlo.estimated(request, all_selected(request, budget), budget)
    chosen = _shortlist(request, budget)[: request.top]
    table = monte_carlo.estimated(request, chosen.concepts, budget).with_ties(
        chosen.rows_that_are(Outcome.TIED)
    )
    assert table.uncertainty
    # The selection's order is certain, and that of the estimates is not.
    return replace(table, uncertainty=table.uncertainty._replace(ranks=np.arange(len(table))))


_EXACT = [DIRECT.like(_directly), LATTICE.like(from_lattice), *map(_by_counting, PLAIN)]
_UNSIMPLIFIED = Method(
    "sat unsimplified", ENCODER, "", partial(by_solver.counts, solver="sat", simplify=False)
)

STABILITY: Question[Request, StabilityTable] = Question(
    "stability",
    "the stabilities",
    prepare,
    [
        *_EXACT,
        Method(
            MONTE_CARLO,
            "sampling",
            "an estimate, with a 99% confidence interval",
            _by_sampling,
            is_exact=False,
        ),
    ],
    auto.plan,
    checks=[
        Check(
            "stability",
            checks.counts,
            methods=[*_EXACT, _by_counting(_UNSIMPLIFIED)],
            own=_by_function,
        ),
        Check("bounds", checks.bounds, methods=["direct"], judge=WALK),
        Check("top", checks.ranking, methods=["lattice", "direct"]),
    ],
)
QUESTIONS = STABILITY, GENERATORS, COUNT_GENERATORS


@public
def concept_stability(
    context: AnyContext,
    *,
    top: int | None = None,
    min_log_stability: float | None = None,
    min_support: Support = 0,
    attributes: Chosen = None,
    objects: Chosen = None,
    concepts: Listed | None = None,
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
        method: A method's name, "monte-carlo" with its `samples` (10,000) and `seed` (0), or a
            function from a context and a concept to its count.

    >>> from solver_fca import Context
    >>> best = concept_stability(Context.from_rows(["abe", "abe", "abc", "cde"]), top=1)[0]
    >>> best.intent, best.generators, best.fraction
    (('a', 'b', 'e'), 3, Fraction(3, 4))
    """
    if method != MONTE_CARLO and (samples, seed) != (None, None):
        raise InputError("--samples and --seed are for --method monte-carlo")
    can_be_counted = method != MONTE_CARLO and robustness == 0.5
    if exact and not can_be_counted:
        raise InputError("--exact asks for counts, which --robustness and monte-carlo do not give")
    request, budget = STABILITY.pose(
        context,
        top=top,
        min_log_stability=min_log_stability,
        min_support=min_support,
        attributes=attributes,
        objects=objects,
        concepts=concepts,
        extensional=extensional,
        robustness=robustness,
        exact=exact,
        samples=samples,
        seed=seed,
        **limits,
    )
    table = STABILITY.answer(
        request, method if isinstance(method, str) else _by_function(method), budget
    )
    table = replace(table, lists_extents=extents, can_be_counted=can_be_counted)
    return replace(table, delta=_deltas(table, budget)) if delta else table


def _deltas(table: StabilityTable, budget: Budget) -> Int64s:
    from solver_fca.kernels.stability.losses import Losses

    budget.begin("measuring Δ", len(table))
    deltas = []
    losses = None
    for chunk in table.concepts.chunks():
        side, intents = chunk.side(table.extensional)
        losses = losses or Losses(side.rows, len(side.attributes), budget.unobserved())
        for extent in extents_of(side, intents, budget):
            losses.choose(extent)
            deltas.append(losses.delta)
        budget.advance(len(chunk))
    return np.array(deltas, np.int64)
