cimport cython
from libcpp.vector cimport vector

from solver_fca.kernels.common.meter cimport Meter
from solver_fca.kernels.common.types cimport Words, i32, i64, u64


@cython.final
cdef class FoundRules:
    cdef Meter meter
    cdef i64 width
    cdef i64 members
    cdef vector[u64] words
    cdef vector[i32] supports

    cdef int add(self, Words premise, Words closure, i32 support) except -1 nogil


@cython.final
cdef class Clashes:
    cdef FoundRules rules
    cdef vector[vector[u64]] partners

    cdef bint add(self, Words top, Words premise, Words everything, i32 support) except -1 nogil
    cdef bint arise(self, Words intent, Words grown) noexcept nogil
