"""Decide which concepts a request selects, and how their stability is found."""

import math
from dataclasses import dataclass

import numpy as np

from solver_fca.budget import GIGABYTE, Budget
from solver_fca.contexts import Context
from solver_fca.errors import InputError, MemoryLimitError
from solver_fca.integers import Integers
from solver_fca.lattice.miner import Miner
from solver_fca.lattice.table import ConceptTable
from solver_fca.methods import AUTO
from solver_fca.results.listing import collect
from solver_fca.sets import Counts, Sets
from solver_fca.stability.inversion import every_robustness, every_stability
from solver_fca.stability.methods import METHODS, MONTE_CARLO, OwnMethod, spread_counts
from solver_fca.stability.table import StabilityTable

# A concept on its own takes about as long as a lattice of so many bytes does in all: a fixed share,
# and one for each cross in its extent's rows.
_BYTES_PER_CONCEPT = 100_000
_BYTES_PER_CROSS = 2
_FIRST_SEARCH_WORK = 1 << 28
_ENDLESS = 1 << 62
_WIDE_BOUNDS = 1e-6


@dataclass(frozen=True)
class Request:
    context: Context
    intents: Sets | None
    min_support: int
    top: int | None
    at_least: float | None
    extensional: bool
    keep: float

    @property
    def has_cuts(self) -> bool:
        return self.top is not None or self.at_least is not None

    @property
    def selects(self) -> bool:
        return self.has_cuts or self.intents is not None or self.min_support > 0

    @property
    def bits(self) -> float:
        return -math.log2(1 - self.keep)


def answer(
    request: Request, method: str | OwnMethod, samples: int, seed: int, budget: Budget
) -> StabilityTable:
    if method == "lattice" or (method == AUTO and not request.selects):
        try:
            return _from_lattice(request, budget)
        except MemoryLimitError as error:
            advice = "; --top K finds the most stable concepts without it" * (method == AUTO)
            raise MemoryLimitError(f"{error}{advice}") from None
    if method == AUTO:
        return _by_the_quicker(request, budget)
    if method == "direct":
        return _directly(request, _all_selected(request, budget), budget)

    if isinstance(method, str) and method != MONTE_CARLO:
        METHODS.function(method)  # a misspelt name should not wait for the selection
    if request.has_cuts:
        concepts = answer(request, AUTO, samples, seed, budget).concepts
    else:
        concepts = _all_selected(request, budget)
    if method == MONTE_CARLO:
        from solver_fca.stability.monte_carlo import estimated

        return estimated(concepts, request.extensional, request.keep, samples, seed, budget)
    if request.keep != 0.5:
        raise InputError("--robustness is for the methods auto, lattice, direct and monte-carlo")
    counts = Integers.of(spread_counts(*concepts.side(request.extensional), method, budget))
    table = StabilityTable.of(concepts, counts, request.extensional, budget)
    return table.ranked(budget=budget) if request.has_cuts else table


def _by_the_quicker(request: Request, budget: Budget) -> StabilityTable:
    """Work without the lattice, unless it proves small beside that work. The clock has no say."""
    work = _FIRST_SEARCH_WORK + 300 * request.context.crosses
    while (concepts := _selected(request, work, budget)) is None:
        # A step of the search takes about as long as a byte of the lattice.
        if table := _from_small_lattice(request, work, budget):
            return table
        work = 8 * work if work < budget.memory_limit * GIGABYTE else _ENDLESS
    row_length = request.context.crosses / max(len(request.context.objects), 1)
    room = _BYTES_PER_CONCEPT * len(
        concepts
    ) + _BYTES_PER_CROSS * row_length * concepts.supports.sum(dtype=float)
    if table := _from_small_lattice(request, int(room), budget):
        return table
    table = _directly(request, concepts, budget)
    if (
        table.uncertainty
        and not budget.work_limit
        and (np.diff(table.uncertainty.intervals) > _WIDE_BOUNDS).any()
    ):
        return _from_small_lattice(request, _FIRST_SEARCH_WORK, budget) or table
    return table


def _from_small_lattice(request: Request, room: int, budget: Budget) -> StabilityTable | None:
    """The answer from the whole lattice, if that fits in so many bytes."""
    if room <= 100 * request.context.crosses:
        return None
    within = Budget(memory_limit=min(room / GIGABYTE, budget.memory_limit), budget=budget)
    try:
        if request.keep == 0.5 or not request.has_cuts:
            return _from_lattice(request, within)
        near = _near_the_cuts(request, within)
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
    return concepts.take(_admitted(request, concepts))


def _admitted(request: Request, concepts: ConceptTable) -> Counts:
    wanted = concepts.supports >= request.min_support
    if request.has_cuts:
        wanted &= (
            concepts.unordered_intents.sizes if request.extensional else concepts.supports
        ) > 0
    return np.flatnonzero(wanted)


def _from_lattice(request: Request, budget: Budget) -> StabilityTable:
    table = _near_the_cuts(request, budget)
    if request.at_least is not None:
        table = _reaching(table, request.at_least)
    return table.ranked(budget=budget)[: request.top] if request.has_cuts else table


def _near_the_cuts(request: Request, budget: Budget) -> StabilityTable:
    """The selected rows of the whole lattice, less those that clearly miss a cut."""
    if request.keep == 0.5:
        table = every_stability(request.context, request.extensional, budget)
    else:
        table = every_robustness(request.context, request.extensional, request.bits, budget)
    if request.intents is not None:
        table = table.take(table.concepts.find(request.intents))
    if request.selects:
        table = table.take(_admitted(request, table.concepts))
    if not request.has_cuts:
        return table
    cut = request.at_least or 0
    if request.top is not None and request.top < len(table):
        cut = max(cut, np.partition(table.log_stability, -request.top)[-request.top])
    return table.take(np.flatnonzero(table.log_stability >= cut * (1 - 1e-9) - 1e-12))


def _reaching(table: StabilityTable, at_least: float) -> StabilityTable:
    from solver_fca.stability.direct.assessment import reaches

    kept = table.log_stability >= at_least
    rounded = np.flatnonzero(table.log_stability == at_least)
    kept[rounded] = [
        row.fraction is None or reaches(1 - row.fraction, at_least) for row in table.take(rounded)
    ]
    return table.take(np.flatnonzero(kept))


def _directly(request: Request, concepts: ConceptTable, budget: Budget) -> StabilityTable:
    from fractions import Fraction

    from solver_fca.stability.direct.assessment import Assessor
    from solver_fca.stability.direct.tables import table_of

    q = 1 - Fraction(str(request.keep))
    side, intents = concepts.side(request.extensional)
    assessor = Assessor(side, q, min(request.top or len(concepts), len(concepts)), budget)
    ranked = assessor.ranked(intents, concepts.tie_order(), request.top, request.at_least, budget)
    table = table_of(concepts, ranked, q, request.extensional, budget)
    if request.has_cuts:
        return table
    return table.take(np.argsort([item.index for item in ranked]).astype(np.int64))
