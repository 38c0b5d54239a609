"""The rules that the search for pseudo-intents has found.

In sparse data nearly all of them are *clashes*: two attributes that never occur together, and so
imply every other. Those are kept as a table of pairs, and the search never goes through them.

    arise(B, C):  for each attribute that C adds to B, whether C has one of its partners

Layout: a set is `width` words, and a rule is its premise and its closure. An attribute's partners
are a set too, or no words at all while it has none.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.bit import countr_zero, popcount
from cython.cimports.solver_fca.kernels.common.arrays import copied
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import Words, i32, i64, u64

RULES_BETWEEN_CHECKS = cython.declare(i64, 1024)


@cython.final
@cython.cclass
class FoundRules:
    def __init__(self, width: i64, meter: Meter) -> None:
        self.width, self.meter, self.members = width, meter, 0

    def arrays(self) -> tuple[Any, Any]:
        """The words and the supports."""
        return (
            copied(self.words.data(), self.words.size(), np.uint64),
            copied(self.supports.data(), self.supports.size(), np.int32),
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add(self, premise: Words, closure: Words, support: i32) -> cython.int:
        self.words.insert(self.words.end(), premise, premise + self.width)
        self.words.insert(self.words.end(), closure, closure + self.width)
        self.supports.push_back(support)
        at: i64
        for at in range(self.width):
            self.members += popcount(closure[at])
        self.meter.finished += 1
        if not self.supports.size() % RULES_BETWEEN_CHECKS:
            with cython.gil:  # growing, returning and joining each copy them; reading spells them
                needed: i64 = 8 * max(4 * cython.cast(i64, self.words.size()), self.members)
                self.meter.budget.require_memory(needed, "the basis, written out,")
        return 0


@cython.final
@cython.cclass
class Clashes:
    def __init__(self, width: i64, meter: Meter) -> None:
        self.rules = FoundRules(width, meter)
        self.partners.resize(64 * width)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add(self, top: Words, premise: Words, everything: Words, support: i32) -> cython.bint:
        """Keep a rule that implies everything, if its premise adds two attributes to the top."""
        pair = cython.declare(i32[2])
        size: i32 = 0
        at: i64
        for at in range(self.rules.width):
            bits: u64 = premise[at] & ~top[at]
            while bits:
                if size == 2:
                    return False
                pair[size] = 64 * at + countr_zero(bits)
                bits &= bits - 1
                size += 1
        if size < 2:
            return False
        for at in range(2):
            other: i32 = pair[1 - at]
            self.partners[pair[at]].resize(self.rules.width)
            self.partners[pair[at]][other >> 6] |= cython.cast(u64, 1) << (other & 63)
        self.rules.add(premise, everything, support)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def arise(self, intent: Words, grown: Words) -> cython.bint:
        """Whether growing an intent has brought a pair together."""
        word: i64
        at: i64
        for word in range(self.rules.width):
            bits: u64 = grown[word] & ~intent[word]
            while bits:
                attribute: i32 = 64 * word + countr_zero(bits)
                bits &= bits - 1
                for at in range(cython.cast(i64, self.partners[attribute].size())):
                    if self.partners[attribute][at] & grown[at]:
                        return True
        return False
