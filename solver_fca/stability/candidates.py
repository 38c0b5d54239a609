"""Find the concepts that a request selects, without the whole lattice."""

from solver_fca.contexts.derivation import intents_of
from solver_fca.core.listing import joined
from solver_fca.lattice.miner import Miner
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
    elif request.has_cuts and not (request.extensional and request.min_support > 1):
        from solver_fca.stability.direct.search import candidates

        side = context.transpose() if request.extensional else context
        support = 0 if request.extensional else request.min_support
        # The transposed search may return the concept that `min_support` then removes.
        top = request.top and request.top + (request.extensional and request.min_support)
        found = candidates(side, top, request.at_least or 0, support, request.bits, work, budget)
        if found is None:
            return None
        intents = intents_of(context, found, budget) if request.extensional else found
        concepts = ConceptTable.of_intents(context, intents, budget)
    else:
        batches = Miner(context, request.min_support).tables(budget)
        concepts = joined(batches, budget, "the concepts")
    return concepts.take(request.admitted(concepts))
