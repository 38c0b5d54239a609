"""The kinds of column that a result can have, and how it declares one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from solver_fca.core.axis import Axis
from solver_fca.core.integer_column import Integers
from solver_fca.core.sets import Indices, Sets, checked_positions, is_position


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


# A numpy column holds integers below 2^53, or floats; one that is not finite is written as null.
Column = NameSets | Names | Components | Intervals | Nullable | Integers | NDArray[Any]


class Field(NamedTuple):
    """One column of a result's records.

    Attributes:
        spell: How a table for people writes a cell, where the usual way will not do.
        shown: What such a table spells in the column's place.
        is_shown: Whether such a table has the column at all.
    """

    name: str
    column: Column
    spell: Callable[[Any], str] | None = None
    shown: Column | None = None
    is_shown: bool = True


def flattened(fields: Sequence[Field]) -> list[Field]:
    """For formats without nesting: "components" becomes "component_1", "component_2", ..."""
    flat = []
    for field in fields:
        if isinstance(field.column, Components):
            stem = field.name.removesuffix("s")
            flat += [Field(f"{stem}_{k}", part) for k, part in enumerate(field.column.parts, 1)]
        else:
            flat.append(field)
    return flat


def objects(rows: Iterable[Any]) -> NDArray[np.object_]:
    """Python objects as a column, for the few results that are short."""
    return np.fromiter(rows, object)
