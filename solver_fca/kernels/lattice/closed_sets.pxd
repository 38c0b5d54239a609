from solver_fca.kernels.common.types cimport i32


# How the rows of the current seed use an attribute.
cdef struct Use:
    i32 support
    i32 only_group  # -1 if several have it
    i32 bit         # -1 if it gets none
