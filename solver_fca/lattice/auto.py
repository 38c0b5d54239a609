"""Count by Close-by-One, and if that is slow, let Ganak race it."""

from math import prod

from solver_fca.contexts import AnyContext, Context
from solver_fca.core.question import Attempt
from solver_fca.lattice.selection import Selection
from solver_fca.runtime.budget import Budget

# A formula grows with the empty cells. With more than this, it is not worth a core.
_MOST_BLANKS = 40_000
_MOST_TO_REDUCE = 2_000_000  # cells


def plan(selection: Selection, budget: Budget) -> list[Attempt[Selection]]:
    def for_ganak() -> Selection | None:
        context = selection.context
        if isinstance(context, Context) and selection.is_everything and is_worth_reducing(context):
            context = context.reduce(budget=budget.here())
        return selection._replace(context=context) if suits_ganak(context) else None

    return [Attempt("cbo", selection, rival=for_ganak)]


def is_worth_reducing(context: Context) -> bool:
    return prod(context.shape) <= _MOST_TO_REDUCE


def suits_ganak(context: AnyContext) -> bool:
    return prod(context.shape) - context.crosses <= _MOST_BLANKS
