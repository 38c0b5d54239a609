from solver_fca.kernels.common.types cimport i32, i64


# A set of attributes whose moves, from `next` to `stop`, are still to be tried.
cdef struct Node:
    i64 next
    i64 stop
    i32 state         # its closure
    i32 size
    i32 premise_size  # -1 while it is a premise; else how many of its attributes the premise has


cdef enum:
    KEYS, PROPER, MIN_MAX, LUXENBURGER, ALL
