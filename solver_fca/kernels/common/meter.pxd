from solver_fca.kernels.common.types cimport i64


cdef class Meter:
    cdef object budget
    cdef i64 credit
    cdef i64 finished

    cdef int spend(self, i64 work) except -1 nogil
