"""Generators by the definition: derive every subset of the extent."""

from collections.abc import Iterator

from solver_fca.contexts import Context
from solver_fca.core.bitsets import bitset, elements, everything
from solver_fca.core.sets import Sets
from solver_fca.errors import TooLargeError
from solver_fca.runtime.budget import Budget
from solver_fca.stability.selection import Concepts

MOST_OBJECTS = 20


def counts(concepts: Concepts, budget: Budget) -> Iterator[int]:
    context, intents = concepts
    for intent in map(bitset, intents):
        yield _derive_subsets(context, intent, budget)[1].count(intent)


def minimal(context: Context, positions: list[int], budget: Budget) -> Iterator[Sets]:
    intent = bitset(positions)
    extent, derived = _derive_subsets(context, intent, budget)
    yield Sets.of(
        [extent[place] for place in elements(subset)]
        for subset, shared in budget.watching(enumerate(derived))
        if shared == intent and all(derived[subset ^ 1 << at] != intent for at in elements(subset))
    )


def smallest(context: Context, intent: list[int], budget: Budget) -> Iterator[Sets]:
    for generators in minimal(context, intent, budget):
        yield generators.take(generators.sizes.argsort(kind="stable")[:1])


def _derive_subsets(context: Context, intent: int, budget: Budget) -> tuple[list[int], list[int]]:
    """The extent, and the attributes that each of its subsets has in common."""
    extent = [at for at, row in enumerate(context.rows.bitsets) if row & intent == intent]
    if len(extent) > MOST_OBJECTS:
        raise TooLargeError(
            f"brute tries the subsets of at most {MOST_OBJECTS} objects, not {len(extent):,}"
        )
    derived = [everything(len(context.attributes))]
    for row in map(context.rows.bitsets.__getitem__, extent):
        budget.check()
        derived += [shared & row for shared in derived]
    return extent, derived
