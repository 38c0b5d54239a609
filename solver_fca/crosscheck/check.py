"""Cross-check a context, or many random ones."""

import os
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Any, Unpack

from solver_fca.contexts import AnyContext, dyadic
from solver_fca.core.arguments import public
from solver_fca.core.columns import objects
from solver_fca.crosscheck.against import FileOptions, check_against, flag
from solver_fca.crosscheck.findings import Findings, Plan, check_given, check_samples
from solver_fca.crosscheck.panel import CHECKS, panels
from solver_fca.crosscheck.report import Report
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget, split_limits
from solver_fca.runtime.executors import spread
from solver_fca.runtime.threads import in_parallel

TOLERANCE = 1e-6
_CONTEXTS_PER_TASK = 5


@public
def cross_check(
    context: AnyContext | None = None,
    *,
    random: int | None = None,
    seed: int = 0,
    questions: Iterable[str] | None = None,
    own: Mapping[str, Callable[..., Any]] | None = None,
    against: str | os.PathLike[str] | None = None,
    partial: bool = False,
    tolerance: float = TOLERANCE,
    method_time_limit: float | None = None,
    **options: Unpack[FileOptions],
) -> Report:
    """Run every method of every question, and compare their answers item by item.

    Args:
        random: Check this many random contexts instead of `context`.
        seed: Of those contexts, or of the sample that is checked of a large one.
        questions: Only these. By default all, or those that `own` or `against` is about.
        own: Your own functions, by question, as further methods.
        against: A file of another program's records, whose floats may be off by `tolerance`. It
            must hold just what the `options` select, or with `partial` some of that.
        method_time_limit: Seconds for each method on each question. By default 1.5, and less for
            a method that has no chance.

    >>> def one_too_few(context, concept):
    ...     return 2 ** len(concept.extent) - 1
    >>> [failure] = cross_check(random=5, own={"stability": one_too_few}).failures
    >>> failure.context.shape
    (0, 0)
    """
    budget, given = split_limits(options)
    selection = {k: value for k, value in given.items() if value is not None and value is not False}
    if (context is None) == (random is None) or (against is not None and context is None):
        raise InputError("give either a context (SOURCE) or a number of --random ones")
    if (random is not None and random < 1) or seed < 0 or not tolerance >= 0:
        raise InputError("--random must be positive, and --seed and --tolerance not negative")
    if method_time_limit is not None and not method_time_limit > 0:
        raise InputError(f"--method-time-limit must be positive, not {method_time_limit}")
    if against is None and (partial or selection):
        raise InputError(f"{flag(next(iter(selection), 'partial'))} is for --against")
    own = own or {}
    names = [questions] if isinstance(questions, str) else list(questions or ())
    reports = []
    if context and against is not None:
        reports.append(
            check_against(context, against, names, selection, partial, tolerance, budget)
        )
        names = []
    required = [*names, *own]
    if required or not reports:
        chosen = panels(required or [check.name for _, check in CHECKS], own)
        plan = Plan(chosen, seed, method_time_limit)
        reports.append(_among_methods(plan, context, random or 0, budget))
    return Report(
        objects(row for report in reports for row in report),
        [failure for report in reports for failure in report.failures],
        [note for report in reports for note in report.notes],
        required,
    )


def _among_methods(plan: Plan, context: AnyContext | None, random: int, budget: Budget) -> Report:
    has_own = any(panel.own for panel in plan.panels)  # which stays in the caller's thread
    findings: Iterable[Findings]
    if context:
        taking = [panel for panel in plan.panels if panel.takes(context, is_random=False)]
        if not taking:
            dyadic(context, f"the question {plan.panels[0].check.name!r}")
        groups = [list(same) for _, same in groupby(taking, lambda p: p.question.description)]
        budget.begin("checking questions", len(groups))
        here = Budget(jobs=1 if has_own else None, budget=budget.unobserved())
        findings = in_parallel(
            lambda group, own: check_given(plan._replace(panels=group), context, own), groups, here
        )
    else:
        tasks = [
            range(random)[at : at + _CONTEXTS_PER_TASK]
            for at in range(0, random, _CONTEXTS_PER_TASK)
        ]
        budget.begin("checking contexts", len(tasks))
        in_turn = (check_samples(plan, task, budget) for task in tasks)
        findings = in_turn if has_own else spread(check_samples, plan, tasks, budget)
    total = Findings()
    for found in findings:
        total.absorb(found)
        budget.advance()
    return total.report(plan, budget)
