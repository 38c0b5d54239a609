"""Stabilities as columns."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Unpack

import numpy as np
from numpy.typing import NDArray

from solver_fca.budget import Budget, Limits
from solver_fca.contexts import Context
from solver_fca.integers import Integers
from solver_fca.kernels.fractions import Ranking, round_fractions
from solver_fca.lattice.table import ConceptTable
from solver_fca.results.listing import Column, Listing
from solver_fca.sets import Counts, Indices, Sets
from solver_fca.threads import in_parallel

if TYPE_CHECKING:
    from fractions import Fraction

_ROWS_PER_TASK = 1 << 15


@dataclass(frozen=True)
class ConceptStability:
    """One concept's stability. `generators` and `fraction` are exact; the floats are rounded."""

    intent: tuple[str, ...]
    support: int
    generators: int = field(repr=False)  # may have more digits than Python will print
    stability: float
    log_stability: float
    _size: int = field(repr=False)
    _context: Context = field(repr=False, compare=False)

    @property
    def fraction(self) -> "Fraction":
        from fractions import Fraction

        return Fraction(self.generators, 1 << self._size)

    @property
    def extent(self) -> tuple[str, ...]:
        intent = Sets.of([self._context.attributes.positions(self.intent, "attribute")])
        return self._context.objects.names(self._context.extents(intent)[0].tolist())


@dataclass(frozen=True, eq=False, repr=False)
class StabilityTable(Listing[ConceptStability]):
    """Concepts with their generator counts.

    Attributes:
        generators: The exact counts.
        stability: Each count divided by 2^support (if `extensional`, by 2^|intent|), as a float.
        log_stability: -log2(1 - stability), which still differs where stabilities round to 1.0.
    """

    concepts: ConceptTable
    generators: Integers
    stability: NDArray[np.float64]
    log_stability: NDArray[np.float64]
    extensional: bool
    lists_extents: bool

    @classmethod
    def of(
        cls,
        concepts: ConceptTable,
        generators: Integers,
        extensional: bool,
        lists_extents: bool,
        budget: Budget,
    ) -> "StabilityTable":
        stability, logs = np.empty(len(concepts)), np.empty(len(concepts))
        table = cls(concepts, generators, stability, logs, extensional, lists_extents)
        sizes = table._sizes

        def fill(start: int, _: Budget) -> None:
            rows = slice(start, start + _ROWS_PER_TASK)
            offsets = generators.offsets[start:]
            round_fractions(offsets, generators.limbs, sizes[rows], stability[rows], logs[rows])

        in_parallel(fill, range(0, len(concepts), _ROWS_PER_TASK), budget)
        return table

    @property
    def support(self) -> Indices:
        return self.concepts.supports

    @property
    def _sizes(self) -> Indices:
        """The size of the set whose subsets were counted."""
        if self.extensional:
            return self.concepts.unordered_intents.sizes.astype(np.int32)
        return self.support

    def ranked(self, **limits: Unpack[Limits]) -> "StabilityTable":
        """Most stable first, compared exactly.

        Ties go to the larger support, then to the intent that comes first when intents are
        compared like words, with the attributes in the order of the input.
        """
        budget = Budget(**limits)
        budget.begin("ranking concepts")
        intents = self.concepts.unordered_intents.normalised()
        ranking = Ranking(self.generators, self._sizes, self.log_stability, self.support, intents)
        return self.take(ranking.order(budget))

    def __len__(self) -> int:
        return len(self.concepts)

    def take(self, positions: Counts) -> "StabilityTable":
        return replace(
            self,
            concepts=self.concepts.take(positions),
            generators=self.generators.take(positions),
            stability=self.stability[positions],
            log_stability=self.log_stability[positions],
        )

    def fields(self) -> dict[str, Column]:
        fields: dict[str, Column] = {
            "intent": self.concepts.intent_names(),
            "support": self.support,
            "generators": self.generators,
            "stability": self.stability,
            "log_stability": self.log_stability,
        }
        if self.lists_extents:
            fields["extent"] = self.concepts.extent_names()
        return fields

    def _rows(self) -> Iterator[ConceptStability]:
        columns = self.support, self.generators, self.stability, self.log_stability, self._sizes
        return map(
            ConceptStability,
            self.concepts.intent_names().tolist(),
            *(column.tolist() for column in columns),
            [self.concepts.context] * len(self),
        )
