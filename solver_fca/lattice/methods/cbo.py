"""Concepts by the compiled Close-by-One search: once for two axes, nested for more."""

from typing import Any

from solver_fca.contexts import Context
from solver_fca.core.listing import Stream
from solver_fca.lattice import trias
from solver_fca.lattice.selection import Selection
from solver_fca.runtime.budget import Budget


def batches(selection: Selection, budget: Budget) -> Stream[Any]:
    context, min_sizes, *_ = selection
    if isinstance(context, Context):
        return selection.miner().tables(budget)
    return trias.concept_tables(context, min_sizes, budget)


def count(selection: Selection, budget: Budget) -> int:
    context, min_sizes, *_ = selection
    if isinstance(context, Context):
        return selection.miner().count(budget)
    return trias.count_concepts(context, min_sizes, budget)
