"""Concepts as columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from solver_fca.budget import Budget
from solver_fca.contexts import Context
from solver_fca.errors import ArgumentError
from solver_fca.results.listing import Column, Listing, NameSets
from solver_fca.sets import Counts, Indices, Sets


class Concept(NamedTuple):
    """Objects and attributes, by name, of which each side is all that the other has in common.

    Concepts compare by the lattice's order: `a <= b` if a's extent lies within b's. Two concepts
    may be incomparable, so give `sorted` a key, such as `key=tuple`.
    """

    extent: tuple[str, ...]
    intent: tuple[str, ...]

    def __le__(self, other: tuple[Any, ...]) -> bool:
        if not isinstance(other, Concept):
            raise ArgumentError(f"a concept cannot be compared with a {type(other).__name__}")
        return set(self.extent) <= set(other.extent) and set(self.intent) >= set(other.intent)

    def __lt__(self, other: tuple[Any, ...]) -> bool:
        return self <= other and self != other

    def __ge__(self, other: tuple[Any, ...]) -> bool:
        return other <= self if isinstance(other, Concept) else self <= other

    def __gt__(self, other: tuple[Any, ...]) -> bool:
        return self >= other and self != other


@dataclass(frozen=True, eq=False, repr=False)
class ConceptTable(Listing[Concept]):
    """Concepts of one context. Extents can be far larger than intents, so they are derived on use.

    Attributes:
        supports: The size of each extent.
    """

    context: Context
    unordered_intents: Sets
    supports: Indices

    @classmethod
    def of_intents(cls, context: Context, intents: Sets, budget: Budget) -> "ConceptTable":
        return cls(context, intents, context.supports(intents, budget))

    @cached_property
    def intents(self) -> Sets:
        """Each intent, as ascending positions in `context.attributes`."""
        return self.unordered_intents.normalised()

    @cached_property
    def extents(self) -> Sets:
        """Each extent, as ascending positions in `context.objects`."""
        return self.context.extents(self.unordered_intents)

    def side(self, dual: bool) -> tuple[Context, Sets]:
        """The context and the intents; or if `dual`, the transposed context and the extents."""
        return (self.context.transpose(), self.extents) if dual else (self.context, self.intents)

    def find(self, intents: Sets) -> Counts:
        """The rows that have these ascending intents, which must all be present."""
        alike = np.flatnonzero(np.isin(self.unordered_intents.sizes, intents.sizes))
        rows = dict(zip(map(bytes, self.take(alike).intents), alike.tolist(), strict=True))
        return np.array([rows[bytes(intent)] for intent in intents], np.int64)

    def tie_order(self) -> list[int]:
        """The rows by larger support, and then by intent, compared like words."""
        keys = list(zip((-self.supports).tolist(), self.intents.tolist(), strict=True))
        return sorted(range(len(self)), key=keys.__getitem__)

    def fields(self) -> dict[str, Column]:
        return {"extent": self.extent_names(), "intent": self.intent_names()}

    def extent_names(self) -> NameSets:
        return NameSets(self.extents, self.context.objects)

    def intent_names(self) -> NameSets:
        return NameSets(self.intents, self.context.attributes)

    def _bulk(self) -> Indices:
        return self.supports

    def _rows(self) -> Iterator[Concept]:
        return map(Concept, self.extent_names().tolist(), self.intent_names().tolist())
