"""Switching generators as the models of their encoding."""

from collections.abc import Iterator

from solver_fca import solvers
from solver_fca.budget import Budget
from solver_fca.contexts import AnyContext
from solver_fca.encodings.concepts import roles
from solver_fca.encodings.switching import encode_switching
from solver_fca.errors import InputError
from solver_fca.polyadic.switching.table import SwitchingTable
from solver_fca.polyadic.table import BoxTable


def count(context: AnyContext, solid: bool, budget: Budget, solver: str) -> int:
    [total] = solvers.count_models([encode_switching(context, solid, budget)], solver, budget)
    return total


def tables(
    context: AnyContext, solid: bool, witnesses: bool, budget: Budget
) -> Iterator[SwitchingTable]:
    if witnesses:
        raise InputError("sat projects the two concepts away; another method gives witnesses")
    formula = encode_switching(context, solid, budget)
    names = roles(len(context.axes))
    for models in solvers.list_models(formula, budget):
        boxes = ([formula.chosen(model, role) for role in names] for model in models)
        yield SwitchingTable(BoxTable.of(context.axes, boxes))
