"""The canonical basis by the compiled search for pseudo-intents."""

import math

import numpy as np

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import closures_of
from solver_fca.core.bit_rows import by_highest_bits, packed, rarest_first
from solver_fca.core.lazy_sets import Bits, LazySets
from solver_fca.core.sets import Sets
from solver_fca.implications.result import BasisTable
from solver_fca.kernels.implications.basis import pseudo_intents
from solver_fca.runtime.budget import GIGABYTE, Budget


def basis(context: Context, budget: Budget) -> BasisTable:
    budget.begin("finding pseudo-intents")
    size = len(context.attributes)
    _require_room_for_clashes(context, budget)
    order = rarest_first(context.rows, np.arange(size, dtype=np.int32), size)
    rows = packed(context.rows, order, size, budget)
    weights = np.ones(len(rows), np.uint64)
    words, supports = pseudo_intents(by_highest_bits(rows, weights), size, budget)
    premises, closures = words.reshape(-1, 2, rows.shape[1]).transpose(1, 0, 2)
    closures &= ~premises
    left, right = (LazySets(Bits.of(side, order)) for side in (premises, closures))
    return BasisTable(context.attributes, left, right, supports)


def _require_room_for_clashes(context: Context, budget: Budget) -> None:
    """Refuse at once what the search would refuse only at its end.

    Two attributes that imply no others, and never occur together, are a premise that implies all.
    """
    size, together = len(context.attributes), np.square(context.rows.sizes, dtype=float).sum() / 2
    if 8 * size * (math.comb(size, 2) - together) > budget.memory_limit * GIGABYTE:
        closures = closures_of(context, Sets.of([[], *np.arange(size)[:, None]]), budget).sizes
        pairs = math.comb(int(np.count_nonzero(closures == closures[0] + 1)), 2) - together
        budget.require_memory(int(8 * size * max(pairs, 0)), "the basis, written out,")
