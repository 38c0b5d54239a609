"""ImplicPBDD: PropIm's search, with the context held as a binary decision diagram.

From "ImplicPBDD: A New Approach to Extract Proper Implications Set from High-Dimension Formal
Contexts Using a Binary Decision Diagram". F is the disjunction of the rows, and F_P is F with the
attributes of P set. P implies m when F_P has no model without m.

Beside the corrections to PropIm: the paper tests two diagrams for equality where it needs this
inclusion. Equal rows collapse in a diagram, so supports are counted in the context.
"""

from collections.abc import Iterator
from typing import Any

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of
from solver_fca.core.sets import Sets
from solver_fca.errors import TooLargeError
from solver_fca.implications.request import Query, Rules
from solver_fca.implications.spreading import by_conclusion
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.isolation import isolated

MOST_ATTRIBUTES = 400  # pyeda's operators recurse once for each


@by_conclusion
def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    if len(context.attributes) > MOST_ATTRIBUTES:
        raise TooLargeError(f"ImplicPBDD takes at most {MOST_ATTRIBUTES} attributes")
    for conclusion, found in isolated(_premises, context, query, name="bdd", budget=budget):
        premises = Sets.of(found)
        supports = extents_of(context, premises, budget).sizes
        frequent = (supports >= query.min_support).nonzero()[0]
        yield Rules.of(conclusion, premises.take(frequent), supports[frequent].tolist())


def _premises(context: Context, query: Query) -> Iterator[tuple[int, list[tuple[int, ...]]]]:
    from solver_fca.solvers.minterms import disjunction, variables

    has = variables(len(context.attributes))
    all_rows = disjunction(context.to_array().tolist(), len(has))
    for conclusion in query.conclusions.tolist():
        pool = [attribute for attribute in query.premises.tolist() if attribute != conclusion]
        accepted = []
        level: dict[tuple[int, ...], Any] = {(): all_rows}
        while level:
            failed = {}
            for premise, rows in level.items():
                if rows.is_zero() and query.min_support:
                    continue
                if rows.restrict({has[conclusion]: 0}).is_zero():
                    accepted.append(premise)
                elif len(premise) < query.max_premise:
                    failed[premise] = rows
            level = {
                (*premise, added): rows.restrict({has[added]: 1})
                for premise, rows in failed.items()
                for added in pool
                if added > max(premise, default=-1)
                and all(
                    (*premise[:at], *premise[at + 1 :], added) in failed
                    for at in range(len(premise))
                )
            }
        yield conclusion, accepted
