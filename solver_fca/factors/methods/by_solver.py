"""The fewest factors, as a minimum solution of a set cover."""

from solver_fca import solvers
from solver_fca.contexts import Context
from solver_fca.contexts.derivation import closures_of
from solver_fca.core.axis import Axis
from solver_fca.core.bitsets import bitset, elements
from solver_fca.core.listing import joined
from solver_fca.core.sets import Sets
from solver_fca.encodings.formula import Formula
from solver_fca.factors.essential import essential_crosses
from solver_fca.factors.result import FactorTable, Request, largest_gain_first
from solver_fca.lattice.miner import Miner
from solver_fca.runtime.budget import Budget

ROLE = "factor"


def cover(request: Request, budget: Budget, solver: str) -> FactorTable:
    context, clarified = request.context, request.context.clarify()
    concepts = joined(Miner(clarified, 1, 1).tables(budget), budget, "the concepts")
    budget.begin("reducing the cover")
    chosen, formula = encode(clarified, concepts.extents, concepts.intents, budget)
    if formula.clauses:
        budget.begin("solving the cover")
        [model] = solvers.minimum_models([formula], solver, budget)
        chosen += formula.chosen(model or [], ROLE)
    named = Sets.of(
        context.attributes.positions(names, "attribute")
        for names in concepts.take(chosen).intent_names().tolist()
    )
    intents = largest_gain_first(context, closures_of(context, named, budget), budget)
    return FactorTable.verified(request, intents, len(chosen), budget)


def encode(
    clarified: Context, extents: Sets, intents: Sets, budget: Budget
) -> tuple[list[int], Formula]:
    """The concepts that some minimum cover has, and a formula for the choice among the others.

    There is a clause for each essential cross: one of the concepts that hold it is a factor.
    """
    crosses = essential_crosses(clarified, budget)
    budget.require_memory(len(crosses) * len(extents) // 2, "the set cover")
    with_object, with_attribute = (
        side.transposed(size).bitsets
        for side, size in zip((extents, intents), clarified.shape, strict=True)
    )
    clauses = {with_object[g] & with_attribute[m] for g, m in crosses}
    chosen = 0
    while True:
        for clause in clauses:
            chosen |= clause if clause.bit_count() == 1 else 0
        simpler = _without_dominated([clause for clause in clauses if not clause & chosen], budget)
        if simpler == clauses:
            break
        clauses = simpler
    formula, used = Formula("a choice of concepts that cover the remaining crosses"), 0
    for clause in clauses:
        used |= clause
    formula.objective = formula.variables(ROLE, Axis.numbered(len(extents)), elements(used))
    variables = dict(zip(elements(used), formula.objective, strict=True))
    for clause in sorted(clauses):
        formula.require(variables[concept] for concept in elements(clause))
    return list(elements(chosen)), formula


def _without_dominated(clauses: list[int], budget: Budget) -> set[int]:
    """Leave out each concept if another that stays is in all of its clauses."""
    companions: dict[int, int] = {}
    for clause in budget.watching(clauses, every=10):
        for concept in elements(clause):
            companions[concept] = companions.get(concept, clause) & clause
    kept = bitset(companions)
    for concept in sorted(companions):
        if companions[concept] & kept != 1 << concept:
            kept ^= 1 << concept
    return {clause & kept for clause in clauses}
