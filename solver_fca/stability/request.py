"""Which concepts' stability is asked for, and in which sense."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from solver_fca.contexts import Context
from solver_fca.lattice.table import ConceptTable
from solver_fca.sets import Counts, Sets

if TYPE_CHECKING:
    from fractions import Fraction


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
    exact: bool = False

    @property
    def has_cuts(self) -> bool:
        return self.top is not None or self.at_least is not None

    @property
    def selects(self) -> bool:
        return self.has_cuts or self.intents is not None or self.min_support > 0

    @property
    def bits(self) -> float:
        return -math.log1p(-self.keep) / math.log(2) if self.keep != 0.5 else 1.0

    @property
    def q(self) -> "Fraction":
        """The chance that an object is dropped, taken from the digits that the user wrote."""
        from fractions import Fraction

        return 1 - Fraction(str(self.keep))

    def admitted(self, concepts: ConceptTable) -> Counts:
        """The rows with enough support. A cut also leaves out the trivially stable concept."""
        wanted = concepts.supports >= self.min_support
        if self.has_cuts:
            sizes = concepts.unordered_intents.sizes if self.extensional else concepts.supports
            wanted &= sizes > 0
        return np.flatnonzero(wanted)
