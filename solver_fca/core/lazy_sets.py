"""Sets that are kept in a shorter form, and written out only when they are read."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from solver_fca.core.bit_rows import Words, unpacked
from solver_fca.core.sets import Indices, Int64s, Sets, checked_positions, offsets_of
from solver_fca.kernels.common import incidence


class Source(Protocol):
    @property
    def sizes(self) -> Indices: ...

    @property
    def nbytes(self) -> int: ...

    def members(self, chosen: Int64s, offsets: Int64s) -> Indices:
        """Those of the chosen sets, one after another."""


class Forest(NamedTuple):
    """Set k has `sizes[k]` members: its parent's, and the rest in `additions`, from `starts[k]`.

    An intent adds an attribute or two to its parent's, however long it is. A root's parent is -1.
    """

    parents: Indices
    sizes: Indices
    starts: Int64s
    additions: Indices

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for column in self)

    def members(self, chosen: Int64s, offsets: Int64s) -> Indices:
        return np.asarray(incidence.expand(self, chosen, offsets))


class Bits(NamedTuple):
    """A row of words for each set, in which bit k stands for `columns[k]`. Sets ascend."""

    words: Words
    columns: Indices
    sizes: Indices

    @classmethod
    def of(cls, words: Words, columns: Indices) -> "Bits":
        return cls(words, columns, np.bitwise_count(words).sum(axis=1, dtype=np.int32))

    @property
    def nbytes(self) -> int:
        return self.words.nbytes + self.sizes.nbytes

    def members(self, chosen: Int64s, offsets: Int64s) -> Indices:
        return unpacked(self.words[chosen], self.columns).normalised().members


class Intersections(NamedTuple):
    """For each of some sets of `positions`, what the sets of a `family` there have in common."""

    family: Sets
    universe: int
    positions: Sets
    sizes: Indices

    @property
    def nbytes(self) -> int:
        return self.positions.nbytes + self.sizes.nbytes

    def members(self, chosen: Int64s, offsets: Int64s) -> Indices:
        return self.family.intersections(self.positions.take(chosen), self.universe).members


class LazySets(Sets):
    """The `chosen` sets of a source, or all of them."""

    source: Source
    chosen: Int64s | None

    def __init__(self, source: Source, chosen: Int64s | None = None) -> None:
        vars(self).update(source=source, chosen=chosen)

    @staticmethod
    def concatenate(parts: Sequence[Sets]) -> Sets:
        lazy = [part for part in parts if isinstance(part, LazySets)]
        if len(lazy) < max(len(parts), 1) or any(
            part.source is not lazy[0].source for part in lazy
        ):
            return Sets.concatenate(parts)
        return LazySets(lazy[0].source, np.concatenate([part._positions for part in lazy]))

    @property
    def _positions(self) -> Int64s:
        return np.arange(len(self)) if self.chosen is None else self.chosen

    def __len__(self) -> int:
        return len(self.source.sizes if self.chosen is None else self.chosen)

    @property
    def sizes(self) -> Int64s:
        sizes = self.source.sizes
        return (sizes if self.chosen is None else sizes[self.chosen]).astype(np.int64)

    @cached_property
    def offsets(self) -> Int64s:
        return offsets_of(self.sizes)

    @cached_property
    def members(self) -> Indices:
        return self.source.members(self._positions, self.offsets)

    @property
    def nbytes(self) -> int:
        """A part counts only its share of the source, which other parts may hold too."""
        return self.source.nbytes * len(self) // max(
            len(self.source.sizes), len(self), 1
        ) + 8 * len(self)

    def take(self, positions: ArrayLike | slice) -> Sets:
        rows = checked_positions(positions, len(self))
        taken = LazySets(self.source, rows if self.chosen is None else self.chosen[rows])
        # A small part should not keep the whole source alive.
        is_small = 64 * len(rows) < len(self.source.sizes)
        return Sets(taken.offsets, taken.members) if is_small else taken

    def __reduce__(self) -> tuple[Any, ...]:
        return LazySets, (self.source, self.chosen)
