"""Check the records that another program wrote."""

import math
import os
import time
from collections import Counter

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import closures_of
from solver_fca.core.columns import objects
from solver_fca.core.sets import Sets
from solver_fca.crosscheck.report import Failure, MethodResult, Report
from solver_fca.formats.records import Record, open_records, records
from solver_fca.integers import to_decimal
from solver_fca.runtime.budget import Budget
from solver_fca.stability.question import concept_stability
from solver_fca.stability.result import ConceptStability

_EXACT = ("generators", "support")
_ROUNDED = ("stability", "log_stability")


def check_against(
    context: Context, source: str | os.PathLike[str], tolerance: float, budget: Budget
) -> Report:
    """Compare each record's values with ours. Concepts that the file leaves out are not checked."""
    start = time.perf_counter()
    document = open_records(source, budget)
    theirs = records(document, ("intent",))
    if not theirs:
        document.fail("expected CSV or JSON Lines with an 'intent' and a value to check")
    intents = Sets.of(
        record.positions("intent", context.attributes, "attribute") for record in theirs
    )
    closures = map(context.attributes.names, closures_of(context, intents, budget).tolist())
    ours = concept_stability(context, concepts=closures, budget=budget)
    faults = [
        _fault(record, row, tolerance)
        if len(row.intent) == size
        else f"the set is no intent; its closure is {row.intent}"
        for record, row, size in zip(theirs, ours, intents.sizes, strict=True)
    ]
    tally = Counter(
        "disagreed" if fault else "agreed" if _is_confirmed(record, row, tolerance) else "unchecked"
        for record, row, fault in zip(theirs, ours, faults, strict=True)
    )
    result = MethodResult.of("stability", document.name, tally, time.perf_counter() - start)
    failures = [
        Failure("stability", f"{document.name}, line {record.line}: {fault}", context, False)
        for record, fault in zip(theirs, faults, strict=True)
        if fault
    ]
    return Report(objects([result]), failures[:5])


def _fault(record: Record, row: ConceptStability, tolerance: float) -> str | None:
    if not any(map(record.has, ("generators", *_ROUNDED))):
        # An infinite log-stability is written as nothing.
        if "log_stability" not in record.values:
            record.fail("the record has no generators, stability or log_stability to check")
        if row.log_stability != math.inf:
            return "log_stability is missing"
    for field in filter(record.has, _EXACT):
        if getattr(row, field) not in (None, record.integer(field)):
            return f"{field} should be {to_decimal(getattr(row, field))[:200]}"
    for field in filter(record.has, _ROUNDED):
        ours = getattr(row, field)
        slack = tolerance + _width(row)
        if not math.isclose(record.number(field), ours, rel_tol=tolerance, abs_tol=slack):
            return f"{field} is {record.number(field)}, but should be {ours}"
    return None


def _is_confirmed(record: Record, row: ConceptStability, tolerance: float) -> bool:
    """Bounds confirm a float if they are tight, but never an exact count."""
    return row.generators is not None or (not record.has("generators") and _width(row) <= tolerance)


def _width(row: ConceptStability) -> float:
    low, high = row.log_stability_bounds or (0, 0)
    return high - low
