"""One method on one instance, in a process of its own. Whatever happens becomes a record."""

import platform
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from solver_fca import errors
from solver_fca.contexts import Context, PolyadicContext
from solver_fca.experiments import records
from solver_fca.experiments.instance import Instance
from solver_fca.experiments.measuring import Trial, measure
from solver_fca.experiments.monotone import MonotoneCNF
from solver_fca.experiments.own import Own
from solver_fca.experiments.questions import solve
from solver_fca.integers import to_decimal
from solver_fca.runtime.budget import Budget

_OUTCOMES: dict[type, str] = {
    errors.TimeLimitError: records.TIMED_OUT,
    errors.MemoryLimitError: records.OUT_OF_MEMORY,
    errors.TooLargeError: records.REFUSED,
}
_PACKAGES = "solver-fca", "numpy", "networkx", "python-sat", "pyeda", "pyganak"


class Conditions(NamedTuple):
    """What an experiment's runs share. `own` has the user's methods, by name."""

    setup: records.Setup
    make: Callable[[int, int], Instance]
    own: dict[str, Own]
    question: str
    threads: int
    runs_at_once: int | None


class Run(NamedTuple):
    size: int
    seed: int
    method: str
    known: str | None


def perform(
    conditions: Conditions, run: Run, budget: Budget
) -> records.Record | errors.MissingExtraError:
    """The record, unless the method is not installed: that says nothing about the method."""
    setup = conditions.setup
    trial = Trial(run.method, partial(_load, conditions, run), partial(_solve, conditions, run))
    outcome, answer, seconds, peak_bytes, message = records.FINISHED, None, None, None, None
    try:
        [(count, seconds, peak_bytes)] = measure(trial, budget, setup.time_limit)
        answer = to_decimal(count)
    except errors.MissingExtraError as error:
        return error
    except Exception as error:  # any, since a method may be a user's
        budget.check()  # the end of the whole job is no outcome of this run
        outcome, message = _OUTCOMES.get(type(error), records.CRASHED), _told(error)
    return records.Record(
        **setup._asdict(),
        **run._asdict(),
        question=conditions.question,
        outcome=outcome,
        answer=answer,
        seconds=seconds,
        peak_bytes=peak_bytes,
        message=message,
        threads=conditions.threads,
        runs_at_once=conditions.runs_at_once,
        versions=_versions()
        | ({own.name: own.digest} if (own := conditions.own.get(run.method)) else {}),
    )


def _told(error: Exception) -> str:
    return str(error) if isinstance(error, errors.FCAError) else repr(error)


def _load(conditions: Conditions, run: Run) -> Instance:
    """Build the instance, and rehearse on a toy, so that imports and a solver's start are done."""
    instance = conditions.make(run.size, run.seed)
    arity = max((len(context.axes) for context in instance.contexts), default=2)
    cells = np.indices([3] * min(arity, 3)).sum(axis=0) % 3 > 0
    toy = Context.from_array(cells) if arity == 2 else PolyadicContext.from_array(cells[:2, :2, :2])
    formula = MonotoneCNF(3, ((0, 1), (1, 2)))
    rehearsal = Instance(instance.question, (toy,)[: len(instance.contexts)], formula=formula)
    # A user's method may be meant for its own family alone.
    with suppress(Exception) if run.method in conditions.own else nullcontext():
        _solve(conditions, run, rehearsal)
    return instance


def _solve(conditions: Conditions, run: Run, instance: Instance) -> int:
    budget = Budget(memory_limit=conditions.setup.memory_limit, jobs=conditions.threads)
    own = conditions.own.get(run.method)
    return solve(instance, own.function if own else run.method, budget)


@cache
def _versions() -> dict[str, str]:
    from importlib import metadata

    versions = {"python": platform.python_version()}
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    return versions
