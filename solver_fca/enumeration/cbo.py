"""Concepts by the compiled Close-by-One search."""

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.table import ConceptTable
from solver_fca.results.listing import Stream


def batches(context: Context, min_sizes: tuple[int, ...], budget: Budget) -> Stream[ConceptTable]:
    return Miner(context, *min_sizes).tables(budget)


def count(context: Context, min_sizes: tuple[int, ...], budget: Budget) -> int:
    return Miner(context, *min_sizes).count(budget)
