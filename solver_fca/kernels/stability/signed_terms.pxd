from solver_fca.kernels.common.types cimport i32, i64


cdef struct Link:
    i32 attribute
    i32 rest

cdef struct Row:
    i32 suffix
    i32 weight

# A set of attributes, as the stretch of rows that have it.
cdef struct Node:
    i64 first
    i64 stop
    i32 support
    i32 sign

cdef struct Tally:
    i64 place
    i32 support
    i32 rows
    i32 last
