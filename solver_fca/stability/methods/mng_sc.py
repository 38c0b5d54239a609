"""MNG-SC: inclusion-exclusion over the maximal non-generators.

From "On the Computation of Concept Stability Based on Maximal Non-Generator for Social Networking
Services", Applied Sciences 10(23), 8618. The subsets of an extent that do not generate it are those
of its lower neighbours' extents. The cost is exponential in the number of neighbours.

This follows the paper's Theorem 3. Its Algorithms 1 and 2 are corrected in three places: they add
the size of an intersection rather than the number of its subsets, leave out the alternating sign,
and reverse the signs of the shortcut.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from math import comb
from operator import and_

from solver_fca.contexts import Context
from solver_fca.core.bitsets import bitset, everything
from solver_fca.runtime.budget import Budget
from solver_fca.stability.selection import Concepts


def counts(concepts: Concepts, budget: Budget) -> Iterator[int]:
    context, intents = concepts
    columns = context.columns.bitsets
    for intent in intents:
        extent = reduce(and_, (columns[m] for m in intent), everything(len(context.objects)))
        neighbours = lower_neighbours(context, extent, bitset(intent), budget)
        yield 2 ** extent.bit_count() - non_generators(neighbours, budget)


def lower_neighbours(context: Context, extent: int, intent: int, budget: Budget) -> list[int]:
    """The maximal extents that remain when an attribute is added. No lattice is needed."""
    smaller = {
        extent & column for m, column in enumerate(context.columns.bitsets) if not intent >> m & 1
    }
    maximal: list[int] = []
    for candidate in sorted(smaller, key=int.bit_count, reverse=True):
        budget.check()
        if all(candidate & ~kept for kept in maximal):
            maximal.append(candidate)
    return maximal


def non_generators(neighbours: list[int], budget: Budget) -> int:
    total = 0
    all_empty = False
    for size in range(1, len(neighbours) + 1):
        if all_empty:  # the shortcut: larger groups too share only the empty set
            subsets = comb(len(neighbours), size)
        else:
            subsets, all_empty = 0, True
            for group in budget.watching(combinations(neighbours, size)):
                shared = reduce(and_, group)
                subsets += 1 << shared.bit_count()
                all_empty = all_empty and not shared
        total += subsets if size % 2 else -subsets
    return total
