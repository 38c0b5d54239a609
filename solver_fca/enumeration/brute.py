"""Concepts by trying every subset."""

from solver_fca.budget import Budget
from solver_fca.contexts import AnyContext
from solver_fca.enumeration.boxes import Table, tabulated
from solver_fca.polyadic.brute import maximal_boxes
from solver_fca.results.listing import Stream


def batches(context: AnyContext, min_sizes: tuple[int, ...], budget: Budget) -> Stream[Table]:
    return tabulated(context, maximal_boxes(context, min_sizes, budget))


def count(context: AnyContext, min_sizes: tuple[int, ...], budget: Budget) -> int:
    return sum(1 for _ in maximal_boxes(context, min_sizes, budget))
