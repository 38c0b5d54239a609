from solver_fca.kernels.common.types cimport i32


# Adding `attribute` to an intent leads to the intent `target`.
cdef struct Move:
    i32 attribute
    i32 target
