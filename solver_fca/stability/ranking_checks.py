"""Judge rankings and bounds, under the selections that users give, by a full and exact ranking."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from solver_fca.contexts import Context
from solver_fca.core.bitsets import elements
from solver_fca.core.question import DEFINITION, WALK, Asking, Items, Judged, Scope
from solver_fca.lattice.methods.intersections import intents_by_extent
from solver_fca.lattice.miner import Miner
from solver_fca.runtime.budget import Budget
from solver_fca.stability.checks import CHOSEN
from solver_fca.stability.request import prepare
from solver_fca.stability.result import ConceptStability
from solver_fca.stability.whole_lattice import from_lattice

_FEW_CONCEPTS = 400  # which the definition can rank, by comparing every pair
_SELECTIONS: list[dict[str, Any]] = [
    {"top": 1},
    {"top": 2},
    {"top": 5},
    {"top": 3, "min_support": 3},
    {"min_log_stability": 1},
    {"min_log_stability": 0.7, "top": 4},
    {"min_support": 2},
    {},
    {"top": 2, "extensional": True},
    {"top": 3, "robustness": 0.25},
]


class Truth(NamedTuple):
    intent: tuple[str, ...]
    support: int
    generators: int | None
    log_stability: float


class Ranking(NamedTuple):
    """The rows that a selection must give, and the engine that says so."""

    selection: dict[str, Any]
    rows: Sequence[Truth | ConceptStability]
    engine: str


def supports(context: Context, _seed: int, budget: Budget) -> Scope | None:
    """A support that leaves few concepts; or if all are few, both a high support and 1."""
    height = len(context.objects)
    least = height
    while (
        least and Miner(context, 4 * least // 5).count_up_to(_FEW_CONCEPTS, budget) <= _FEW_CONCEPTS
    ):
        least = 4 * least // 5
    if least:
        rows = from_lattice(prepare(context, budget, min_support=least), budget).ranked()
        return Scope(data=[Ranking({"min_support": least}, list(rows), WALK)])
    wanted: list[dict[str, Any]] = [{"min_support": least} for least in (1, 3 * height // 5 + 2)]
    return Scope(
        data=[Ranking(one, _by_definition(context, budget, **one), DEFINITION) for one in wanted]
    )


def selections(context: Context, _seed: int, budget: Budget) -> Scope:
    if Miner(context).count_up_to(_FEW_CONCEPTS, budget) <= _FEW_CONCEPTS:
        rankings = [
            Ranking(one, _by_definition(context, budget, **one), DEFINITION)
            for one in _SELECTIONS + _by_name(context)
        ]
        return Scope(data=rankings)
    top = {"top": CHOSEN}
    rows = list(from_lattice(prepare(context, budget, top=CHOSEN), budget))
    return Scope(part=f"the {len(rows)} most stable concepts", data=[Ranking(top, rows, WALK)])


def _by_name(context: Context) -> list[dict[str, Any]]:
    names = context.attributes
    return [
        {"top": 2, "containing": names[-1:]},
        {"top": 2, "excluding": names[:1], "min_size": [0, 1]},
    ]


def _by_definition(
    context: Context,
    budget: Budget,
    top: int | None = None,
    min_log_stability: float | None = None,
    min_support: int = 0,
    extensional: bool = False,
    robustness: float = 0.5,
    containing: Sequence[str] = (),
    excluding: Sequence[str] = (),
    min_size: Sequence[int] = (0, 0),
) -> list[Truth]:
    """What is kept of an extent generates one subconcept, so these chances add up to one."""
    dropped, whole = (1 - Fraction(robustness)).as_integer_ratio()
    concepts = intents_by_extent(context, 0, budget).items()
    weights: dict[int, int] = {}
    ranked = []
    for extent, intent in sorted(concepts, key=lambda pair: pair[extensional].bit_count()):
        side = intent if extensional else extent
        size, support = side.bit_count(), extent.bit_count()
        lost = sum(
            w * dropped ** (size - s.bit_count()) for s, w in weights.items() if not s & ~side
        )
        weights[side] = whole**size - lost
        chance = Fraction(lost, whole**size)
        log = math.log2(chance.denominator) - math.log2(chance.numerator) if lost else math.inf
        count = weights[side] if whole == 2 else None
        row = Truth(context.attributes.names(elements(intent)), support, count, log)
        is_named = set(containing) <= set(row.intent) and set(excluding).isdisjoint(row.intent)
        if (
            is_named
            and len(row.intent) >= min_size[1]
            and support >= min_support
            and (size or (top, min_log_stability) == (None, None))
        ):
            ranked.append(((chance, -support, list(elements(intent))), row))
    most = 2.0 ** -(min_log_stability or 0)
    return [row for (chance, *_), row in sorted(ranked) if chance <= most][:top]


def ranking(ask: Asking, _context: Context, **limits: Any) -> Items:
    for selection, truths, engine in ask.scope.data:
        table = ask(**selection, **limits)
        rows = list(table.ranked() if hasattr(table, "ranked") else table)
        for rank, fault in enumerate(_faults(rows, truths), 1):
            is_open = rank <= len(rows) and rows[rank - 1].outcome == "tied" and not fault
            asked = "".join(f", {name}={value}" for name, value in (selection | limits).items())
            yield f"rank {rank}{asked}", None if is_open else Judged(engine, fault)


def bounds(ask: Asking, context: Context) -> Items:
    """Starve a method so that it can only bound."""
    for steps in 1, 100:
        yield from ranking(ask, context, work_limit=steps)


def _faults(rows: list[ConceptStability], truths: Sequence[Truth]) -> Iterator[str | None]:
    """For each rank. A row that is marked as tied claims its value, but not its place."""
    by_intent = {truth.intent: truth for truth in truths}
    for rank, row in enumerate(rows):
        truth = by_intent.get(row.intent)
        if truth and (fault := _wrong_value(row, truth)):
            yield fault
        elif row.outcome == "tied":
            yield None
        elif rank >= len(truths):
            yield f"{row.intent}, which is not selected"
        else:
            is_tie = row.outcome == "rounded" and not _wrong_value(row, truths[rank])
            is_right = is_tie or row.intent == truths[rank].intent
            yield None if is_right else f"{row.intent} in place of {truths[rank].intent}"
    yield from (f"nothing in place of {truth.intent}" for truth in truths[len(rows) :])


def _wrong_value(row: ConceptStability, truth: Truth) -> str | None:
    if row.generators not in (None, truth.generators):
        return f"a wrong count for {row.intent}"
    low, high = row.log_stability_bounds or (row.log_stability, row.log_stability)
    if low * (1 - 1e-12) - 1e-12 <= truth.log_stability <= high * (1 + 1e-12) + 1e-12:
        return None
    return f"a log-stability from {low} to {high} for {row.intent}, not {truth.log_stability}"
