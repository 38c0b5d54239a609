"""Stability on three and more axes, after Kuznetsov and Makhalova (2018).

A generator of (A₁, ..., Aₙ) is a subset of A₁ with which no other component could grow. Each
element of the other axes is then like an attribute: an object has it if it would let it in. So each
concept has a small dyadic context. Set side by side, they make one that any method takes.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Unpack

import numpy as np

from solver_fca.contexts import AnyContext, Context
from solver_fca.contexts.derivation import closures_of
from solver_fca.core.axis import Axis
from solver_fca.core.columns import Field
from solver_fca.core.listing import Listing
from solver_fca.core.sets import Indices, Sets
from solver_fca.lattice.boxes import Box, BoxTable
from solver_fca.runtime.budget import Budget, Limits
from solver_fca.stability.result import Floats, StabilityTable


class BoxStability(NamedTuple):
    """A concept of more than two axes, with the figures of a `ConceptStability`."""

    components: Box
    support: int
    generators: int | None
    stability: float
    log_stability: float
    fraction: Fraction | None
    outcome: str
    log_stability_bounds: tuple[float, float] | None


@dataclass(frozen=True, eq=False, repr=False)
class BoxStabilityTable(Listing[BoxStability]):
    """Such concepts, most stable first."""

    boxes: BoxTable
    _figures: StabilityTable

    @property
    def stability(self) -> Floats:
        return self._figures.stability

    @property
    def log_stability(self) -> Floats:
        return self._figures.log_stability

    def ranked(self, **_limits: Unpack[Limits]) -> "BoxStabilityTable":
        """The table itself, which is ranked already."""
        return self

    def caveat(self) -> str | None:
        return self._figures.caveat()

    def fields(self) -> list[Field]:
        return self.boxes.fields() + self._figures.fields()[1:]

    def _rows(self) -> Iterator[BoxStability]:
        for box, row in zip(self.boxes, self._figures, strict=True):
            yield BoxStability(box, *(getattr(row, name) for name in BoxStability._fields[1:]))


class SideBySide:
    """A dyadic context, and in it for each box a concept with the same generators.

    Attribute k marks the rows of box k. A box that is full on all the other axes cannot grow
    whatever is kept. It is the bottom, whose rows have everything and so serve all the boxes.
    """

    def __init__(self, context: AnyContext, boxes: BoxTable, budget: Budget) -> None:
        self._boxes, tuples, shape = boxes, context.tuples(), context.shape
        is_full = np.bincount(tuples[:, 0], minlength=shape[0]) == np.prod(shape[1:], dtype=float)
        kept = ~is_full[boxes.components[0].members]
        owners, objects = boxes.components[0].owners[kept], boxes.components[0].members[kept]
        rows, width = [np.arange(len(owners), dtype=np.int32)], len(boxes)
        attributes = [owners.astype(np.int64)]
        for axis in range(1, len(shape)):
            admitted = _admitted(context, boxes, axis, owners, objects, budget)
            keys = owners[admitted.owners].astype(np.int64) * shape[axis] + admitted.members
            distinct, numbers = np.unique(keys, return_inverse=True)
            rows.append(admitted.owners)
            attributes.append(width + numbers)
            width += len(distinct)
        budget.require_memory(32 * width * int(is_full.sum()), "the derived contexts")
        own = Sets.of_pairs(np.concatenate(rows), np.concatenate(attributes), len(owners))
        # One more attribute, which only the bottom has, keeps the empty set from being a generator.
        every = Sets.concatenate([own, Sets.of([range(width + 1)] * int(is_full.sum()))])
        self.context = Context(Axis.numbered(len(every)), Axis.numbered(width + 1), every)
        self.intents = closures_of(self.context, Sets.of([k] for k in range(len(boxes))), budget)

    def table(self, ranked: StabilityTable) -> BoxStabilityTable:
        intents = ranked.concepts.intents
        rows = intents.members[intents.offsets[:-1]]
        is_bottom = self.intents.sizes == len(self.context.attributes)
        rows[intents.sizes == len(self.context.attributes)] = np.flatnonzero(is_bottom)[:1]
        return BoxStabilityTable(self._boxes.take(rows), ranked, method=ranked.method)


def _admitted(
    context: AnyContext,
    boxes: BoxTable,
    axis: int,
    owners: Indices,
    objects: Indices,
    budget: Budget,
) -> Sets:
    """For each object of each box, the elements of an axis that it would let in."""
    tuples = context.tuples()
    # Fibres are numbered one coordinate at a time, as are the choices, so that no key overflows.
    fibres, count = tuples[:, 0].astype(np.int64), context.shape[0]
    rows, chosen = np.arange(len(owners)), objects.astype(np.int64)
    for other in sorted({*range(1, len(context.axes))} - {axis}):
        component, size = boxes.components[other], context.shape[other]
        budget.require_memory(64 * int(component.sizes[owners[rows]].sum()), "the derived contexts")
        elements = component.take(owners[rows])
        known, fibres = np.unique(fibres * size + tuples[:, other], return_inverse=True)
        wanted = chosen[elements.owners] * size + elements.members
        rows, chosen, count = rows[elements.owners], known.searchsorted(wanted), len(known)
        chosen[np.append(known, -1)[chosen] != wanted] = count  # an empty fibre
    family = Sets.of_pairs(fibres, tuples[:, axis], count + 1)
    choices = Sets.of_sizes(np.bincount(rows, minlength=len(owners)), chosen)
    return family.intersections(choices, context.shape[axis], budget)
