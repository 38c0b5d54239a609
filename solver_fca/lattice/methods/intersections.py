"""Concepts in plain Python: the extents are the intersections of the columns."""

from solver_fca.contexts import Context, dyadic
from solver_fca.core.bitsets import elements, everything
from solver_fca.core.listing import Stream
from solver_fca.lattice.boxes import BoxTable
from solver_fca.lattice.result import ConceptTable, tabulated
from solver_fca.lattice.selection import Selection
from solver_fca.runtime.budget import Budget


def batches(selection: Selection, budget: Budget) -> Stream[ConceptTable | BoxTable]:
    context, (min_support, min_intent) = dyadic(selection.context), selection.min_sizes
    found = intents_by_extent(context, min_support, budget).items()
    boxes = (
        (list(elements(a)), list(elements(b))) for a, b in found if b.bit_count() >= min_intent
    )
    return tabulated(context, boxes)


def count(selection: Selection, budget: Budget) -> int:
    context, (min_support, min_intent) = dyadic(selection.context), selection.min_sizes
    intents = intents_by_extent(context, min_support, budget).values()
    return sum(intent.bit_count() >= min_intent for intent in intents)


def intents_by_extent(context: Context, min_support: int, budget: Budget) -> dict[int, int]:
    """As bits. The concepts of the first k attributes give those of the first k + 1."""
    height, width = context.shape
    found = {everything(height): 0} if height >= min_support else {}
    columns = context.columns.bitsets
    for attribute in sorted(range(width), key=lambda m: columns[m].bit_count()):
        budget.require_memory(2 * len(found) * (150 + (height + width) // 7), "the concepts")
        for extent, intent in budget.watching(list(found.items())):
            common = extent & columns[attribute]
            if not min_support or common.bit_count() >= min_support:
                found[common] = found.get(common, 0) | intent | 1 << attribute
    return found
