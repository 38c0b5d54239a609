"""Spread a method that takes conclusions one by one over cores or a cluster."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, TypeVar

from solver_fca.contexts import Context
from solver_fca.core.sets import Indices
from solver_fca.implications.request import Query
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.executors import spread

Found = TypeVar("Found")


def by_conclusion(find: Callable[..., Iterator[Found]]) -> Callable[..., Iterator[Found]]:
    """Decorate a method so that, given several conclusions, it runs as a task for each."""

    @wraps(find)
    def method(context: Context, query: Query, budget: Budget, **arguments: Any) -> Iterator[Found]:
        if not budget.scheduler and (budget.jobs == 1 or len(query.conclusions) == 1):
            return find(context, query, budget, **arguments)
        job = method, context, query, arguments
        each = list(query.conclusions.reshape(-1, 1))
        return (found for batch in spread(_for_one, job, each, budget) for found in batch)

    return method


def _for_one(job: Any, conclusion: Indices, budget: Budget) -> list[Any]:
    method, context, query, arguments = job
    return list(method(context, query._replace(conclusions=conclusion), budget, **arguments))
