"""Compare the runs of one check, item by item."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from solver_fca.core.question import Judged
from solver_fca.crosscheck.runs import Answer, Ending, Run
from solver_fca.integers import to_decimal

_ABSENT = "not listed"


@dataclass
class Comparison:
    """How each method fared, and the first fault, if there is one.

    Attributes:
        items, confirmed: How many items there were, and on how many two engines agreed.
        suspects: Methods that suffice to show the fault again.
    """

    tallies: dict[str, Counter[str]]
    items: int = 0
    confirmed: int = 0
    fault: str | None = None
    suspects: list[str] = field(default_factory=list)

    def blame(self, fault: str, suspects: Iterable[str]) -> None:
        if not self.fault:
            self.fault, self.suspects = fault, list(suspects)


def compare(runs: list[Run]) -> Comparison:
    # That there are no items at all is an answer too.
    items = list(dict.fromkeys(item for run in runs for item in run.answers)) or [None]
    comparison = Comparison({run.method: Counter() for run in runs}, len(items))
    for item in items:
        said = {run.method: run.answers[item] for run in runs if item in run.answers}
        is_judged = any(isinstance(value, Judged | None) for value, _ in said.values())
        for run in runs:
            if run.method not in said and run.ending is not Ending.FINISHED:
                comparison.tallies[run.method][run.ending.value] += 1
            elif not is_judged:
                said.setdefault(run.method, Answer(_ABSENT, run.engine))
        verdicts = (_judged if is_judged else _voted)(item, said, comparison)
        for method, verdict in verdicts.items():
            comparison.tallies[method][verdict] += 1
        comparison.confirmed += "agreed" in verdicts.values()
    for run in runs:
        if run.ending is Ending.CRASHED:
            comparison.blame(f"{run.method} crashed with {run.reason}", [run.method])
    return comparison


def _judged(item: Hashable, said: dict[str, Answer], comparison: Comparison) -> dict[str, str]:
    verdicts = dict.fromkeys(said, "unchecked")
    for method, (judged, engine) in said.items():
        if judged and judged.fault:
            verdicts[method] = "disagreed"
            comparison.blame(f"for {item}: {_cut(judged.fault)}, by {method}", [method])
        elif judged and judged.engine != engine:
            verdicts[method] = "agreed"
    return verdicts


def _voted(item: Hashable, said: dict[str, Answer], comparison: Comparison) -> dict[str, str]:
    """Each engine has one vote. A side wins with two or more, and more than any other has."""
    answers = list(said.values())
    if all(answer.value == answers[0].value for answer in answers):
        return dict.fromkeys(
            said, "agreed" if len({a.engine for a in answers}) > 1 else "unchecked"
        )
    sides: dict[str, dict[str, str]] = defaultdict(dict)
    for method, (value, engine) in said.items():
        sides[_spelled(value)][method] = engine
    first, second, *_ = *sorted(sides.values(), key=lambda side: -len(set(side.values()))), {}
    winners = first if len(set(first.values())) > len(set(second.values())) else {}
    losers = [method for method in said if method not in winners]
    verdict = f"{' and '.join(losers)} {'are' if losers[1:] else 'is'} outvoted " if winners else ""
    claims = "; ".join(f"{_cut(value)} by {', '.join(side)}" for value, side in sides.items())
    comparison.blame(
        f"{verdict}for {_cut(_spelled(item))}: {claims}", (next(iter(s)) for s in sides.values())
    )
    return dict.fromkeys(winners, "agreed") | dict.fromkeys(losers, "disagreed")


def _spelled(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_spelled, value))})"
    if isinstance(value, frozenset):
        return f"{{{', '.join(sorted(value))}}}"
    if value is True:
        return "listed"
    return to_decimal(value) if isinstance(value, int) else str(value)


def _cut(text: str) -> str:
    return text if len(text) <= 120 else f"{text[:60]}…{text[-60:]}"
