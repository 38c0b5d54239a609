"""Möbius inversion along a lattice's steps, on integers of any size.

    for each label in turn, and each of its steps (B, C):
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
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import ints_of, prefetch
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32View,
    I64Array,
    I64View,
    U64Array,
    Words,
    i64,
    u64,
)

HANDFUL = cython.declare(i64, 256)  # of steps, whose cache misses overlap


def subset_counts(sizes: I32View, least: i64) -> tuple[Any, Any]:
    """The offsets and limbs of the number of subsets, of a set of each size.

    Those with fewer than `least` members, which is at most 2, are left out.
    """
    offsets = np.zeros(sizes.shape[0] + 1, np.int64)
    starts: I64Array = offsets
    index: i64
    at: i64
    with cython.nogil:
        for index in range(sizes.shape[0]):
            starts[index + 1] = starts[index] + (sizes[index] >> 6) + 1
    limbs = np.empty(starts[sizes.shape[0]], np.uint64)
    out: U64Array = limbs
    with cython.nogil:
        for index in range(sizes.shape[0]):
            for at in range(starts[index], starts[index + 1] - 1):
                out[at] = -cython.cast(u64, least > 0)
            out[starts[index + 1] - 1] = (cython.cast(u64, 1) << (sizes[index] & 63)) - (least > 0)
            out[starts[index]] -= (least > 1) * sizes[index]
    return offsets, limbs


def increment(offsets: I64View, limbs: U64Array, chosen: I32View) -> None:
    """Add one to each chosen number, as often as it is chosen."""
    index: i64
    with cython.nogil:
        for index in range(chosen.shape[0]):
            at: i64 = offsets[chosen[index]]
            limbs[at] += 1
            while not limbs[at]:
                at += 1
                limbs[at] += 1


def subtract_along(
    offsets: I64View, limbs: U64Array, steps: Any, backwards: cython.bint, budget: Any
) -> None:
    """For each step in turn, subtract the target's number from the source's.

    Going `backwards`, with the labels in reverse, the source is subtracted from the target. That
    is the transposed map: it inverts sums over superconcepts instead of subconcepts.
    """
    meter: Meter = Meter(budget)
    numbers: Words = cython.address(limbs[0])
    places = cython.declare(vector[i64])
    places.resize(3 * HANDFUL)
    part: I32View
    for part in steps:
        with cython.nogil:
            done: i64 = 0
            while done < part.shape[0] // 2:
                count: i64 = min(part.shape[0] // 2 - done, HANDFUL)
                locate(offsets, numbers, ints_of(part) + 2 * done, count, backwards, places.data())
                meter.spend(subtract(numbers, places.data(), count))
                done += count


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def locate(
    offsets: I64View,
    numbers: Words,
    steps: ConstInts,
    count: i64,
    backwards: i64,
    places: cython.pointer[i64],
) -> cython.void:
    """For each step, where its minuend starts, and where its subtrahend starts and ends."""
    at: i64
    for at in range(count):
        subtrahend: i64 = steps[2 * at + 1 - backwards]
        places[3 * at] = offsets[steps[2 * at + backwards]]
        places[3 * at + 1], places[3 * at + 2] = offsets[subtrahend], offsets[subtrahend + 1]
        prefetch(numbers + places[3 * at])
        prefetch(numbers + places[3 * at + 1])


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def subtract(numbers: Words, places: cython.pointer[i64], count: i64) -> i64:
    """Carry out the located subtractions, and return the work done."""
    # Most end with the lowest limb, but which is a coin toss. So all the lowest limbs come first,
    # without a branch, and the rest are listed anew, with the borrow as a last binary digit.
    longer: i64 = 0
    at: i64
    for at in range(count):
        mine: i64 = places[3 * at]
        theirs: i64 = places[3 * at + 1]
        end: i64 = places[3 * at + 2]
        borrow: u64 = numbers[mine] < numbers[theirs]
        numbers[mine] -= numbers[theirs]
        places[3 * longer], places[3 * longer + 1] = mine + 1, theirs + 1
        places[3 * longer + 2] = 2 * (end - theirs - 1) + borrow
        longer += places[3 * longer + 2] != 0
    work: i64 = 8 * count
    limb: i64
    for at in range(longer):
        number: Words = numbers + places[3 * at]
        other: Words = numbers + places[3 * at + 1]
        size: i64 = places[3 * at + 2] >> 1
        borrow = places[3 * at + 2] & 1
        for limb in range(size):
            difference: u64 = number[limb] - other[limb]
            next_borrow: u64 = (number[limb] < other[limb]) | (difference < borrow)
            number[limb] = difference - borrow
            borrow = next_borrow
        work += size
        while borrow:
            borrow = number[size] == 0
            number[size] -= 1
            size += 1
    return work


def add_along(values: I64Array, steps: Any, budget: Any) -> None:
    """Undo `subtract_along`, given the labels in reverse: sum over all that is beyond each."""
    meter: Meter = Meter(budget)
    part: I32View
    at: i64
    for part in steps:
        with cython.nogil:
            for at in range(part.shape[0] // 2):
                values[part[2 * at]] += values[part[2 * at + 1]]
            meter.spend(4 * part.shape[0])


def lower_to_losses(
    deltas: I64Array, sizes: I32View, steps: I32View, backwards: cython.bint
) -> None:
    """Lower each source's number to the size that a step loses; `backwards`, each target's."""
    at: i64
    with cython.nogil:
        for at in range(steps.shape[0] // 2):
            larger: i64 = steps[2 * at + backwards]
            loss: i64 = sizes[larger] - sizes[steps[2 * at + 1 - backwards]]
            deltas[larger] = min(deltas[larger], loss)
