"""Möbius inversion in floats, on a lattice from which the rare concepts are missing.

It follows each concept's chance of losing its intent, which starts at 0:

    for each label in turn, and each of its steps (B, C):
        w = 2^(support(C) − support(B))
        chance[B] += (1 − chance[C]) · w;  error[B] += error[C] · w + rounding

The first error covers every step into a missing concept. The true chance is within the error.

Layout: a `Chance` for each concept. Chances pass the range of a double, so its value and its error
are both in units of 2^−scale, where the scale is the fewest objects that a step has lost so far.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY, log2
from cython.cimports.libc.string import memcpy
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    F64Array,
    I32View,
    I64Array,
    I64View,
    U8Array,
    i32,
    i64,
)
from cython.cimports.solver_fca.kernels.stability.chances import Chance

EPSILON = cython.declare(cython.double, 2.0**-51)


@cython.final
@cython.cclass
class Chances:
    """For all the concepts with at least `least` objects, in a context of so many attributes."""

    memory: U8Array
    chances: cython.pointer[Chance]

    def __init__(self, supports: I32View, least: i32, attributes: i64) -> None:
        self.memory = np.empty((supports.shape[0] + 1) * cython.sizeof(Chance), np.uint8)
        self.chances = cython.cast(cython.pointer[Chance], cython.address(self.memory[0]))
        at: i64
        with cython.nogil:
            for at in range(supports.shape[0]):
                self.chances[at] = Chance(0, attributes, supports[at] - least + 1, supports[at])

    def follow(self, steps: I32View, budget: Any) -> None:
        """Take some steps in order, as sources and targets in turn."""
        meter: Meter = Meter(budget)
        at: i64
        with cython.nogil:
            for at in range(steps.shape[0] // 2):
                upper: cython.pointer[Chance] = self.chances + steps[2 * at]
                lower: Chance = self.chances[steps[2 * at + 1]]
                unit: cython.double = halved(lower.scale)
                loss: i32 = upper.support - lower.support
                scale: i32 = min(loss, upper.scale)
                old: cython.double = halved(upper.scale - scale)
                new: cython.double = halved(loss - scale)
                upper.value = upper.value * old + (1 - lower.value * unit) * new
                upper.error = (
                    upper.error * old + lower.error * unit * new + EPSILON * (abs(upper.value) + 1)
                )
                upper.scale = scale
            meter.spend(8 * steps.shape[0])

    def least_losses(self, rows: I64View) -> Any:
        """The scales of some concepts. One that no step has lowered is only a bound on Δ."""
        found = np.empty(rows.shape[0], np.int64)
        scales: I64Array = found
        at: i64
        for at in range(rows.shape[0]):
            scales[at] = self.chances[rows[at]].scale
        return found

    def log_stabilities(self, rows: I64View, logs: F64Array, bounds: F64Array) -> None:
        """Fill in those of some concepts, and two bounds for each, which may be infinitely wide."""
        at: i64
        with cython.nogil:
            for at in range(rows.shape[0]):
                chance: Chance = self.chances[rows[at]]
                is_known: cython.bint = 4 * chance.error < chance.value
                logs[at] = max(chance.scale - log2(chance.value), 0) if is_known else 0
                # 2 is more than the slope of log2 near 1, and the rest covers its own rounding.
                slack: cython.double = 2 * chance.error / chance.value + EPSILON * (logs[at] + 16)
                bounds[2 * at] = max(logs[at] - slack, 0) if is_known else 0
                bounds[2 * at + 1] = logs[at] + slack if is_known else INFINITY


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def halved(times: i64) -> cython.double:
    """2^−times. It stops at 2^−400, which the rounding covers, so that no product is subnormal."""
    bits: i64 = (1023 - min(times, 400)) << 52
    power: cython.double = 0
    memcpy(cython.address(power), cython.address(bits), 8)
    return power
