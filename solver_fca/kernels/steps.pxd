from solver_fca.kernels.types cimport i32


# In a test, a negative target is the complement of the first attribute that the closure gains.
cdef struct Step:
    i32 label
    i32 target

ctypedef Step* Steps
