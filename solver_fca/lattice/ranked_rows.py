"""One side of a context, arranged for the compiled Close-by-One search."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any

import numpy as np

from solver_fca.core.sets import Indices, Int64s, Sets
from solver_fca.kernels.common import incidence
from solver_fca.kernels.lattice.chains import chain_heads
from solver_fca.kernels.lattice.closed_sets import ClosedSets
from solver_fca.kernels.lattice.recorders import Recorder
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.split_search import explore, explore_anywhere

# The whole context is loaded as rows of bits if they take at most this many words per cross.
_DENSE_WORDS_PER_CROSS = 1
# Chains save steps, and slow the search. They pay if they are this long on average.
_LONG_CHAIN = 2.0


class Purpose(Enum):
    """What a search is for, which decides the failed canonicity tests that it must not skip."""

    CONCEPTS = auto()  # none
    STEPS = auto()  # those that gain nothing before the chain of the first core on the path
    MOVES = auto()  # all


class RankedRows:
    """Rows over the ranks of the columns, without the columns that are too rare to matter.

    Columns are ranked rarest first, which keeps subtrees small. For the sake of steps, long chains
    of columns, each within the next, are kept together instead.

    Attributes:
        order: The column of each rank.
        chain_starts: For each rank, the first of its chain.
        rows: Sorted so that those which agree from a rank on adjoin.
        row_order: The position of each of those among the rows as given.
        top: The ranks that every row has.
        finds_top: Whether the search starts from all the rows, and not from each column's.
        is_empty: Whether the search finds nothing, not even the top.
    """

    def __init__(
        self,
        columns: Sets,
        height: int,
        min_support: int,
        excluding: Sequence[int] = (),
        purpose: Purpose = Purpose.CONCEPTS,
    ) -> None:
        self._purpose = purpose
        self._min_support = max(min_support, 1)
        frequency = columns.sizes
        order = np.argsort(frequency, kind="stable").astype(np.int32)
        order = order[frequency[order] >= self._min_support]
        # Excluded columns come first and are no seeds, so the canonicity test rejects them.
        is_excluded = np.isin(order, excluding) if excluding else np.zeros(len(order), np.bool_)
        self._first_seed = int(np.count_nonzero(is_excluded))
        order = np.concatenate([order[is_excluded], order[~is_excluded]])
        ranked = columns.take(order)
        words = height * (len(order) // 64)
        is_dense = words <= _DENSE_WORDS_PER_CROSS * len(ranked.members)
        self.finds_top = is_dense and not self._first_seed
        self.chain_starts = np.arange(len(order), dtype=np.int32)
        if purpose is Purpose.STEPS and self.finds_top:
            heads = chain_heads(ranked.offsets, ranked.members)
            lengths = np.bincount(heads)
            if len(heads) >= _LONG_CHAIN * np.count_nonzero(lengths):
                by_chain = np.lexsort([heads, -lengths[heads]])  # fewer tests fail in a short end
                order, ranked = order[by_chain], ranked.take(by_chain)
                starts = np.flatnonzero(np.diff(heads[by_chain], prepend=-1)).astype(np.int32)
                self.chain_starts = np.repeat(starts, np.diff(starts, append=len(order)))
        self.order: Indices = order
        self.rows, self.row_order = suffix_sorted_rows(ranked, height)
        self.top = np.flatnonzero(frequency[order] == height).astype(np.int32)
        self.is_empty = height < self._min_support or height in frequency[list(excluding)]

    def search(
        self, recorder: Callable[[], Recorder], min_size: int, budget: Budget, salt: int = 0
    ) -> Iterator[Any]:
        """The recorder's batches, with columns by rank. Only a count is worth a cluster."""
        if self.is_empty:
            return iter(())
        ranks = len(self.order)
        if self.finds_top:
            seeds, columns = range(-1, 0), Sets.of_sizes(np.zeros(ranks), [])
        else:
            seeds = range(self._first_seed, ranks - len(self.top))
            columns = self.rows.transposed(ranks)
        horizons = {Purpose.STEPS: self.chain_starts, Purpose.MOVES: np.zeros(ranks, np.int32)}
        wanted = self._min_support, min_size, recorder, horizons.get(self._purpose), salt
        start = partial(ClosedSets, self.rows, columns, *wanted, seeds)
        if recorder is Recorder:
            return explore_anywhere(start, budget)
        return explore(start(budget), budget)

    def unrank(self, members: Indices) -> Indices:
        """Turn ranks back into positions, in place."""
        incidence.relabel(members, self.order)
        return members


def suffix_sorted_rows(columns: Sets, height: int) -> tuple[Sets, Int64s]:
    """These columns' rows, so that those which agree from a column on adjoin; and their order."""
    order = incidence.order_by_suffix(columns.offsets, columns.members, height)
    return columns.transposed(height).take(order), order
