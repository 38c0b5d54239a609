"""Run one method within its budget, and compare the runs of a question."""

import time
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from solver_fca.crosscheck.panel import Answerer
from solver_fca.errors import CancelledError, LimitError, MissingExtraError, TimeLimitError
from solver_fca.integers import to_decimal
from solver_fca.runtime.budget import Budget

_BYTES_PER_ANSWER = 8000  # a generous guess, since the answers of all methods are held together


class Ending(Enum):
    FINISHED = "finished"
    SKIPPED = "skipped"
    OUT_OF_TIME = "out_of_time"
    CRASHED = "crashed"


@dataclass
class Run:
    """What one method said. If it finished, an item that it did not give is one that it denies."""

    method: str
    answers: dict[Hashable, Any] = field(default_factory=dict)
    ending: Ending = Ending.FINISHED
    reason: str = ""
    seconds: float = 0.0


def run(method: str, answerer: Answerer, context: Any, seconds: float, budget: Budget) -> Run:
    result = Run(method)
    # On one core, here: a method that is cut off has then given all that it has found.
    own = Budget(time_limit=seconds, jobs=1, budget=budget.unobserved())
    own.scheduler = None
    start = time.perf_counter()
    try:
        for item, value in answerer(context, own):
            result.answers[item] = "given twice" if item in result.answers else value
            own.check()
            own.require_memory(_BYTES_PER_ANSWER * len(result.answers), "the answers")
    except CancelledError:
        raise
    except TimeLimitError:
        budget.check()  # it may be the whole job's limit
        result.ending = Ending.OUT_OF_TIME
    except (LimitError, MissingExtraError) as error:
        result.ending, result.reason = Ending.SKIPPED, str(error)
    except Exception as error:
        result.ending, result.reason = Ending.CRASHED, f"{type(error).__name__}: {error}"
    result.seconds = time.perf_counter() - start
    return result


@dataclass
class Comparison:
    """How each method fared, item by item, and the first fault, if there is one."""

    tallies: dict[str, Counter[str]]
    fault: str | None = None
    suspects: tuple[str, ...] = ()


def compare(runs: list[Run], is_judged: bool = False) -> Comparison:
    """If the answers have been judged already, each is True or says what is wrong."""
    comparison = Comparison({run.method: Counter() for run in runs})
    # That there are no items at all is an answer too.
    items: Iterable[Hashable] = dict.fromkeys(i for run in runs for i in run.answers) or [None]
    for item in items:
        said = {
            run.method: run.answers.get(item)
            for run in runs
            if item in run.answers or run.ending is Ending.FINISHED
        }
        values = list(said.values())
        differ = any(value != (is_judged or values[0]) for value in values)
        verdict = "disagreed" if differ else "agreed" if len(said) + is_judged > 1 else "unchecked"
        for run in runs:
            comparison.tallies[run.method][verdict if run.method in said else run.ending.value] += 1
        if differ and not comparison.fault:
            comparison.fault, comparison.suspects = _describe(item, said)
    for run in runs:
        if run.ending is Ending.CRASHED and not comparison.fault:
            comparison.fault = f"{run.method} crashed with {run.reason}"
            comparison.suspects = (run.method,)
    return comparison


def _describe(item: Hashable, said: dict[str, Any]) -> tuple[str, tuple[str, ...]]:
    """Who says what, and the first method of each side."""
    sides: dict[str, list[str]] = {}
    for method, value in said.items():
        sides.setdefault(_spelled(value), []).append(method)
    claims = "; ".join(f"{_cut(value)} by {', '.join(methods)}" for value, methods in sides.items())
    return f"for {_cut(str(item))}: {claims}", tuple(methods[0] for methods in sides.values())


def _spelled(value: Any) -> str:
    if value is None or value is True:
        return "listed" if value else "not listed"
    return to_decimal(value) if isinstance(value, int) else str(value)


def _cut(text: str) -> str:
    return text if len(text) <= 120 else f"{text[:60]}…{text[-60:]}"
