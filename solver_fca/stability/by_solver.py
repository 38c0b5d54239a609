"""Generators as the models of their encoding."""

from collections.abc import Iterator

from solver_fca import solvers
from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.encodings.generators import ROLE, encode_generators, encode_minimal_generators
from solver_fca.encodings.simplify import simplified
from solver_fca.sets import Sets


def counts(
    context: Context, intents: Sets, budget: Budget, solver: str, simplify: bool = True
) -> Iterator[int]:
    formulas = (encode_generators(context, intent.tolist(), budget) for intent in intents)
    if simplify:
        formulas = (simplified(formula, budget) for formula in formulas)
    return solvers.count_models(formulas, solver, budget)


def minimal(context: Context, intent: list[int], budget: Budget) -> Iterator[Sets]:
    formula = encode_minimal_generators(context, intent, budget)
    for models in solvers.list_models(formula, budget):
        yield Sets.of(formula.chosen(model, ROLE) for model in models)


def smallest(context: Context, intent: list[int], budget: Budget, solver: str) -> Iterator[Sets]:
    formula = simplified(encode_generators(context, intent, budget), budget)
    for model in solvers.minimum_models([formula], solver, budget):
        assert model is not None, "the whole extent is a generator"
        yield Sets.of([formula.chosen(model, ROLE)])
