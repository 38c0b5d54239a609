"""Round and rank fractions count / 2^size, whose counts are integers of any size.

    round:  take the leading bits of the count, and of 2^size − count for the logarithm
    rank:   sort by the floats, and compare the limbs only where those cannot tell

Layout: count k is `limbs[offsets[k]:offsets[k + 1]]`, 64 bits to a limb, the lowest first.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY, M_LN2, fabs, ldexp, log1p, log2
from cython.cimports.libcpp.bit import countl_zero
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    ConstWords,
    F64Array,
    F64View,
    I32View,
    I64Array,
    I64View,
    U64View,
    i64,
    u64,
)

# Logarithms that differ by more than this share are in the right order despite their rounding.
TRUSTED_DIFFERENCE = cython.declare(cython.double, 1e-13)


def round_fractions(
    offsets: I64View, limbs: U64View, sizes: I32View, values: F64Array, logs: F64Array
) -> None:
    """Fill in each fraction σ, correctly rounded, and -log2(1 - σ)."""
    index: i64
    with cython.nogil:
        for index in range(sizes.shape[0]):
            count: ConstWords = cython.address(limbs[offsets[index]])
            length: i64 = offsets[index + 1] - offsets[index]
            size: i64 = sizes[index]
            if size < 53:  # a double holds it exactly
                values[index] = count[0] / cython.cast(cython.double, cython.cast(u64, 1) << size)
                logs[index] = 0.0 - log2(1 - values[index])
                continue
            values[index] = rounded(count, length, size)
            if values[index] < 0.5:
                logs[index] = -log1p(-values[index]) / M_LN2
            elif window(count, length, size):
                logs[index] = INFINITY
            else:
                logs[index] = log_of_complement(count, length, size)


def leading_digits(offsets: I64View, limbs: U64View) -> tuple[Any, Any]:
    """Each number as a float, and the power of two that it must be multiplied by."""
    floats, powers = np.empty(offsets.shape[0] - 1), np.empty(offsets.shape[0] - 1, np.int64)
    mantissas: F64Array = floats
    exponents: I64Array = powers
    index: i64
    with cython.nogil:
        for index in range(mantissas.shape[0]):
            number: ConstWords = cython.address(limbs[offsets[index]])
            length: i64 = offsets[index + 1] - offsets[index]
            while length > 1 and not number[length - 1]:
                length -= 1
            exponents[index] = 64 * length
            mantissas[index] = rounded(number, length, exponents[index])
    return floats, powers


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def window(number: ConstWords, length: i64, low: i64) -> u64:
    """The 64 bits from position `low` up. Bits outside the number, on either side, are zero."""
    limb: i64 = low >> 6
    shift: i64 = low & 63
    bits: u64 = number[limb] >> shift if 0 <= limb < length else 0
    if shift and 0 <= limb + 1 < length:
        bits |= number[limb + 1] << (64 - shift)
    return bits


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rounded(count: ConstWords, length: i64, size: i64) -> cython.double:
    while length > 1 and not count[length - 1]:
        length -= 1
    low: i64 = 64 * (length - 1) - countl_zero(count[length - 1])
    leading: u64 = window(count, length, low)
    below: i64 = low
    while below > 0 and not leading & 1:  # any lower bit breaks a tie in the rounding
        below -= 64
        leading |= window(count, length, below) != 0
    return ldexp(cython.cast(cython.double, leading), max(low - size, -2000))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def log_of_complement(count: ConstWords, length: i64, size: i64) -> cython.double:
    """-log2(1 - σ) for σ < 1. The complement starts where the fraction's leading ones end."""
    ones: i64 = 0
    while not ~window(count, length, size - ones - 64):
        ones += 64
    ones += countl_zero(~window(count, length, size - ones - 64))
    # The bits below the window are worth less than its rounding, or make up exactly this 1.
    leading: cython.double = ~window(count, length, size - ones - 64) + 1.0
    return ones - log2(ldexp(leading, -64))


@cython.final
@cython.cclass
class Ranking:
    """Orders some rows by larger fraction, then by larger support, then by sets, as words are.

    `sets` has an ascending one for each of `rows`, and positions below are among those.
    """

    rows: I64View
    offsets: I64View
    limbs: U64View
    sizes: I32View
    logs: F64View
    supports: I32View
    set_offsets: I64View
    set_members: I32View

    def __init__(
        self, rows: Any, counts: Any, sizes: Any, logs: Any, supports: Any, sets: Any
    ) -> None:
        self.rows, self.offsets, self.limbs = rows, counts.offsets, counts.limbs
        self.sizes, self.logs, self.supports = sizes[rows], logs[rows], supports[rows]
        self.set_offsets, self.set_members = sets.offsets, sets.members

    def order(self, budget: Any) -> Any:
        """The positions, first to last. A merge sort, because it can be interrupted."""
        meter: Meter = Meter(budget)
        count: i64 = self.sizes.shape[0]
        source: I64Array = np.arange(count, dtype=np.int64)
        target: I64Array = np.empty(count, np.int64)
        run: i64 = 1
        at: i64
        while run < count:
            with cython.nogil:
                start: i64 = 0
                while start < count:
                    left: i64 = start
                    middle: i64 = min(start + run, count)
                    right: i64 = middle
                    stop: i64 = min(middle + run, count)
                    for at in range(start, stop):
                        if left == middle or (
                            right < stop and self.precedes(source[right], source[left])
                        ):
                            target[at] = source[right]
                            right += 1
                        else:
                            target[at] = source[left]
                            left += 1
                        if not at & 1023:
                            meter.spend(16 * 1024)
                    start = stop
            source, target = target, source
            run *= 2
        return np.asarray(source)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def precedes(self, one: i64, other: i64) -> cython.bint:
        smaller: cython.double = min(self.logs[one], self.logs[other])
        if fabs(self.logs[one] - self.logs[other]) > TRUSTED_DIFFERENCE * smaller:
            return self.logs[one] > self.logs[other]
        digits: i64 = 0  # of the binary fractions, compared so far
        while digits < max(self.sizes[one], self.sizes[other]) + 64:
            mine: u64 = self.digits(one, digits)
            theirs: u64 = self.digits(other, digits)
            if mine != theirs:
                return mine > theirs
            digits += 64
        if self.supports[one] != self.supports[other]:
            return self.supports[one] > self.supports[other]
        here: i64 = self.set_offsets[one]
        there: i64 = self.set_offsets[other]
        while here < self.set_offsets[one + 1] and there < self.set_offsets[other + 1]:
            if self.set_members[here] != self.set_members[there]:
                return self.set_members[here] < self.set_members[there]
            here += 1
            there += 1
        return there < self.set_offsets[other + 1]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def digits(self, index: i64, last: i64) -> u64:
        """The 64 binary digits of a fraction that end `last` places after the point."""
        row: i64 = self.rows[index]
        count: ConstWords = cython.address(self.limbs[self.offsets[row]])
        length: i64 = self.offsets[row + 1] - self.offsets[row]
        return window(count, length, self.sizes[index] - last)
