"""The fewest factors by the definition: some concept must cover the first cross that is left."""

from solver_fca.core.bitsets import elements
from solver_fca.core.sets import Sets
from solver_fca.errors import TooLargeError
from solver_fca.factors.result import FactorTable, Request
from solver_fca.lattice.methods.intersections import intents_by_extent
from solver_fca.runtime.budget import Budget

MOST_CROSSES = 100


def cover(request: Request, budget: Budget) -> FactorTable:
    context, width = request.context, len(request.context.attributes)
    if context.crosses > MOST_CROSSES:
        raise TooLargeError(f"brute covers at most {MOST_CROSSES} crosses")
    concepts = intents_by_extent(context, 1, budget).items()
    cells = {
        intent: sum(intent << g * width for g in elements(extent)) for extent, intent in concepts
    }
    covers: dict[int, list[int]] = {
        sum(row << g * width for g, row in enumerate(context.rows.bitsets)): []
    }
    while 0 not in covers:  # by the crosses that each leaves; all have equally many factors
        budget.require_memory(300 * len(covers) * len(cells), "the covers")
        covers = {
            left & ~covered: [*intents, intent]
            for left, intents in budget.watching(covers.items(), every=10)
            for intent, covered in cells.items()
            if covered & left & -left
        }
    return FactorTable.verified(request, Sets.of(map(elements, covers[0])), len(covers[0]), budget)
