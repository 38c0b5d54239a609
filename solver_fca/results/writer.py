"""What the output formats share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import Axis
from solver_fca.kernels import text
from solver_fca.results.listing import Column, Components, Listing
from solver_fca.sets import Counts, Sets, offsets_of

Built = TypeVar("Built")
Fields = Mapping[str, Column]
Facts = Mapping[str, int | float | str]


def encoded(output: str) -> bytes:
    """UTF-8. A lone surrogate, as an undecodable file name holds, becomes its escape."""
    return output.encode("utf-8", "backslashreplace")


class Vocabulary:
    """The names of an axis as one format spells them, packed for joining."""

    def __init__(self, spellings: Iterable[str], separator: str) -> None:
        pieces = [encoded(spelling + separator) for spelling in spellings]
        self._starts = offsets_of(list(map(len, pieces)))
        self._packed = b"".join(pieces)
        self._separator_size = len(encoded(separator))

    def join(self, sets: Sets, counts: Counts | None = None) -> list[str]:
        """Each set as its names, or as the first `counts[i]` of them."""
        counts = sets.sizes if counts is None else counts
        return text.join(
            sets.offsets, sets.members, counts, self._starts, self._packed, self._separator_size
        )


class Writer(ABC):
    """Turns one result into text, a chunk at a time.

    A format has one `match` over the kinds of column, so a new kind is a new `case` in each.

    Attributes:
        width: The columns that a line should fit in, where the format is for people.
        note: What the reader should be told about the text written so far, if anything.
    """

    suffixes: ClassVar[tuple[str, ...]]

    def __init__(self, width: int | None = None) -> None:
        self.width = width
        self.note: str | None = None

    def listings(self, listings: Iterable[Listing[Any]]) -> Iterator[tuple[str, int]]:
        """The parts of one result, as pieces of text with the number of rows in each."""
        started, empty = False, None
        for listing in listings:
            for chunk in listing.chunks():
                if len(chunk):
                    yield self.rows(chunk.fields(), header=not started), len(chunk)
                    started = True
                else:
                    empty = chunk
        if not started and empty is not None:
            yield self.rows(empty.fields(), header=True), 0

    @abstractmethod
    def rows(self, fields: Fields, *, header: bool) -> str:
        """A line for each row, after the format's header if that is asked for."""

    @abstractmethod
    def record(self, facts: Facts) -> str:
        """A result that is one set of labelled values."""


def flattened(fields: Fields) -> dict[str, Any]:
    """For formats without nesting: "components" becomes "component_1", "component_2", ..."""
    flat: dict[str, Any] = {}
    for name, column in fields.items():
        if isinstance(column, Components):
            flat |= {
                f"{name.removesuffix('s')}_{k}": part for k, part in enumerate(column.parts, 1)
            }
        else:
            flat[name] = column
    return flat


def per_axis(build: Callable[[Axis], Built]) -> Callable[[Axis], Built]:
    """`build`, run once for each axis. Axes go by identity: hashing one reads all its names."""
    built: dict[int, tuple[Axis, Built]] = {}

    def lookup(axis: Axis) -> Built:
        if id(axis) not in built:
            built[id(axis)] = axis, build(axis)  # holding the axis keeps its id from being reused
        return built[id(axis)][1]

    return lookup


def numbers(column: NDArray[Any], spell: Callable[[Any], str]) -> list[str]:
    """The column as text. Values repeat, and sorting is far cheaper than spelling a float."""
    distinct, places = np.unique(column, return_inverse=True)
    spellings = np.array(list(map(spell, distinct.tolist())), object)
    return list(spellings[places].tolist())


def lines(columns: list[list[str]], before: list[str], end: str) -> str:
    """For each row: `before[0]`, its first cell, `before[1]`, its second cell, ..., and `end`."""
    pattern = [piece for prefix in before for piece in (prefix, "")] + [end]
    pieces = pattern * len(columns[0])
    for place, cells in enumerate(columns):
        pieces[2 * place + 1 :: len(pattern)] = cells
    return "".join(pieces)
