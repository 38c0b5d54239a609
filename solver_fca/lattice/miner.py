"""Prepare a context for the compiled Close-by-One search, and run it."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of, intents_of, with_objects
from solver_fca.core.listing import Stream
from solver_fca.core.sets import Indices, Sets
from solver_fca.kernels.common import incidence
from solver_fca.kernels.lattice.closed_sets import COUNT, SETS, TEST, ClosedSets, ConceptBatch
from solver_fca.lattice.result import ConceptTable
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.split_search import explore, explore_anywhere

# The whole context is loaded as rows of bits if they take at most this many words per cross.
_DENSE_WORDS_PER_CROSS = 1
# Along an axis this short, even a search that is hardly pruned is the quicker one.
_SHORT_AXIS = 24


class Miner:
    """Finds the closed sets on one side of a context: its intents, or if `dual` its extents.

    The kernel sees "rows" and "columns". Columns are ranked rarest first, which keeps subtrees
    small, and those too rare to matter are dropped. It finds the closed sets that lie in at least
    one row. The one other that there can be, the `full_set` of all columns, is added here.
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
        columns = context.rows if self.dual else context.columns
        self.height, self.width = context.shape[::-1] if self.dual else context.shape
        self._min_support, self._min_size = (
            (min_intent, min_support) if self.dual else (min_support, min_intent)
        )
        frequency = columns.sizes
        order = np.argsort(frequency, kind="stable")
        order = order[frequency[order] >= max(self._min_support, 1)]
        # Excluded columns come first and are no seeds, so the canonicity test rejects them.
        is_excluded = np.isin(order, excluding) if excluding else np.zeros(len(order), np.bool_)
        self._first_seed = int(np.count_nonzero(is_excluded))
        order = np.concatenate([order[is_excluded], order[~is_excluded]])
        self._is_empty = (
            self.height < max(self._min_support, 1) or self.height in frequency[list(excluding)]
        )
        self.order: Indices = order.astype(np.int32)
        self._full_columns = int(np.count_nonzero(frequency[order] == self.height))
        self._rows = suffix_sorted_rows(columns.take(order), self.height)
        has_full_row = self.height > 0 and self._rows.sizes.max() == self.width
        self.has_full_set = (
            not (has_full_row or self._min_support or excluding) and self.width >= self._min_size
        )

    def count(self, budget: Budget) -> int:
        budget.begin("counting concepts")
        count = int(self.has_full_set)
        for batch in self.search(COUNT, budget):
            count += batch.found
            budget.progress.done += batch.found
        return count

    def count_up_to(self, most: int, budget: Budget) -> int:
        """The count, or some number above `most` as soon as that is passed."""
        count = int(self.has_full_set)
        for batch in self.search(COUNT, budget.here()):
            if (count := count + batch.found) > most:
                break
        return count

    def tables(self, budget: Budget) -> Stream[ConceptTable]:
        """All the concepts, in batches."""
        budget.begin("finding concepts")
        for batch in self.search(SETS, budget):
            budget.progress.done += batch.found
            yield self.table(
                Sets.of_sizes(batch.sizes, self.unrank(batch.intents)), batch.supports, budget
            )
        full = self.full_set()
        yield self.table(full, np.zeros(len(full), np.int32), budget)

    def full_set(self) -> Sets:
        """The set of all columns if it is wanted and the kernel will not find it; else no set."""
        return Sets.of([range(self.width)] * self.has_full_set)

    def search(self, record: int, budget: Budget, salt: int = 0) -> Iterator[ConceptBatch]:
        """The kernel's batches, with columns by rank. Only a count is worth a cluster."""
        if self._is_empty:
            return
        ranks = len(self.order)
        is_dense = self.height * (ranks // 64) <= _DENSE_WORDS_PER_CROSS * len(self._rows.members)
        if is_dense and not self._first_seed:
            seeds, columns = range(-1, 0), Sets.of_sizes(np.zeros(ranks), [])
        else:
            seeds, columns = (
                range(self._first_seed, ranks - self._full_columns),
                self._rows.transposed(ranks),
            )
            if self._full_columns >= self._min_size:
                yield self._top()
        start = partial(
            ClosedSets, self._rows, columns, self._min_support, self._min_size, record, salt, seeds
        )
        yield from (
            explore_anywhere(start, budget) if record == COUNT else explore(start(budget), budget)
        )

    def unrank(self, members: Indices) -> Indices:
        """Turn ranks back into positions, in place."""
        incidence.relabel(members, self.order)
        return members

    def table(self, closed_sets: Sets, supports: Indices, budget: Budget) -> ConceptTable:
        if not self.dual:
            return ConceptTable(self.context, closed_sets, supports)
        budget.require_memory(4 * int(supports.sum()), "the concepts")
        intents = intents_of(self.context, closed_sets, budget)
        return ConceptTable(self.context, intents, closed_sets.sizes.astype(np.int32))

    def _top(self) -> ConceptBatch:
        """The batch for the closure of nothing, which lies above all the seeds."""
        intent = np.arange(len(self.order) - self._full_columns, len(self.order), dtype=np.int32)
        support, size, depth, core, tests = np.array(
            [[self.height], [len(intent)], [0], [-1], [0]], np.int32
        )
        return ConceptBatch(
            1,
            support,
            size,
            intent,
            depth,
            core,
            tests,
            np.zeros(1, np.uint64),
            np.zeros(0, TEST),
            size,
            intent[:0],
        )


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
