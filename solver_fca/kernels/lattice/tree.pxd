from solver_fca.kernels.common.types cimport i32, u64


# What 64 consecutive attributes after its core are to one concept.
cdef struct Block:
    u64 had       # in the intent
    u64 tested    # had by some of the extent, but not all
    u64 children  # tested, and canonical
    i32 position
    i32 first_outcome

# Where a test leads.
cdef struct Outcome:
    i32 gained
    i32 target

ctypedef Block* Blocks
ctypedef Outcome* Outcomes
