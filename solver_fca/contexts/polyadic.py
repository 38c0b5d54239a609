"""Contexts with any number of axes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver_fca.contexts.arrays import axis_of, boolean_array
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.errors import InputError, LimitError

MOST_AXES = 32


@dataclass(frozen=True, eq=False, repr=False)
class PolyadicContext:
    """A relation Y ⊆ K₁ × … × Kₙ between named elements. Immutable, and stored sparsely.

    Attributes:
        origin: How the context was read, as labelled facts for people. Equality ignores it.

    >>> PolyadicContext.from_tuples([("ann", "jazz", "radio"), ("bob", "jazz", "vinyl")])
    <PolyadicContext: 2 x 1 x 2, 2 crosses>
    """

    axes: tuple[Axis, ...]
    _tuples: NDArray[np.int32]
    origin: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.axes) < 2:
            raise InputError(f"a context needs at least two axes, not {len(self.axes)}")
        if len(self.axes) > MOST_AXES:
            raise LimitError(f"a context may have at most {MOST_AXES} axes, not {len(self.axes)}")
        tuples = np.asarray(self._tuples, np.int32).reshape(-1, len(self.axes))
        # The kernels index memory with these numbers, unchecked.
        if ((tuples < 0) | (tuples >= self.shape)).any():
            raise InputError("a tuple refers to an element that its axis lacks")
        tuples = _ascending(tuples, self.shape)
        tuples.setflags(write=False)
        object.__setattr__(self, "_tuples", tuples)

    @classmethod
    @public
    def from_array(cls, array: ArrayLike, axes: Sequence[Iterable[object]] | None = None) -> Self:
        """A context from an array of booleans, or zeros and ones. Unnamed axes count from 1."""
        cells = boolean_array(array)
        if axes is not None and len(axes) != cells.ndim:
            raise InputError(f"the array has {cells.ndim} axes, but {len(axes)} were named")
        names = [None] * cells.ndim if axes is None else axes
        named = (
            axis_of(given, size, "element") for given, size in zip(names, cells.shape, strict=True)
        )
        return cls(tuple(named), np.argwhere(cells).astype(np.int32))

    @classmethod
    @public
    def from_tuples(
        cls, tuples: Iterable[Sequence[object]], axes: Sequence[Iterable[object]] | None = None
    ) -> Self:
        """A context from tuples of names, which follow any that `axes` lists, as they appear."""
        tuples = list(tuples)
        if axes is None and not tuples:
            raise InputError("without tuples, the axes must be given")
        given = [()] * len(tuples[0]) if axes is None else axes
        known = [{name: at for at, name in enumerate(Axis(names))} for names in given]
        positions = []
        for entry in tuples:
            if len(entry) != len(known):
                raise InputError(f"the tuple {entry!r} does not have {len(known)} elements")
            for axis, name in zip(known, entry, strict=True):
                positions.append(axis.setdefault(str(name), len(axis)))
        return cls(tuple(map(Axis, known)), np.array(positions, np.int32))

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.axes))

    @property
    def crosses(self) -> int:
        return len(self._tuples)

    @property
    def density(self) -> float:
        """The share of cells that hold a cross; 0 where there are no cells."""
        return self.crosses / max(float(np.prod(self.shape, dtype=float)), 1)

    def tuples(self) -> NDArray[np.int32]:
        """The crosses, as ascending rows of positions."""
        return self._tuples

    def to_array(self) -> NDArray[np.bool_]:
        cells = np.zeros(self.shape, np.bool_)
        cells[tuple(self._tuples.T)] = True
        return cells

    def __eq__(self, other: Any) -> bool:
        return (
            isinstance(other, PolyadicContext)
            and self.axes == other.axes
            and np.array_equal(self._tuples, other._tuples)
        )

    def __hash__(self) -> int:
        return hash(self.axes)

    def __repr__(self) -> str:
        shape = " x ".join(f"{size:,}" for size in self.shape)
        return f"<PolyadicContext: {shape}, {self.crosses:,} crosses>"


def _ascending(tuples: NDArray[np.int32], shape: tuple[int, ...]) -> NDArray[np.int32]:
    """The distinct tuples in order. One number for each sorts ten times faster, where it fits."""
    if len(tuples) and prod(shape) < 1 << 62:
        cells = np.sort(np.ravel_multi_index(tuple(tuples.T), shape))
        cells = cells[np.diff(cells, prepend=-1) > 0]
        return np.stack(np.unravel_index(cells, shape), axis=1, dtype=np.int32)
    tuples = tuples[np.lexsort(tuples.T[::-1])]
    return tuples[np.diff(tuples, axis=0, prepend=-1).any(axis=1)]
