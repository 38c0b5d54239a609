from solver_fca.kernels.common.types cimport i64


# An intent on the path from the top, as places in the stacks.
cdef struct Level:
    i64 rows
    i64 rows_end
    i64 live
    i64 usable    # from here on, live rules miss nothing before the attribute being tried
    i64 live_end
    i64 known     # the rules from here on were found below this level
