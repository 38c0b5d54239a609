"""Find the concepts of a context by the compiled Close-by-One search."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of, intents_of, with_objects
from solver_fca.core.lazy_sets import Intersections, LazySets
from solver_fca.core.listing import Stream
from solver_fca.core.sets import Indices, Sets
from solver_fca.kernels.lattice.recorders import IntentRecorder, Recorder
from solver_fca.lattice.ranked_rows import Purpose, RankedRows
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget

# Along an axis this short, even a search that is hardly pruned is the quicker one.
_SHORT_AXIS = 24


class Miner:
    """Finds the closed sets on one side of a context: its intents, or if `dual` its extents.

    The search sees `rows` and "columns", and finds the closed sets that lie in at least one row.
    The one other that there can be, the `full_set` of all columns, is added here.
    """

    def __init__(
        self,
        context: Context,
        min_support: int = 0,
        min_intent: int = 0,
        dual: bool | None = None,
        containing: Sequence[int] = (),
        excluding: Sequence[int] = (),
    ) -> None:
        self.context = context
        if containing:  # those concepts are all the concepts of the objects that have it
            context = with_objects(context, extents_of(context, Sets.of([containing]))[0])
        if dual is None:
            dual = not (containing or excluding) and _prefers_extents(
                context, min_support, min_intent
            )
        self.dual = dual
        self.rows = context.columns if dual else context.rows
        self._columns = context.rows if dual else context.columns
        self._excluding = excluding
        self.height, self.width = context.shape[::-1] if self.dual else context.shape
        self._min_support, self._min_size = (
            (min_intent, min_support) if self.dual else (min_support, min_intent)
        )
        has_full_row = self.height > 0 and self.rows.longest == self.width
        self.has_full_set = (
            not (has_full_row or self._min_support or excluding) and self.width >= self._min_size
        )

    @cached_property
    def _ranked(self) -> RankedRows:
        return RankedRows(self._columns, self.height, self._min_support, self._excluding)

    def ranked_for(self, purpose: Purpose, min_support: int = 1) -> RankedRows:
        least = max(self._min_support, min_support)
        return RankedRows(self._columns, self.height, least, self._excluding, purpose)

    def count(self, budget: Budget) -> int:
        budget.begin("counting concepts")
        count = self.has_full_set + len(self._top())
        for found in self._ranked.search(Recorder, self._min_size, budget):
            count += found
            budget.progress.done += found
        return count

    def count_up_to(self, most: int, budget: Budget) -> int:
        """The count, or some number above `most` as soon as that is passed."""
        count = self.has_full_set + len(self._top())
        for found in self._ranked.search(Recorder, self._min_size, budget.here()):
            if (count := count + found) > most:
                break
        return count

    def tables(self, budget: Budget) -> Stream[ConceptTable]:
        """All the concepts, in batches."""
        budget.begin("finding concepts")
        if top := self._top():
            yield self.table(top, np.array([self.height], np.int32), budget)
        for supports, sizes, ranks in self._ranked.search(IntentRecorder, self._min_size, budget):
            budget.progress.done += len(sizes)
            yield self.table(Sets.of_sizes(sizes, self._ranked.unrank(ranks)), supports, budget)
        full = self.full_set()
        yield self.table(full, np.zeros(len(full), np.int32), budget)

    def full_set(self) -> Sets:
        """The set of all columns if it is wanted and the kernel will not find it; else no set."""
        return Sets.of([range(self.width)] * self.has_full_set)

    def table(self, closed_sets: Sets, supports: Indices, budget: Budget) -> ConceptTable:
        if not self.dual:
            return ConceptTable(self.context, closed_sets, supports)
        intents: Sets
        if isinstance(closed_sets, LazySets):
            intents = LazySets(Intersections(self.context.rows, self.height, closed_sets, supports))
        else:
            budget.require_memory(4 * int(supports.sum()), "the concepts")
            intents = intents_of(self.context, closed_sets, budget)
        return ConceptTable(self.context, intents, closed_sets.sizes.astype(np.int32))

    def _top(self) -> Sets:
        """The closure of nothing, if it is wanted and the search will not find it."""
        ranked = self._ranked
        is_missed = not (ranked.is_empty or ranked.finds_top) and len(ranked.top) >= self._min_size
        return Sets.of([ranked.order[ranked.top]] * is_missed)


def _prefers_extents(context: Context, min_support: int, min_intent: int) -> bool:
    """Whether to close sets of objects. A threshold prunes best as a support, so it decides."""
    if max(min_support, min_intent) > 1 and min(context.shape) > _SHORT_AXIS:
        return min_support <= 1
    pairs_in_rows = np.square(context.rows.sizes, dtype=float).sum()
    pairs_in_columns = np.square(context.columns.sizes, dtype=float).sum()
    return bool(2 * pairs_in_columns < pairs_in_rows)
