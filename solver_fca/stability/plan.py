"""Decide which concepts a request selects, and how their stability is found."""

from dataclasses import replace
from typing import Any

import numpy as np

from solver_fca.budget import GIGABYTE, Budget
from solver_fca.errors import InputError, MemoryLimitError
from solver_fca.integers import Integers
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.table import ConceptTable
from solver_fca.methods import AUTO
from solver_fca.results.listing import collect
from solver_fca.stability.methods import METHODS, MONTE_CARLO, OwnMethod, spread_counts
from solver_fca.stability.request import Request
from solver_fca.stability.table import Outcome, StabilityTable
from solver_fca.stability.whole_lattice import from_lattice, near_the_cuts, within_the_cuts

# A concept on its own takes about as long as a lattice of so many bytes does in all: a fixed share,
# and one for each cross in its extent's rows.
_BYTES_PER_CONCEPT = 100_000
_BYTES_PER_CROSS = 2
_FIRST_SEARCH_WORK = 1 << 28
_ENDLESS = 1 << 62
_WIDE_BOUNDS = 1e-6

# The steps that a listing's exact counts share. Whoever asks for a ranking wants it at once, and
# bounds settle it; whoever names the concepts wants their counts.
_WORK_FOR_A_RANKING = 1 << 27
_WORK_PER_CROSS = 1000
_WORK_FOR_A_LISTING = 1 << 33
_WORK_FOR_DOUBTS = 1 << 35
_LEAST_WORK = 1 << 19


def answer(
    request: Request, method: str | OwnMethod, samples: int, seed: int, budget: Budget
) -> StabilityTable:
    if method == "lattice" or (method == AUTO and not request.selects):
        try:
            return from_lattice(request, budget)
        except MemoryLimitError as error:
            advice = "; --top K finds the most stable concepts without it" * (method == AUTO)
            raise MemoryLimitError(f"{error}{advice}") from None
    if method in (AUTO, "direct"):
        shortlist = (
            _by_the_quicker(request, budget)
            if method == AUTO
            else _directly(request, _all_selected(request, budget), budget)
        )
        if request.exact and shortlist.uncertainty:
            known = shortlist.generators.tolist()
            return _counted(request, shortlist.concepts, known, "direct", budget)
        return shortlist[: request.top]
    if method == MONTE_CARLO:
        return _estimated(request, samples, seed, budget)
    if isinstance(method, str):
        METHODS.function(method)  # a misspelt name should not wait for the selection
    if request.keep != 0.5:
        raise InputError("--robustness is for the methods auto, lattice, direct and monte-carlo")
    if request.has_cuts:  # with any rivals that bounds cannot rule out
        concepts = _by_the_quicker(replace(request, exact=False), budget).concepts
    else:
        concepts = _all_selected(request, budget)
    return _counted(request, concepts, [None] * len(concepts), method, budget)


def _counted(
    request: Request,
    concepts: ConceptTable,
    known: list[Any],
    method: str | OwnMethod,
    budget: Budget,
) -> StabilityTable:
    """Count the concepts whose count is not known, and only then make the cuts."""
    unknown = concepts.take([count is None for count in known])
    found = spread_counts(*unknown.side(request.extensional), method, budget)
    counts = Integers.of(next(found) if count is None else count for count in known)
    table = StabilityTable.of(concepts, counts, request.extensional, budget)
    return within_the_cuts(table, request, budget)


def _estimated(request: Request, samples: int, seed: int, budget: Budget) -> StabilityTable:
    from solver_fca.stability.monte_carlo import estimated

    how = request.extensional, request.keep, samples, seed, budget
    if not request.has_cuts:
        return estimated(_all_selected(request, budget), *how)
    chosen = _by_the_quicker(request, budget)[: request.top]
    table = estimated(chosen.concepts, *how).with_ties(chosen.rows_that_are(Outcome.TIED))
    assert table.uncertainty
    # The selection's order is certain, and that of the estimates is not.
    return replace(table, uncertainty=table.uncertainty._replace(ranks=np.arange(len(table))))


def _by_the_quicker(request: Request, budget: Budget) -> StabilityTable:
    """Work without the lattice, unless it proves small beside that work. The clock has no say."""
    work = _FIRST_SEARCH_WORK + 300 * request.context.crosses
    while (concepts := _selected(request, work, budget)) is None:
        # A step of the search takes about as long as a byte of the lattice.
        if (table := _from_small_lattice(request, work, budget)) is not None:
            return table
        work = 8 * work if work < budget.memory_limit * GIGABYTE else _ENDLESS
    row_length = request.context.crosses / max(len(request.context.objects), 1)
    crosses = row_length * concepts.supports.sum(dtype=float)
    room = _BYTES_PER_CONCEPT * len(concepts) + _BYTES_PER_CROSS * crosses
    if (table := _from_small_lattice(request, int(room), budget)) is not None:
        return table
    table = _directly(request, concepts, budget)
    is_vague = table.uncertainty and (np.diff(table.uncertainty.intervals) > _WIDE_BOUNDS).any()
    is_vague = is_vague or table.rows_that_are(Outcome.TIED).any()
    if not (request.exact and table.uncertainty) and (budget.work_limit or not is_vague):
        return table
    exact = _from_small_lattice(request, _FIRST_SEARCH_WORK, budget)
    return table if exact is None else exact


def _from_small_lattice(request: Request, room: int, budget: Budget) -> StabilityTable | None:
    """The answer from the whole lattice, if that fits in so many bytes."""
    if room <= 100 * request.context.crosses:
        return None
    within = Budget(memory_limit=min(room / GIGABYTE, budget.memory_limit), budget=budget)
    try:
        if request.keep == 0.5 or not request.has_cuts:
            return from_lattice(request, within)
        near = near_the_cuts(request, within)
    except MemoryLimitError:
        return None
    return _directly(request, near.concepts, budget)  # floats cannot settle a cut


def _all_selected(request: Request, budget: Budget) -> ConceptTable:
    concepts = _selected(request, _ENDLESS, budget)
    assert concepts is not None
    return concepts


def _selected(request: Request, work: int, budget: Budget) -> ConceptTable | None:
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
        intents = context.intents(found, budget) if request.extensional else found
        concepts = ConceptTable.of_intents(context, intents, budget)
    else:
        batches = Miner(context, request.min_support).tables(budget)
        concepts = ConceptTable.concatenate(collect(batches, budget, "the concepts"))
    return concepts.take(request.admitted(concepts))


def _work_for_each(request: Request, concepts: int) -> int:
    total = _WORK_FOR_A_LISTING
    if request.has_cuts:
        total = max(_WORK_FOR_A_RANKING, _WORK_PER_CROSS * request.context.crosses)
    return max(total // max(min(request.top or concepts, concepts), 1), _LEAST_WORK)


def _directly(request: Request, concepts: ConceptTable, budget: Budget) -> StabilityTable:

    from solver_fca.stability.direct.assessment import Assessor
    from solver_fca.stability.direct.tables import table_of

    q = request.q
    side, intents = concepts.side(request.extensional)
    budget.require_memory(2000 * len(concepts), f"the stabilities of {len(concepts):,} concepts")
    assessor = Assessor(side, q, budget.work_limit or _work_for_each(request, len(concepts)))
    cuts, reserve = (request.top, request.at_least), 0 if budget.work_limit else _WORK_FOR_DOUBTS
    ranked = assessor.ranked(intents, concepts.tie_order(), *cuts, reserve, budget)
    table = table_of(concepts, ranked, q, request.extensional, budget)
    if request.has_cuts:
        return table
    return table.take(np.argsort([item.index for item in ranked]).astype(np.int64))
