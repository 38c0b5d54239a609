"""Turn sets into text, and find how much of each fits in a column.

    for each set: copy the spelling of each member, with a separator between them

Layout: sets are offsets and members. Member m is spelled `spellings[starts[m]:starts[m + 1]]`, in
UTF-8.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.unicode import PyUnicode_DecodeUTF8
from cython.cimports.libc.string import memcpy
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.types import I32View, I64Array, I64View, i64

# Most names are short, and copying a fixed number of bytes is two instructions instead of a call.
BLOCK = cython.declare(i64, 16)


def join(
    offsets: I64View,
    members: I32View,
    counts: I64View,
    starts: I64View,
    spellings: bytes,
    separator_size: i64,
) -> list[str]:
    """For each set `i`, the spellings of its first `counts[i]` members, end to end.

    Every spelling ends in a separator of `separator_size` bytes; a set's last one is dropped.
    """
    source: cython.p_const_char = spellings
    last_block: i64 = len(spellings) - BLOCK
    line = cython.declare(vector[cython.char])
    index: i64
    at: i64
    texts = []
    for index in range(counts.shape[0]):
        used: i64 = 0
        for at in range(offsets[index], offsets[index] + counts[index]):
            start: i64 = starts[members[at]]
            size: i64 = starts[members[at] + 1] - start
            if used + size + BLOCK > cython.cast(i64, line.size()):
                line.resize(2 * (used + size + BLOCK))
            if size <= BLOCK and start <= last_block:
                memcpy(line.data() + used, source + start, 16)
            else:
                memcpy(line.data() + used, source + start, size)
            used += size
        texts.append(PyUnicode_DecodeUTF8(line.data(), max(used - separator_size, 0), cython.NULL))
    return texts


def fit(offsets: I64View, members: I32View, widths: I64View, room: i64, reserve: i64) -> Any:
    """How many leading members of each set to show in `room` columns: at least one, if it has any.

    A set that does not fit whole leaves `reserve` columns free, to say what is missing.
    """
    counts = np.zeros(offsets.shape[0] - 1, np.int64)
    out: I64Array = counts
    index: i64
    at: i64
    with cython.nogil:
        for index in range(out.shape[0]):
            used: i64 = 0
            beside_reserve: i64 = 1
            out[index] = offsets[index + 1] - offsets[index]
            for at in range(offsets[index], offsets[index + 1]):
                used += widths[members[at]]
                if used > room:
                    out[index] = beside_reserve
                    break
                if used + reserve <= room:
                    beside_reserve = at - offsets[index] + 1
    return counts
