"""Check another program's concepts, or closed itemsets."""

from collections.abc import Iterable

import numpy as np

from solver_fca.audit import Ledger, Mask, spelled
from solver_fca.contexts import Context
from solver_fca.contexts.derivation import closures_of
from solver_fca.core.columns import Field
from solver_fca.core.sets import Int64s, Sets
from solver_fca.lattice.methods import cbo
from solver_fca.lattice.result import ConceptTable
from solver_fca.lattice.selection import Selection
from solver_fca.runtime.budget import Budget

_NOT_SELECTED = "the options do not select it"


def concepts(ledger: Ledger, selection: Selection, budget: Budget) -> None:
    context = selection.context
    if isinstance(context, Context):
        intents, others = match_concepts(ledger, context, cbo.batches(selection, budget), budget)
        table = ConceptTable.of_intents(context, intents.take(others), budget)
        ledger.reject(
            others[~(selection.admits(table) | is_trivial(table))], lambda _: _NOT_SELECTED
        )
        ledger.is_confirmed[:] = True
    else:
        unknown = ledger.match(cbo.batches(selection, budget))
        ledger.reject(unknown, lambda _: f"it is no concept, or {_NOT_SELECTED}")


def match_concepts(
    ledger: Ledger, context: Context, expected: Iterable[ConceptTable], budget: Budget
) -> tuple[Sets, Int64s]:
    """Check that each record is a concept, and that none of those `expected` is missing.

    Returns all the records' intents, and the rows of the concepts that were not seen among those
    expected. For a partial file that is all of them, since the whole listing may be endless.
    """
    records = ledger.records
    intents = records.sets("intent", context.attributes, "attribute")
    extents = (
        records.sets("extent", context.objects, "object") if "extent" in records.columns else None
    )
    is_seen = np.zeros(len(records), np.bool_)

    def compare(ours: ConceptTable, rows: Int64s) -> None:
        ledger.compare_supports(rows, ours.supports, len(context.objects))
        if extents is not None and (theirs := extents.take(rows)) != ours.extents:
            pairs = zip(rows.tolist(), theirs, ours.extents, strict=True)
            right = {row: mine for row, given, mine in pairs if not np.array_equal(given, mine)}
            ledger.reject(
                list(right), lambda r: f"the extent is {spelled(context.objects, right[r])}"
            )
        is_seen[rows] = True

    if ledger.partial:
        ledger.first_rows(intents)
    else:
        ledger.match(
            expected, lambda ours: [Field("intent", ours.intent_names())], compare, is_trivial
        )
    others = np.flatnonzero(~is_seen & ~ledger.is_wrong)
    closures = closures_of(context, intents.take(others), budget)
    is_closed = closures.sizes == intents.sizes[others]
    ledger.reject(
        others[~is_closed],
        lambda row: (
            "the set is no intent; its closure is "
            + spelled(context.attributes, closures[int(others.searchsorted(row))])
        ),
    )
    compare(ConceptTable.of_intents(context, closures.take(is_closed), budget), others[is_closed])
    return intents, others[is_closed]


def is_trivial(concepts: ConceptTable) -> Mask:
    """Miners differ in whether they list the empty extent, and the closure of no attributes."""
    return np.isin(concepts.supports, [0, len(concepts.context.objects)])
