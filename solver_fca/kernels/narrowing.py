"""Copy a concept's rows with its open bits numbered from zero."""

import cython
from cython.cimports.libcpp.bit import countr_zero
from cython.cimports.solver_fca.kernels.frame import Frame
from cython.cimports.solver_fca.kernels.types import Ints, Words, i32, i64, u64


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
        source: Words = arena + old.rows + at * (old.width + 2)
        target: Words = arena + frame.rows + at * (frame.width + 2)
        target[frame.width], target[frame.width + 1] = source[old.width], source[old.width + 1]
        for word in range(old.width):
            bits = source[word] & arena[old.open + word]
            while bits:
                bit = renumbering[64 * word + countr_zero(bits)]
                bits &= bits - 1
                target[bit >> 6] |= cython.cast(u64, 1) << (bit & 63)
