"""The canonical basis by the compiled search for pseudo-intents."""

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.bit_rows import by_highest_bits, packed, rarest_first, unpacked
from solver_fca.implications.result import BasisTable
from solver_fca.kernels.implications.basis import pseudo_intents
from solver_fca.runtime.budget import Budget


def basis(context: Context, budget: Budget) -> BasisTable:
    budget.begin("finding pseudo-intents")
    size = len(context.attributes)
    order = rarest_first(context.rows, np.arange(size, dtype=np.int32), size)
    rows = packed(context.rows, order, size, budget)
    weights = np.ones(len(rows), np.uint64)
    words, supports = pseudo_intents(by_highest_bits(rows, weights), size, budget)
    premises, closures = words.reshape(-1, 2, rows.shape[1]).transpose(1, 0, 2)
    budget.require_memory(2 * 4 * int(np.bitwise_count(words).sum(dtype=np.int64)), "the basis")
    left = unpacked(premises, order).normalised()
    right = unpacked(closures & ~premises, order).normalised()
    return BasisTable(context.attributes, left, right, supports)
