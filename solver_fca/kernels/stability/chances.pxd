from solver_fca.kernels.common.types cimport i32


cdef struct Chance:
    double value
    double error
    i32 scale
    i32 support
