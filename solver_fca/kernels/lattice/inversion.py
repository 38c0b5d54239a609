"""Möbius inversion along a lattice's steps, on integers of any size.

    for each label, ascending, and each of its steps (B, C):
        value[B] -= value[C]

After Björklund, Husfeldt, Kaski, Koivisto, Nederlof and Parviainen, "Fast zeta transforms for
lattices with few irreducibles" (2012). Every intermediate value counts sets, so none is negative
or outgrows its starting value, and each number can be updated in its own place.

Layout: number k is `limbs[offsets[k]:offsets[k + 1]]`, 64 bits to a limb, the lowest first. Steps
come as arrays of sources and targets in turn.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    I32View,
    I64Array,
    I64View,
    U64Array,
    Words,
    i64,
    u64,
)


def powers_of_two(exponents: I32View, less_one: cython.bint) -> tuple[Any, Any]:
    """The offsets and limbs of 2^e, or 2^e - 1, for each exponent; both have room for 2^e."""
    offsets = np.zeros(exponents.shape[0] + 1, np.int64)
    starts: I64Array = offsets
    index: i64
    at: i64
    with cython.nogil:
        for index in range(exponents.shape[0]):
            starts[index + 1] = starts[index] + (exponents[index] >> 6) + 1
    limbs = np.empty(starts[exponents.shape[0]], np.uint64)
    out: U64Array = limbs
    with cython.nogil:
        for index in range(exponents.shape[0]):
            for at in range(starts[index], starts[index + 1] - 1):
                out[at] = -cython.cast(u64, less_one)
            out[starts[index + 1] - 1] = (cython.cast(u64, 1) << (exponents[index] & 63)) - less_one
    return offsets, limbs


def subtract_along(
    offsets: I64View, limbs: U64Array, steps: Any, backwards: cython.bint, budget: Any
) -> None:
    """For each step in turn, subtract the target's number from the source's.

    Going `backwards`, with the labels descending, the source is subtracted from the target. That
    is the transposed map: it inverts sums over superconcepts instead of subconcepts.
    """
    meter: Meter = Meter(budget)
    for part in steps:
        subtract_part(offsets, cython.address(limbs[0]), part, backwards, meter)


@cython.cfunc
def subtract_part(
    offsets: I64View, numbers: Words, steps: I32View, backwards: cython.bint, meter: Meter
) -> None:
    count: i64 = steps.shape[0] // 2
    at: i64 = steps.shape[0] - 1 if backwards else 0
    direction: i64 = -1 if backwards else 1
    batch: i64
    work: i64
    with cython.nogil:
        while count:
            batch = min(count, 4096)
            work = 0
            for _ in range(batch):
                subtrahend: i64 = steps[at + direction]
                size: i64 = offsets[subtrahend + 1] - offsets[subtrahend]
                subtract(numbers + offsets[steps[at]], numbers + offsets[subtrahend], size)
                work += 8 + size
                at += 2 * direction
            count -= batch
            meter.spend(work)


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def subtract(number: Words, other: Words, size: i64) -> cython.void:
    """Take `other`, of `size` limbs, from a number that is at least as large."""
    borrow: u64 = number[0] < other[0]
    number[0] -= other[0]
    at: i64 = 1
    while at < size:
        difference: u64 = number[at] - other[at]
        next_borrow: u64 = (number[at] < other[at]) | (difference < borrow)
        number[at] = difference - borrow
        borrow = next_borrow
        at += 1
    while borrow:
        borrow = number[at] == 0
        number[at] -= 1
        at += 1


def add_along(values: I64Array, steps: Any, budget: Any) -> None:
    """Undo `subtract_along`, given labels descending: sum over all that is beyond each."""
    meter: Meter = Meter(budget)
    part: I32View
    at: i64
    for part in steps:
        with cython.nogil:
            for at in range(part.shape[0] // 2):
                values[part[2 * at]] += values[part[2 * at + 1]]
            meter.spend(4 * part.shape[0])
