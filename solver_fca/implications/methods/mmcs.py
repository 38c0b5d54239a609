"""Proper implications by the compiled search, for any number of attributes."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import counterexamples
from solver_fca.core.bit_rows import rarest_first
from solver_fca.core.sets import Indices, Int64s, Sets
from solver_fca.implications.premises import count_rules, find_rules
from solver_fca.implications.request import Query, Rules
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.executors import SHARES, spread

# Rows of bits suit contexts with fewer attributes, or with more than one cross in so many cells.
_WIDE = 256
_SPARSE = 16


def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    query = _frequent(context.rows, len(context.attributes), query)
    if is_sparse(context, query):
        return _by_first_attribute(context, query, budget)
    return find_rules(context.rows, len(context.attributes), query, budget)


def counts(context: Context, query: Query, budget: Budget) -> Iterator[int]:
    query = _frequent(context.rows, len(context.attributes), query)
    if is_sparse(context, query):
        return (len(found.supports) for found in _by_first_attribute(context, query, budget))
    return count_rules(context.rows, len(context.attributes), query, budget)


def _frequent(rows: Sets, universe: int, query: Query) -> Query:
    """Both sides of a rule occur in all the objects that support it."""
    frequent = np.bincount(rows.members, minlength=universe) >= query.min_support
    premises, conclusions = (side[frequent[side]] for side in (query.premises, query.conclusions))
    return query._replace(premises=premises, conclusions=conclusions)


def is_sparse(context: Context, query: Query) -> bool:
    crosses = context.columns.sizes[query.premises].sum()
    cells = len(context.objects) * len(query.premises)
    return bool(query.min_support and len(query.premises) > _WIDE and _SPARSE * crosses < cells)


def _by_first_attribute(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    """Search among the objects of each attribute in turn, where few others are still frequent.

    A proper premise there, with that attribute added, is proper here unless it needs no adding.
    """
    width = len(context.attributes)
    yield from find_rules(context.rows, width, query._replace(max_premise=0), budget)
    order = rarest_first(context.rows, query.premises, width)
    job, places = (context, query, order), np.arange(len(order) if query.max_premise else 0)
    if budget.scheduler:
        yield from chain.from_iterable(spread(_listed, job, np.array_split(places, SHARES), budget))
    else:
        yield from _starting_at(job, places, budget)


def _listed(job: tuple[Context, Query, Indices], places: Int64s, budget: Budget) -> list[Rules]:
    return list(_starting_at(job, places, budget))


def _starting_at(
    job: tuple[Context, Query, Indices], places: Int64s, budget: Budget
) -> Iterator[Rules]:
    context, query, order = job
    width = len(context.attributes)
    for place in places.tolist():
        budget.check()
        first = int(order[place])
        rows = context.rows.take(context.columns[first])
        conclusions = query.conclusions[query.conclusions != first]
        inner = Query(order[place + 1 :], conclusions, query.min_support, query.max_premise - 1)
        for found in find_rules(rows, width, _frequent(rows, width, inner), budget):
            if len(found.supports):
                yield _extended(context, found, first, budget)


def _extended(context: Context, found: Rules, first: int, budget: Budget) -> Rules:
    needed = np.flatnonzero(
        counterexamples(context, found.premises, found.conclusions, budget) >= 0
    )
    premises = _with(found.premises.take(needed), np.full(len(needed), first, np.int32))
    return Rules(premises, found.conclusions[needed], found.supports[needed])


def _with(sets: Sets, added: Indices) -> Sets:
    return Sets.of_sizes(sets.sizes + 1, np.insert(sets.members, sets.offsets[1:], added))
