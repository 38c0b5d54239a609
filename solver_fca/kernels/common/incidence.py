"""Rearrange families of sets: transpose, select, sort, and pack into bits.

Each function is one or two passes over the members; `transpose`, for one, is a counting sort.

Layout: set k is `members[offsets[k]:offsets[k + 1]]`. Packed, it is a row of 64-bit words, in which
member m is bit m % 64 of word m // 64.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import is_sorted, sort, unique
from cython.cimports.libcpp.bit import countr_zero
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.types import (
    I32Array,
    I32View,
    I64Array,
    I64View,
    Ints,
    U64Array,
    U64View,
    i32,
    i64,
    u8,
    u64,
)


def transpose(offsets: I64View, members: I32View, universe: i64) -> tuple[Any, Any]:
    """For each element of the universe, the positions of the sets that hold it, ascending."""
    starts = places_for(members, universe)
    holders = np.empty(members.shape[0], np.int32)
    cursor: I64Array = starts
    out: I32Array = holders
    at: i64
    row: i64
    with cython.nogil:
        for row in range(offsets.shape[0] - 1):
            for at in range(offsets[row], offsets[row + 1]):
                out[cursor[members[at] + 1]] = row
                cursor[members[at] + 1] += 1
    return starts[: universe + 1], holders


def group(values: I32View, universe: i64) -> tuple[Any, Any]:
    """For each element of the universe, the positions that have it as their value, ascending."""
    starts = places_for(values, universe)
    positions = np.empty(values.shape[0], np.int32)
    cursor: I64Array = starts
    out: I32Array = positions
    at: i64
    with cython.nogil:
        for at in range(values.shape[0]):
            out[cursor[values[at] + 1]] = at
            cursor[values[at] + 1] += 1
    return starts[: universe + 1], positions


def places_for(members: I32View, universe: i64) -> Any:
    """Where each element's holders start, one place ahead, so that writing them leaves offsets."""
    starts = np.zeros(universe + 2, np.int64)
    cursor: I64Array = starts
    at: i64
    with cython.nogil:
        for at in range(members.shape[0]):
            cursor[members[at] + 2] += 1
        for at in range(universe):
            cursor[at + 2] += cursor[at + 1]
    return starts


def take(offsets: I64View, members: I32View, chosen: I64View) -> tuple[Any, Any]:
    """The sets at the `chosen` positions, in that order."""
    new_offsets = np.zeros(chosen.shape[0] + 1, np.int64)
    starts: I64Array = new_offsets
    index: i64
    at: i64
    with cython.nogil:
        for index in range(chosen.shape[0]):
            starts[index + 1] = starts[index] + offsets[chosen[index] + 1] - offsets[chosen[index]]
    new_members = np.empty(starts[chosen.shape[0]], np.int32)
    out: I32Array = new_members
    with cython.nogil:
        for index in range(chosen.shape[0]):
            for at in range(starts[index + 1] - starts[index]):
                out[starts[index] + at] = members[offsets[chosen[index]] + at]
    return new_offsets, new_members


def expand(forest: Any, nodes: I64View, offsets: I64View) -> Any:
    """Fill each node's place among the members with what it and its ancestors add."""
    parents: I32View = forest.parents
    sizes: I32View = forest.sizes
    starts: I64View = forest.starts
    additions: I32View = forest.additions
    expanded = np.empty(offsets[nodes.shape[0]], np.int32)
    out: I32Array = expanded
    index: i64
    at: i64
    with cython.nogil:
        for index in range(nodes.shape[0]):
            node: i64 = nodes[index]
            while node >= 0:
                known: i64 = sizes[parents[node]] if parents[node] >= 0 else 0
                for at in range(sizes[node] - known):
                    out[offsets[index] + known + at] = additions[starts[node] + at]
                node = parents[node]
    return expanded


def normalise(offsets: I64View, members: I32View) -> tuple[Any, Any]:
    """The same sets, each ascending and without repeats."""
    new_offsets = np.zeros(offsets.shape[0], np.int64)
    new_members = np.empty(members.shape[0] + 1, np.int32)
    starts: I64Array = new_offsets
    out: I32Array = new_members
    marks = cython.declare(vector[u8])
    index: i64
    at: i64
    with cython.nogil:
        for index in range(offsets.shape[0] - 1):
            size: i64 = offsets[index + 1] - offsets[index]
            first: Ints = cython.address(out[starts[index]])
            for at in range(size):
                first[at] = members[offsets[index] + at]
            if size > 64 and not is_sorted(first, first + size):
                size = sort_if_dense(first, size, cython.address(marks))
            if not is_sorted(first, first + size):
                sort(first, first + size)
            starts[index + 1] = starts[index] + (unique(first, first + size) - first)
    return new_offsets, new_members[: starts[offsets.shape[0] - 1]]


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def sort_if_dense(members: Ints, size: i64, marks: cython.pointer[vector[u8]]) -> i64:
    """Sort by marking, if the members fill much of their range. Return how many are left."""
    least: i32 = members[0]
    most: i32 = members[0]
    at: i64
    for at in range(size):
        least, most = min(least, members[at]), max(most, members[at])
    span: i64 = cython.cast(i64, most) - least + 1
    if span > 16 * size:
        return size
    marks.assign(span, cython.cast(u8, 0))
    is_member: cython.pointer[u8] = marks.data()
    for at in range(size):
        is_member[members[at] - least] = True
    size = 0
    for at in range(span):
        members[size] = least + at
        size += is_member[at]
    return size


def are_ascending(offsets: I64View, members: I32View, universe: i64) -> bool:
    """Whether every set is strictly ascending, and within the universe."""
    descents: i64 = 0  # anywhere in `members`, less those from one set to the next
    outside: cython.bint = False
    at: i64
    with cython.nogil:
        for at in range(offsets[0] + 1, offsets[offsets.shape[0] - 1]):
            descents += members[at] <= members[at - 1]
        for at in range(offsets.shape[0] - 1):
            first: i64 = offsets[at]
            if first < offsets[at + 1]:
                descents -= first > offsets[0] and members[first] <= members[first - 1]
                outside |= members[first] < 0 or members[offsets[at + 1] - 1] >= universe
    return not descents and not outside


def relabel(members: I32Array, labels: I32View) -> None:
    """Replace each member by its label, in place."""
    at: i64
    with cython.nogil:
        for at in range(members.shape[0]):
            members[at] = labels[members[at]]


def order_by_suffix(offsets: I64View, members: I32View, height: i64) -> Any:
    """Order the rows of the given columns so that those which agree from a column on adjoin.

    This is partition refinement: each column, from the last, splits every block of rows in two.
    """
    ordered = np.arange(height, dtype=np.int64)
    order: I64Array = ordered
    place: I32Array = np.arange(height, dtype=np.int32)
    block: I32Array = np.zeros(height, np.int32)  # named by the place where it starts
    ends: I32Array = np.full(height, height, np.int32)  # of the rows not yet moved, by block
    column: i64
    at: i64
    row: i32
    with cython.nogil:
        for column in range(offsets.shape[0] - 2, -1, -1):
            for at in range(offsets[column], offsets[column + 1]):
                row = members[at]
                ends[block[row]] -= 1
                target: i32 = ends[block[row]]
                displaced: i32 = order[target]
                order[place[row]], place[displaced] = displaced, place[row]
                order[target], place[row] = row, target
            # The moved rows start a block where the others now end.
            for at in range(offsets[column], offsets[column + 1]):
                block[members[at]] = ends[block[members[at]]]
            for at in range(offsets[column], offsets[column + 1]):
                ends[block[members[at]]] = block[members[at]]
            for at in range(offsets[column], offsets[column + 1]):
                ends[block[members[at]]] += 1
    return ordered


def pack(offsets: I64View, members: I32View, bits: I32View, width: i64) -> Any:
    """Each set as `width` words, with member k at bit `bits[k]`, unless that is negative."""
    packed = np.zeros((offsets.shape[0] - 1) * width, np.uint64)
    out: U64Array = packed
    index: i64
    at: i64
    with cython.nogil:
        for index in range(offsets.shape[0] - 1):
            for at in range(offsets[index], offsets[index + 1]):
                bit: i32 = bits[members[at]]
                if bit >= 0:
                    out[index * width + (bit >> 6)] |= cython.cast(u64, 1) << (bit & 63)
    return packed.reshape(offsets.shape[0] - 1, width)


def unpack(words: U64View, width: i64, labels: I32View) -> tuple[Any, Any]:
    """The inverse of `pack`: every `width` words become the set of their bits' labels."""
    sizes = np.bitwise_count(words).reshape(words.shape[0] // width, width).sum(1, dtype=np.int64)
    offsets = np.concatenate([[0], sizes.cumsum()])
    members = np.empty(offsets[len(sizes)], np.int32)
    out: I32Array = members
    count: i64 = 0
    at: i64
    with cython.nogil:
        for at in range(words.shape[0]):
            bits: u64 = words[at]
            while bits:
                out[count] = labels[64 * (at % width) + countr_zero(bits)]
                bits &= bits - 1
                count += 1
    return offsets, members
