"""What every tabular result has in common."""

from abc import abstractmethod
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise
from typing import Any, Protocol, Self, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from solver_fca.budget import Budget
from solver_fca.contexts import Axis
from solver_fca.integers import Integers
from solver_fca.sets import Counts, Indices, Sets

Row = TypeVar("Row")
# Closing a stream stops the threads that fill it.
Stream = Generator[Row, None, None]

# Enough rows to spread Python's overhead, and few enough that their text stays small.
CHUNK_ROWS = 4096
_CHUNK_BULK = 1 << 21


@dataclass(frozen=True)
class NameSets:
    """A column whose cells are sets of names. Each set is ascending."""

    sets: Sets
    axis: Axis

    def tolist(self) -> list[tuple[str, ...]]:
        return [self.axis.names(members) for members in self.sets.tolist()]


@dataclass(frozen=True)
class Names:
    """A column whose cells are single names."""

    positions: Indices
    axis: Axis

    @classmethod
    def of(cls, cells: Iterable[str]) -> Self:
        known: dict[str, int] = {}
        positions = [known.setdefault(cell, len(known)) for cell in cells]
        return cls(np.array(positions, np.int32), Axis(known))

    def tolist(self) -> list[str]:
        return [self.axis[position] for position in self.positions.tolist()]

    def as_sets(self) -> NameSets:
        return NameSets(Sets(np.arange(len(self.positions) + 1), self.positions), self.axis)


@dataclass(frozen=True)
class Components:
    """A column whose cells have a set of names for each axis."""

    parts: tuple[NameSets, ...]

    def tolist(self) -> list[tuple[tuple[str, ...], ...]]:
        return list(zip(*(part.tolist() for part in self.parts), strict=True))


@dataclass(frozen=True)
class Intervals:
    """A column whose cells are pairs of floats."""

    ends: NDArray[np.float64]

    def tolist(self) -> list[tuple[float, float]]:
        return [(low, high) for low, high in self.ends.tolist()]


@dataclass(frozen=True)
class Nullable:
    """A column of which only some cells have a value."""

    column: Integers | Intervals | NDArray[Any]
    present: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.present)

    def __getitem__(self, index: int) -> Any:
        if not self.present[index]:
            return None
        return (
            tuple(self.column.ends[index])
            if isinstance(self.column, Intervals)
            else self.column[index]
        )

    def tolist(self) -> list[Any]:
        return self.spelled(self.column.tolist(), None)

    def spelled(self, cells: list[Any], missing: Any) -> list[Any]:
        """The inner column's `cells`, with `missing` where there is no value."""
        return [
            cell if has else missing for cell, has in zip(cells, self.present.tolist(), strict=True)
        ]


# A numpy column holds integers below 2^53, or floats; an infinite float is written as null.
Column = NameSets | Names | Components | Intervals | Nullable | Integers | NDArray[Any]


class Listing(Sequence[Row]):
    """A result held as columns. Python objects for its rows are made on access."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def take(self, positions: Counts) -> Self:
        """The rows at `positions`, in that order."""

    @abstractmethod
    def fields(self) -> dict[str, Column]:
        """The columns of the listing's records, by field name."""

    @abstractmethod
    def _rows(self) -> Iterator[Row]:
        """Every row, as an object. Called on chunks only."""

    def chunks(self) -> Iterator[Self]:
        """The listing in consecutive pieces, small enough to expand. There is at least one."""
        for start in range(0, max(len(self), 1), CHUNK_ROWS):
            chunk = self[start : start + CHUNK_ROWS]
            cuts = (
                np.flatnonzero(np.diff(np.cumsum(chunk._bulk(), dtype=np.int64) // _CHUNK_BULK)) + 1
            )
            if not len(cuts):
                yield chunk
                continue
            for first, stop in pairwise([0, *cuts.tolist(), len(chunk)]):
                yield chunk[first:stop]

    def _bulk(self) -> Indices:
        """For each row, about how many names or digits it has beyond what the columns store."""
        return np.zeros(0, np.int32)

    def __iter__(self) -> Iterator[Row]:
        for chunk in self.chunks():
            yield from chunk._rows()

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Row | Self:
        if isinstance(index, slice):
            return self.take(np.arange(*index.indices(len(self))))
        if isinstance(index, str):
            raise TypeError(f"a result is indexed by row; for a column, use to_pandas()[{index!r}]")
        return next(self.take(np.array([range(len(self))[index]]))._rows())

    def to_pandas(self) -> Any:
        """A DataFrame with the records' fields. Sets are tuples of names, and counts stay exact."""
        return _display().to_pandas(self)

    def __repr__(self) -> str:
        return str(_display().as_text(self))

    def _repr_html_(self) -> str:
        return str(_display().as_html(self))


def _display() -> Any:
    return import_module("solver_fca.results.display")  # it builds on this module


class _Measured(Protocol):
    @property
    def nbytes(self) -> int: ...


Batch = TypeVar("Batch", bound=_Measured)


def collect(batches: Iterable[Batch], budget: Budget, purpose: str) -> list[Batch]:
    """All of a stream, provided that it and the copy that will join it fit in the memory limit."""
    collected = []
    nbytes = 0
    for batch in batches:
        collected.append(batch)
        nbytes += batch.nbytes
        budget.require_memory(2 * nbytes, purpose)
    return collected
