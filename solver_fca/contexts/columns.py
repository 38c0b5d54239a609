"""A table's column, whether it comes from a file, a DataFrame or records."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import cells
from solver_fca.core.sets import Indices, by_appearance
from solver_fca.errors import InputError


class CellError(InputError):
    """A value that its column's scale cannot take. A reader turns `row` into a line."""

    def __init__(self, cause: str, row: int) -> None:
        super().__init__(cause, row)
        self.cause = cause
        self.row = row

    def __str__(self) -> str:
        return f"row {self.row + 1}: {self.cause}"


@dataclass(frozen=True)
class Column:
    """A many-valued attribute: its distinct values, and each object's position among them.

    Attributes:
        order: For ordered categories, all of them from the lowest up.
    """

    name: str
    values: list[str]
    codes: Indices
    order: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: object, texts: Iterable[str]) -> Self:
        values: dict[str, int] = {}
        codes = np.array([values.setdefault(text, len(values)) for text in texts], np.int32)
        return cls(str(name), list(values), codes)

    @cached_property
    def absent(self) -> set[str]:
        """The values that stand for none."""
        return cells.missing(self.values).difference(self.order)

    @cached_property
    def present(self) -> list[str]:
        return [value for value in self.values if value not in self.absent]

    @cached_property
    def readings(self) -> dict[str, list[Any]]:
        return cells.readings(self.present)

    @cached_property
    def missing(self) -> int:
        return int((self.spread(dict.fromkeys(self.present, 0)) < 0).sum())

    @property
    def is_key(self) -> bool:
        """Whether each object has a value of its own."""
        return len(self.values) == len(self.codes) and "" not in self.values

    @classmethod
    def among(cls, name: str, words: list[str], positions: Indices) -> Self:
        """The column that has the words at these positions. It keeps only those."""
        # A reader's column often has them in this order already, after the empty word.
        seen = np.maximum.accumulate(positions)
        if len(seen) and positions.min() == seen[0] == 1 and np.diff(seen).max(initial=0) <= 1:
            return cls(name, words[1 : seen[-1] + 1], positions - 1)
        used, codes = by_appearance(positions, len(words))
        return cls(name, list(map(words.__getitem__, used.tolist())), codes)

    def of_rows(self, rows: NDArray[np.bool_]) -> Self:
        return replace(self.among(self.name, self.values, self.codes[rows]), order=self.order)

    def folded(self, is_word: Callable[[str], bool] = bool) -> Self:
        """With words that differ only in letter case as one, in the spelling that comes first."""
        keys = [cells.folded(value) if is_word(value) else value for value in self.values]
        firsts = dict(zip(reversed(keys), reversed(self.values), strict=True))
        if len(firsts) == len(keys):
            return self
        spelled = self.of(self.name, map(firsts.__getitem__, keys))
        return replace(self, values=spelled.values, codes=spelled.codes[self.codes])

    def spread(self, numbers: Mapping[str, int]) -> Indices:
        """For each object the number of its value, or -1 if that has none."""
        return np.array([numbers.get(value, -1) for value in self.values], np.int32)[self.codes]

    def fail(self, value: str, cause: str) -> NoReturn:
        row = int((self.codes == self.values.index(value)).argmax())
        raise CellError(f"{value[:40]!r} in column {self.name[:40]!r} {cause}", row)
