"""Run a family over sizes, seeds and methods."""

import hashlib
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from itertools import product
from pathlib import Path
from typing import Any

from solver_fca.core.arguments import public
from solver_fca.errors import FCAError, InputError, MissingExtraError, TooLargeError
from solver_fca.experiments.families import FAMILIES, generate, is_seeded, plain, settle
from solver_fca.experiments.instance import Instance
from solver_fca.experiments.questions import METHODS, REFERENCE, methods_for
from solver_fca.experiments.records import BEYOND_REACH, Record, Setup, appending
from solver_fca.experiments.run import Conditions, Run, perform
from solver_fca.experiments.summary import Summary, summarise
from solver_fca.integers import to_decimal
from solver_fca.runtime import executors
from solver_fca.runtime.budget import Budget

MOST_INSTANCES = 100_000
# A method stops at its first time-out, so the question's methods share this as their default limit.
_SECONDS_OF_TIME_OUTS = 20


@public
def run_experiment(
    family: str,
    *,
    sizes: Sequence[int] | None = None,
    seeds: Sequence[int] = (0,),
    methods: Sequence[str] | None = None,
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
        sizes: By default the family's own.
        seeds: A family without chance uses only the first.
        methods: By default all that answer the family's question.
        records: A JSON Lines file to append to. Runs that it holds already are not repeated.
        time_limit: Seconds for each run; by default a few.
        memory_limit: Gigabytes for each run.
        jobs: How many runs share the machine, on a thread each. By default each has it alone.
        budget: Limits and cancellation for the experiment as a whole.
        parameters: Those of `generate`.
    """
    parameters = settle(family, parameters)
    sizes = None if sizes is None else list(map(plain, sizes))
    seeds, jobs, memory_limit = list(map(plain, seeds)), plain(jobs), plain(memory_limit)
    methods = [methods] if isinstance(methods, str) else methods
    cores = Budget(budget=budget).jobs
    budget = Budget(None, memory_limit, 1 if jobs is None else jobs, budget, scheduler=scheduler)
    if not sizes and parameters.get("formula"):
        sizes = [parameters["formula"].variables]
    if not seeds or len(sizes or [0]) * len(seeds) > MOST_INSTANCES:
        raise InputError(f"an experiment may have from 1 to {MOST_INSTANCES:,} instances")
    seeds = sorted(set(seeds)) if is_seeded(parameters) else seeds[:1]
    example, known = _survey(family, parameters, sizes, seeds[0], budget)
    methods = _chosen(methods, methods_for(example))
    if time_limit is None:
        time_limit = _SECONDS_OF_TIME_OUTS // len(METHODS[example.question])
    for limit in time_limit, budget.memory_limit:
        if not 0 < limit < math.inf:
            raise InputError(f"the limits of a run must be positive and finite, not {limit}")
    setup = Setup(family, as_recorded(parameters), float(time_limit), budget.memory_limit)
    threads = cores if jobs is None and not budget.scheduler else 1
    at_once = None if budget.scheduler else budget.jobs
    conditions = Conditions(setup, parameters, example.question, threads, at_once)
    reference = [REFERENCE] if example.formula else []
    missing: dict[str, MissingExtraError] = {}

    unkept = nullcontext((list[Record](), lambda record: None))
    with unkept if records is None else appending(Path(records)) as (earlier, append):
        done = [record for record in earlier if record.setup == setup]
        for size, answer in known.items():
            spared = {r.method for r in done if r.size < size and r.outcome in BEYOND_REACH}
            spared.update(missing)
            if spared.issuperset(methods):
                break
            had = {(r.seed, r.method) for r in done if r.size == size}
            runs = [
                Run(size, seed, method, answer)
                for seed, method in product(seeds, [*reference, *methods])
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

    if missing.keys() >= set(methods):
        raise missing[methods[0]]
    instances = set(product(known, seeds))
    notes = [f"{method} was skipped: {error}" for method, error in missing.items()]
    return summarise(done, instances, [m for m in methods if m not in missing], notes)


def as_recorded(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """A formula is known by its content, since a file's name may come to hold another."""
    if formula := parameters.get("formula"):
        content = repr((formula.variables, formula.clauses)).encode()
        return {**parameters, "formula": hashlib.sha256(content).hexdigest()[:12]}
    return dict(parameters)


def _survey(
    family: str, parameters: dict[str, Any], sizes: Iterable[int] | None, seed: int, budget: Budget
) -> tuple[Instance, dict[int, str | None]]:
    """The smallest instance, and each size's closed form. A bad size is refused before any run.

    Of the family's own sizes, those that the parameters rule out are dropped.
    """
    known: dict[int, str | None] = {}
    refusals: list[FCAError] = []
    for size in sorted(set(sizes or FAMILIES[family].sizes), reverse=True):
        budget.check()
        try:
            instance = generate(family, size, seed, **parameters)
        except (InputError, TooLargeError) as error:
            if sizes:
                raise
            refusals.append(error)
        else:
            known[size] = None if instance.known is None else to_decimal(instance.known)
    if not known:
        raise refusals[-1]
    return instance, dict(reversed(known.items()))


def _chosen(wanted: Sequence[str] | None, choices: list[str]) -> list[str]:
    for method in wanted or ():
        if method not in choices:
            raise InputError(
                f"the method {method!r} does not apply here; the choices: {', '.join(choices)}"
            )
    return list(dict.fromkeys(wanted or choices))
