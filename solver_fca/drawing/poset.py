"""The concepts that a picture shows, and their order."""

from contextlib import closing
from dataclasses import dataclass

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.sets import Sets
from solver_fca.errors import InputError
from solver_fca.lattice.miner import Miner
from solver_fca.runtime.budget import Budget
from solver_fca.stability.question import concept_stability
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
        is_too_large: Whether they are a selection that nobody asked for.
    """

    table: StabilityTable
    edges: list[Edge]
    is_whole: bool
    is_too_large: bool

    def own_attributes(self) -> list[list[int]]:
        """Of each intent, what no concept above has."""
        return _reduced(self.table.concepts.intents, self.edges)

    def own_objects(self) -> list[list[int]]:
        """Of each extent, what no concept below has."""
        return _reduced(self.table.concepts.extents, [edge[::-1] for edge in self.edges])


def select(context: Context, top: int | None, budget: Budget) -> Poset:
    if top is not None and top > LARGEST_TOP:
        raise InputError(f"a picture holds at most {LARGEST_TOP} concepts, not {top}")
    is_whole = _has_at_most(context, LARGEST_WHOLE if top is None else top, budget)
    if is_whole:
        table = concept_stability(context, budget=budget).ranked(budget=budget)
    else:
        table = _most_stable(context, DEFAULT_TOP if top is None else top, budget)
    return Poset(table, _covers(table.concepts.intents), is_whole, top is None and not is_whole)


def _has_at_most(context: Context, limit: int, budget: Budget) -> bool:
    """Whether the lattice has no more concepts than this. The search stops once it has."""
    found = 0
    with closing(Miner(context).tables(budget)) as batches:
        for batch in batches:
            found += len(batch)
            if found > limit:
                return False
    return True


def _most_stable(context: Context, top: int, budget: Budget) -> StabilityTable:
    table = concept_stability(context, top=top, budget=budget)
    outcomes = [row.outcome for row in table]
    # Tied concepts have had extra work already, and a recount would forget rivals that are hidden.
    if budget.work_limit or "bounded" not in outcomes or "tied" in outcomes:
        return table
    intents = table.concepts.intent_names().tolist()
    harder = Budget(work_limit=_WORK_FOR_COUNTS / top, budget=budget)
    recount = concept_stability(context, concepts=intents, budget=harder).ranked(budget=budget)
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
