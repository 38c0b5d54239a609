"""Proper implications as the proper association rules of full confidence."""

from collections.abc import Iterator
from fractions import Fraction

from solver_fca.contexts import Context
from solver_fca.core.sets import Sets
from solver_fca.implications.request import Query, Rules
from solver_fca.rules.methods import moves
from solver_fca.rules.request import plain
from solver_fca.runtime.budget import Budget


def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    request = plain(context, "proper", query.min_support, Fraction(1))._replace(**query._asdict())
    return (
        Rules(Sets.of_sizes(batch.premise_sizes, batch.premises), batch.conclusions, batch.supports)
        for batch in moves.batches(request, budget)
    )
