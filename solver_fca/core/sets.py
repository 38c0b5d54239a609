"""A family of sets of small integers, packed in two arrays."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver_fca.core.bitsets import bitset
from solver_fca.errors import ArgumentError, InputError, PositionError
from solver_fca.kernels.common import incidence
from solver_fca.kernels.common.derivation import Derivation
from solver_fca.runtime.budget import Budget

Indices = NDArray[np.int32]
Int64s = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Sets:
    """Set `i` is `members[offsets[i]:offsets[i + 1]]`. Rows, columns and intents all live here.

    >>> rows = Sets.of([[0, 2], [], [2]])
    >>> rows.transposed(3).tolist()
    [[0], [], [0, 2]]
    """

    offsets: Int64s
    members: Indices

    def __post_init__(self) -> None:
        if not len(self.offsets) or self.offsets[-1] > len(self.members):
            raise InputError("the offsets of the sets do not fit their members")
        self.offsets.setflags(write=False)
        self.members.setflags(write=False)

    @classmethod
    def of(cls, sets: Iterable[Iterable[int]]) -> Self:
        lists = [list(members) for members in sets]
        return cls.of_sizes(list(map(len, lists)), np.fromiter(chain(*lists), np.int32))

    @classmethod
    def of_sizes(cls, sizes: ArrayLike, members: ArrayLike) -> Self:
        """Cut `members` into consecutive sets of the given sizes."""
        if np.min(sizes, initial=0) < 0:
            raise InputError("a set cannot have a negative size")
        return cls(offsets_of(sizes), np.ascontiguousarray(members, np.int32))

    @classmethod
    def of_pairs(cls, owners: ArrayLike, members: ArrayLike, count: int) -> "Sets":
        """`count` ascending sets: `members[k]` is in set `owners[k]`. Pairs may repeat."""
        places = cls.grouping(owners, count)
        return cls(places.offsets, np.asarray(members, np.int32)[places.members]).normalised()

    @classmethod
    def grouping(cls, values: ArrayLike, count: int) -> Self:
        """For each of `count` values, the positions at which it stands, ascending."""
        values = np.ascontiguousarray(values, np.int32)
        Sets(np.zeros(1, np.int64), values.view()).require_within(count)
        return cls(*incidence.group(values, count))

    @classmethod
    def of_matrix(cls, matrix: NDArray[np.bool_]) -> Self:
        """The positions of the true cells in each row."""
        cells = np.flatnonzero(matrix)
        height, width = matrix.shape
        offsets = np.searchsorted(cells, np.arange(height + 1) * width)
        return cls(offsets.astype(np.int64), (cells % max(width, 1)).astype(np.int32))

    @staticmethod
    def concatenate(parts: Sequence["Sets"]) -> "Sets":
        parts = parts or [Sets.of([])]
        sizes = np.concatenate([part.sizes for part in parts])
        return Sets.of_sizes(sizes, np.concatenate([part.members for part in parts]))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> Indices:
        index = range(len(self))[index]
        return self.members[self.offsets[index] : self.offsets[index + 1]]

    def __iter__(self) -> Iterator[Indices]:
        return (self.members[start:stop] for start, stop in pairwise(self.offsets.tolist()))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Sets)
            and np.array_equal(self.offsets, other.offsets)
            and np.array_equal(self.members, other.members)
        )

    @property
    def sizes(self) -> Int64s:
        return np.diff(self.offsets)

    @cached_property
    def longest(self) -> int:
        """The size of the largest set."""
        return int(self.sizes.max(initial=0))

    @property
    def owners(self) -> Indices:
        """For each entry of `members`, the set that it belongs to."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.sizes)

    @property
    def nbytes(self) -> int:
        return self.offsets.nbytes + self.members.nbytes

    def tolist(self) -> list[list[int]]:
        members = self.members.tolist()
        return [members[start:stop] for start, stop in pairwise(self.offsets.tolist())]

    def to_matrix(self, universe: int) -> NDArray[np.bool_]:
        matrix = np.zeros((len(self), universe), np.bool_)
        matrix[self.owners, self.members] = True
        return matrix

    def take(self, positions: ArrayLike | slice) -> "Sets":
        """The sets at the given positions, or where a mask is true."""
        chosen = checked_positions(positions, len(self))
        return Sets(*incidence.take(self.offsets, self.members, chosen))

    def pieces(self, size: int) -> Iterator["Sets"]:
        """The family in consecutive parts of this many sets. There is at least one."""
        for start in range(0, max(len(self), 1), size):
            yield self.take(np.arange(start, min(start + size, len(self))))

    def transposed(self, universe: int) -> "Sets":
        """For each of `universe` elements, the sets that hold it, ascending."""
        self.require_within(universe)
        return Sets(*incidence.transpose(self.offsets, self.members, universe))

    def require_within(self, universe: int) -> None:
        """The kernels index memory with the members, unchecked."""
        # Without their sign, negative members are the largest.
        if universe < 0 or (len(self.members) and self.members.view(np.uint32).max() >= universe):
            raise PositionError(f"a set has a member outside the range of {universe:,} elements")

    def intersections(self, chosen: "Sets", universe: int, budget: Budget | None = None) -> "Sets":
        """For each of some sets of positions, what the sets at those positions have in common."""
        chosen.require_within(len(self))
        found = self.index(universe).derive(chosen.offsets, chosen.members, budget or Budget())
        return Sets(*found)

    def index(self, universe: int) -> Derivation:
        """The compiled lookup behind `intersections`, which is kept for the next call."""
        if (key := f"_index {universe}") not in vars(self):
            self.require_within(universe)
            vars(self)[key] = Derivation(self.offsets, self.members, universe)
        return cast(Derivation, vars(self)[key])

    @cached_property
    def bitsets(self) -> tuple[int, ...]:
        """The sets as Python integers, for the methods that are written in plain Python."""
        return tuple(map(bitset, self.tolist()))

    def __reduce__(self) -> tuple[Any, ...]:
        # Leave the caches behind: they are quick to rebuild, and compiled ones do not pickle.
        return type(self), (self.offsets, self.members)

    def normalised(self) -> "Sets":
        """The same sets, each ascending and without repeats."""
        return Sets(*incidence.normalise(self.offsets, self.members))


def offsets_of(sizes: ArrayLike) -> Int64s:
    """Where consecutive pieces of the given sizes start, and where the last one ends."""
    sizes = np.asarray(sizes)
    offsets = np.zeros(len(sizes) + 1, np.int64)
    offsets[1:] = sizes  # summing in place is thrice as fast as converting on the way
    np.cumsum(offsets, out=offsets)
    return offsets


def is_position(index: object) -> bool:
    return isinstance(index, int | np.integer) and not isinstance(index, bool)


def checked_positions(positions: ArrayLike | slice, size: int) -> Int64s:
    """A mask, or positions that may count from the end, as positions from 0 to `size` - 1.

    >>> checked_positions([-1, 0], 3).tolist(), checked_positions([True, False], 2).tolist()
    ([2, 0], [0])
    """
    if isinstance(positions, slice):
        return np.arange(*positions.indices(size))
    try:
        chosen = np.asarray(positions)
    except ValueError:  # rows of different lengths
        chosen = np.asarray(None)
    if chosen.ndim == 1 and chosen.dtype == np.bool_:
        if len(chosen) != size:
            raise PositionError(f"the mask has {len(chosen):,} entries, for {size:,} rows")
        return np.flatnonzero(chosen)
    is_whole = chosen.dtype.kind in "iu" or all(type(at) is int for at in chosen.flat)
    if chosen.ndim != 1 or not is_whole:
        raise ArgumentError("rows are chosen by a list of whole numbers, or by a boolean mask")
    least, most = (int(chosen.min()), int(chosen.max())) if len(chosen) else (0, -1)
    if least < -size or most >= size:
        raise PositionError(f"there is no row {most if most >= size else least} among {size:,}")
    chosen = np.ascontiguousarray(chosen, np.int64)
    return chosen % size if least < 0 else chosen


def by_appearance(words: Indices, count: int) -> tuple[Indices, Indices]:
    """Those of `count` words that occur, in order of first appearance, and each one's place."""
    first = np.full(count, len(words))
    np.minimum.at(first, words, np.arange(len(words)))
    used = words[np.sort(first[first < len(words)])]
    positions = np.empty(count, np.int32)
    positions[used] = np.arange(len(used))
    return used, positions[words]
