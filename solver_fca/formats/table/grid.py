"""A sheet's cells, before it is known which of them are headings, names or crosses."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import cells
from solver_fca.core.sets import Indices, Int64s
from solver_fca.formats.document import Document
from solver_fca.formats.fields import normalised

_MEMORY_PER_CELL = 24
# Padding, or what remains of a quote or an escape that may have told two equal texts apart.
_SIGNS_OF_DIRT = [" \0", *(f"\0{first}" for first in " =+-@\\"), *'\t\n\v\f\r"']

# Some columns, each as its words and its cells' numbers; and each row's line and number of cells.
Columns = tuple[list[tuple[list[str], Indices]], Int64s, Int64s]


@dataclass(frozen=True)
class Grid:
    """The rows that are not empty, padded to one width.

    Attributes:
        cells: Positions in `words`, whose first is the empty text.
        lines: Each row's line in the file.
        widths: How many fields each row had, empty ones included.
        hollow: The lines that hold separators and nothing else.
    """

    cells: Indices
    words: list[str]
    lines: Int64s
    widths: Int64s
    hollow: Int64s

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, row: int) -> list[str]:
        return [self.words[word] for word in self.cells[row].tolist()]

    def part(self, rows: slice | NDArray[np.bool_]) -> Self:
        return replace(
            self, cells=self.cells[rows], lines=self.lines[rows], widths=self.widths[rows]
        )

    def columns(self, places: Sequence[int], first_line: int) -> Columns:
        rows = self.part(self.lines >= first_line)
        return [(self.words, rows.cells[:, at]) for at in places], rows.lines, rows.widths

    @cached_property
    def filled(self) -> Int64s:
        """For each row, the number of cells that are not empty."""
        counts: Int64s = np.count_nonzero(self.cells, axis=1)
        return counts

    @cached_property
    def spells_blanks(self) -> bool:
        """Whether a missing cross is written out, as 0 or the like, rather than left empty."""
        rest = self.cells[:, 1:] if self.cells.shape[1] > 1 else self.cells
        return bool(((self.marks(rest) == cells.BLANK) & (rest != 0)).any())

    def marks(self, block: Indices) -> NDArray[np.int8]:
        """`cells.marks` for a part of the grid."""
        used = np.zeros(len(self.words), np.bool_)
        used[block] = True
        marks = np.zeros(len(self.words), np.int8)
        marks[used] = cells.marks([self.words[word] for word in np.flatnonzero(used).tolist()])
        return marks[block]

    def hollow_line(self) -> int | None:
        """The first line that has only empty fields."""
        return int(self.hollow[0]) if len(self.hollow) else None


def gather(document: Document, rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    """The grid of some numbered lines."""
    numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    fields, lines, widths = array("i"), array("q"), array("q")
    for line, row in rows:
        fields.fromlist(list(map(numbers.__getitem__, row)))
        lines.append(line)
        widths.append(len(row))
    texts = "".join(f"{text}\0" for text in numbers)
    return grid_of(document, texts, np.asarray(fields), np.asarray(lines), np.asarray(widths))


def cleaned(texts: str, fields: Indices) -> tuple[list[str], Indices]:
    """The distinct texts, each of which stands before a null, and the fields' new numbers.

    Texts that differ only by padding or by how they were typed become one.
    """
    words = normalised(texts).split("\0")[:-1]
    if texts.isascii() and not any(
        sign.strip("\0") in texts and sign in texts for sign in _SIGNS_OF_DIRT
    ):
        return words, fields
    places: dict[str, int] = {}
    numbers = [places.setdefault(word.strip(), len(places)) for word in words]
    return list(places), np.array(numbers, np.int32)[fields]


def grid_of(document: Document, texts: str, fields: Indices, lines: Int64s, widths: Int64s) -> Grid:
    """Each row has `widths` cells, whose numbers follow each other in `fields`. Text 0 is empty."""
    widest = int(widths.max(initial=1))
    size = _MEMORY_PER_CELL * len(widths) * widest
    document.budget.require_memory(size, f"reading {document.name}")
    words, fields = cleaned(texts, fields)
    if len(fields) == len(widths) * widest:
        matrix = fields.reshape(-1, widest)
    else:
        matrix = np.zeros((len(widths), widest), np.int32)
        matrix[np.arange(widest) < widths[:, None]] = fields
    filled = matrix.any(axis=1)
    if not filled.any():
        document.fail("the file holds no table")
    if filled.all():
        return Grid(matrix, words, lines, widths, lines[:0])
    return Grid(matrix[filled], words, lines[filled], widths[filled], lines[~filled & (widths > 1)])
