"""Run a panel's members in turn, and wait for none that has no chance."""

import time
from collections.abc import Hashable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from solver_fca.contexts import AnyContext
from solver_fca.core.question import OWN, Scope
from solver_fca.crosscheck.panel import Asker, Member, Panel
from solver_fca.errors import CancelledError, LimitError, MissingExtraError, TimeLimitError
from solver_fca.runtime.alarm import alarm
from solver_fca.runtime.budget import Budget

_BYTES_PER_ANSWER = 8000  # a generous guess, since the answers of all methods are held together
# The seconds after which a method's pace is judged. A solver has to start its process first.
_TRIAL, _SOLVER_TRIAL = 0.08, 0.3


class Ending(Enum):
    FINISHED = "finished"
    SKIPPED = "skipped"
    OUT_OF_TIME = "out_of_time"
    CRASHED = "crashed"


class Effort(Enum):
    """What becomes of the remaining methods once two engines have answered."""

    ALL = "each gets its full time"
    PROMISING = "one that falls behind the pace is dropped"
    NEEDED = "none is run"


class Answer(NamedTuple):
    value: Any
    engine: str


@dataclass
class Run:
    """What one method said. If it finished, an item that it did not give is one that it denies."""

    method: str
    engine: str
    answers: dict[Hashable, Answer] = field(default_factory=dict)
    ending: Ending = Ending.FINISHED
    reason: str = ""
    seconds: float = 0.0


@dataclass
class Session:
    """The checks of one context. `slow` names the methods that one of them has already cut off."""

    context: AnyContext
    seconds: float
    effort: Effort
    budget: Budget
    slow: set[tuple[str, str]] = field(default_factory=set)

    def runs(self, panel: Panel, members: Iterable[Member], scope: Scope) -> list[Run]:
        runs: list[Run] = []
        for member in members:
            finished = [run for run in runs if run.ending is Ending.FINISHED]
            is_spare = member.is_optional and len({run.engine for run in finished}) > 1
            if is_spare and self.effort is Effort.NEEDED:
                continue
            key = panel.question.description, member.engine and member.name
            was_slow = key in self.slow and self.effort is not Effort.ALL
            if was_slow and (is_spare or member.jobs > 1):
                runs.append(Run(member.name, member.engine, ending=Ending.OUT_OF_TIME))
                continue
            seconds = self.seconds * (1 if is_spare or was_slow else panel.check.patience)
            is_paced = is_spare and self.effort is Effort.PROMISING
            expected = max(len(finished[0].answers), 1) if is_paced else None
            runs.append(self._run(panel, member, scope, seconds, expected))
            if runs[-1].ending is Ending.OUT_OF_TIME:
                self.slow.add(key)
            elif runs[-1].ending is Ending.FINISHED:
                self.slow.discard(key)
        return runs

    def _run(
        self, panel: Panel, member: Member, scope: Scope, seconds: float, expected: int | None
    ) -> Run:
        run = Run(member.name, member.engine)
        trial = _SOLVER_TRIAL if member.starts_a_solver else _TRIAL
        start = latest = time.perf_counter()

        def keep_pace(_: object) -> None:
            now = time.perf_counter()
            if expected and now - start > trial:
                is_behind = len(run.answers) / expected < 2 * (now - start - trial) / seconds
                if is_behind or now - latest > trial:
                    raise TimeLimitError("it has no chance to finish")

        enclosing = self.budget.here()
        enclosing.tiny_slices = iter(range(1, 4096, 16)) if member.jobs > 1 else None
        budget = Budget(seconds, None, member.jobs, enclosing, keep_pace, member.work_limit)
        asker = Asker(panel, member, self.context, scope, budget, member.engine)
        try:
            with alarm(budget) if member.engine == OWN else nullcontext():
                for item, value in panel.check.items(asker, self.context):
                    value = "given twice" if item in run.answers else value
                    run.answers[item], latest = Answer(value, asker.engine), time.perf_counter()
                    budget.check()
                    budget.require_memory(_BYTES_PER_ANSWER * len(run.answers), "the answers")
        except Exception as error:
            run.ending, run.reason = ending_of(error, self.budget)
        run.engine, run.seconds = asker.engine, time.perf_counter() - start
        return run


def ending_of(error: Exception, budget: Budget) -> tuple[Ending, str]:
    """How an error ends a run, unless it ends the whole job."""
    if isinstance(error, CancelledError):
        raise error
    if isinstance(error, TimeLimitError):
        budget.check()
        return Ending.OUT_OF_TIME, ""
    if isinstance(error, LimitError | MissingExtraError):
        return Ending.SKIPPED, str(error)
    return Ending.CRASHED, f"{type(error).__name__}: {error}"
