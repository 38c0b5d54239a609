"""The stability of a context's concepts: the question, and the library's function for it."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

import numpy as np

from solver_fca.contexts import AnyContext, Context
from solver_fca.core.arguments import public
from solver_fca.core.question import AUTO, ENCODER, WALK, Audit, Check, Method, Question, Scope
from solver_fca.errors import InputError
from solver_fca.lattice.checks import is_short
from solver_fca.lattice.selection import Selecting
from solver_fca.runtime.budget import Budget, split_limits
from solver_fca.stability import auto, box_question, checks, ranking_checks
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
from solver_fca.stability.delta import deltas
from solver_fca.stability.indices import INDICES, of_target
from solver_fca.stability.methods import by_solver, iceberg, monte_carlo
from solver_fca.stability.request import Request, prepare
from solver_fca.stability.result import Outcome, StabilityTable
from solver_fca.stability.selection import Chosen, Concepts, Listed
from solver_fca.stability.whole_lattice import from_lattice, selected_rows, within_the_cuts

MONTE_CARLO = "monte-carlo"


def _directly(request: Request, budget: Budget) -> StabilityTable:
    from solver_fca.stability.direct.method import (
        stabilities,  # which a whole lattice need not import
    )

    return stabilities(request, budget)


def _by_table(request: Request, budget: Budget) -> StabilityTable:
    from solver_fca.stability.methods import subset_table

    table = subset_table.every_stability(request.context, budget)
    return within_the_cuts(selected_rows(table, request), request, budget)


def _is_tabular(request: Request) -> bool:
    return request.keep == 0.5 and not request.extensional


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


def _one_by_one(counter: Counter) -> Method[Request, Any]:
    """For a check, which keeps the counts that a method gave before it was cut off."""

    def counts(request: Request, budget: Budget) -> Iterator[int]:
        assert request.intents is not None
        return counter.run(Concepts(request.context, request.intents), budget)

    return counter.like(counts)


def _own(function: Callable[..., Any]) -> Method[Request, Any]:
    """A user's count of one concept; or a function that, like the library's, gives all the rows."""
    counter = own_counter(function)
    with suppress(TypeError):
        inspect.signature(function).bind("a context", "a concept")
        return _one_by_one(counter)

    def rows(request: Request, _budget: Budget) -> list[tuple[int, ...] | int]:
        assert request.intents is not None
        counts = defaultdict(list)
        for row in function(request.context):
            counts[frozenset(row.intent)].append(row.generators)
        found = (counts[frozenset(request.context.attributes.names(b))] for b in request.intents)
        return [listed[0] if len(listed) == 1 else tuple(listed) for listed in found]

    return counter.like(rows)


def _most_stable(context: Context, _seed: int, budget: Budget) -> Scope | None:
    if is_short(context, 0, budget):
        return None
    concepts = STABILITY.ask(context, top=checks.CHOSEN, budget=budget).concepts
    return checks.scope_of(concepts, f"the {len(concepts)} most stable concepts")


_UNSIMPLIFIED = Method(
    "sat unsimplified", ENCODER, "", partial(by_solver.counts, solver="sat", simplify=False)
)
_COUNTS = Check(
    "stability",
    checks.counts,
    methods=["lattice", "table", *map(_one_by_one, [DIRECT, *PLAIN, _UNSIMPLIFIED]), AUTO],
    own=_own,
)

STABILITY: Question[Request, StabilityTable] = Question(
    "stability",
    "the stabilities",
    prepare,
    [
        DIRECT.like(_directly),
        LATTICE.like(from_lattice),
        Method(
            "table",
            "table of subsets",
            "the same from every subset of up to 26 attributes",
            _by_table,
            _is_tabular,
        ),
        Method(
            "iceberg",
            WALK,
            "certified bounds for all the frequent concepts",
            iceberg.stabilities,
            iceberg.applies,
        ),
        *map(_by_counting, PLAIN),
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
        _COUNTS._replace(scope=_most_stable, patience=8),
        _COUNTS._replace(scope=checks.largest, patience=2),
        _COUNTS._replace(scope=checks.sampled, patience=2),
        Check(
            "bounds",
            ranking_checks.ranking,
            {"min_support": 1},
            ["iceberg", AUTO],
            ranking_checks.supports,
        ),
        Check("bounds", ranking_checks.bounds, {}, ["direct"], ranking_checks.selections),
        Check(
            "top",
            ranking_checks.ranking,
            {},
            ["lattice", "direct", AUTO],
            ranking_checks.selections,
            work_limits=[1, 3000],
        ),
    ],
    audit=Audit(
        ["generators", "stability", "log_stability", "delta"],
        "solver_fca.stability.audit:stability",
    ),
)
QUESTIONS = STABILITY, box_question.question_over(STABILITY)


@public
def concept_stability(
    context: AnyContext,
    *,
    top: int | None = None,
    min_log_stability: float | None = None,
    attributes: Chosen = None,
    objects: Chosen = None,
    concepts: Listed | None = None,
    extensional: bool = False,
    robustness: float = 0.5,
    exact: bool = False,
    extents: bool = False,
    delta: bool = False,
    target: str | int | None = None,
    indices: Iterable[str] | None = None,
    method: str | OwnMethod = AUTO,
    samples: int | None = None,
    seed: int | None = None,
    **options: Unpack[Selecting],
) -> StabilityTable:
    """The stability of every concept, or of those selected, always within the whole context.

    A generator of (A, B) is a subset X of A with X′ = B, and stability is their number divided by
    2^|A| (Kuznetsov, 2007). A selection needs no lattice. Where a selected concept's count is
    beyond the work limit, its row has certified bounds instead, and says so. On more than two axes
    it counts along the first, and the rows have `components` in place of an intent.

    Args:
        top: Only this many of the most stable, ranked. One with an empty extent, which is trivially
            stable, is left out.
        min_log_stability: Only those with at least this log-stability, likewise.
        min_support, min_size, solid, containing, excluding: Only those, as for `concepts`.
        attributes, objects: Only the concept that these names generate.
        concepts: Only these intents, or those in this file.
        extensional: Exchange the sides: count the subsets of the intent that generate the extent.
        robustness: The chance that each object is kept. At any but 0.5 there are no counts.
        exact: Give every row its count, or raise `TooLargeError`.
        extents, delta: Include each extent, or each Δ, in the table's records.
        target: An attribute, whose `target_share` and `target_lift` in each extent are added.
        indices: Any of "separation", "probability" and "lift", to be added.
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
    if len(context.axes) > 2:
        dyadic_only = attributes, objects, concepts, target, indices, extensional, extents, delta
        if any(dyadic_only) or not isinstance(method, str):
            raise InputError(
                "on more than two axes, stability takes only --top, --min-log-stability, "
                "--min-support, --min-size, --solid, --robustness and --exact"
            )
        budget, given = split_limits(options)
        cuts = {
            "top": top,
            "min_log_stability": min_log_stability,
            "robustness": robustness,
            "exact": exact,
        }
        return box_question.stabilities(
            STABILITY, context, method, budget, samples=samples, seed=seed, **cuts, **given
        )  # type: ignore[return-value]
    request, budget = STABILITY.pose(
        context,
        top=top,
        min_log_stability=min_log_stability,
        attributes=attributes,
        objects=objects,
        concepts=concepts,
        extensional=extensional,
        robustness=robustness,
        exact=exact,
        samples=samples,
        seed=seed,
        **options,
    )
    targets = request.context.attributes.positions([] if target is None else [target], "attribute")
    indices = [indices] if isinstance(indices, str) else list(indices or ())
    for name in set(indices) - INDICES.keys():
        raise InputError(f"there is no index {name!r}; the choices: {', '.join(INDICES)}")
    table = STABILITY.answer(
        replace(request, delta=delta),
        method if isinstance(method, str) else _by_counting(own_counter(method)),
        budget,
    )
    measures = of_target(table.concepts, targets[0], budget) if targets else {}
    measures |= {name: INDICES[name](table.concepts, budget) for name in indices}
    table = replace(table, lists_extents=extents, can_be_counted=can_be_counted, measures=measures)
    return replace(table, delta=deltas(table, budget)) if delta else table
