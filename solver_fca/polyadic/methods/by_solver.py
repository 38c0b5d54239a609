"""Switching generators as the models of their encoding."""

from collections.abc import Iterator

from solver_fca import solvers
from solver_fca.encodings.concepts import roles
from solver_fca.encodings.formula import Formula
from solver_fca.encodings.switching import encode_switching
from solver_fca.lattice.boxes import BoxTable
from solver_fca.polyadic.result import Switching, SwitchingTable
from solver_fca.runtime.budget import Budget


def formula(request: Switching, budget: Budget) -> Formula:
    return encode_switching(request.context, request.solid, budget)


def count(request: Switching, budget: Budget, solver: str) -> int:
    [total] = solvers.count_models([formula(request, budget)], solver, budget)
    return total


def tables(request: Switching, budget: Budget) -> Iterator[SwitchingTable]:
    encoded, axes = formula(request, budget), request.context.axes
    for models in solvers.list_models(encoded, budget):
        boxes = ([encoded.chosen(model, role) for role in roles(len(axes))] for model in models)
        yield SwitchingTable(BoxTable.of(axes, boxes))
