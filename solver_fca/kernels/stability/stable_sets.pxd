from solver_fca.kernels.common.types cimport i32, i64


cdef struct Column:
    i32 index    # among the seed's frequent attributes
    i32 support  # within the extent at hand

# A closed set on the path from the seed. The i64 fields are places in the stack of columns.
cdef struct Visit:
    i64 first
    i64 stop
    i64 next
    i32 core
    i32 intent_size
    i32 support
    # The attributes that are too rare to be added, and the most objects that one can have.
    i32 rare_count
    i32 rare_support
