"""What every tabular result has in common."""

import dataclasses
from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import pairwise
from typing import Any, ClassVar, Self, TypeVar, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver_fca.core import display
from solver_fca.core.columns import Field, Names, Nullable
from solver_fca.core.integer_column import Integers
from solver_fca.core.sets import Indices, Sets, checked_positions, is_position
from solver_fca.errors import ArgumentError, InputError
from solver_fca.runtime.budget import Budget

Row = TypeVar("Row")
# Closing a stream stops the threads that fill it.
Stream = Generator[Row, None, None]

# Enough rows to spread Python's overhead, and few enough that their text stays small.
CHUNK_ROWS = 4096
_CHUNK_BULK = 1 << 21


@dataclass(frozen=True, eq=False, repr=False)
class Listing(Sequence[Row]):
    """A result held as columns. Python objects for its rows are made on access.

    A subclass is a dataclass. Its fields that are arrays, `Sets`, `Integers` or listings, alone or
    in tuples and dictionaries, have an entry for each row. Any other belongs to the whole result.

    Attributes:
        method: The name of the method that answered.
    """

    ROW: ClassVar[Any] = None
    method: str = dataclasses.field(default="", kw_only=True)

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
        return (
            column
            for own in dataclasses.fields(self)
            for column in _within(getattr(self, own.name))
        )

    def _shared(self) -> list[Any]:
        """The fields, with each column reduced to what it shares with any of its kind."""

        def kind(column: Any) -> Any:
            if isinstance(column, Listing):
                return column._shared()
            return Sets if isinstance(column, Sets) else type(column)

        return [_mapped(kind, getattr(self, own.name)) for own in dataclasses.fields(self)]

    def _rebuilt(self, change: Callable[[Any], Any]) -> Self:
        return replace(
            self, **{f.name: _mapped(change, getattr(self, f.name)) for f in fields(self)}
        )

    @abstractmethod
    def fields(self) -> list[Field]:
        """The columns of the result's records. Files, tables and DataFrames are made of these."""

    def table_fields(self) -> list[Field]:
        """Those of a table for people, which may add what a program can work out."""
        return self.fields()

    def _rows(self) -> Iterator[Row]:
        """Each row as a `ROW`, from the fields that it has too; or else the one field's cells."""
        columns = {field.name: field.column for field in self.fields()}
        if self.ROW is None:
            [column] = columns.values()
            return iter(cast(list[Row], column.tolist()))
        return map(self.ROW, *(columns[name].tolist() for name in self.ROW._fields))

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
        return display.frame(self.fields())

    def __repr__(self) -> str:
        return display.as_text(type(self).__name__, len(self), self[: display.ROWS].table_fields())

    def _repr_html_(self) -> str:
        return display.as_html(type(self).__name__, len(self), self[: display.ROWS].table_fields())


@dataclass(frozen=True, eq=False, repr=False)
class Records(Listing[Row]):
    """A short result that keeps its rows as they are: named tuples of words and numbers."""

    rows: NDArray[np.object_]

    def fields(self) -> list[Field]:
        fields = []
        for name, kind in self.ROW.__annotations__.items():
            cells = [getattr(row, name) for row in self.rows]
            if kind is str:
                fields.append(Field(name, Names.of(cells)))
            else:
                numbers = np.array([cell or 0 for cell in cells], int if kind is int else float)
                present = np.array([cell is not None for cell in cells], np.bool_)
                fields.append(
                    Field(name, numbers if kind in (int, float) else Nullable(numbers, present))
                )
        return fields

    def _rows(self) -> Iterator[Row]:
        return iter(self.rows)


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


Table = TypeVar("Table", bound=Listing[Any])


def joined(batches: Iterable[Table], budget: Budget, purpose: str) -> Table:
    """A stream as one result, provided that it and its copy fit in the memory limit."""
    parts = list(budget.holding(batches, purpose))
    return parts[0].concatenate(parts)
