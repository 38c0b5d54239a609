"""Boxes at the command line: as users type them, and labelled in a result."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from solver_fca.core.axis import Axis
from solver_fca.core.columns import Field, Names, objects
from solver_fca.core.listing import Listing
from solver_fca.errors import InputError
from solver_fca.lattice.boxes import BoxTable
from solver_fca.polyadic.derivation import Named, parts_of

component_option = click.option(
    "--component",
    "components",
    multiple=True,
    metavar="NAMES",
    help="Once for each axis, in order: names joined by commas or |, or '' for none.",
)


def typed_components(axes: Sequence[Axis], texts: Sequence[str]) -> list[list[str]]:
    if len(texts) != len(axes):
        raise InputError(
            f"give --component once for each of the {len(axes)} axes ('' for an empty one); "
            f"there {'is' if len(texts) == 1 else 'are'} {len(texts)}"
        )
    return [list(typed_names(axis, text)) for axis, text in zip(axes, texts, strict=True)]


def typed_names(axis: Axis, text: str, separators: str = "|,") -> Iterator[str]:
    """Text is cut only where it is no name. A cell of CSV output, with its escapes, reads back."""
    unescaped = re.sub(r"\\(.?)", r"\1", text, flags=re.DOTALL)
    pieces = re.findall(rf"(?:\\.?|[^{separators[0]}])+", text, re.DOTALL) if separators else []
    readings = [text, text.strip()] + [unescaped, unescaped.strip()] * (len(pieces) < 2)
    if text and (known := [name for name in readings if name in axis]):
        yield known[0]
    elif separators:
        for piece in pieces:
            yield from typed_names(axis, piece, separators[1:])
    elif text.strip() not in ("", "∅"):
        yield text.strip()


@dataclass(frozen=True, eq=False, repr=False)
class LabelledBoxes(Listing[tuple[Any, ...]]):
    """Boxes, each after some words that say what it is."""

    labels: dict[str, NDArray[np.object_]]
    boxes: BoxTable

    @classmethod
    def of(
        cls, axes: tuple[Axis, ...], headings: Sequence[str], rows: Mapping[tuple[str, ...], Named]
    ) -> "LabelledBoxes":
        labels = dict(zip(headings, map(objects, zip(*rows, strict=True)), strict=True))
        return cls(labels, BoxTable.of(axes, (parts_of(axes, box) for box in rows.values())))

    def fields(self) -> list[Field]:
        return [
            Field(name, Names.of(words)) for name, words in self.labels.items()
        ] + self.boxes.fields()

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        return zip(*(column.tolist() for column in self.labels.values()), self.boxes, strict=True)
