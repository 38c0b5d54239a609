"""The premises of one conclusion m.

There is a variable for each attribute that a premise may use. A set implies m when no object that
lacks m has all of it, so each such object gives a clause: one of the attributes that it lacks is
chosen. Every gate is a full equivalence, so models and premises correspond one to one, with or
without projection.
"""

from collections import Counter
from collections.abc import Sequence

from solver_fca.contexts import Context
from solver_fca.core.bitsets import bitset
from solver_fca.encodings.formula import Formula
from solver_fca.encodings.simplify import without_subsumed
from solver_fca.encodings.size import require_room
from solver_fca.encodings.transversals import require_minimal
from solver_fca.runtime.budget import Budget

ROLE = "premise"


def encode_premises(
    context: Context,
    conclusion: int,
    usable: Sequence[int],
    min_support: int,
    max_size: int,
    budget: Budget,
    proper: bool = True,
) -> Formula:
    """The models are the proper premises, or all premises; a minimum solution is a shortest one."""
    usable = [attribute for attribute in usable if attribute != conclusion]
    relevant = bitset([*usable, conclusion])
    rows = Counter(row & relevant for row in context.rows.bitsets)
    require_room(3 * len(rows) * len(usable), budget)

    formula = Formula("a set of attributes that implies the conclusion")
    chosen = formula.variables(ROLE, context.attributes, usable)

    def lacked_by(row: int) -> list[int]:
        budget.check()
        return [x for x, attribute in zip(chosen, usable, strict=True) if not row >> attribute & 1]

    for row in rows:
        if not row >> conclusion & 1:
            formula.require(lacked_by(row))
    formula = without_subsumed(formula, budget)
    formula.counted = formula.objective = chosen
    if proper:
        formula.description = "a proper premise of the conclusion"
        require_minimal(formula, chosen, list(formula.clauses), budget)

    if min_support:
        supporters = []
        for row, copies in rows.items():
            if row >> conclusion & 1:
                supporters += [-formula.any_of(lacked_by(row))] * min(copies, min_support)
        require_room(14 * min(min_support, len(supporters)) * len(supporters), budget)
        formula.require_at_least(min_support, supporters)
    if max_size < len(chosen):
        require_room(14 * (max_size + 1) * len(chosen), budget)
        formula.require([-formula.more_than(max_size, chosen)])
    return formula
