from libcpp.vector cimport vector

from solver_fca.kernels.common.types cimport ConstInts, ConstWords, I32View, U8View, U64View, i32


cdef object copied(const void* values, Py_ssize_t count, object dtype)
cdef object drained(vector[i32]* values)
cdef ConstInts ints_of(I32View array) noexcept nogil
cdef ConstWords words_of(U64View array) noexcept nogil
cdef const void* bytes_of(U8View array) noexcept nogil

# Asks for memory that will be read soon, so that cache misses overlap.
cdef extern from *:
    void prefetch "__builtin_prefetch"(const void* address) noexcept nogil
