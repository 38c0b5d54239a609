"""Boxes as columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from solver_fca.core.axis import Axis
from solver_fca.core.columns import Components, Field, NameSets
from solver_fca.core.listing import Listing
from solver_fca.core.sets import Sets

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

    def fields(self) -> list[Field]:
        return [Field("components", self.names())]
