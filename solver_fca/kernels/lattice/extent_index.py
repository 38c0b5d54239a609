"""Find a concept by the 64-bit key of its extent.

    add(key, concept):  from the key's slot, go on to the first that is free
    find(key):          from the key's slot, go on to the first with the key's tag

The search for a concept's key passes the very slots that adding it passed, so it is exact unless
one of those had the same tag, and adding notices that. What any other key finds means nothing.

Layout: the low half of a key picks its slot, and the high half is its tag. A slot holds a tag in
its high half, and in its low half a concept plus one.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.solver_fca.kernels.common.arrays import prefetch
from cython.cimports.solver_fca.kernels.common.types import (
    ConstWords,
    I32Array,
    I32View,
    U64Array,
    U64View,
    i64,
    u32,
    u64,
)

AHEAD = cython.declare(i64, 16)  # keys, whose slots are prefetched


@cython.final
@cython.cclass
class ExtentIndex:
    """For so many concepts. It `is_exact` unless two of them cannot be told apart."""

    slots: U64Array
    size: u64
    is_exact = cython.declare(cython.bint, visibility="readonly")

    def __init__(self, concepts: int) -> None:
        self.size = min(concepts + concepts // 2 + 1, 2**32)
        self.slots = np.full(self.size, 0, np.uint64)  # reading fresh zeros would fault twice
        self.is_exact = True

    def add(self, keys: U64View, concepts: I32View) -> None:
        at: i64
        with cython.nogil:
            for at in range(keys.shape[0]):
                slot: u64 = self.slot(cython.address(keys[0]), at, keys.shape[0])
                self.is_exact &= not self.slots[slot]
                self.slots[slot] = keys[at] >> 32 << 32 | concepts[at] + 1

    def find(self, keys: U64View) -> Any:
        found = np.empty(keys.shape[0], np.int32)
        concepts: I32Array = found
        at: i64
        with cython.nogil:
            for at in range(keys.shape[0]):
                slot: u64 = self.slot(cython.address(keys[0]), at, keys.shape[0])
                concepts[at] = cython.cast(u32, self.slots[slot]) - 1
        return found

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def slot(self, keys: ConstWords, index: i64, count: i64) -> u64:
        """Where one of some keys is, or would be."""
        prefetch(cython.address(self.slots[self.home(keys[min(index + AHEAD, count - 1)])]))
        at: u64 = self.home(keys[index])
        while self.slots[at] and (self.slots[at] ^ keys[index]) >> 32:
            at = at + 1 if at + 1 < self.size else 0
        return at

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def home(self, key: u32) -> u64:
        return key * self.size >> 32
