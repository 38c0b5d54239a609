"""Cross-checks of generator counts, and of minimal generators."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.crosscheck.question import Answers, Question, each_of
from solver_fca.enumeration import concepts
from solver_fca.errors import TooLargeError
from solver_fca.lattice.table import ConceptTable
from solver_fca.sets import Sets
from solver_fca.stability import by_solver
from solver_fca.stability.generators import MINIMAL_METHODS, SMALLEST_METHODS, minimal_generators
from solver_fca.stability.methods import METHODS, OwnMethod, generator_counts
from solver_fca.stability.question import concept_stability

_TOP = 5


def counts(method: str | OwnMethod, context: Context, budget: Budget) -> Answers:
    if method == "lattice":
        table = concept_stability(context, method=method, budget=budget)
        return ((row.intent, row.generators) for row in table)
    intents = _smallest_first(context, budget).intents
    return _by_intent(context, intents, generator_counts(context, intents, method, budget))


def unsimplified_counts(context: Context, budget: Budget) -> Answers:
    intents = _smallest_first(context, budget).intents
    found = by_solver.counts(context, intents, budget, "sat", simplify=False)
    return _by_intent(context, intents, found)


def minimal(method: str, context: Context, budget: Budget, smallest: bool = False) -> Answers:
    # A sample only: an optimiser is slow to start, and a listing can be long.
    ordered = _smallest_first(context, budget)
    for concept in ordered[-1:] if smallest else _spread(ordered):
        find = partial(minimal_generators, context, attributes=concept.intent, budget=budget)
        found = sorted(find(smallest=smallest, method=method))
        if smallest:  # methods may pick different ones, so compare what they must share
            objects = Sets.of([context.objects.positions(found[0], "object")])
            generated = context.attributes.names(context.intents(objects)[0])
            yield concept.intent, f"{len(found[0])} objects with {generated} in common"
        else:
            yield concept.intent, found


def bounds(method: str, context: Context, budget: Budget) -> Answers:
    """Starve the direct method so that it can only bound, and see that the counts lie within."""
    exact = {row.intent: row for row in concept_stability(context, method="lattice", budget=budget)}
    if method == "lattice":
        yield from ((intent, "contains the exact value") for intent in exact)
        return
    for row in concept_stability(context, method=method, work_limit=100, budget=budget):
        truth = exact[row.intent]
        low, high = row.log_stability_bounds or (None, None)
        holds = (
            row.generators == truth.generators
            if low is None or high is None
            else low <= truth.log_stability <= high
        )
        yield row.intent, "contains the exact value" if holds else f"{low} to {high} misses it"


def ranking(method: str, context: Context, budget: Budget) -> Answers:
    table = concept_stability(context, top=_TOP, method=method, budget=budget)
    if any(row.outcome == "tied" for row in table):
        raise TooLargeError("the work limit left ties in the ranking")
    return ((f"rank {rank}", row.intent) for rank, row in enumerate(table, 1))


def _smallest_first(context: Context, budget: Budget) -> ConceptTable:
    """So that a method which is cut off has answered as many concepts as it could."""
    table = concepts(context, budget=budget)
    return table.take(np.argsort(table.supports, kind="stable"))


def _spread(table: ConceptTable) -> ConceptTable:
    """Up to four concepts, from the first to the last."""
    return table.take(np.unique(np.linspace(0, len(table) - 1, 4, dtype=np.int64)))


def _by_intent(context: Context, intents: Sets, found: Iterator[int]) -> Answers:
    return zip(
        (context.attributes.names(intent.tolist()) for intent in intents), found, strict=True
    )


QUESTIONS = {
    "stability": Question(
        each_of(METHODS, counts) | {"sat unsimplified": unsimplified_counts}, counts
    ),
    "bounds": Question(each_of(["lattice", "direct"], bounds)),
    "top": Question(each_of(["lattice", "direct"], ranking)),
    "generators": Question(each_of(MINIMAL_METHODS, minimal)),
    "smallest-generator": Question(each_of(SMALLEST_METHODS, minimal, smallest=True)),
}
