"""Switching generators on any number of axes, by intersecting every pair of concepts as bits."""

from collections.abc import Iterator

import numpy as np

from solver_fca.contexts import AnyContext
from solver_fca.core.bit_rows import Words
from solver_fca.core.listing import CHUNK_ROWS, joined
from solver_fca.core.sets import Sets, offsets_of
from solver_fca.kernels.common import incidence
from solver_fca.kernels.polyadic.intersections import Intersections
from solver_fca.lattice.boxes import BoxTable
from solver_fca.lattice.trias import concept_tables
from solver_fca.polyadic.result import Switching, SwitchingTable
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.threads import in_parallel

_CONCEPTS_WORTH_THREADS = 300


def count(request: Switching, budget: Budget) -> int:
    context, solid, _ = request
    return sum(part.count for part in _Concepts(context, solid, budget).intersections(budget))


def tables(request: Switching, budget: Budget) -> Iterator[SwitchingTable]:
    context, solid, witnesses = request
    concepts = _Concepts(context, solid, budget)
    pairs = np.sort(np.concatenate([part.pairs() for part in concepts.intersections(budget)]))
    budget.begin("listing switching generators", len(pairs))
    for start in range(0, len(pairs), CHUNK_ROWS):
        first, second = np.divmod(pairs[start : start + CHUNK_ROWS].astype(np.int64), 1 << 32)
        pair = (concepts.table.take(first), concepts.table.take(second)) if witnesses else ()
        yield SwitchingTable(
            concepts.unpacked(np.bitwise_and(concepts.bits[first], concepts.bits[second])), pair
        )
        budget.advance(len(first))


class _Concepts:
    """The concepts, each also as one row of bits in which the axes lie end to end."""

    def __init__(self, context: AnyContext, solid: bool, budget: Budget) -> None:
        # A solid intersection comes only from solid concepts.
        batches = concept_tables(context, (int(solid),) * len(context.axes), budget)
        table = joined(batches, budget, "the concepts")
        # A pair costs as much as its first concept is large.
        sizes = np.sum([component.sizes for component in table.components], axis=0)
        self.table = table.take(np.argsort(sizes, kind="stable"))
        self._starts = offsets_of(context.shape).tolist()
        self._width = self._starts[-1] // 64 + 1
        budget.require_memory(2 * 8 * self._width * len(self.table), "the concepts as bits")
        self.bits: Words = np.zeros((len(self.table), self._width), np.uint64)
        for axis, component in enumerate(self.table.components):
            self.bits |= self._packed(component, axis)
        whole_axes = (Sets.of([range(size)]) for size in context.shape)
        self._axes = np.concatenate(
            [self._packed(whole, axis) for axis, whole in enumerate(whole_axes)]
        )
        self._required = self._axes if solid else np.bitwise_or.reduce(self._axes)

    def intersections(self, budget: Budget) -> list[Intersections]:
        budget.begin("intersecting concepts", len(self.table))
        shares = budget.jobs if len(self.table) > _CONCEPTS_WORTH_THREADS else 1

        budget.require_memory((1 + shares) * self.bits.nbytes, "the concepts as bits")
        used = Sets.of_matrix(self.bits != 0)

        def intersect(share: int, budget: Budget) -> Intersections:
            return Intersections(self.bits, used, self._required, share, shares, budget)

        return in_parallel(intersect, range(shares), budget)

    def unpacked(self, bits: Words) -> BoxTable:
        positions = np.arange(64 * self._width, dtype=np.int32)
        components = (
            Sets(*incidence.unpack((bits & mask).ravel(), self._width, positions - start))
            for mask, start in zip(self._axes, self._starts, strict=False)
        )
        return BoxTable(self.table.axes, tuple(components))

    def _packed(self, sets: Sets, axis: int) -> Words:
        bits = np.arange(self._starts[axis], self._starts[axis + 1], dtype=np.int32)
        words: Words = incidence.pack(sets.offsets, sets.members, bits, self._width)
        return words
