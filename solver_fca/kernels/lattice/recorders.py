"""What a search keeps of the concepts that it visits: their number, or their intents too.

    add(walk):  note the concept on which the walk stands
    drain():    hand over the notes, and start afresh

Layout: intents lie one after another, each as long as its entry in `sizes`.
"""

from typing import Any, NamedTuple

import cython
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import drained
from cython.cimports.solver_fca.kernels.common.types import i32
from cython.cimports.solver_fca.kernels.lattice.walk import Walk


@cython.cclass
class Recorder:
    """Only counts."""

    def __init__(self) -> None:
        self.found = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add(self, walk: Walk) -> cython.int:
        self.found += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add_failed_seed(self, walk: Walk) -> cython.int:
        """The walk's `core` leads from the top to a concept that is another seed's."""
        return 0

    def drain(self) -> Any:
        found: int = self.found
        self.found = 0
        return found


class IntentBatch(NamedTuple):
    supports: Any
    sizes: Any
    intents: Any


@cython.final
@cython.cclass
class IntentRecorder(Recorder):
    supports: vector[i32]
    sizes: vector[i32]
    intents: vector[i32]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add(self, walk: Walk) -> cython.int:
        walk.work += walk.intent.size()
        self.supports.push_back(walk.support)
        self.sizes.push_back(walk.intent.size())
        self.intents.insert(self.intents.end(), walk.intent.begin(), walk.intent.end())
        return 0

    def drain(self) -> IntentBatch:
        return IntentBatch(
            drained(cython.address(self.supports)),
            drained(cython.address(self.sizes)),
            drained(cython.address(self.intents)),
        )
