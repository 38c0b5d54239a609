"""Turn columns into text quickly. Every format of results builds on this."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from solver_fca.core.axis import Axis
from solver_fca.core.sets import Int64s, Sets, offsets_of
from solver_fca.kernels.text import spelling

Built = TypeVar("Built")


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

    def join(self, sets: Sets, counts: Int64s | None = None) -> list[str]:
        """Each set as its names, or as the first `counts[i]` of them."""
        counts = sets.sizes if counts is None else counts
        return spelling.join(
            sets.offsets, sets.members, counts, self._starts, self._packed, self._separator_size
        )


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
