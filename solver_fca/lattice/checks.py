"""How listings of concepts are compared."""

from typing import Any

from solver_fca.contexts import AnyContext, Context
from solver_fca.core.question import Asking, Items, Scope
from solver_fca.lattice.miner import Miner
from solver_fca.runtime.budget import Budget

# A listing is compared whole if it has no more concepts than this, nor more names in its extents.
MOST_CONCEPTS = 4000
_MOST_NAMES = 500_000


def listed(ask: Asking, _context: AnyContext, **options: Any) -> Items:
    for concept in ask(**options):
        yield tuple(frozenset(map(str, names)) for names in concept), True


def large(ask: Asking, context: AnyContext) -> Items:
    """With a different minimum size on each axis, so that the pruning is checked too."""
    sizes = [(context.crosses + axis) % 3 for axis in range(len(context.axes))]
    return listed(ask, context, min_size=sizes)


def largest(context: AnyContext, _seed: int, budget: Budget) -> Scope:
    """All the concepts; or if they are too many, those with the most objects."""
    if not isinstance(context, Context) or is_short(context, 0, budget):
        return Scope()
    least = len(context.objects)  # from above, since high supports are quick to try
    while least > 1 and is_short(context, 4 * least // 5, budget):
        least = 4 * least // 5
    return Scope({"min_support": least}, f"the concepts of {least:,} objects or more")


def is_short(context: Context, min_support: int, budget: Budget) -> bool:
    concepts = names = 0
    for table in Miner(context, min_support).tables(budget):
        concepts, names = concepts + len(table), names + int(table.supports.sum())
        if concepts > MOST_CONCEPTS or names > _MOST_NAMES:
            return False
    return True
