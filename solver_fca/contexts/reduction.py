"""Smaller contexts: parts of one, and equivalent ones without redundant objects or attributes."""

from collections.abc import Iterable

import numpy as np

from solver_fca.budget import Budget
from solver_fca.contexts.context import Context
from solver_fca.sets import Counts, Sets


def subcontext(
    context: Context, objects: Iterable[object] | None, attributes: Iterable[object] | None
) -> Context:
    rows, columns = (
        np.array(range(len(axis)) if names is None else axis.positions(names, kind), np.int64)
        for axis, names, kind in zip(
            context.axes, (objects, attributes), ("object", "attribute"), strict=True
        )
    )
    return _of_attributes(_of_objects(context, rows), columns)


def clarified(context: Context) -> Context:
    return _of_attributes(_of_objects(context, _firsts(context.rows)), _firsts(context.columns))


def reduced(context: Context, budget: Budget) -> Context:
    context = clarified(context)
    objects, attributes = _irreducible(context.transpose(), budget), _irreducible(context, budget)
    return _of_attributes(_of_objects(context, objects), attributes)


def _irreducible(context: Context, budget: Budget) -> Counts:
    """The attributes whose column is not the intersection of those that strictly contain it."""
    size = len(context.attributes)
    closures = context.closures(Sets(np.arange(size + 1), np.arange(size, dtype=np.int32)), budget)
    others = Sets.of_sizes(
        closures.sizes - 1, closures.members[closures.members != closures.owners]
    )
    return np.flatnonzero(
        context.counterexamples(others, np.arange(size, dtype=np.int32), budget) >= 0
    )


def _firsts(sets: Sets) -> Counts:
    first: dict[bytes, int] = {}
    for position, members in enumerate(sets):
        first.setdefault(members.tobytes(), position)
    return np.fromiter(first.values(), np.int64)


def _of_objects(context: Context, positions: Counts) -> Context:
    return Context(
        context.objects.part(positions.tolist()),
        context.attributes,
        context.rows.take(positions),
    )


def _of_attributes(context: Context, positions: Counts) -> Context:
    return _of_objects(context.transpose(), positions).transpose()
