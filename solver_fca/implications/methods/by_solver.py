"""Premises as the models of their encoding."""

from collections.abc import Iterable, Iterator

from solver_fca import solvers
from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of
from solver_fca.core.sets import Sets
from solver_fca.encodings.formula import Formula
from solver_fca.encodings.premises import ROLE, encode_premises
from solver_fca.errors import InputError
from solver_fca.implications.request import Query, Request, Rules
from solver_fca.implications.spreading import by_conclusion
from solver_fca.runtime.budget import Budget


def formulas(
    context: Context, query: Query, budget: Budget, proper: bool = True
) -> Iterator[Formula]:
    usable, conclusions, min_support, max_premise = query
    for conclusion in conclusions.tolist():
        yield encode_premises(
            context, conclusion, usable.tolist(), min_support, max_premise, budget, proper
        )


def formula(request: Request, budget: Budget) -> Formula:
    if len(request.query.conclusions) != 1:
        raise InputError("a formula is for the premises of one attribute: give one --conclusion")
    return next(formulas(request.context, request.query, budget))


@by_conclusion
def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    each = formulas(context, query, budget)
    for conclusion, encoded in zip(query.conclusions, each, strict=True):
        for models in solvers.list_models(encoded, budget):
            yield _decoded(context, conclusion, encoded, models, budget)


@by_conclusion
def counts(context: Context, query: Query, budget: Budget, solver: str) -> Iterator[int]:
    return solvers.count_models(formulas(context, query, budget), solver, budget)


@by_conclusion
def shortest(context: Context, query: Query, budget: Budget, solver: str) -> Iterator[Rules]:
    # A shortest premise is proper of itself, so the gates for minimality are left out.
    each = formulas(context, query, budget, proper=False)
    for conclusion, encoded in zip(query.conclusions, each, strict=True):
        [model] = solvers.minimum_models([encoded], solver, budget)
        if model is not None:
            yield _decoded(context, conclusion, encoded, [model], budget)


def _decoded(
    context: Context, conclusion: int, encoded: Formula, models: Iterable[list[int]], budget: Budget
) -> Rules:
    premises = Sets.of(encoded.chosen(model, ROLE) for model in models)
    return Rules.of(conclusion, premises, extents_of(context, premises, budget).sizes.tolist())
