"""A sheet's cells, before it is known which of them are headings, names or crosses."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import cells
from solver_fca.formats.document import Document
from solver_fca.formats.fields import normalised
from solver_fca.sets import Counts, Indices

_MEMORY_PER_CELL = 24
_MEMORY_PER_WORD = 200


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
    lines: Counts
    widths: Counts
    hollow: Counts

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, row: int) -> list[str]:
        return [self.words[word] for word in self.cells[row].tolist()]

    def part(self, rows: slice) -> Self:
        return replace(
            self, cells=self.cells[rows], lines=self.lines[rows], widths=self.widths[rows]
        )

    @cached_property
    def filled(self) -> Counts:
        """For each row, the number of cells that are not empty."""
        counts: Counts = np.count_nonzero(self.cells, axis=1)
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
        """The first line between the rows that has only empty fields."""
        if not len(self):
            return None
        inside = (self.lines[0] < self.hollow) & (self.hollow < self.lines[-1])
        return int(self.hollow[inside.argmax()]) if inside.any() else None


def gather(
    document: Document,
    rows: Iterable[tuple[int, Sequence[str]]],
    unescape: Callable[[str], str] = str,
) -> Grid:
    """The grid of some numbered lines. Only distinct texts are cleaned, which keeps this quick."""
    budget, purpose = document.budget, f"reading {document.name}"
    numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    fields, numbered, sizes = array("i"), array("q"), array("q")
    widest = 1
    for line, row in rows:
        fields.fromlist(list(map(numbers.__getitem__, row)))
        numbered.append(line)
        sizes.append(len(row))
        if len(row) > widest or not len(sizes) % 256:
            widest = max(widest, len(row))
            size = _MEMORY_PER_CELL * len(sizes) * widest + _MEMORY_PER_WORD * len(numbers)
            budget.require_memory(size, purpose)
            budget.check()
    words: dict[str, int] = {}
    cleaned = [words.setdefault(unescape(normalised(t).strip()), len(words)) for t in numbers]
    lines, widths = np.array(numbered, np.int64), np.array(sizes, np.int64)
    matrix = np.zeros((len(widths), widest), np.int32)
    matrix[np.arange(widest) < widths[:, None]] = np.array(cleaned, np.int32)[np.asarray(fields)]
    kept = matrix.any(axis=1)
    if not kept.any():
        document.fail("the file holds no table")
    matrix = matrix if kept.all() else matrix[kept]
    return Grid(matrix, list(words), lines[kept], widths[kept], lines[~kept & (widths > 1)])
