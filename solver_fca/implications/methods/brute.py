"""Implications straight from the definitions, on every subset of the attributes."""

from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.bitsets import bitset, elements, everything
from solver_fca.core.sets import Sets
from solver_fca.errors import TooLargeError
from solver_fca.implications.request import Query, Rules
from solver_fca.implications.result import BasisTable
from solver_fca.runtime.budget import Budget

MOST_ATTRIBUTES = 16


def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    closures, supports = _derive_subsets(context, query.premises.tolist(), budget)
    for conclusion in query.conclusions.tolist():
        proper = [
            subset
            for subset, closure in budget.watching(closures.items())
            if (closure & ~subset) >> conclusion & 1
            and not any(closures[subset ^ 1 << a] >> conclusion & 1 for a in elements(subset))
            and supports[subset] >= query.min_support
            and subset.bit_count() <= query.max_premise
        ]
        yield Rules.of(conclusion, Sets.of(map(elements, proper)), [supports[p] for p in proper])


def shortest(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    for premises, conclusions, supports in rules(context, query, budget):
        best = np.argsort(premises.sizes, kind="stable")[:1]
        yield Rules(premises.take(best), conclusions[best], supports[best])


def basis(context: Context, budget: Budget) -> BasisTable:
    """A pseudo-intent is not closed, but contains the closure of each smaller one inside it."""
    closures, supports = _derive_subsets(context, list(range(len(context.attributes))), budget)
    found: list[int] = []
    for subset in budget.watching(sorted(closures, key=int.bit_count)):
        inside = (smaller for smaller in found if not smaller & ~subset)
        if closures[subset] != subset and not any(closures[s] & ~subset for s in inside):
            found.append(subset)
    return BasisTable(
        context.attributes,
        Sets.of(map(elements, found)),
        Sets.of(elements(closures[premise] & ~premise) for premise in found),
        np.array([supports[premise] for premise in found], np.int32),
    )


def _derive_subsets(
    context: Context, attributes: list[int], budget: Budget
) -> tuple[dict[int, int], dict[int, int]]:
    """The closure and the support of each subset."""
    if len(attributes) > MOST_ATTRIBUTES:
        raise TooLargeError(f"brute tries the subsets of at most {MOST_ATTRIBUTES} attributes")
    closures, supports = {}, {}
    for choice in range(2 ** len(attributes)):
        budget.check()
        subset = bitset(attributes[place] for place in elements(choice))
        closures[subset], supports[subset] = everything(len(context.attributes)), 0
        for row in context.rows.bitsets:
            if row & subset == subset:
                closures[subset] &= row
                supports[subset] += 1
    return closures, supports
