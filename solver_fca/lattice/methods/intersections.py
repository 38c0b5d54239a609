"""Concepts in plain Python: the extents are the intersections of the columns."""

from collections.abc import Iterator

from solver_fca.contexts import Context, dyadic
from solver_fca.core.bitsets import bitset, elements, everything
from solver_fca.core.listing import Stream
from solver_fca.lattice.boxes import BoxTable
from solver_fca.lattice.result import ConceptTable, tabulated
from solver_fca.lattice.selection import Selection
from solver_fca.runtime.budget import Budget


def batches(selection: Selection, budget: Budget) -> Stream[ConceptTable | BoxTable]:
    boxes = ([list(elements(side)) for side in pair] for pair in _selected(selection, budget))
    return tabulated(selection.context, boxes)


def count(selection: Selection, budget: Budget) -> int:
    return sum(1 for _ in _selected(selection, budget))


def _selected(selection: Selection, budget: Budget) -> Iterator[tuple[int, int]]:
    min_support, min_intent = selection.min_sizes
    had, lacked = bitset(selection.containing), bitset(selection.excluding)
    for extent, intent in intents_by_extent(dyadic(selection.context), min_support, budget).items():
        if intent.bit_count() >= min_intent and intent & (had | lacked) == had:
            yield extent, intent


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
