"""Run a family over sizes, seeds and methods."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from itertools import product
from pathlib import Path
from typing import Any

from solver_fca.core.arguments import public
from solver_fca.core.question import AUTO
from solver_fca.errors import FCAError, InputError, MissingExtraError, TooLargeError
from solver_fca.experiments.families import plain
from solver_fca.experiments.instance import Instance
from solver_fca.experiments.own import Function, Own, is_own
from solver_fca.experiments.questions import REFERENCE, methods_for
from solver_fca.experiments.records import Record, Setup, appending
from solver_fca.experiments.run import Conditions, Run, perform
from solver_fca.experiments.series import Files, Series, series_of
from solver_fca.experiments.summary import Summary, summarise
from solver_fca.integers import to_decimal
from solver_fca.runtime import executors
from solver_fca.runtime.budget import Budget

MOST_INSTANCES = 100_000
# A method stops at its first time-out, so a question with many methods gives each less. Records are
# resumed only under the same limit, so these stay as they are when methods are added.
_SECONDS = {"concepts": 4, "generators": 2, "models": 6}
_USUAL_SECONDS = 3


@public
def run_experiment(
    family: str | Function | Files,
    *,
    sizes: Sequence[int] | None = None,
    seeds: Sequence[int] = (0,),
    methods: Sequence[str | Function] | None = None,
    records: str | os.PathLike[str] | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    budget: Budget | None = None,
    **parameters: Any,
) -> Summary:
    """Time and check each method on each instance, from the smallest size up.

    Args:
        family: A family's name; or your own function from a size, and perhaps a seed, to a context
            or to a context and its known count; or a list of files or contexts.
        sizes: By default the family's own.
        seeds: A family without chance uses only the first.
        methods: By default all that answer the family's question. One may be your own function
            from a context to its count. Such a function may also be named, as "module:name".
        records: A JSON Lines file to append to. Runs that it holds already are not repeated.
        time_limit: Seconds for each run; by default a few.
        memory_limit: Gigabytes for each run.
        jobs: How many runs share the machine, on a thread each. By default each has it alone.
        budget: Limits and cancellation for the experiment as a whole.
        parameters: Those of `generate`.
    """
    sizes = None if sizes is None else list(map(plain, sizes))
    seeds, jobs, memory_limit = list(map(plain, seeds)), plain(jobs), plain(memory_limit)
    methods = [methods] if isinstance(methods, str) else methods
    cores = Budget(budget=budget).jobs
    budget = Budget(None, memory_limit, 1 if jobs is None else jobs, budget, scheduler=scheduler)
    series = series_of(family, {k: v for k, v in parameters.items() if v is not None}, budget)
    if not seeds or len(sizes or [0]) * len(seeds) > MOST_INSTANCES:
        raise InputError(f"an experiment may have from 1 to {MOST_INSTANCES:,} instances")
    seeds = sorted(set(seeds)) if series.is_seeded else seeds[:1]
    example, known = _survey(series, sizes, seeds[0], budget)
    names, own = _chosen(methods or (), methods_for(example))
    if time_limit is None:
        time_limit = _SECONDS.get(example.question, _USUAL_SECONDS)
    for limit in time_limit, budget.memory_limit:
        if not 0 < limit < math.inf:
            raise InputError(f"the limits of a run must be positive and finite, not {limit}")
    setup = Setup(series.name, series.recorded, float(time_limit), budget.memory_limit)
    threads = cores if jobs is None and not budget.scheduler else 1
    at_once = None if budget.scheduler else budget.jobs
    conditions = Conditions(setup, series.make, own, example.question, threads, at_once)
    reference = [REFERENCE] if example.formula else []
    missing: dict[str, MissingExtraError] = {}

    unkept = nullcontext((list[Record](), lambda record: None))
    with unkept if records is None else appending(Path(records)) as (earlier, append):
        done = [r for r in earlier if r.setup == setup and _is_of_current_code(r, own)]
        for size, answer in known.items():
            spared = {r.method for r in done if r.rules_out(size)}
            spared.update(missing)
            if spared.issuperset(names):
                break
            had = {(r.seed, r.method) for r in done if r.size == size}
            runs = [
                Run(
                    size,
                    seed,
                    method,
                    answer and _closed_form(series.make(size, seed))
                    if seed != seeds[0]
                    else answer,
                )
                for seed, method in product(seeds, [*reference, *names])
                if method not in spared and (seed, method) not in had
            ]
            if not runs:
                continue
            budget.begin(f"running size {size}", len(runs))
            results = executors.completed(perform, conditions, runs, budget, holds_gil=False)
            with closing(results):
                for index, result in results:
                    if isinstance(result, MissingExtraError):
                        missing[runs[index].method] = result
                    else:
                        append(result)
                        done.append(result)
                    budget.advance()

    if missing.keys() >= set(names):
        raise missing[names[0]]
    instances = set(product(known, seeds))
    notes = [f"{method} was skipped: {error}" for method, error in missing.items()]
    return summarise(done, instances, [m for m in names if m not in missing], notes)


def _is_of_current_code(record: Record, own: Mapping[str, Own]) -> bool:
    """A user's method that is not being run may have been mended since, so it is no witness."""
    digest = record.versions.get(record.method)
    return digest == (own[record.method].digest if record.method in own else None)


def _survey(
    series: Series, sizes: Iterable[int] | None, seed: int, budget: Budget
) -> tuple[Instance, dict[int, str | None]]:
    """The smallest instance, and each size's closed form. A bad size is refused before any run.

    Of the family's own sizes, those that the parameters rule out are dropped.
    """
    known: dict[int, str | None] = {}
    refusals: list[FCAError] = []
    for size in sorted(set(sizes or series.sizes), reverse=True):
        budget.check()
        try:
            instance = series.make(size, seed)
        except (InputError, TooLargeError) as error:
            if sizes:
                raise
            refusals.append(error)
        else:
            known[size] = _closed_form(instance)
    if not known:
        raise refusals[-1]
    return instance, dict(reversed(known.items()))


def _closed_form(instance: Instance) -> str | None:
    return None if instance.known is None else to_decimal(instance.known)


def _chosen(
    wanted: Sequence[str | Function], choices: list[str]
) -> tuple[list[str], dict[str, Own]]:
    """The names of the methods to run, and those among them that are the user's."""
    names = []
    own: dict[str, Own] = {}
    for method in dict.fromkeys(wanted):
        if is_own(method):
            mine = Own.of(method)
            if mine.name in [*own, *choices, AUTO, REFERENCE]:
                raise InputError(f"two methods are named {mine.name!r}; rename your function")
            own[method := mine.name] = mine
        elif method not in [AUTO, *choices]:
            raise InputError(
                f"the method {method!r} does not apply here; the choices: {', '.join(choices)}"
            )
        names.append(str(method))
    return names or choices, own
