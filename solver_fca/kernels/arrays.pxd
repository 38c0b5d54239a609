cdef object copied(const void* values, Py_ssize_t count, object dtype)
