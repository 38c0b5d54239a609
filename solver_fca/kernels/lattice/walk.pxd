cimport cython
from libcpp.vector cimport vector

from solver_fca.kernels.lattice.frame cimport Frame
from solver_fca.kernels.common.types cimport ConstInts, i32, i64, u64


# What adding `attribute` to an intent leads to.
cdef struct Test:
    i32 attribute
    i32 gained    # the first attribute that the closure gains: `attribute` itself for a child
    u64 key


@cython.final
cdef class Walk:
    cdef object budget
    cdef object horizon_array
    cdef ConstInts horizons
    cdef i64 min_support
    cdef i64 min_size
    cdef vector[u64] arena
    cdef vector[Frame] frames
    cdef vector[i32] renumbering
    cdef Frame frame
    cdef i32 least_label
    cdef i32 first_depth

    cdef i64 support
    cdef u64 key
    cdef i32 depth
    cdef i32 core
    cdef vector[i32] intent
    cdef i32 inherited
    cdef vector[Test] tests
    cdef i64 work

    cdef int load(self, i64 height, const i32* labels, i64 size) except -1 nogil
    cdef u64* row(self, i64 index) noexcept nogil
    cdef int start(self, i32 core) except -1 nogil
    cdef int advance(self) except -1 nogil
    cdef bint is_waiting(self) noexcept
    cdef i32 waiting(self, Frame frame) noexcept
    cdef Walk split(self)
    cdef int reserve(self, i64 words) except -1 nogil
    cdef int descend(self, i32 bit) except -1 nogil
    cdef i32 horizon(self, i32 core) noexcept nogil
    cdef int close(self) except -1 nogil
    cdef int narrow(self, i32 size) except -1 nogil
    cdef int expand(self) except -1 nogil
