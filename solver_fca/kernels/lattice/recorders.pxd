from solver_fca.kernels.common.types cimport i64
from solver_fca.kernels.lattice.walk cimport Walk


cdef class Recorder:
    cdef i64 found

    cdef int add(self, Walk walk) except -1 nogil
    cdef int add_failed_seed(self, Walk walk) except -1 nogil
