"""From a `Formula` to its count, its models or a minimum solution. Nothing here knows of contexts.

Each solver is one module, and runs in a child process that is reused from call to call.
"""

from collections.abc import Generator, Iterable, Iterator
from importlib import import_module
from itertools import islice
from typing import Any

from solver_fca.encodings.formula import Formula
from solver_fca.errors import SolverError
from solver_fca.runtime import extras
from solver_fca.runtime.budget import Budget

# The true variables of a solution, ascending.
Model = list[int]

_OPTIONAL = {"bdd": "pyeda", "ganak": "pyganak"}
_FORMULAS_PER_CALL = 32


def count_models(formulas: Iterable[Formula], solver: str, budget: Budget) -> Iterator[int]:
    """For each formula, the weighted number of its projected models, by sat, bdd or ganak."""
    return (count for _, count in _solve_each(formulas, solver, "count", budget))


def minimum_models(
    formulas: Iterable[Formula], solver: str, budget: Budget
) -> Iterator[Model | None]:
    """For each formula, a model with the least objective or else None, by ilp or maxsat."""
    for formula, model in _solve_each(formulas, solver, "minimise", budget):
        if model is not None:
            literals = {-variable for variable in range(1, formula.size + 1)}
            literals ^= {*model, *(-variable for variable in model)}
            if any(literals.isdisjoint(clause) for clause in formula.clauses):
                raise SolverError(f"{solver} returned an assignment that is not a model")
        yield model


def list_models(formula: Formula, budget: Budget) -> Generator[list[Model], None, None]:
    """Every projected model once, in batches, by sat. Weights are ignored."""
    from solver_fca.runtime.isolation import isolated

    return isolated(_stream, "sat", "models", formula, name="sat", budget=budget)


def _solve_each(
    formulas: Iterable[Formula], solver: str, task: str, budget: Budget
) -> Iterator[tuple[Formula, Any]]:
    from solver_fca.runtime.isolation import isolated  # which only a solver's user pays for

    if solver in _OPTIONAL:
        extras.require(_OPTIONAL[solver])
    formulas = iter(formulas)
    size = 1  # the first answers should not wait for many encodings
    while batch := list(islice(formulas, size)):
        answers = isolated(_each, solver, task, batch, name=solver, budget=budget)
        yield from zip(batch, answers, strict=True)
        large = sum(len(formula.clauses) for formula in batch) > 10_000
        size = 1 if large else min(4 * size, _FORMULAS_PER_CALL)


def _each(solver: str, task: str, formulas: list[Formula]) -> Iterator[Any]:
    return map(getattr(import_module(f"{__name__}.{solver}"), task), formulas)


def _stream(solver: str, task: str, formula: Formula) -> Iterator[list[Any]]:
    items = next(_each(solver, task, [formula]))
    size = 1
    while batch := list(islice(items, size)):
        yield batch
        size = min(2 * size, 256)
