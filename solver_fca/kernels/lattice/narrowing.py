"""Copy a concept's rows with its open bits numbered from zero, so that they take fewer words.

    give each open bit the next number, and copy its label
    for each row: set the new bit of each open bit that it has, and copy its weight and key

Layout: both frames are in the walk's arena, as `frame.pxd` describes.
"""

import cython
from cython.cimports.libcpp.bit import countr_zero
from cython.cimports.solver_fca.kernels.common.types import Ints, Words, i32, i64, u64
from cython.cimports.solver_fca.kernels.lattice.frame import ROW_TAIL, Frame


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def renumber(
    arena: Words, old: Frame, frame: cython.pointer[Frame], renumbering: Ints
) -> cython.void:
    """Fill in the labels, rows, open bits and core of a `frame` whose places are already set."""
    frame.core = 0
    at: i64
    for at in range(frame.rows, frame.open + frame.width):
        arena[at] = 0
    bits: u64
    bit: i32
    word: i32
    at = 0
    for word in range(old.width):
        bits = arena[old.open + word]
        while bits:
            bit = 64 * word + countr_zero(bits)
            bits &= bits - 1
            renumbering[bit] = at
            arena[frame.labels + at] = arena[old.labels + bit]
            arena[frame.open + (at >> 6)] |= cython.cast(u64, 1) << (at & 63)
            frame.core += bit < old.core
            at += 1
    for at in range(frame.height):
        source: Words = arena + old.rows + at * (old.width + ROW_TAIL)
        target: Words = arena + frame.rows + at * (frame.width + ROW_TAIL)
        for word in range(ROW_TAIL):
            target[frame.width + word] = source[old.width + word]
        first: u64 = 0  # most often the only word, and quicker to gather in a register
        for word in range(old.width):
            bits = source[word] & arena[old.open + word]
            while bits:
                bit = renumbering[64 * word + countr_zero(bits)]
                bits &= bits - 1
                if frame.width == 1:
                    first |= cython.cast(u64, 1) << bit
                else:
                    target[bit >> 6] |= cython.cast(u64, 1) << (bit & 63)
        target[0] |= first
