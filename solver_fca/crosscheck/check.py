"""Cross-check a context, or many random ones."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack

from solver_fca.arguments import public
from solver_fca.budget import Budget, Limits
from solver_fca.contexts import AnyContext, dyadic
from solver_fca.crosscheck.against import check_against
from solver_fca.crosscheck.question import Answerer
from solver_fca.crosscheck.questions import QUESTIONS
from solver_fca.crosscheck.report import Failure, MethodResult, Report
from solver_fca.crosscheck.runs import Comparison, Ending, Run, compare, run
from solver_fca.crosscheck.samples import sample
from solver_fca.crosscheck.shrink import shrink
from solver_fca.errors import InputError
from solver_fca.executors import spread
from solver_fca.results.listing import objects

SECONDS_PER_METHOD = 1.5
TOLERANCE = 1e-6
_CASES_PER_TASK = 50

Panel = Mapping[str, Answerer]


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
        questions = own or ([] if against else QUESTIONS)
    panels = {name: _panel(name, own.get(name)) for name in [*questions, *own]}
    external = (
        check_against(dyadic(context, "--against"), against, tolerance, budget)
        if context and against
        else Report(objects([]))
    )

    contexts = [context] if context else [sample(seed, index) for index in range(random or 0)]
    cases = [
        (name, context)
        for context in contexts
        for name in panels
        if len(context.axes) == 2 or QUESTIONS[name].any_arity
    ]
    if context and panels and not cases:
        dyadic(context, f"the question {next(iter(panels))!r}")
    budget.begin("checking questions", len(cases))

    batches = [cases[at : at + _CASES_PER_TASK] for at in range(0, len(cases), _CASES_PER_TASK)]
    job = panels, method_time_limit
    # Methods on one large context would take each other's time, and a user's function stays here.
    if random and not own:
        batch_results: Iterable[list[_Checked]] = spread(_check, job, batches, budget)
    else:
        batch_results = (_check(job, [case], budget) for case in cases)
    checked: list[_Checked] = []
    for batch in batch_results:
        checked += batch
        budget.advance(len(batch))
    faulty = {case.question: case for case in reversed(checked) if case.comparison.fault}
    failures = [
        _shrunk(faulty[name], panels[name], method_time_limit, budget)
        for name in panels
        if name in faulty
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


@dataclass
class _Checked:
    question: str
    context: AnyContext
    runs: list[Run]
    comparison: Comparison


def _check(
    job: tuple[Mapping[str, Panel], float], cases: list[tuple[str, AnyContext]], budget: Budget
) -> list[_Checked]:
    panels, seconds = job
    checked = []
    for question, context in cases:
        runs = _run_all(panels[question], context, seconds, budget)
        checked.append(_Checked(question, context, runs, compare(runs)))
        for finished in runs:
            finished.answers.clear()
    return checked


def _panel(name: str, function: Callable[..., Any] | None) -> Panel:
    if name not in QUESTIONS:
        raise InputError(f"there is no question {name!r}; the choices: {', '.join(QUESTIONS)}")
    question = QUESTIONS[name]
    if function is None:
        return question.methods
    if question.own is None:
        raise InputError(f"the question {name!r} takes no function of your own")
    label = f"own {getattr(function, '__name__', 'function')}"
    return {**question.methods, label: partial(question.own, function)}


def _run_all(panel: Panel, context: AnyContext, seconds: float, budget: Budget) -> list[Run]:
    return [run(method, answerer, context, seconds, budget) for method, answerer in panel.items()]


def _shrunk(case: _Checked, panel: Panel, seconds: float, budget: Budget) -> Failure:
    budget.begin("shrinking a disagreement")
    suspects = {method: panel[method] for method in case.comparison.suspects}
    smallest = shrink(
        case.context,
        lambda smaller: bool(compare(_run_all(suspects, smaller, seconds, budget)).fault),
    )
    if fault := compare(_run_all(panel, smallest, seconds, budget)).fault:
        return Failure(case.question, fault, smallest, is_shrunk=True)
    return Failure(
        case.question, f"{case.comparison.fault} (it did not recur)", case.context, False
    )


def _totals(checked: list[_Checked]) -> list[MethodResult]:
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    seconds: dict[tuple[str, str], float] = defaultdict(float)
    for case in checked:
        for finished in case.runs:
            tallies[case.question, finished.method] += case.comparison.tallies[finished.method]
            seconds[case.question, finished.method] += finished.seconds
    return [MethodResult.of(*row, tally, seconds[row]) for row, tally in tallies.items()]
