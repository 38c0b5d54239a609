"""Concepts as columns."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from solver_fca.contexts import AnyContext, Context
from solver_fca.contexts.derivation import extents_of, supports_of
from solver_fca.core.columns import Field, NameSets
from solver_fca.core.listing import Listing, Stream
from solver_fca.core.sets import Indices, Int64s, Sets
from solver_fca.errors import ArgumentError
from solver_fca.lattice.boxes import BoxTable, Positions
from solver_fca.runtime.budget import Budget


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

    ROW = Concept
    context: Context
    unordered_intents: Sets
    supports: Indices

    @classmethod
    def of_intents(cls, context: Context, intents: Sets, budget: Budget) -> "ConceptTable":
        return cls(context, intents, supports_of(context, intents, budget))

    @cached_property
    def intents(self) -> Sets:
        """Each intent, as ascending positions in `context.attributes`."""
        return self.unordered_intents.normalised()

    @cached_property
    def extents(self) -> Sets:
        """Each extent, as ascending positions in `context.objects`."""
        return extents_of(self.context, self.unordered_intents)

    def side(self, dual: bool) -> tuple[Context, Sets]:
        """The context and the intents; or if `dual`, the transposed context and the extents."""
        return (self.context.transpose(), self.extents) if dual else (self.context, self.intents)

    def find(self, intents: Sets) -> Int64s:
        """The rows that have these ascending intents, which must all be present."""
        alike = np.flatnonzero(np.isin(self.unordered_intents.sizes, intents.sizes))
        rows = dict(zip(map(bytes, self.take(alike).intents), alike.tolist(), strict=True))
        return np.array([rows[bytes(intent)] for intent in intents], np.int64)

    def tie_order(self) -> list[int]:
        """The rows by larger support, and then by intent, compared like words."""
        keys = list(zip((-self.supports).tolist(), self.intents.tolist(), strict=True))
        return sorted(range(len(self)), key=keys.__getitem__)

    def fields(self) -> list[Field]:
        return [
            Field("extent", self.extent_names()),
            Field("intent", self.intent_names()),
        ]

    def table_fields(self) -> list[Field]:
        return [Field("support", self.supports), *self.fields()]

    def extent_names(self) -> NameSets:
        return NameSets(self.extents, self.context.objects)

    def intent_names(self) -> NameSets:
        return NameSets(self.intents, self.context.attributes)

    def _bulk(self) -> Indices:
        return self.supports + self.unordered_intents.sizes.astype(np.int32)


def tabulated(context: AnyContext, boxes: Iterable[Positions]) -> Stream[ConceptTable | BoxTable]:
    """Concepts that are found one by one, as a stream of tables."""
    boxes = iter(boxes)
    while True:
        table = BoxTable.of(context.axes, islice(boxes, 64))
        if isinstance(context, Context):
            extents, intents = table.components
            yield ConceptTable(context, intents, extents.sizes.astype(np.int32))
        else:
            yield table
        if not len(table):
            return
