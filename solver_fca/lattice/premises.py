"""Prepare rows for the compiled search for minimal premises, and run it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from solver_fca.budget import Budget
from solver_fca.exploration import explore
from solver_fca.kernels.premises import Premises
from solver_fca.lattice.bit_rows import bit_numbers, by_highest_bits, packed, rarest_first
from solver_fca.sets import Indices, Sets


class Query(NamedTuple):
    """Which rules are wanted. Attributes are given by ascending position."""

    premises: Indices
    conclusions: Indices
    min_support: int
    max_premise: int


class Rules(NamedTuple):
    """Rules as columns. The members of a premise are in no particular order."""

    premises: Sets
    conclusions: Indices
    supports: Indices


def find_rules(rows: Sets, universe: int, query: Query, budget: Budget) -> Iterator[Rules]:
    """The proper implications that hold in the rows, in batches."""
    if budget.share.is_first:
        yield _of_empty_premise(rows, universe, query)
    order = rarest_first(rows, query.premises, universe)
    batches = _search(rows, universe, order, query, budget, keeps_rules=True)
    for sizes, members, conclusions, supports in batches:
        yield Rules(Sets.of_sizes(sizes, order[members]), query.conclusions[conclusions], supports)


def count_rules(rows: Sets, universe: int, query: Query, budget: Budget) -> Iterator[int]:
    """The sizes of the same batches, which are not built."""
    if budget.share.is_first:
        yield len(_of_empty_premise(rows, universe, query).conclusions)
    order = rarest_first(rows, query.premises, universe)
    yield from _search(rows, universe, order, query, budget, keeps_rules=False)


def _of_empty_premise(rows: Sets, universe: int, query: Query) -> Rules:
    frequency = np.bincount(rows.members, minlength=universe)[query.conclusions]
    full = query.conclusions[(frequency == len(rows)) & (frequency >= query.min_support)]
    return Rules(Sets.of([()] * len(full)), full, np.full(len(full), len(rows), np.int32))


def _search(
    rows: Sets, universe: int, order: Indices, query: Query, budget: Budget, keeps_rules: bool
) -> Iterator[Any]:
    if not (len(order) and len(query.conclusions) and query.max_premise):
        return
    had = packed(rows, query.conclusions, universe, budget)
    lacked = had ^ packed(Sets.of([query.conclusions]), query.conclusions, universe, budget)
    # A rule's objects all have its conclusion, so only such rows need count towards the support.
    weights = np.array(had.any(axis=1), np.uint64)
    budget.require_memory(8 * 2 * 8 * len(order) * had.shape[1], "the search for premises")
    own = bit_numbers(query.conclusions, universe)[order]
    search = Premises(own, had.shape[1], query.min_support, query.max_premise, keeps_rules, budget)
    search.start(by_highest_bits(packed(rows, order, universe, budget), lacked, weights))
    yield from explore(search, budget)
