"""Which concepts' stability is asked for, and in which sense."""

import math
from dataclasses import dataclass

import numpy as np

from solver_fca.contexts import Context
from solver_fca.lattice.table import ConceptTable
from solver_fca.sets import Counts, Sets


@dataclass(frozen=True)
class Request:
    """`top` and `at_least` are *cuts* by stability. Each object is kept with chance `keep`."""

    context: Context
    intents: Sets | None
    min_support: int
    top: int | None
    at_least: float | None
    extensional: bool
    keep: float

    @property
    def has_cuts(self) -> bool:
        return self.top is not None or self.at_least is not None

    @property
    def selects(self) -> bool:
        return self.has_cuts or self.intents is not None or self.min_support > 0

    @property
    def bits(self) -> float:
        return -math.log2(1 - self.keep)

    def admitted(self, concepts: ConceptTable) -> Counts:
        """The rows with enough support. A cut also leaves out the trivially stable concept."""
        wanted = concepts.supports >= self.min_support
        if self.has_cuts:
            sizes = concepts.unordered_intents.sizes if self.extensional else concepts.supports
            wanted &= sizes > 0
        return np.flatnonzero(wanted)
