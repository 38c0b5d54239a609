"""Switching generators as columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from solver_fca.contexts import AnyContext
from solver_fca.core.columns import Field
from solver_fca.core.listing import Listing
from solver_fca.lattice.boxes import Box, BoxTable


class Switching(NamedTuple):
    """A request for switching generators."""

    context: AnyContext
    solid: bool
    witnesses: bool


class SwitchingGenerator(NamedTuple):
    """A box and, if they were asked for, two concepts of which it is the intersection."""

    components: Box
    witnesses: tuple[Box, ...]


@dataclass(frozen=True, eq=False, repr=False)
class SwitchingTable(Listing[SwitchingGenerator]):
    boxes: BoxTable
    witnesses: tuple[BoxTable, ...] = ()

    def fields(self) -> list[Field]:
        pair = zip(("first", "second"), self.witnesses, strict=False)
        return self.boxes.fields() + [Field(name, table.names()) for name, table in pair]

    def _rows(self) -> Iterator[SwitchingGenerator]:
        for box, *witnesses in zip(self.boxes, *self.witnesses, strict=True):
            yield SwitchingGenerator(box, tuple(witnesses))
