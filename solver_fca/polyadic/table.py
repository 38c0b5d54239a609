"""Boxes as columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from solver_fca.contexts import Axis
from solver_fca.results.listing import Column, Components, Listing, NameSets
from solver_fca.sets import Sets

# A set of elements for each axis: by name, or by position.
Box = tuple[tuple[str, ...], ...]
Positions = Sequence[Sequence[int]]


@dataclass(frozen=True, eq=False, repr=False)
class BoxTable(Listing[Box]):
    """Boxes, such as the concepts of a polyadic context. A row has a tuple of names for each axis.

    Attributes:
        components: For each axis, every box's ascending positions on it.
    """

    axes: tuple[Axis, ...]
    components: tuple[Sets, ...]

    @classmethod
    def of(cls, axes: tuple[Axis, ...], boxes: Iterable[Positions]) -> "BoxTable":
        boxes = list(boxes)
        return cls(axes, tuple(Sets.of(box[axis] for box in boxes) for axis in range(len(axes))))

    def names(self) -> Components:
        return Components(tuple(map(NameSets, self.components, self.axes)))

    def fields(self) -> dict[str, Column]:
        return {"components": self.names()}

    def _rows(self) -> Iterator[Box]:
        return iter(self.names().tolist())
