from libcpp.vector cimport vector

from solver_fca.kernels.common.types cimport ConstInts, ConstWords, I32View, U8View, U64View, i32, i64


cdef object copied(const void* values, Py_ssize_t count, object dtype)
cdef object drained(vector[i32]* values)
cdef ConstInts ints_of(I32View array) noexcept nogil
cdef ConstWords words_of(U64View array) noexcept nogil
cdef const void* bytes_of(U8View array) noexcept nogil

# Asks for memory that will be read soon, so that cache misses overlap.
cdef extern from *:
    void prefetch "__builtin_prefetch"(const void* address) noexcept nogil


cdef inline void prefetch_ahead(
    const i64* offsets, ConstInts members, ConstInts chosen, i64 index, i64 count
) noexcept nogil:
    """For a loop through some chosen sets, which is at this index: ask for those that come next."""
    prefetch(offsets + chosen[min(index + 24, count - 1)])
    prefetch(members + offsets[chosen[min(index + 12, count - 1)]])
