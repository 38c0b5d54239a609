"""A cover of the crosses, as columns."""

from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import closures_of
from solver_fca.core.columns import Field
from solver_fca.core.listing import Listing
from solver_fca.core.sets import Indices, Int64s, Sets
from solver_fca.errors import SolverError
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget


class Request(NamedTuple):
    """`crosses` is how many must be covered."""

    context: Context
    crosses: int

    @property
    def is_whole(self) -> bool:
        return self.crosses == self.context.crosses


class Factor(NamedTuple):
    """A concept, and the crosses that it and the factors before it cover."""

    extent: tuple[str, ...]
    intent: tuple[str, ...]
    covered: int


@dataclass(frozen=True, eq=False, repr=False)
class FactorTable(Listing[Factor]):
    """Concepts that cover the crosses.

    Attributes:
        is_minimum: Whether it is proved that fewer would not do.
        lower_bound: A number of factors that is proved necessary, or 0.
    """

    ROW = Factor
    concepts: ConceptTable
    covered: Int64s
    is_minimum: bool
    lower_bound: int

    @classmethod
    def verified(
        cls, request: Request, intents: Sets, lower_bound: int, budget: Budget
    ) -> "FactorTable":
        """Count anew, from the context alone, what the concepts cover."""
        context = request.context
        concepts = ConceptTable.of_intents(context, intents, budget)
        left, gains = list(context.columns.bitsets), []
        for extent, intent in budget.watching(
            zip(concepts.extents.bitsets, intents.tolist(), strict=True), 10
        ):
            gains.append(sum((left[m] & extent).bit_count() for m in intent))
            for attribute in intent:
                left[attribute] &= ~extent
        if (
            sum(gains) < request.crosses
            or closures_of(context, intents, budget) != concepts.intents
        ):
            raise SolverError("the factors that were found are no cover by concepts")
        return cls(
            concepts, np.cumsum(gains, dtype=np.int64), len(intents) == lower_bound, lower_bound
        )

    def fields(self) -> list[Field]:
        return [*self.concepts.fields(), Field("covered", self.covered)]

    def _bulk(self) -> Indices:
        return self.concepts.supports


def largest_gain_first(context: Context, intents: Sets, budget: Budget) -> Sets:
    """The order in which a cover explains most soonest, without the factors that add nothing."""
    extents = ConceptTable.of_intents(context, intents, budget).extents.bitsets
    left, members = list(context.columns.bitsets), intents.tolist()

    def gain(at: int) -> int:
        return sum((left[m] & extents[at]).bit_count() for m in members[at])

    order, queue = [], sorted((-gain(at), at) for at in range(len(intents)))
    while queue:
        budget.check()
        stale, at = heappop(queue)
        if (now := gain(at)) < -stale:  # gains only fall, so the first that has not is the largest
            heappush(queue, (-now, at))
        elif now:
            order.append(at)
            for attribute in members[at]:
                left[attribute] &= ~extents[at]
    return intents.take(order)
