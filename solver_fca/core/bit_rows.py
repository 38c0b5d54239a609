"""Rows as words of bits, in the order that lets the kernels merge neighbours."""

import numpy as np
from numpy.typing import NDArray

from solver_fca.core.sets import Indices, Int64s, Sets
from solver_fca.kernels.common import incidence
from solver_fca.runtime.budget import Budget

Words = NDArray[np.uint64]


def rarest_first(rows: Sets, columns: Indices, universe: int) -> Indices:
    frequency = np.bincount(rows.members, minlength=universe)
    return columns[np.argsort(frequency[columns], kind="stable")]


def bit_numbers(columns: Indices, universe: int) -> Indices:
    """For each element of the universe, its place among `columns`, or -1."""
    bits = np.full(universe, -1, np.int32)
    bits[columns] = np.arange(len(columns))
    return bits


def packed(rows: Sets, columns: Indices, universe: int, budget: Budget) -> Words:
    """A row of words for each set, in which bit k stands for `columns[k]`."""
    width = len(columns) // 64 + 1
    # They are copied to be sorted, and again by the kernel.
    budget.require_memory(8 * 8 * width * len(rows), "the rows as bits")
    words: Words = incidence.pack(rows.offsets, rows.members, bit_numbers(columns, universe), width)
    return words


def unpacked(words: Words, columns: Indices) -> Sets:
    """The inverse of `packed`. Members come in the order of `columns`."""
    return Sets(*incidence.unpack(words.ravel(), words.shape[1], columns))


def distinct_rows(words: Words) -> tuple[Int64s, Int64s]:
    """The first row of each kind, and how many there are of it."""
    rows = words.view(f"V{8 * words.shape[1]}") if words.shape[1] > 1 else words
    _, firsts, copies = np.unique(rows.ravel(), return_index=True, return_counts=True)
    return firsts, copies


def by_highest_bits(keys: Words, *others: Words) -> Words:
    """The rows of all the arrays side by side, sorted by `keys`, as one flat array."""
    return np.column_stack([keys, *others])[np.lexsort(keys.T)].ravel()
