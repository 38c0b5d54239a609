"""Concepts as the models of their encoding."""

from solver_fca import solvers
from solver_fca.budget import Budget
from solver_fca.contexts import AnyContext
from solver_fca.encodings.concepts import encode_concepts, roles
from solver_fca.encodings.simplify import without_subsumed
from solver_fca.enumeration.boxes import Table, tabulated
from solver_fca.results.listing import Stream


def batches(context: AnyContext, min_sizes: tuple[int, ...], budget: Budget) -> Stream[Table]:
    formula = without_subsumed(encode_concepts(context, min_sizes, budget), budget)
    boxes = (
        [formula.chosen(model, role) for role in roles(len(min_sizes))]
        for models in solvers.list_models(formula, budget)
        for model in models
    )
    return tabulated(context, boxes)


def count(context: AnyContext, min_sizes: tuple[int, ...], budget: Budget, solver: str) -> int:
    formula = without_subsumed(encode_concepts(context, min_sizes, budget), budget)
    [total] = solvers.count_models([formula], solver, budget)
    return total
