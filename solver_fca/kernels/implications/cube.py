"""Transforms over the cube of all subsets of m attributes. Each costs m · 2^m.

    for each bit, and each subset S without it:
        masks[S] &= masks[S + bit];  counts[S] += counts[S + bit]

Layout: both arrays have 2^m entries, and a subset's bits are its index.
"""

from typing import Any

import cython
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import U32Array, i64, u32

# Low bits are finished one piece at a time, while that piece is in the cache.
PIECE = cython.declare(i64, 1 << 13)


def fold_supersets(masks: U32Array, counts: U32Array, budget: Any) -> None:
    """Give each subset the intersection of its supersets' masks, and the sum of their counts."""
    meter: Meter = Meter(budget)
    size: i64 = masks.shape[0]
    piece: i64 = min(size, PIECE)
    start: i64 = 0
    with cython.nogil:
        while start < size:
            fold(cython.address(masks[start]), cython.address(counts[start]), 1, piece, meter)
            start += piece
        fold(cython.address(masks[0]), cython.address(counts[0]), piece, size, meter)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def fold(
    masks: cython.pointer[u32], counts: cython.pointer[u32], bit: i64, size: i64, meter: Meter
) -> cython.int:
    at: i64
    while bit < size:
        start: i64 = 0
        while start < size:
            for at in range(start, start + bit):
                masks[at] &= masks[at + bit]
            for at in range(start, start + bit):
                counts[at] += counts[at + bit]
            start += 2 * bit
        meter.spend(size)
        bit *= 2
    return 0


def keep_first_gains(masks: U32Array, budget: Any) -> None:
    """Clear from each mask what a subset with one bit fewer has. Masks must be monotone."""
    meter: Meter = Meter(budget)
    subset: i64
    with cython.nogil:
        # Going down, the smaller subsets have not been changed yet.
        for subset in range(masks.shape[0] - 1, 0, -1):
            gained: u32 = masks[subset]
            rest: i64 = subset
            while rest:
                gained &= ~masks[subset ^ (rest & -rest)]
                rest &= rest - 1
            masks[subset] = gained
            if not subset & 4095:
                meter.spend(16 * 4096)
