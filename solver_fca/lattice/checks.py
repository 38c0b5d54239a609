"""How listings of concepts are compared."""

from typing import Any

from solver_fca.contexts import AnyContext
from solver_fca.core.question import Asking, Items


def listed(ask: Asking, _context: AnyContext, **options: Any) -> Items:
    for concept in ask(**options):
        yield tuple(frozenset(map(str, names)) for names in concept), True


def large(ask: Asking, context: AnyContext) -> Items:
    """With a different minimum size on each axis, so that the pruning is checked too."""
    sizes = [(context.crosses + axis) % 3 for axis in range(len(context.axes))]
    return listed(ask, context, min_size=sizes)
