"""Cross-check a context, or many random ones."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple, Unpack

from solver_fca.contexts import AnyContext, dyadic
from solver_fca.core.arguments import public
from solver_fca.core.columns import objects
from solver_fca.crosscheck.against import check_against
from solver_fca.crosscheck.panel import CHECKS, Panel, panels
from solver_fca.crosscheck.report import Failure, MethodResult, Report
from solver_fca.crosscheck.runs import Comparison, Ending, Run, compare, run
from solver_fca.crosscheck.samples import sample
from solver_fca.crosscheck.shrink import shrink
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget, Limits
from solver_fca.runtime.executors import spread

SECONDS_PER_METHOD = 1.5
TOLERANCE = 1e-6
_CASES_PER_TASK = 50


@public
def cross_check(
    context: AnyContext | None = None,
    *,
    random: int | None = None,
    seed: int = 0,
    questions: Iterable[str] | None = None,
    own: Mapping[str, Callable[..., Any]] | None = None,
    against: str | os.PathLike[str] | None = None,
    tolerance: float = TOLERANCE,
    method_time_limit: float = SECONDS_PER_METHOD,
    **limits: Unpack[Limits],
) -> Report:
    """Run every method of every question, and compare their answers item by item.

    Args:
        random: Check this many random contexts, drawn from `seed`, instead of `context`.
        questions: Only these. By default all, or those that `own` or `against` is about.
        own: Your own functions, by question, as further methods.
        against: A file of another program's records, whose floats may be off by `tolerance`.
        method_time_limit: Seconds for each method on each question, before it is cut off.

    >>> def one_too_few(context, concept):
    ...     return 2 ** len(concept.extent) - 1
    >>> [failure] = cross_check(random=5, own={"stability": one_too_few}).failures
    >>> failure.context.shape
    (0, 0)
    """
    budget = Budget(**limits)
    if (context is None) == (random is None) or (against is not None and context is None):
        raise InputError("give either a context (SOURCE) or a number of --random ones")
    if (random is not None and random < 1) or seed < 0 or not tolerance >= 0:
        raise InputError("--random must be positive, and --seed and --tolerance not negative")
    own = own or {}
    if not all(map(callable, own.values())):
        raise InputError("own maps questions to functions, as in own={'stability': function}")
    if questions is not None:
        questions = [questions] if isinstance(questions, str) else list(questions)
    required = [*(questions or ()), *own]
    if questions is None:
        questions = own or ([] if against else [check.name for _, check in CHECKS])
    chosen = panels([*questions, *own], own)
    external = (
        check_against(dyadic(context, "--against"), against, tolerance, budget)
        if context and against
        else Report(objects([]))
    )

    contexts = [context] if context else [sample(seed, index) for index in range(random or 0)]
    cases = [
        (panel, dyadic(context) if len(context.axes) == 2 else context)
        for context in contexts
        for panel in chosen
        if len(context.axes) == 2 or panel.question.any_arity
    ]
    if context and chosen and not cases:
        dyadic(context, f"the question {chosen[0].check.name!r}")
    budget.begin("checking questions", len(cases))

    batches = [cases[at : at + _CASES_PER_TASK] for at in range(0, len(cases), _CASES_PER_TASK)]
    # Methods on one large context would take each other's time, and a user's function stays here.
    if random and not own:
        batch_results: Iterable[list[_Checked]] = spread(_check, method_time_limit, batches, budget)
    else:
        batch_results = (_check(method_time_limit, [case], budget) for case in cases)
    checked: list[_Checked] = []
    for batch in batch_results:
        checked += batch
        budget.advance(len(batch))
    faulty = {case.panel: case for case in reversed(checked) if case.comparison.fault}
    failures = [
        _shrunk(faulty[panel], method_time_limit, budget) for panel in chosen if panel in faulty
    ]
    notes = (
        f"skipped {run.method}: {run.reason}"
        for case in checked
        for run in case.runs
        if run.ending is Ending.SKIPPED
    )
    results = [*external, *_totals(checked)]
    compared = {row.question for row in results if row.agreed or row.disagreed}
    idle = [row.question for row in results if row.question not in compared]
    idle_note = [f"no item was answered twice for {', '.join(dict.fromkeys(idle))}"] * bool(idle)
    return Report(
        objects(results),
        external.failures + failures,
        [*dict.fromkeys(notes), *idle_note],
        required,
    )


class _Checked(NamedTuple):
    panel: Panel
    context: AnyContext
    runs: list[Run]
    comparison: Comparison


def _check(
    seconds: float,
    cases: list[tuple[Panel, AnyContext]],
    budget: Budget,
    only: Collection[str] = (),
) -> list[_Checked]:
    checked = []
    for panel, context in cases:
        members = panel.members(context, budget)
        runs = [run(name, members[name], context, seconds, budget) for name in only or members]
        checked.append(_Checked(panel, context, runs, compare(runs, bool(panel.check.judge))))
        for finished in runs:
            finished.answers.clear()
    return checked


def _shrunk(case: _Checked, seconds: float, budget: Budget) -> Failure:
    def fault(context: AnyContext, only: Collection[str] = ()) -> str | None:
        return _check(seconds, [(case.panel, context)], budget, only)[0].comparison.fault

    budget.begin("shrinking a disagreement")
    name = case.panel.check.name
    smallest = shrink(case.context, lambda smaller: bool(fault(smaller, case.comparison.suspects)))
    if found := fault(smallest):
        return Failure(name, found, smallest, is_shrunk=True)
    return Failure(name, f"{case.comparison.fault} (it did not recur)", case.context, False)


def _totals(checked: list[_Checked]) -> list[MethodResult]:
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    seconds: dict[tuple[str, str], float] = defaultdict(float)
    for case in checked:
        for finished in case.runs:
            tallies[case.panel.check.name, finished.method] += case.comparison.tallies[
                finished.method
            ]
            seconds[case.panel.check.name, finished.method] += finished.seconds
    return [MethodResult.of(*row, tally, seconds[row]) for row, tally in tallies.items()]
