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
    return listed(ask, context, **_restrictions(context))


def selected_count(ask: Asking, context: AnyContext) -> Items:
    yield "the count", ask(**_restrictions(context))


def _restrictions(context: AnyContext) -> dict[str, Any]:
    """Different ones for different contexts, so that the pruning is checked too."""
    turn, names = context.crosses, context.axes[-1]
    options: dict[str, Any] = {"min_size": [(turn + axis) % 3 for axis in range(len(context.axes))]}
    if len(context.axes) == 2 and len(names) > 1:
        options |= {"containing": [names[-1]]} if turn & 1 else {}
        options |= {"excluding": [names[turn % (len(names) - 1)]]} if turn & 2 else {}
    return options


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
