"""Check another miner's association rules."""

import numpy as np

from solver_fca.audit import Ledger
from solver_fca.core.question import AUTO
from solver_fca.core.sets import Int64s
from solver_fca.rules.question import RULES
from solver_fca.rules.request import Request
from solver_fca.rules.result import RuleTable
from solver_fca.runtime.budget import Budget


def rules(ledger: Ledger, request: Request, budget: Budget) -> None:
    """Miners know nothing of scales, and may give a support as a share of the objects."""

    def compare(ours: RuleTable, rows: Int64s) -> None:
        ledger.is_confirmed[rows] = True
        if is_share:
            ledger.compare_floats("support", rows, ours.support / ours.objects)
        else:
            ledger.compare_integers("support", rows, ours.support.tolist())
        ledger.compare_integers("premise_support", rows, ours.premise_support.tolist())
        for measure in "confidence", "lift", "leverage":
            ledger.compare_floats(measure, rows, getattr(ours, measure))
        is_defined = ~np.isnan(ours.conviction)
        ledger.compare_floats("conviction", rows[is_defined], ours.conviction[is_defined])
        ledger.compare_floats("antecedent_support", rows, ours.premise_support / ours.objects)
        ledger.compare_floats("consequent_support", rows, ours.conclusion_support / ours.objects)

    is_share = any(0 < (support or 0) < 1 for support in ledger.records.numbers("support"))
    unknown = ledger.match(RULES.answer(request, AUTO, budget), compare=compare)
    if len(unknown) and request.chains.max(initial=-1) >= 0:
        by_scale = RULES.answer(request._replace(chains=-abs(request.chains) - 1), AUTO, budget)
        unknown = Ledger(ledger.records, True, ledger.tolerance).match(by_scale)
    ledger.reject(
        unknown, lambda _: f"it is no rule of the kind {request.kind} that the options select"
    )
