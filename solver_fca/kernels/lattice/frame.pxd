from solver_fca.kernels.common.types cimport i32, i64


# A concept that still has children to visit. The i64 fields are places in the arena.
cdef struct Frame:
    i64 labels    # the attribute behind each bit
    i64 rows      # `height` rows, each `width` words of bits, a weight and a key
    i64 open      # the bits that are outside the intent and may yet enter it
    i64 children  # the bits that lead to children not yet visited
    i64 tallies   # one for each bit from `core` on
    i64 end
    i32 height
    i32 width
    i32 core
    i32 intent_size


# The words that follow a row's bits; then how many they are.
cdef enum:
    WEIGHT, KEY, ROW_TAIL

# A candidate's tally starts with the sums of those two over its rows. Then come the first word of
# what these rows share, and a bitmap of which rows they are.
cdef enum:
    SHARED = 2
    HOLDERS = 3

# The high half of a weight is one of these, and the low half a number of objects. A row is UNIQUE
# if it alone has some attribute before the core, which then needs no bit: a sum of weights is
# UNIQUE only for that row on its own, which therefore fails the canonicity test.
cdef enum:
    UNIQUE = 1
    COMMON = 2
