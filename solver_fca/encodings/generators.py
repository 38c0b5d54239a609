"""The generators of one concept (A, B).

There is a variable for each object of A. A set of them generates the concept exactly when it has
no further attribute in common, so each attribute outside B gives a clause: one of the objects that
lack it is chosen. The formula is monotone, and its models are the generators.
"""

from collections.abc import Sequence

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of
from solver_fca.core.sets import Sets
from solver_fca.encodings.formula import Formula
from solver_fca.encodings.simplify import without_subsumed
from solver_fca.encodings.size import require_room
from solver_fca.encodings.transversals import require_minimal
from solver_fca.runtime.budget import Budget

ROLE = "generator"


def encode_generators(context: Context, intent: Sequence[int], budget: Budget) -> Formula:
    """The models are the generators; a minimum solution is a smallest one."""
    extent = extents_of(context, Sets.of([intent]), budget)[0]
    holders = context.rows.take(extent).transposed(len(context.attributes))
    require_room(len(extent) * len(holders) - len(holders.members), budget)

    formula = Formula("a set of objects that has exactly the concept's intent in common")
    chosen = formula.variables(ROLE, context.objects, extent.tolist())
    shared = set(intent)
    for attribute, having in enumerate(holders.tolist()):
        if attribute not in shared:
            budget.check()
            formula.require(_without(chosen, having))
    formula.objective = chosen
    return formula


def encode_minimal_generators(context: Context, intent: Sequence[int], budget: Budget) -> Formula:
    """The models are the generators from which no object can be dropped."""
    formula = without_subsumed(encode_generators(context, intent, budget), budget)
    formula.description = "a minimal generator of the concept"
    formula.counted = formula.objective
    require_minimal(formula, formula.counted, list(formula.clauses), budget)
    return formula


def _without(variables: list[int], places: list[int]) -> list[int]:
    remaining = list(variables)
    for place in places:
        remaining[place] = 0
    return list(filter(None, remaining))
