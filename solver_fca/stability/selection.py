"""Choose a concept by name."""

from collections.abc import Iterable

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.errors import InputError
from solver_fca.sets import Sets

Names = Iterable[object] | None


def chosen_intent(context: Context, attributes: Names, objects: Names, budget: Budget) -> Sets:
    """The intent of the concept that the attributes or the objects generate; by default the top."""
    if objects is None:
        named = context.attributes.positions(() if attributes is None else attributes, "attribute")
        return context.intents(context.extents(Sets.of([named]), budget), budget)
    if attributes is not None:
        raise InputError("a concept is chosen by attributes or by objects, not by both")
    return context.intents(Sets.of([context.objects.positions(objects, "object")]), budget)
