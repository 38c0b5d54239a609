"""What every tabular result has in common."""

from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from importlib import import_module
from itertools import pairwise
from typing import Any, Protocol, Self, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver_fca.budget import Budget
from solver_fca.contexts import Axis
from solver_fca.errors import ArgumentError, InputError
from solver_fca.integers import Integers
from solver_fca.sets import Indices, Sets, checked_positions, is_position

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

    def __getitem__(self, index: Any) -> Any:
        if not is_position(index):
            return objects(self.tolist())[checked_positions(index, len(self))]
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


@dataclass(frozen=True, eq=False, repr=False)
class Listing(Sequence[Row]):
    """A result held as columns. Python objects for its rows are made on access.

    A subclass is a dataclass. Its fields that are arrays, `Sets`, `Integers` or listings, alone or
    in tuples and dictionaries, have an entry for each row. Any other belongs to the whole result.
    """

    def __post_init__(self) -> None:
        # The kernels read one column by the length of another.
        if len(set(map(len, self._stored()))) > 1:
            raise InputError(f"the columns of a {type(self).__name__} must have one length")

    def __len__(self) -> int:
        return len(next(self._stored()))

    @property
    def nbytes(self) -> int:
        """The memory that the columns take."""
        return sum(column.nbytes for column in self._stored())

    def take(self, positions: ArrayLike) -> Self:
        """The rows at `positions`, in that order, or those where a boolean mask is true.

        As in numpy, a negative position counts from the end.
        """
        rows = checked_positions(positions, len(self))
        return self._rebuilt(lambda column: column.take(rows, **_BY_ROW.get(type(column), {})))

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        """The rows of several results of one job, one after another."""
        if not parts or not all(isinstance(part, cls) for part in parts):
            raise ArgumentError(f"concatenate takes a list of at least one {cls.__name__}")
        if any(part._shared() != parts[0]._shared() for part in parts[1:]):
            raise InputError("only results of one context, with the same columns, can be joined")
        columns = zip(*(part._stored() for part in parts), strict=True)
        return parts[0]._rebuilt(lambda first: _joiner(first)(next(columns)))

    def _stored(self) -> Iterator[Any]:
        return (column for field in fields(self) for column in _within(getattr(self, field.name)))

    def _shared(self) -> list[Any]:
        """The fields, with each column reduced to what it shares with any of its kind."""

        def kind(column: Any) -> Any:
            return column._shared() if isinstance(column, Listing) else type(column)

        return [_mapped(kind, getattr(self, field.name)) for field in fields(self)]

    def _rebuilt(self, change: Callable[[Any], Any]) -> Self:
        return replace(
            self, **{f.name: _mapped(change, getattr(self, f.name)) for f in fields(self)}
        )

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
    def __getitem__(self, index: slice | Sequence[int] | NDArray[Any]) -> Self: ...
    def __getitem__(self, index: Any) -> Row | Self:
        if isinstance(index, str):
            raise ArgumentError(
                f"a result is indexed by row; for a column, use to_pandas()[{index!r}]"
            )
        if is_position(index):
            return next(self.take([index])._rows())
        return self.take(checked_positions(index, len(self)))

    def to_pandas(self) -> Any:
        """A DataFrame with the records' fields. Sets are tuples of names, and counts stay exact."""
        return _display().to_pandas(self)

    def __repr__(self) -> str:
        return str(_display().as_text(self))

    def _repr_html_(self) -> str:
        return str(_display().as_html(self))


_BY_ROW = {np.ndarray: {"axis": 0}}


def _within(value: object) -> Iterator[Any]:
    """The columns in one field of a listing."""
    if isinstance(value, np.ndarray | Sets | Integers | Listing):
        yield value
    elif isinstance(value, tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _within(part)


def _mapped(change: Callable[[Any], Any], value: Any) -> Any:
    """The field with each of those columns changed."""
    if isinstance(value, np.ndarray | Sets | Integers | Listing):
        return change(value)
    if isinstance(value, dict):
        return {name: _mapped(change, part) for name, part in value.items()}
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(_mapped(change, part) for part in value)
    return value


def _joiner(column: Any) -> Callable[[Any], Any]:
    return np.concatenate if isinstance(column, np.ndarray) else column.concatenate


def objects(rows: Iterable[Any]) -> NDArray[np.object_]:
    """Python objects as a column, for the few results that are short."""
    return np.fromiter(rows, object)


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
