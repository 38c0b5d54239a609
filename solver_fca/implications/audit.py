"""Check another program's proper implications, or its basis."""

import numpy as np

from solver_fca.audit import Ledger, spelled
from solver_fca.contexts import Context
from solver_fca.contexts.derivation import counterexamples, supports_of
from solver_fca.core.question import AUTO
from solver_fca.core.sets import Int64s, Sets
from solver_fca.implications.lectic import RuleSet
from solver_fca.implications.question import BASIS, IMPLICATIONS
from solver_fca.implications.request import Request
from solver_fca.runtime.budget import Budget


def implications(ledger: Ledger, request: Request, budget: Budget) -> None:
    premises, conclusions = _sides(ledger, request.context)
    for row in np.flatnonzero(conclusions.sizes != 1)[:1].tolist():
        cause = "a proper implication concludes one attribute; for a basis, give --question basis"
        ledger.records.fail(row, cause)
    if ledger.partial:
        longest = min(request.query.max_premise, int(premises.sizes.max()))
        wanted = np.intersect1d(request.query.conclusions, conclusions.members)
        request = request._replace(
            query=request.query._replace(conclusions=wanted, max_premise=longest)
        )
    unknown = ledger.match(IMPLICATIONS.answer(request, AUTO, budget))
    _reject_invalid(
        ledger, request.context, premises.take(unknown), conclusions.take(unknown), unknown, budget
    )
    ledger.reject(
        unknown, lambda _: "the rule holds, but is not proper or is not selected by the options"
    )


def basis(ledger: Ledger, context: Context, budget: Budget) -> None:
    """Any rules will do that hold, that imply the canonical ones, and that are as few."""
    premises, conclusions = _sides(ledger, context)
    rows = np.arange(len(premises))
    ledger.first_rows(premises, conclusions)
    _reject_invalid(ledger, context, premises, conclusions, rows, budget)
    if "support" in ledger.records.columns:
        ledger.compare_integers("support", rows, supports_of(context, premises, budget).tolist())
    ledger.is_confirmed[:] = True
    if ledger.partial:
        return
    ours = BASIS.answer(context, AUTO, budget)
    theirs = RuleSet(len(context.attributes))
    for premise, conclusion in zip(premises.bitsets, conclusions.bitsets, strict=True):
        theirs.add(premise, conclusion)
    sides = enumerate(zip(ours.premises.bitsets, ours.conclusions.bitsets, strict=True))
    lost = [k for k, (left, right) in budget.watching(sides, 10) if right & ~theirs.closure(left)]
    if lost:
        rule = " → ".join(
            spelled(context.attributes, s[lost[0]]) for s in (ours.premises, ours.conclusions)
        )
        ledger.lacks(
            len(lost), f"rules: {len(lost):,} of the canonical ones do not follow, such as {rule}"
        )
    elif not ledger.faults:
        ledger.reject(
            rows[len(ours) :], lambda _: f"the rules are complete, but {len(ours):,} would do"
        )


def _sides(ledger: Ledger, context: Context) -> list[Sets]:
    return [
        ledger.records.sets(side, context.attributes, "attribute")
        for side in ("premise", "conclusion")
    ]


def _reject_invalid(
    ledger: Ledger,
    context: Context,
    premises: Sets,
    conclusions: Sets,
    rows: Int64s,
    budget: Budget,
) -> None:
    owners = conclusions.owners
    found = counterexamples(context, premises.take(owners), conclusions.members, budget)
    against = dict(zip(rows[owners[found >= 0]].tolist(), found[found >= 0].tolist(), strict=True))
    ledger.reject(
        list(against), lambda row: f"the object {context.objects[against[row]]!r} breaks the rule"
    )
