"""Check an experiment's answers, and rank its methods as a SAT competition would."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solver_fca.core.arguments import public
from solver_fca.core.columns import objects
from solver_fca.core.listing import Records
from solver_fca.errors import InputError
from solver_fca.experiments.questions import METHODS, REFERENCE
from solver_fca.experiments.records import CRASHED, FILES, FINISHED, Record

CHECKED, UNCHECKED, DISAGREED = "checked", "unchecked", "disagreed"
SOLVED = CHECKED, UNCHECKED


class Standing(NamedTuple):
    """How one method fared, counted in instances.

    Attributes:
        solved: Answered in time and not contradicted. Nothing confirmed `unchecked` of them.
        par2: The mean time in seconds, with twice the limit for an instance that is not solved.
        growth: The fitted factor on the time for each unit of size.
    """

    method: str
    solved: int
    unchecked: int
    disagreed: int
    timed_out: int
    out_of_memory: int
    refused: int
    crashed: int
    spared: int
    par2: float | None
    growth: float | None


@dataclass(frozen=True, eq=False, repr=False)
class Summary(Records[Standing]):
    """A row for each method, the least PAR-2 first.

    Attributes:
        runs: Each record, with its verdict if it has an answer, and otherwise its outcome.
        disagreements: A sentence for each instance that has more than one answer.
        notes: Skipped methods, crashes, and whatever else bears on the numbers.
    """

    ROW = Standing
    runs: list[tuple[Record, str]]
    disagreements: list[str]
    notes: list[str]


@public
def summarise(
    records: Sequence[Record],
    instances: Collection[tuple[int, int]] | None = None,
    methods: Sequence[str] | None = None,
    notes: Sequence[str] = (),
) -> Summary:
    """The summary of one experiment's records, or of some (size, seed) pairs and methods.

    The methods that are left out still check those that are in.
    """
    if not records:
        raise InputError("there are no records to summarise")
    if others := [record.setup for record in records if record.setup != records[0].setup]:
        raise InputError(
            f"the records are of several experiments, such as {records[0].setup} and {others[0]}; "
            "choose one by its family and options"
        )
    if methods is None:
        present = dict.fromkeys(record.method for record in records if record.method != REFERENCE)
        usual = [method for method in METHODS.get(records[0].question, ()) if method in present]
        methods = list(dict.fromkeys([*usual, *present]))
    instances = None if instances is None else set(instances)
    by_instance: defaultdict[tuple[int, int], dict[str, Record]] = defaultdict(dict)
    for record in records:
        if instances is None or record.instance in instances:
            by_instance[record.instance][record.method] = record
    runs, disagreements = [], []
    for (size, seed), found in sorted(by_instance.items()):
        answers = _answers(found.values())
        runs += [(r, _verdict(r, answers)) for r in found.values() if r.method in methods]
        if len(set(answers.values())) > 1:
            place = "".join(records[0].setup.files[size - 1 : size]) or f"size {size}, seed {seed}"
            disagreements.append(f"{place}: {_dispute(answers)}")
    tried = {record.instance for record, _ in runs}
    standings = [_standing(method, runs, tried, records) for method in methods]
    standings.sort(key=lambda row: math.inf if row.par2 is None else row.par2)
    return Summary(
        objects(standings), runs, disagreements, [*notes, *_by_file(runs), *_caveats(runs)]
    )


_CLOSED_FORM, _DIRECT_COUNT = "the closed form", "the direct count"


def _answers(records: Collection[Record]) -> dict[str, str]:
    """One instance's answers, by who gave them."""
    answers = {}
    for record in records:
        if record.known is not None:
            answers[_CLOSED_FORM] = record.known
        if record.answer is not None:
            answers[_DIRECT_COUNT if record.method == REFERENCE else record.method] = record.answer
    return answers


def _verdict(record: Record, answers: dict[str, str]) -> str:
    if record.outcome != FINISHED:
        return record.outcome
    # With a reference the wrong method is known. Without one, no majority is trusted.
    references = [answers[name] for name in (_CLOSED_FORM, _DIRECT_COUNT) if name in answers]
    witnesses = references or [answer for name, answer in answers.items() if name != record.method]
    if not witnesses:
        return UNCHECKED
    return CHECKED if set(witnesses) == {record.answer} else DISAGREED


def _dispute(answers: dict[str, str]) -> str:
    camps = defaultdict(list)
    for name, answer in answers.items():
        camps[answer].append(name)
    return ", but ".join(f"{answer} by {', '.join(names)}" for answer, names in camps.items())


def _standing(
    method: str,
    runs: list[tuple[Record, str]],
    instances: set[tuple[int, int]],
    records: Sequence[Record],
) -> Standing:
    own = [(record, verdict) for record, verdict in runs if record.method == method]
    tally = Counter(verdict for _, verdict in own)
    tried = [r for r in records if r.method == method]
    untried = instances - {r.instance for r, _ in own}
    tally["spared"] = sum(any(r.rules_out(size) for r in tried) for size, _ in untried)
    solved = [(r.size, r.seconds) for r, verdict in own if verdict in SOLVED and r.seconds]
    total = tally.total()
    penalty = 2 * records[0].time_limit * (total - len(solved))
    return Standing(
        method,
        len(solved),
        **{name: tally[name] for name in Standing._fields[2:-2]},
        par2=(sum(seconds for _, seconds in solved) + penalty) / total if total else None,
        growth=None if records[0].family == FILES else growth(solved),
    )


def growth(times: Sequence[tuple[int, float]]) -> float | None:
    """The b of a least-squares fit of log(a·b^size) to the logarithms of the times.

    Fixed costs flatten the small sizes, so it takes the larger half, and at least three.

    >>> round(growth([(1, 5.0), (2, 4.0), (4, 16.0), (5, 32.0)]), 9)
    2.0
    """
    sizes = sorted({size for size, _ in times})
    if len(sizes) < 3:
        return None
    least = sizes[min(len(sizes) // 2, len(sizes) - 3)]
    points = [(size, math.log(seconds)) for size, seconds in times if size >= least]
    fit = statistics.linear_regression([x for x, _ in points], [y for _, y in points])
    return math.exp(fit.slope)


def _by_file(runs: list[tuple[Record, str]]) -> Iterator[str]:
    """Files are no series, so each one's times are worth a line."""
    for size, name in enumerate(runs[0][0].setup.files if runs else [], 1):
        times = [
            f"{r.method} {r.seconds:.3g} s"
            if r.seconds
            else f"{r.method} {r.outcome.replace('_', ' ')}"
            for r, _ in runs
            if r.size == size
        ]
        if times:
            yield f"{name}: {', '.join(times)}"


def _caveats(runs: list[tuple[Record, str]]) -> Iterator[str]:
    crashes = {record.method: record for record, verdict in reversed(runs) if verdict == CRASHED}
    for record in crashes.values():
        yield f"{record.method} on size {record.size}, seed {record.seed}: {record.message}"
    conditions = {
        (r.threads, r.runs_at_once, *sorted(v for v in r.versions.items() if v[0] != r.method))
        for r, _ in runs
    }
    if len(conditions) > 1:
        yield "the times were taken with different --jobs, machines or versions"
