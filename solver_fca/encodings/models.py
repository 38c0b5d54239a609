"""Whether the models of some implications are exactly the intents of a context.

There is a variable for each attribute. The formula says that the chosen set is an intent but breaks
a rule, or respects every rule but is no intent. If it is unsatisfiable, the rules are sound and
complete; so any two sets of rules that pass have the same models.
"""

from solver_fca.contexts import Context
from solver_fca.core.sets import Sets
from solver_fca.encodings.formula import Formula
from solver_fca.encodings.size import require_room
from solver_fca.runtime.budget import Budget

ROLE = "set"


def encode_difference(
    context: Context, premises: Sets, conclusions: Sets, budget: Budget
) -> Formula:
    cells = context.shape[0] * context.shape[1]
    require_room(6 * cells + 3 * (len(premises.members) + len(conclusions.members)), budget)
    formula = Formula("a set of attributes on which the rules and the context differ")
    chosen = formula.counted = formula.variables(ROLE, context.attributes)

    excluders: list[list[int]] = [[] for _ in chosen]  # objects of the extent that lack each
    for row in set(context.rows.bitsets):
        budget.check()
        lacked = [attribute for attribute in range(len(chosen)) if not row >> attribute & 1]
        in_extent = -formula.any_of([chosen[attribute] for attribute in lacked])
        for attribute in lacked:
            excluders[attribute].append(in_extent)
    is_intent = formula.all_of(
        [formula.any_of([x, *objects]) for x, objects in zip(chosen, excluders, strict=True)]
    )

    implied: dict[tuple[int, ...], list[int]] = {}
    for premise, conclusion in zip(premises.tolist(), conclusions.tolist(), strict=True):
        implied.setdefault(tuple(premise), []).extend(conclusion)
    broken = [
        formula.all_of(
            [*(chosen[a] for a in premise), formula.any_of([-chosen[m] for m in conclusion])]
        )
        for premise, conclusion in budget.watching(implied.items())
    ]
    formula.define(is_intent, broken)
    return formula
