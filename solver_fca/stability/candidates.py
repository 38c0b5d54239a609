"""Find the concepts that a request selects, without the whole lattice."""

from solver_fca.contexts.derivation import intents_of
from solver_fca.core.listing import joined
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget
from solver_fca.stability.request import Request

ENDLESS = 1 << 62


def all_selected(request: Request, budget: Budget) -> ConceptTable:
    concepts = (
        selected(request, ENDLESS, budget) if request.candidates is None else request.candidates
    )
    assert concepts is not None
    return concepts


def selected(request: Request, work: int, budget: Budget) -> ConceptTable | None:
    """The concepts that are asked for; or under a cut by stability, some that include them.

    None if the search for those takes more than `work` steps.
    """
    context = request.context
    if request.intents is not None:
        concepts = ConceptTable.of_intents(context, request.intents, budget)
    elif request.has_cuts and not (request.extensional and not request.selection.is_everything):
        from solver_fca.stability.direct.search import candidates

        found = candidates(request, work, budget)
        if found is None:
            return None
        intents = intents_of(context, found, budget) if request.extensional else found
        concepts = ConceptTable.of_intents(context, intents, budget)
    else:
        batches = request.selection.miner().tables(budget)
        concepts = joined(batches, budget, "the concepts")
    return concepts.take(request.admitted(concepts))
