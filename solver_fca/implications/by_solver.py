"""Premises as the models of their encoding."""

from collections.abc import Iterable, Iterator

from solver_fca import solvers
from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.encodings.formula import Formula
from solver_fca.encodings.premises import ROLE, encode_premises
from solver_fca.implications.methods import rules_for
from solver_fca.implications.spreading import by_conclusion
from solver_fca.lattice.premises import Query, Rules
from solver_fca.sets import Sets


def formulas(
    context: Context, query: Query, budget: Budget, proper: bool = True
) -> Iterator[Formula]:
    usable, conclusions, min_support, max_premise = query
    for conclusion in conclusions.tolist():
        yield encode_premises(
            context, conclusion, usable.tolist(), min_support, max_premise, budget, proper
        )


@by_conclusion
def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    each = formulas(context, query, budget)
    for conclusion, formula in zip(query.conclusions, each, strict=True):
        for models in solvers.list_models(formula, budget):
            yield _decoded(context, conclusion, formula, models, budget)


@by_conclusion
def counts(context: Context, query: Query, budget: Budget, solver: str) -> Iterator[int]:
    return solvers.count_models(formulas(context, query, budget), solver, budget)


@by_conclusion
def shortest(context: Context, query: Query, budget: Budget, solver: str) -> Iterator[Rules]:
    # A shortest premise is proper of itself, so the gates for minimality are left out.
    each = formulas(context, query, budget, proper=False)
    for conclusion, formula in zip(query.conclusions, each, strict=True):
        [model] = solvers.minimum_models([formula], solver, budget)
        if model is not None:
            yield _decoded(context, conclusion, formula, [model], budget)


def _decoded(
    context: Context, conclusion: int, formula: Formula, models: Iterable[list[int]], budget: Budget
) -> Rules:
    premises = Sets.of(formula.chosen(model, ROLE) for model in models)
    return rules_for(conclusion, premises, context.extents(premises, budget).sizes.tolist())
