# Row merging, as in LCM's database reduction (Uno, Kiyomi and Arimura, 2004). Its body stands in
# this declaration file because only from here can it be inlined into several kernels.

from solver_fca.kernels.common.types cimport Words, i64, u64


cdef inline Words append_row(
    Words row, Words mask, i64 first_bit, Words start, Words end, i64 width, i64 united, i64 summed
) noexcept nogil:
    """Add a row's `mask` bits to the rows from `start` to `end`, and return their new end.

    If it agrees with the last of them from `first_bit` on, the two become one: their first `width`
    words are intersected, the next `united` words united, and the last `summed` words added.
    The rows follow their source in one array, so even the words before `start` may be read.
    """
    cdef i64 stride = width + united + summed
    cdef Words last = end - stride
    cdef i64 at = first_bit >> 6 if width > 1 else 0
    cdef u64 differs = (end == start) | ((row[at] & mask[at]) ^ last[at]) >> (first_bit & 63)
    for at in range(at + 1, width):
        differs |= (row[at] & mask[at]) ^ last[at]
    # Whether rows merge is a coin toss, so masks do here what a branch would do slower.
    cdef u64 is_new = -<u64>(differs != 0)
    cdef Words target = last + (stride & is_new)
    for at in range(width):
        target[at] = row[at] & mask[at] & (last[at] | is_new)
    for at in range(width, width + united):
        target[at] = row[at] | (last[at] & ~is_new)
    for at in range(summed):
        target[width + united + at] = row[width + united + at] + (last[width + united + at] & ~is_new)
    return target + stride
