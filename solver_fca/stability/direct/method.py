"""The direct method: bound each selected concept, and count it if that is cheap or asked for."""

import numpy as np

from solver_fca.runtime.budget import Budget
from solver_fca.stability.candidates import all_selected
from solver_fca.stability.counting import DIRECT, counted
from solver_fca.stability.direct.assessment import Assessor
from solver_fca.stability.direct.rows import table_of
from solver_fca.stability.request import Request
from solver_fca.stability.result import StabilityTable

# The steps that a listing's exact counts share. Whoever asks for a ranking wants it at once, and
# bounds settle it; whoever names the concepts wants their counts.
_WORK_FOR_A_RANKING = 1 << 27
_WORK_PER_CROSS = 1000
_WORK_FOR_A_LISTING = 1 << 33
_WORK_FOR_DOUBTS = 1 << 35
_LEAST_WORK = 1 << 19


def stabilities(request: Request, budget: Budget) -> StabilityTable:
    concepts, q = all_selected(request, budget), request.q
    side, intents = concepts.side(request.extensional)
    budget.require_memory(2000 * len(concepts), f"the stabilities of {len(concepts):,} concepts")
    assessor = Assessor(side, q, budget.work_limit or _work_for_each(request, len(concepts)))
    cuts, reserve = (request.top, request.at_least), 0 if budget.work_limit else _WORK_FOR_DOUBTS
    ranked = assessor.ranked(intents, concepts.tie_order(), *cuts, reserve, budget)
    table = table_of(concepts, ranked, q, request.extensional, budget)
    if not request.has_cuts:
        table = table.take(np.argsort([item.index for item in ranked]).astype(np.int64))
    if request.exact and table.uncertainty:
        return counted(request, table.concepts, table.generators.tolist(), DIRECT, budget)
    return table if request.keeps_rivals else table[: request.top]


def _work_for_each(request: Request, concepts: int) -> int:
    total = _WORK_FOR_A_LISTING
    if request.has_cuts:
        total = min(max(_WORK_FOR_A_RANKING, _WORK_PER_CROSS * request.context.crosses), total)
    return max(total // max(min(request.top or concepts, concepts), 1), _LEAST_WORK)
