"""A cover by the compiled GreConD."""

import numpy as np

from solver_fca.core.bit_rows import packed
from solver_fca.core.sets import Sets
from solver_fca.factors.result import FactorTable, Request
from solver_fca.kernels.factors.grecond import GreConD
from solver_fca.runtime.budget import Budget


def cover(request: Request, budget: Budget) -> FactorTable:
    return FactorTable.verified(request, intents(request, budget), 0, budget)


def intents(request: Request, budget: Budget) -> Sets:
    context, height = request.context, len(request.context.objects)
    columns = packed(context.columns, np.arange(height, dtype=np.int32), height, budget)
    search, found = GreConD(context.rows, columns, budget.unobserved()), []
    budget.begin("covering crosses", request.crosses)
    covered = 0
    while covered < request.crosses:
        intent, gain = search.next_factor()
        found.append(intent.tolist())
        covered += gain
        budget.advance(gain)
    return Sets.of(found)
