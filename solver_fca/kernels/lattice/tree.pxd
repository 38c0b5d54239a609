from solver_fca.kernels.common.types cimport i32, u16, u64


# What 64 consecutive attributes after its core are to one concept. One that is only `tested` is a
# failure of the canonicity test, one that has only `passed` is in the intent, and one with both
# leads to a child. Children are numbered consecutively, and so are failures.
cdef struct Block:
    u64 tested
    u64 passed
    i32 first_child
    i32 first_failure

# Blocks are aligned to the last attribute, since most concepts see only the last 64. The others
# are kept apart, without the empty ones.
cdef struct Node:
    Block last
    i32 earlier
    i32 earlier_end

# Where a failed test leads, and the first attribute that it gains. Nothing is inherited through
# the top's failures, so there `gained` may be -1, and an excluded target is not found.
cdef struct Failure:
    i32 gained
    i32 target

# A concept's attributes modulo 16: enough to see that most steps have no heir.
cdef struct Signature:
    u16 children
    u16 reached  # tested or passed

# A concept as the search records it, before it has a number.
cdef struct Visit:
    u64 tested
    u64 passed
    i32 support
    i32 size
    i32 added    # attributes, to its parent's intent
    i32 core
    i32 earlier  # blocks

cdef struct Shape:
    i32 depth
    i32 children

ctypedef Block* Blocks
ctypedef Node* Nodes
ctypedef Failure* Failures
ctypedef Signature* Signatures


cdef inline i32 padding_for(i32 attributes) noexcept nogil:
    """The unused bits before the first attribute."""
    return 63 - ((attributes - 1) & 63) if attributes else 64
