"""The names along one side of a context."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self, overload

from solver_fca.core.thresholds import Threshold, as_intervals
from solver_fca.errors import InputError, suggestion


class Axis(Sequence[str]):
    """An immutable sequence of distinct names. A repeated name is numbered to tell it apart.

    Attributes:
        thresholds: What the names that come from an ordered scale mean.
        codes: The names of the numbers that stood for them in a miner's file.

    >>> list(Axis(["red", "blue", "red"]))
    ['red', 'blue', 'red (2)']
    """

    thresholds: Mapping[str, Threshold] = MappingProxyType({})
    codes: Mapping[str, str] = MappingProxyType({})

    def __init__(self, names: Iterable[object]) -> None:
        self._names = _distinct(tuple(map(str, names)))
        self._size = len(self._names)

    @classmethod
    def of_distinct(cls, names: list[str]) -> Self:
        """Names that are known to differ, which saves the check."""
        axis = cls.numbered(len(names))
        axis._names = tuple(names)
        return axis

    @classmethod
    def numbered(cls, size: int) -> Self:
        """The names "1", "2", ..., which are not made until they are needed."""
        axis = cls.__new__(cls)
        axis._size = size
        return axis

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return tuple(map(str, range(1, self._size + 1)))

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self._names)}

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[str, ...]: ...
    def __getitem__(self, index: int | slice) -> str | tuple[str, ...]:
        return self._names[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __contains__(self, name: object) -> bool:
        return name in self._positions

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Axis | tuple | list) and self._names == tuple(other)

    def __hash__(self) -> int:
        return hash(self._names)

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, self._names[:8]))
        return f"Axis([{shown}{f', ... {self._size:,} in all' if self._size > 8 else ''}])"

    def names(self, positions: Iterable[int]) -> tuple[str, ...]:
        """The names at `positions`, in the order of the axis."""
        return tuple(self._names[position] for position in sorted(positions))

    def labels(self, positions: Iterable[int]) -> list[str]:
        """The same for people, with each column's thresholds as one interval."""
        return list(as_intervals(self.names(positions), self.thresholds))

    def part(self, positions: Iterable[int]) -> "Axis":
        """An axis of only the names at `positions`."""
        part = Axis(self.names(positions))
        if self.thresholds:
            part.thresholds = self.thresholds
        return part

    def positions(self, names: Iterable[object], kind: str) -> list[int]:
        """The ascending positions of `names`. `kind` ("attribute") is for the error message."""
        wanted = [names] if isinstance(names, str) else [str(name) for name in names]
        return sorted({self._position(name, kind) for name in wanted})

    def _position(self, name: str, kind: str) -> int:
        if name in self._positions:
            return self._positions[name]
        for known in filter(self.__contains__, self.thresholds):  # as a table shows it
            if name in as_intervals([known], self.thresholds):
                return self._positions[known]
        raise InputError(f"there is no {kind} named {name!r}{suggestion(name, self)}")


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    taken = set(names)
    if len(taken) == len(names):
        return names
    uses: dict[str, int] = {}
    result = []
    for name in names:
        uses[name] = uses.get(name, 0) + 1
        if uses[name] == 1:
            result.append(name)
            continue
        while (numbered := f"{name} ({uses[name]})") in taken:
            uses[name] += 1
        taken.add(numbered)
        result.append(numbered)
    return tuple(result)
