"""Choose between the whole lattice and one concept at a time. The clock has no say."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import with_objects
from solver_fca.core.bit_rows import packed
from solver_fca.core.question import Attempt
from solver_fca.errors import MemoryLimitError, TooLargeError
from solver_fca.lattice.miner import Miner
from solver_fca.runtime.budget import GIGABYTE, Budget
from solver_fca.stability.candidates import ENDLESS, all_selected, selected
from solver_fca.stability.direct.cost import room_instead
from solver_fca.stability.methods import iceberg
from solver_fca.stability.request import Request
from solver_fca.stability.result import Outcome, StabilityTable
from solver_fca.stability.selection import Concepts
from solver_fca.stability.whole_lattice import near_the_cuts

# A concept on its own takes about as long as a lattice of so many bytes does in all: a fixed share,
# and one for each cross in its extent's rows.
_BYTES_PER_CONCEPT = 100_000
_BYTES_PER_CROSS = 2
_BYTES_FOR_A_RANKING = 64_000_000  # as long as its search and the counts that it tries
_FIRST_SEARCH_WORK = 1 << 28
_WIDE_BOUNDS = 1e-6
# A table of subsets takes about as long for so many of them as the search does for a concept.
_SUBSETS_PER_CONCEPT = 40
_MOST_TABULAR = 24
_SAMPLED_SUBSETS, _SAMPLED_ROWS = 512, 2000
# Numbers of concepts: that are worth longer counts, one by one; that are worth
# counts if each is counted in `_TRIAL_WORK`; and of a lattice that takes a tenth of a second.
_FEW, _WORTH_COUNTING, _CHEAP_LATTICE = 20, 10_000, 250_000
_TRIAL_WORK, _TRIAL_WORK_FOR_FEW = 1 << 22, 1 << 28
_FEW_OBJECTS, _BYTES_PER_LATTICE_CONCEPT = 24, 200

Plan = Iterator[Attempt[Request]]


def plan(request: Request, budget: Budget) -> Plan:
    """Work without the lattice, unless it proves small beside that work."""
    if not request.selects:
        is_plain = request.keep == 0.5 and not (request.extensional or request.delta)
        if is_plain and _is_mostly_closed(request.context, budget):
            yield Attempt("table", request, room=math.inf)
        yield Attempt("lattice", request)
        return
    if iceberg.applies(request):
        yield from _for_the_frequent(request, budget)
    tried = _BYTES_FOR_A_RANKING if request.has_cuts and request.keep == 0.5 else 0
    yield from _by_small_lattice(request, tried, budget)
    work = _FIRST_SEARCH_WORK + 300 * request.context.crosses
    while (concepts := selected(request, work, budget)) is None:
        # A step of the search takes about as long as a byte of the lattice. The lattice goes first
        # with each allowance, since a quick count shows whether it fits.
        limit = budget.memory_limit * GIGABYTE
        fitting = int(min(8 * work, limit) / _BYTES_PER_LATTICE_CONCEPT)
        if Miner(request.context).count_up_to(fitting, budget) <= fitting:
            yield from _by_lattice(request, limit, budget)
        work = 8 * work if work < limit else ENDLESS
    row_length = request.context.crosses / max(len(request.context.objects), 1)
    crosses = row_length * concepts.supports.sum(dtype=float)
    room = _BYTES_PER_CONCEPT * len(concepts) + _BYTES_PER_CROSS * crosses
    if len(concepts) and not (request.has_cuts or request.extensional):  # a cut limits the work
        largest = concepts.unordered_intents.take([concepts.supports.argmax()])
        room += room_instead(request.context, largest, budget)
    if room > tried:
        yield from _by_small_lattice(request, room, budget)

    def suffices(table: StabilityTable) -> bool:
        if request.exact and table.uncertainty:
            return False
        return bool(budget.work_limit) or not _is_vague(table)

    yield Attempt("direct", replace(request, candidates=concepts, exact=False), suffices=suffices)
    yield from _by_small_lattice(request, _FIRST_SEARCH_WORK, budget)
    if request.exact:
        yield Attempt("direct", replace(request, candidates=concepts))


def _is_mostly_closed(context: Context, budget: Budget) -> bool:
    """Whether enough of a sample of subsets are closed to pay for a table of them all."""
    height, width = context.shape
    if not 12 <= width <= _MOST_TABULAR or height < 24:
        return False
    some = context.rows.take(slice(None, None, height // _SAMPLED_ROWS + 1))
    rows = packed(some, np.arange(width, dtype=np.int32), width, budget).astype(np.uint32)
    # Multiples of the golden ratio are spread as evenly as random numbers, and need no generator.
    subsets = (
        np.arange(1, _SAMPLED_SUBSETS + 1, dtype=np.uint32) * np.uint32(0x9E3779B1) >> 32 - width
    )
    closures = np.bitwise_and.reduce(rows | (rows & subsets != subsets) * ~np.uint32(0))
    return bool(np.mean(closures == subsets) * _SUBSETS_PER_CONCEPT > 1)


def _for_the_frequent(request: Request, budget: Budget) -> Plan:
    """Exact counts if the whole lattice is cheap, or each concept is; otherwise bounds."""
    context, least = request.context, request.min_support
    # In tall data the concepts differ by many objects, and a wide margin holds few more of them.
    margin = max(len(context.objects) // 25, iceberg.MARGIN)
    miner = partial(Miner, context, containing=request.selection.containing)
    wanted = miner(least).count_up_to(_CHEAP_LATTICE, budget)
    if wanted <= _FEW:
        if least > iceberg.MARGIN and not _counts_are_cheap(request, budget):
            yield Attempt("iceberg", request, room=_FIRST_SEARCH_WORK)
        return
    growth = math.inf  # of the number of concepts, over one such margin
    if margin < least and wanted <= _CHEAP_LATTICE:
        most = 2 * wanted + _WORTH_COUNTING
        reached = miner(least - margin).count_up_to(most, budget)
        growth = reached / wanted if reached <= most else growth
    is_vast = wanted > _CHEAP_LATTICE or (
        growth < math.inf
        and math.log(wanted) + math.log(growth) * least / margin > math.log(100 * _CHEAP_LATTICE)
    )
    if least <= iceberg.MARGIN or (
        not is_vast and miner().count_up_to(_CHEAP_LATTICE, budget) <= _CHEAP_LATTICE
    ):
        yield Attempt("lattice", request, room=math.inf)
    if wanted > _WORTH_COUNTING or not _counts_are_cheap(request, budget):
        yield Attempt("iceberg", replace(request, margin=margin if growth < math.inf else 0))


def _counts_are_cheap(request: Request, budget: Budget) -> bool:
    from solver_fca.stability.direct import exact

    concepts = all_selected(request, budget)
    rows = np.linspace(len(concepts) - 1, 0, min(len(concepts), 4), endpoint=False, dtype=int)
    work = _TRIAL_WORK if len(concepts) > _FEW else _TRIAL_WORK_FOR_FEW
    with suppress(TooLargeError):
        some = Concepts(request.context, concepts.intents.take(rows))
        return all(exact.counts(some, Budget(work_limit=work, budget=budget)))
    return False


def _is_vague(table: StabilityTable) -> bool:
    is_wide = table.uncertainty and (np.diff(table.uncertainty.intervals) > _WIDE_BOUNDS).any()
    return bool(is_wide or table.rows_that_are(Outcome.TIED).any())


def _by_small_lattice(request: Request, room: float, budget: Budget) -> Plan:
    """A trial of the whole lattice in so many bytes."""
    if room > 100 * request.context.crosses and not _is_surely_larger(
        request.context, room, budget
    ):
        yield from _by_lattice(request, room, budget)


def _by_lattice(request: Request, room: float, budget: Budget) -> Plan:
    if request.keep == 0.5 or not request.has_cuts:
        yield Attempt("lattice", request, room)
        return
    with suppress(MemoryLimitError):  # the lattice's floats narrow a cut, but cannot settle it
        near = near_the_cuts(request, budget.within(room))
        yield Attempt("direct", replace(request, candidates=near.concepts))


def _is_surely_larger(context: Context, room: float, budget: Budget) -> bool:
    """Whether a small share of the objects make so many concepts that a trial would be wasted."""
    height, width = context.shape
    fitting = int(min(room / _BYTES_PER_LATTICE_CONCEPT, 2**_FEW_OBJECTS))
    if height < 10 * _FEW_OBJECTS or width <= _MOST_TABULAR:
        return False
    some = with_objects(context, np.arange(_FEW_OBJECTS, dtype=np.int32) * (height // _FEW_OBJECTS))
    return Miner(some).count_up_to(fitting // 32, budget) > fitting // 32
