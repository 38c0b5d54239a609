"""Concepts by the compiled Close-by-One search: once for two axes, nested for more."""

from solver_fca.budget import Budget
from solver_fca.contexts import AnyContext, Context
from solver_fca.enumeration.boxes import Table
from solver_fca.executors import by_subtree
from solver_fca.lattice.miner import Miner
from solver_fca.polyadic import trias
from solver_fca.results.listing import Stream


def batches(context: AnyContext, min_sizes: tuple[int, ...], budget: Budget) -> Stream[Table]:
    if isinstance(context, Context):
        return Miner(context, min_sizes[0], min_sizes[1]).tables(budget)
    return trias.concept_tables(context, min_sizes, budget)


def count(context: AnyContext, min_sizes: tuple[int, ...], budget: Budget) -> int:
    if budget.scheduler:
        return sum(by_subtree(_count, (context, min_sizes), budget))
    return _count((context, min_sizes), budget)


def _count(question: tuple[AnyContext, tuple[int, ...]], budget: Budget) -> int:
    context, min_sizes = question
    if isinstance(context, Context):
        return Miner(context, min_sizes[0], min_sizes[1]).count(budget)
    return trias.count_concepts(context, min_sizes, budget)
