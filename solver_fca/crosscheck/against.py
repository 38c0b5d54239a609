"""Check the records that another program wrote."""

import gc
import inspect
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Annotated, Any

from solver_fca.audit import Ledger
from solver_fca.contexts import AnyContext
from solver_fca.contexts.support import Support
from solver_fca.core.columns import objects
from solver_fca.core.question import AUTO, Question
from solver_fca.crosscheck.report import Failure, MethodResult, Report
from solver_fca.errors import InputError
from solver_fca.formats.mined import read_mined
from solver_fca.formats.records import Records
from solver_fca.questions import QUESTIONS
from solver_fca.runtime.budget import Budget, Limits

AUDITS = {name: question.audit for name, question in QUESTIONS.items() if question.audit}
_UNCHECKED = "records are unchecked: their values are missing or near 0 or 1, or ours only bounded"


class FileOptions(Limits, total=False):
    """The options that a file was made with, as the question's own function takes them."""

    min_support: Support | None
    min_size: Sequence[Support] | None
    solid: Annotated[bool, False]
    top: int | None
    min_log_stability: float | None
    extensional: Annotated[bool, False]
    attributes: Iterable[object] | None
    objects: Iterable[object] | None
    premises: Iterable[object] | None
    conclusions: Iterable[object] | None
    max_premise: int | None
    containing: Iterable[object] | None
    excluding: Iterable[object] | None
    kind: str | None
    min_confidence: float | str | None
    min_lift: float | str | None


def flag(keyword: str) -> str:
    return "--" + keyword.removesuffix("s").replace("_", "-")


@contextmanager
def _without_collection() -> Iterator[None]:
    """Records are millions of small objects in no cycle, which the collector keeps visiting."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collection()
def check_against(
    context: AnyContext,
    source: str | os.PathLike[str],
    names: Sequence[str],
    options: Mapping[str, Any],
    partial: bool,
    tolerance: float,
    budget: Budget,
) -> Report:
    """Compare the file with the answer of `auto`, under the options that made it."""
    start = time.perf_counter()
    marks = [mark for audit in AUDITS.values() for mark in audit.marks]
    records = read_mined(source, context.axes[-1], marks, budget)
    if not records:
        records.document.fail("expected records, itemsets or rules to check, but there are none")
    question = _question_of(records, names, options)
    for keyword in options.keys() - inspect.signature(question.prepare).parameters.keys():
        raise InputError(f"{flag(keyword)} does not apply to a file of {question.description}")
    request, _ = question.pose(context, budget=budget, **options)
    ledger = Ledger(records, partial, tolerance)
    if function := AUDITS[question.name].function:
        resolve_name(function)(ledger, request, budget)
    else:
        unknown = ledger.match(question.answer(request, AUTO, budget))
        ledger.reject(unknown, lambda _: f"it is not among {question.description} selected")

    agreed, wrong = (
        int(m.sum()) for m in (ledger.is_confirmed & ~ledger.is_wrong, ledger.is_wrong)
    )
    unchecked = len(records) - agreed - wrong
    tally = Counter(agreed=agreed, disagreed=wrong + ledger.missing, unchecked=unchecked)
    ignored = ", ".join(name for name in records.columns if name and name not in records.read)
    seconds = time.perf_counter() - start
    return Report(
        objects(
            [
                MethodResult.of(
                    question.name, records.document.name, "another program", tally, seconds
                )
            ]
        ),
        [Failure(question.name, fault, context, False) for fault in ledger.faults],
        [f"{unchecked:,} {_UNCHECKED}"] * bool(unchecked)
        + [f"these fields were not checked: {ignored}"] * bool(ignored),
    )


def _question_of(
    records: Records, names: Sequence[str], options: Mapping[str, Any]
) -> Question[Any, Any]:
    """The one that is named; or else the last that the fields or the options mark."""
    if len(names) > 1 or not AUDITS.keys() >= set(names):
        raise InputError(f"--against takes one --question of these: {', '.join(AUDITS)}")
    signs = {*records.columns, *options}
    marked = [name for name, audit in AUDITS.items() if signs.intersection(audit.marks)]
    if not names and not marked:
        records.document.fail("its fields do not show what the file lists; give --question")
    return QUESTIONS[[*marked, *names][-1]]
