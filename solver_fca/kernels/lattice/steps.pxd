from solver_fca.kernels.common.types cimport i32


cdef struct Step:
    i32 source
    i32 target

ctypedef Step* Steps
