"""Prepare a context for the compiled Close-by-One search, and run it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.exploration import explore
from solver_fca.kernels import incidence
from solver_fca.kernels.closed_sets import COUNT, SETS, TEST, ClosedSets
from solver_fca.lattice.table import ConceptTable
from solver_fca.results.listing import Stream
from solver_fca.sets import Indices, Sets

# The whole context is loaded as rows of bits if they take at most this many words per cross.
_DENSE_WORDS_PER_CROSS = 1
# Along an axis this short, even a search that is hardly pruned is the quicker one.
_SHORT_AXIS = 24


class Miner:
    """Finds the closed sets on one side of a context: its intents, or if `dual` its extents.

    The kernel sees "rows" and "columns". Columns are ranked rarest first, which keeps subtrees
    small, and those too rare to matter are dropped. It finds the closed sets that lie in at least
    one row. The one other that there can be, all the columns, is the `floor`.
    """

    def __init__(
        self, context: Context, min_support: int = 0, min_intent: int = 0, dual: bool | None = None
    ) -> None:
        self.context = context
        self.dual = _prefers_extents(context, min_support, min_intent) if dual is None else dual
        columns = context.rows if self.dual else context.columns
        self.height, self.width = context.shape[::-1] if self.dual else context.shape
        self._min_support, self._min_size = (
            (min_intent, min_support) if self.dual else (min_support, min_intent)
        )
        frequency = columns.sizes
        order = np.argsort(frequency, kind="stable")
        order = order[frequency[order] >= max(self._min_support, 1)]
        self.order: Indices = order.astype(np.int32)
        self._full_columns = int(np.count_nonzero(frequency[order] == self.height))
        self._rows = suffix_sorted_rows(columns.take(order), self.height)
        has_full_row = self.height > 0 and self._rows.sizes.max() == self.width
        self.has_floor = not has_full_row and not self._min_support and self.width >= self._min_size

    def count(self, budget: Budget) -> int:
        budget.begin("counting concepts")
        count = int(self.has_floor and budget.share.is_first)
        for found in self.search(COUNT, budget):
            count += found
            budget.progress.done += found
        return count

    def tables(self, budget: Budget) -> Stream[ConceptTable]:
        """All the concepts, in batches."""
        budget.begin("finding concepts")
        for supports, sizes, members in self.search(SETS, budget):
            budget.progress.done += len(supports)
            yield self.table(Sets.of_sizes(sizes, self.unrank(members)), supports, budget)
        floor = self.floor()
        yield self.table(floor, np.zeros(len(floor), np.int32), budget)

    def floor(self) -> Sets:
        """The set of all columns if it is wanted and the kernel will not find it; else no set."""
        return Sets.of([range(self.width)] * self.has_floor)

    def search(self, record: int, budget: Budget, salt: int = 0) -> Iterator[Any]:
        """The kernel's batches, as `ClosedSets.advance` describes them, with columns by rank."""
        if self.height < max(self._min_support, 1):
            return
        ranks = len(self.order)
        if self.height * (ranks // 64) <= _DENSE_WORDS_PER_CROSS * len(self._rows.members):
            seeds, columns = range(-1, 0), Sets.of_sizes(np.zeros(ranks), [])
        else:
            seeds, columns = range(ranks - self._full_columns), self._rows.transposed(ranks)
            if self._full_columns >= self._min_size and budget.share.is_first:
                yield self._top(record)
        search = ClosedSets(
            self._rows, columns, self._min_support, self._min_size, record, salt, budget, seeds
        )
        yield from explore(search, budget)

    def unrank(self, members: Indices) -> Indices:
        """Turn ranks back into positions, in place."""
        incidence.relabel(members, self.order)
        return members

    def table(self, closed_sets: Sets, supports: Indices, budget: Budget) -> ConceptTable:
        if not self.dual:
            return ConceptTable(self.context, closed_sets, supports)
        budget.require_memory(4 * int(supports.sum()), "the concepts")
        intents = self.context.intents(closed_sets, budget)
        return ConceptTable(self.context, intents, closed_sets.sizes.astype(np.int32))

    def _top(self, record: int) -> Any:
        """The batch for the closure of nothing, which lies above all the seeds."""
        if record == COUNT:
            return 1
        full = range(len(self.order) - self._full_columns, len(self.order))
        batch = [np.array(column, np.int32) for column in ([self.height], [len(full)], full)]
        if record == SETS:
            return batch
        depth, core, tests = np.array([[0], [-1], [0]], np.int32)
        return [*batch, depth, core, np.zeros(1, np.uint64), tests, np.zeros(0, TEST)]


def suffix_sorted_rows(columns: Sets, height: int) -> Sets:
    """The rows of these columns, ordered so that those which agree from a column on adjoin."""
    order = incidence.order_by_suffix(columns.offsets, columns.members, height)
    return columns.transposed(height).take(order)


def _prefers_extents(context: Context, min_support: int, min_intent: int) -> bool:
    """Whether to close sets of objects. A threshold prunes best as a support, so it decides."""
    if max(min_support, min_intent) > 1 and min(context.shape) > _SHORT_AXIS:
        return min_support <= 1
    pairs_in_rows = np.square(context.rows.sizes, dtype=float).sum()
    pairs_in_columns = np.square(context.columns.sizes, dtype=float).sum()
    return bool(2 * pairs_in_columns < pairs_in_rows)
