"""Minimal generators by the compiled search for minimal premises.

Exchange objects and attributes. A set of objects generates the concept when no attribute outside
the intent has them all, that is, when it implies something that none of those attributes has.
"""

from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of
from solver_fca.core.sets import Sets
from solver_fca.implications.premises import find_rules
from solver_fca.implications.request import Query
from solver_fca.runtime.budget import Budget


def minimal(context: Context, intent: list[int], budget: Budget) -> Iterator[Sets]:
    extent = extents_of(context, Sets.of([intent]), budget)[0]
    others = context.columns.take(np.setdiff1d(np.arange(len(context.attributes)), intent))
    nothing = len(context.objects)
    query = Query(extent, np.array([nothing], np.int32), 0, len(extent))
    for rules in find_rules(others, nothing + 1, query, budget):
        yield rules.premises.normalised()
