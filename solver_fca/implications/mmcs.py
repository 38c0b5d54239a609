"""Proper implications by the compiled search, for any number of attributes."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

import numpy as np

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.executors import by_subtree
from solver_fca.lattice.bit_rows import rarest_first
from solver_fca.lattice.premises import Query, Rules, count_rules, find_rules
from solver_fca.sets import Indices, Sets

# Rows of bits suit contexts with fewer attributes, or with more than one cross in so many cells.
_WIDE = 256
_SPARSE = 16


def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    if budget.scheduler:
        return chain.from_iterable(by_subtree(_listed, (rules, context, query), budget))
    query = _frequent(context.rows, len(context.attributes), query)
    if _is_sparse(context, query):
        return _by_first_attribute(context, query, budget)
    return find_rules(context.rows, len(context.attributes), query, budget)


def counts(context: Context, query: Query, budget: Budget) -> Iterator[int]:
    if budget.scheduler:
        return map(sum, by_subtree(_listed, (counts, context, query), budget))
    query = _frequent(context.rows, len(context.attributes), query)
    if _is_sparse(context, query):
        return (len(found.supports) for found in _by_first_attribute(context, query, budget))
    return count_rules(context.rows, len(context.attributes), query, budget)


def _listed(job: tuple[Callable[..., Iterator[Any]], Context, Query], budget: Budget) -> list[Any]:
    find, context, query = job
    return list(find(context, query, budget))


def _frequent(rows: Sets, universe: int, query: Query) -> Query:
    """Both sides of a rule occur in all the objects that support it."""
    frequent = np.bincount(rows.members, minlength=universe) >= query.min_support
    premises, conclusions = (side[frequent[side]] for side in (query.premises, query.conclusions))
    return query._replace(premises=premises, conclusions=conclusions)


def _is_sparse(context: Context, query: Query) -> bool:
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
    places = budget.share.of(len(order) if query.max_premise else 0)
    budget = budget.with_share()
    for place in places:
        budget.check()
        first = int(order[place])
        rows = context.rows.take(context.columns[first])
        conclusions = query.conclusions[query.conclusions != first]
        inner = Query(order[place + 1 :], conclusions, query.min_support, query.max_premise - 1)
        for found in find_rules(rows, width, _frequent(rows, width, inner), budget):
            if len(found.supports):
                yield _extended(context, found, first, budget)


def _extended(context: Context, found: Rules, first: int, budget: Budget) -> Rules:
    needed = np.flatnonzero(context.counterexamples(found.premises, found.conclusions, budget) >= 0)
    premises = _with(found.premises.take(needed), np.full(len(needed), first, np.int32))
    return Rules(premises, found.conclusions[needed], found.supports[needed])


def _with(sets: Sets, added: Indices) -> Sets:
    return Sets.of_sizes(sets.sizes + 1, np.insert(sets.members, sets.offsets[1:], added))
