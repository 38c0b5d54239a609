"""Check contexts, add up how the methods fared, and shrink one fault of each check."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from solver_fca.contexts import AnyContext, dyadic
from solver_fca.core.columns import objects
from solver_fca.core.question import Scope
from solver_fca.crosscheck.panel import Panel
from solver_fca.crosscheck.report import Failure, MethodResult, Report
from solver_fca.crosscheck.runs import Effort, Ending, Run, Session, ending_of
from solver_fca.crosscheck.samples import SMALL, sample
from solver_fca.crosscheck.shrink import shrink
from solver_fca.crosscheck.votes import Comparison, compare
from solver_fca.runtime.budget import Budget

SECONDS_PER_METHOD = 1.5
_TIMES_FOR_A_SCOPE = 8


class Plan(NamedTuple):
    panels: list[Panel]
    seed: int
    seconds: float | None

    def session(self, context: AnyContext, effort: Effort, budget: Budget) -> Session:
        context = dyadic(context) if len(context.axes) == 2 else context
        return Session(context, self.seconds or SECONDS_PER_METHOD, effort, budget)


@dataclass
class _Tally:
    items: Counter[str] = field(default_factory=Counter)
    engines: dict[str, None] = field(default_factory=dict)
    seconds: float = 0


@dataclass
class Findings:
    """By check and method; and by position of a panel, the smallest context on which it failed."""

    tallies: dict[tuple[str, str], _Tally] = field(default_factory=lambda: defaultdict(_Tally))
    faults: dict[int, tuple[AnyContext, Comparison]] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)

    def check(self, panel: Panel, session: Session, seed: int, tells_share: bool) -> None:
        scope, runs = _runs(panel, session, seed)
        if not runs:
            return
        comparison, name = compare(runs), panel.check.name
        for run in runs:
            engines = dict.fromkeys(
                filter(None, [*(a.engine for a in run.answers.values()), run.engine])
            )
            self._add(
                (name, run.method), _Tally(comparison.tallies[run.method], engines, run.seconds)
            )
            if run.ending is Ending.SKIPPED:
                self.notes.setdefault(f"skipped {run.method}", run.reason)
        if comparison.fault:
            self._keep_smaller(panel.position, session.context, comparison)
        if scope.part and tells_share:
            share = f"two engines confirmed {comparison.confirmed:,} of {comparison.items:,}"
            self.notes[f"{name}, on {scope.part}"] = share

    def absorb(self, later: "Findings") -> None:
        for row, tally in later.tallies.items():
            self._add(row, tally)
        for position, fault in later.faults.items():
            self._keep_smaller(position, *fault)
        self.notes |= later.notes | self.notes

    def _keep_smaller(self, position: int, context: AnyContext, comparison: Comparison) -> None:
        if position not in self.faults or context.crosses < self.faults[position][0].crosses:
            self.faults[position] = context, comparison

    def _add(self, row: tuple[str, str], more: _Tally) -> None:
        tally = self.tallies[row]
        tally.items += more.items
        tally.engines |= more.engines
        tally.seconds += more.seconds

    def report(self, plan: Plan, budget: Budget) -> Report:
        order = [panel.check.name for panel in plan.panels]
        rows = [
            MethodResult.of(*row, "; ".join(sorted(tally.engines)), tally.items, tally.seconds)
            for row, tally in sorted(self.tallies.items(), key=lambda pair: order.index(pair[0][0]))
        ]
        failures = {
            panel.check.name: panel for panel in plan.panels if panel.position in self.faults
        }
        compared = {row.question for row in rows if row.agreed or row.disagreed}
        idle = dict.fromkeys(row.question for row in rows if row.question not in compared)
        return Report(
            objects(rows),
            [_shrunk(plan, p, *self.faults[p.position], budget) for p in failures.values()],
            [f"{about}: {note}" for about, note in self.notes.items()]
            + [f"no second engine confirmed any item of {', '.join(idle)}"] * bool(idle),
        )


def check_given(plan: Plan, context: AnyContext, budget: Budget) -> Findings:
    findings = Findings()
    session = plan.session(context, Effort.ALL if plan.seconds else Effort.PROMISING, budget)
    for panel in plan.panels:
        findings.check(panel, session, plan.seed, tells_share=True)
    return findings


def check_samples(plan: Plan, indices: range, budget: Budget) -> Findings:
    """The clock has no say in which methods run, so that a seed repeats."""
    findings = Findings()
    for context in (sample(plan.seed, index) for index in indices):
        effort = Effort.ALL if max(context.shape) <= SMALL else Effort.NEEDED
        session = plan.session(context, effort, budget)
        for panel in plan.panels:
            if panel.takes(context, is_random=True):
                findings.check(panel, session, plan.seed, tells_share=False)
    return findings


def _runs(
    panel: Panel, session: Session, seed: int, only: Collection[str] = ()
) -> tuple[Scope, list[Run]]:
    context, budget = session.context, session.budget
    members = [one for one in panel.members(context, budget) if not only or one.name in only]
    try:
        limited = Budget(_TIMES_FOR_A_SCOPE * session.seconds, budget=budget.here())
        scope = panel.scope(context, seed, limited)
    except Exception as error:
        ending, reason = ending_of(error, budget)
        return Scope(), [Run(one.name, one.engine, {}, ending, reason) for one in members]
    return (scope, session.runs(panel, members, scope)) if scope else (Scope(), [])


def _shrunk(
    plan: Plan, panel: Panel, context: AnyContext, first: Comparison, budget: Budget
) -> Failure:
    def fault(context: AnyContext, only: Collection[str] = ()) -> str | None:
        session = plan.session(context, Effort.ALL if only else Effort.PROMISING, budget)
        return compare(_runs(panel, session, plan.seed, only)[1]).fault

    budget.begin("shrinking a disagreement")
    smallest = shrink(context, lambda smaller: bool(fault(smaller, first.suspects)))
    if found := fault(smallest) or fault(smallest, first.suspects):
        return Failure(panel.check.name, found, smallest, is_shrunk=True)
    return Failure(panel.check.name, f"{first.fault} (it did not recur)", context, False)
