from solver_fca.kernels.common.types cimport i32, u64

# A place in the hash table. The key is here too, so that a lookup costs one cache miss.
cdef struct Slot:
    u64 key
    i32 number  # of the token, or -1
