from solver_fca.kernels.common.types cimport i32, i64, u64


# Rows of the current seed that agree after it. What they all have ends at `end`.
cdef struct Group:
    i64 end
    u64 key
    i32 weight
    bint is_unique

# How those groups use an attribute.
cdef struct Use:
    i32 support
    i32 place  # the last group that has it; later its bit, or the spare one if it gets none
