"""Switching generators as columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solver_fca.polyadic.table import Box, BoxTable
from solver_fca.results.listing import Column, Listing
from solver_fca.sets import Counts


class SwitchingGenerator(NamedTuple):
    """A box and, if they were asked for, two concepts of which it is the intersection."""

    components: Box
    witnesses: tuple[Box, ...]


@dataclass(frozen=True, eq=False, repr=False)
class SwitchingTable(Listing[SwitchingGenerator]):
    boxes: BoxTable
    witnesses: tuple[BoxTable, ...] = ()

    @classmethod
    def concatenate(cls, parts: Sequence["SwitchingTable"]) -> "SwitchingTable":
        columns = zip(*((part.boxes, *part.witnesses) for part in parts), strict=True)
        boxes, *witnesses = map(BoxTable.concatenate, columns)
        return cls(boxes, tuple(witnesses))

    @property
    def nbytes(self) -> int:
        return sum(table.nbytes for table in (self.boxes, *self.witnesses))

    def __len__(self) -> int:
        return len(self.boxes)

    def take(self, positions: Counts) -> "SwitchingTable":
        witnesses = tuple(table.take(positions) for table in self.witnesses)
        return SwitchingTable(self.boxes.take(positions), witnesses)

    def fields(self) -> dict[str, Column]:
        pair = zip(("first", "second"), self.witnesses, strict=False)
        return self.boxes.fields() | {name: table.names() for name, table in pair}

    def _rows(self) -> Iterator[SwitchingGenerator]:
        for box, *witnesses in zip(self.boxes, *self.witnesses, strict=True):
            yield SwitchingGenerator(box, tuple(witnesses))
