from solver_fca.kernels.common.types cimport i32, i64


# A set of attributes that may still grow into a premise. The i64 fields are places in the arena.
cdef struct Node:
    i64 rows
    i64 ends      # where each class of rows ends: the extent, then each member's critical rows
    i64 children  # for each attribute worth adding: its bit, then the conclusions still open to it
    i64 end
    i32 child_count
    i32 next_child
    i32 last_child
