"""The concepts that a picture shows, and their order."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.reduction import firsts
from solver_fca.core.ranking import require_top
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.lattice.miner import Miner
from solver_fca.runtime.budget import Budget
from solver_fca.stability.question import concept_stability
from solver_fca.stability.request import prepare
from solver_fca.stability.result import StabilityTable

LARGEST_WHOLE = 150
DEFAULT_TOP = 30
LARGEST_TOP = 500
# Shared by the concepts shown: about a second, where a listing allows an eighth of that.
_WORK_FOR_COUNTS = 1 << 30

Edge = tuple[int, int]


@dataclass(frozen=True)
class Poset:
    """Concepts, most stable first, and the pairs (upper, lower) with none of them in between.

    Attributes:
        is_whole: Whether they are the whole lattice.
        is_top: Whether they are the most stable of more that were selected.
        is_too_large: Whether that is only because those are too many to draw.
        is_selected: Whether options have left out some that may be more stable.
    """

    table: StabilityTable
    edges: list[Edge]
    is_whole: bool
    is_top: bool
    is_too_large: bool
    is_selected: bool

    def own_attributes(self) -> list[list[int]]:
        """Of each intent, what no concept above has."""
        return _reduced(self.table.concepts.intents, self.edges)

    def own_objects(self) -> list[list[int]]:
        """Of each extent, what no concept below has."""
        return _reduced(self.table.concepts.extents, [edge[::-1] for edge in self.edges])


def select(context: Context, top: int | None, options: dict[str, Any], budget: Budget) -> Poset:
    """`options` are those of `concept_stability`."""
    if top is not None and top > LARGEST_TOP:
        raise InputError(f"a picture holds at most {LARGEST_TOP} concepts, not {top}")
    require_top(top)
    most, request = top or LARGEST_WHOLE, prepare(context, budget, **options)
    if request.has_cuts:
        table = concept_stability(context, top=most + 1, budget=budget, **options)
        is_few = len(table) <= most
    elif request.intents is not None:
        is_few = len(request.intents) <= (top or LARGEST_TOP)
    else:
        is_few = request.selection.miner().count_up_to(most, budget) <= most
    if is_few:
        table = concept_stability(context, budget=budget, **options).ranked(budget=budget)
        table = table.take(firsts(table.concepts.intents))
    else:
        table = _most_stable(context, top or DEFAULT_TOP, options, budget)
    if not len(table):
        raise InputError("no concept is selected, so there is nothing to draw")
    is_whole = is_few and Miner(context).count_up_to(len(table), budget) == len(table)
    return Poset(
        table,
        _covers(table.concepts.intents),
        is_whole,
        not is_few,
        not (is_few or top),
        not request.selection.is_everything or request.intents is not None,
    )


def _most_stable(
    context: Context, top: int, options: dict[str, Any], budget: Budget
) -> StabilityTable:
    table = concept_stability(context, top=top, budget=budget, **options)
    outcomes = [row.outcome for row in table]
    # Tied concepts have had extra work already, and a recount would forget rivals that are hidden.
    if budget.work_limit or "bounded" not in outcomes or "tied" in outcomes:
        return table
    options = options | {"concepts": table.concepts.intent_names().tolist()}
    harder = Budget(work_limit=_WORK_FOR_COUNTS / top, budget=budget)
    recount = concept_stability(context, **options, budget=harder).ranked(budget=budget)
    return max(table, recount, key=lambda rows: sum(row.outcome == "exact" for row in rows))


def _covers(intents: Sets) -> list[Edge]:
    """The transitive reduction of inclusion. The lattice's own covers would skip hidden concepts.

    >>> _covers(Sets.of([[], [0], [0, 1, 2], [2]]))
    [(0, 1), (0, 3), (1, 2), (3, 2)]
    """
    sets = list(map(set, intents.tolist()))
    above = np.array([[upper < lower for lower in sets] for upper in sets])
    return [(upper, lower) for upper, lower in np.argwhere(above & ~(above @ above)).tolist()]


def _reduced(sets: Sets, inheritance: list[Edge]) -> list[list[int]]:
    own = list(sets)
    for source, heir in inheritance:
        own[heir] = own[heir][~np.isin(own[heir], sets[source])]
    return [members.tolist() for members in own]
