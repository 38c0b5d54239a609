"""Concepts as the models of their encoding."""

from typing import Any

from solver_fca import solvers
from solver_fca.core.listing import Stream
from solver_fca.encodings.concepts import encode_concepts, roles
from solver_fca.encodings.formula import Formula
from solver_fca.encodings.simplify import without_subsumed
from solver_fca.lattice.result import tabulated
from solver_fca.lattice.selection import Selection
from solver_fca.runtime.budget import Budget


def formula(selection: Selection, budget: Budget) -> Formula:
    return encode_concepts(*selection, budget)


def batches(selection: Selection, budget: Budget) -> Stream[Any]:
    encoded = without_subsumed(formula(selection, budget), budget)
    boxes = (
        [encoded.chosen(model, role) for role in roles(len(selection.min_sizes))]
        for models in solvers.list_models(encoded, budget)
        for model in models
    )
    return tabulated(selection.context, boxes)


def count(selection: Selection, budget: Budget, solver: str) -> int:
    encoded = without_subsumed(formula(selection, budget), budget)
    [total] = solvers.count_models([encoded], solver, budget)
    return total
