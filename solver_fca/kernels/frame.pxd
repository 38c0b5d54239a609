from solver_fca.kernels.types cimport i32, i64


# A concept that still has children to visit. The i64 fields are places in the arena.
cdef struct Frame:
    i64 labels    # the attribute behind each bit
    i64 rows      # `height` rows, each `width` words of bits, a weight and a key
    i64 open      # the bits that are outside the intent and may yet enter it
    i64 children  # the bits that lead to children not yet visited
    i64 tallies   # from bit `core` on: support, key, first word of the closure, and rows
    i64 end
    i32 height
    i32 width
    i32 core
    i32 intent_size
