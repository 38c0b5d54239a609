from solver_fca.kernels.types cimport ConstInts, ConstWords, I32View, U8View, U64View


cdef object copied(const void* values, Py_ssize_t count, object dtype)
cdef ConstInts ints_of(I32View array) noexcept nogil
cdef ConstWords words_of(U64View array) noexcept nogil
cdef const void* bytes_of(U8View array) noexcept nogil
