"""How the counts of generators, and the minimal ones, are compared."""

import operator
from contextlib import suppress

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import closures_of
from solver_fca.core.listing import joined
from solver_fca.core.question import Asking, Items, Scope
from solver_fca.core.sets import Sets
from solver_fca.errors import TimeLimitError
from solver_fca.lattice.checks import is_short
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget

# Of a lattice that is too large to check whole, so many concepts of each kind are.
CHOSEN = 100
_SECONDS_TO_COUNT = 1
# The minimal generators of a larger extent can be too many to list.
_MOST_OBJECTS = 40


def sampled(context: Context, seed: int, budget: Budget) -> Scope:
    """Every concept; or if they are too many, the closures of random parts of random rows."""
    if is_short(context, 0, budget):
        return scope_of(joined(Miner(context).tables(budget), budget, "the concepts"))
    random = np.random.default_rng(seed)
    rows = context.rows.take(random.integers(len(context.objects), size=8 * CHOSEN))
    parts = Sets.of(random.permutation(row)[: random.integers(len(row) + 1)] for row in rows)
    intents = list(dict.fromkeys(map(tuple, closures_of(context, parts, budget).tolist())))
    concepts = ConceptTable.of_intents(context, Sets.of(intents[: 2 * CHOSEN]), budget)
    return scope_of(concepts, f"a sample of {len(concepts)} from {_size(context, budget)} concepts")


def largest(context: Context, _seed: int, budget: Budget) -> Scope | None:
    if is_short(context, 0, budget):
        return None
    least = len(context.objects)
    while least and Miner(context, least).count(budget) < CHOSEN:
        least = 9 * least // 10
    concepts = joined(Miner(context, least).tables(budget), budget, "the concepts")
    concepts = concepts.take(concepts.tie_order()[:CHOSEN])
    return scope_of(concepts, f"the {len(concepts)} largest concepts")


def scope_of(concepts: ConceptTable, part: str = "") -> Scope:
    """Small extents first, so that a method which is cut off has answered some."""
    return Scope(part=part, data=concepts.take(np.argsort(concepts.supports, kind="stable")))


def _size(context: Context, budget: Budget) -> str:
    counting = Budget(_SECONDS_TO_COUNT, budget=budget.unobserved())
    with suppress(TimeLimitError):
        return f"all {Miner(context).count(counting):,}"
    return f"over {counting.progress.done:,}"


def counts(ask: Asking, _context: Context) -> Items:
    """A method gives rows, or bare counts as it finds them."""
    intents = ask.scope.data.intent_names().tolist()
    for intent, found in zip(intents, ask(concepts=intents, exact=True), strict=True):
        if isinstance(found, tuple):  # what a user's listing has in place of one row
            yield intent, f"listed {len(found)} times"
        else:
            yield intent, operator.index(getattr(found, "generators", found))


def minimal(ask: Asking, _context: Context) -> Items:
    """For up to four concepts, from small to large, since a listing can be long."""
    concepts = ask.scope.data[ask.scope.data.supports <= _MOST_OBJECTS]
    rows = np.linspace(0, len(concepts) - 1, min(len(concepts), 4), dtype=np.int64)
    for concept in concepts.take(rows):
        yield concept.intent, sorted(map(sorted, ask(attributes=concept.intent)))


def smallest(ask: Asking, context: Context) -> Items:
    # Methods may pick different ones, so compare what they must share.
    [found] = ask()
    yield "the top concept", f"{len(found)} objects with {context.intension(found)} in common"
