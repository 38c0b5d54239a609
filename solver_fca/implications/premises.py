"""Prepare rows for the compiled search for minimal premises, and run it."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from solver_fca.core.bit_rows import bit_numbers, by_highest_bits, packed, rarest_first
from solver_fca.core.sets import Indices, Sets
from solver_fca.implications.request import Query, Rules
from solver_fca.kernels.implications.premises import Premises, RuleBatch
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.split_search import explore_anywhere


def find_rules(rows: Sets, universe: int, query: Query, budget: Budget) -> Iterator[Rules]:
    """The proper implications that hold in the rows, in batches."""
    yield _of_empty_premise(rows, universe, query)
    order = rarest_first(rows, query.premises, universe)
    for batch in _search(rows, universe, order, query, budget, keeps_rules=True):
        premises = Sets.of_sizes(batch.sizes, order[batch.members])
        yield Rules(premises, query.conclusions[batch.conclusions], batch.supports)


def count_rules(rows: Sets, universe: int, query: Query, budget: Budget) -> Iterator[int]:
    """The sizes of the same batches, which are not built."""
    yield len(_of_empty_premise(rows, universe, query).conclusions)
    order = rarest_first(rows, query.premises, universe)
    for batch in _search(rows, universe, order, query, budget, keeps_rules=False):
        yield batch.found


def _of_empty_premise(rows: Sets, universe: int, query: Query) -> Rules:
    frequency = np.bincount(rows.members, minlength=universe)[query.conclusions]
    full = query.conclusions[(frequency == len(rows)) & (frequency >= query.min_support)]
    return Rules(Sets.of([()] * len(full)), full, np.full(len(full), len(rows), np.int32))


def _search(
    rows: Sets, universe: int, order: Indices, query: Query, budget: Budget, keeps_rules: bool
) -> Iterator[RuleBatch]:
    if len(order) and len(query.conclusions) and query.max_premise:
        yield from explore_anywhere(
            partial(_start, rows, universe, order, query, keeps_rules), budget
        )


def _start(
    rows: Sets, universe: int, order: Indices, query: Query, keeps_rules: bool, budget: Budget
) -> Premises:
    had = packed(rows, query.conclusions, universe, budget)
    lacked = had ^ packed(Sets.of([query.conclusions]), query.conclusions, universe, budget)
    # A rule's objects all have its conclusion, so only such rows need count towards the support.
    weights = np.array(had.any(axis=1), np.uint64)
    budget.require_memory(8 * 2 * 8 * len(order) * had.shape[1], "the search for premises")
    own = bit_numbers(query.conclusions, universe)[order]
    search = Premises(own, had.shape[1], query.min_support, query.max_premise, keeps_rules, budget)
    search.start(by_highest_bits(packed(rows, order, universe, budget), lacked, weights))
    return search
