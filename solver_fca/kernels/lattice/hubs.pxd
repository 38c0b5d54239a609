cimport cython
from libcpp.vector cimport vector

from solver_fca.kernels.common.types cimport ConstInts, I64View, i32, i64


cdef struct Span:
    ConstInts start
    ConstInts end


@cython.final
cdef class Hubs:
    cdef I64View offsets
    cdef ConstInts members
    cdef bint has_long_rows
    cdef i64 least_length
    cdef i64 work
    cdef vector[i32] relevant
    cdef vector[i32] shortened
    cdef vector[Span] long_rows

    cdef Span whole(self, i32 row) noexcept nogil
    cdef int choose(self, i32 seed, i32 horizon, ConstInts rows, i64 count) except -1 nogil
    cdef i64 cheapest_length(self, ConstInts rows, i64 count) noexcept nogil
    cdef i32 witness(self, i32 horizon) noexcept nogil
    cdef int read(self, i32 row, Span* span) except -1 nogil
