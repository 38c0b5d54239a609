"""The derivation operators on many sets of positions at once. `Context` has them by name."""

import numpy as np

from solver_fca.contexts.context import Context
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Indices, Sets
from solver_fca.runtime.budget import Budget

# Extents can be huge, so those that are only a step to something else are made a few at a time.
_SETS_AT_ONCE = 256


def extents_of(context: Context, attribute_sets: Sets, budget: Budget | None = None) -> Sets:
    """B′ for each set B: the objects that have all of it."""
    return context.columns.intersections(attribute_sets, len(context.objects), budget)


def intents_of(context: Context, object_sets: Sets, budget: Budget | None = None) -> Sets:
    """A′ for each set A: the attributes that all of it has."""
    return context.rows.intersections(object_sets, len(context.attributes), budget)


def closures_of(context: Context, attribute_sets: Sets, budget: Budget) -> Sets:
    """B″ for each set B."""
    extents = (extents_of(context, sets, budget) for sets in attribute_sets.pieces(_SETS_AT_ONCE))
    return Sets.concatenate([intents_of(context, sets, budget) for sets in extents])


def supports_of(context: Context, attribute_sets: Sets, budget: Budget) -> Indices:
    """|B′| for each set B."""
    extents = (extents_of(context, sets, budget) for sets in attribute_sets.pieces(_SETS_AT_ONCE))
    return np.concatenate([sets.sizes for sets in extents]).astype(np.int32)


def counterexamples(
    context: Context, premises: Sets, conclusions: Indices, budget: Budget
) -> Indices:
    """For each rule, the first object that has its premise but not its conclusion, or -1."""
    columns = context.columns.index(len(context.objects))
    found: Indices = columns.exceptions(premises.offsets, premises.members, conclusions, budget)
    return found


def with_objects(context: Context, positions: Indices) -> Context:
    """Only the rows at these positions, numbered anew, with all the attributes."""
    rows = context.rows.take(positions)
    return Context(Axis.numbered(len(rows)), context.attributes, rows)
