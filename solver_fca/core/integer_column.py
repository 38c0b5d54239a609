"""A column of integers of any size, packed in two arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver_fca.core.sets import Int64s, checked_positions, is_position, offsets_of


@dataclass(frozen=True, eq=False)
class Integers:
    """Non-negative integers. Number `i` is `limbs[offsets[i]:offsets[i + 1]]`, low limb first.

    >>> Integers.of([0, 2**64 + 1]).tolist()
    [0, 18446744073709551617]
    """

    offsets: Int64s
    limbs: NDArray[np.uint64]

    @classmethod
    def of(cls, values: Iterable[int]) -> Self:
        packed = [v.to_bytes(8 * (v.bit_length() // 64 + 1), "little") for v in values]
        limbs = np.frombuffer(b"".join(packed), "<u8").astype(np.uint64)
        return cls(offsets_of([len(number) // 8 for number in packed]), limbs)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: Any) -> Any:
        """One number; or for a slice, a mask or a list of positions, those numbers."""
        if not is_position(index):
            return self.take(index)
        [index] = checked_positions([index], len(self))
        limbs = self.limbs[self.offsets[index] : self.offsets[index + 1]]
        return int.from_bytes(limbs.astype("<u8").tobytes(), "little")

    def tolist(self) -> list[int]:
        if len(self.limbs) == len(self):
            return list(self.limbs.tolist())
        packed = self.limbs.astype("<u8", copy=False).tobytes()
        bounds = pairwise((8 * self.offsets).tolist())
        return [int.from_bytes(packed[start:stop], "little") for start, stop in bounds]

    @property
    def nbytes(self) -> int:
        return self.offsets.nbytes + self.limbs.nbytes

    @classmethod
    def concatenate(cls, parts: Sequence["Integers"]) -> Self:
        sizes = np.concatenate([np.diff(part.offsets) for part in parts])
        return cls(offsets_of(sizes), np.concatenate([part.limbs for part in parts]))

    def take(self, positions: ArrayLike) -> "Integers":
        positions = checked_positions(positions, len(self))
        starts = self.offsets[positions]
        sizes = self.offsets[positions + 1] - starts
        offsets = offsets_of(sizes)
        sources = np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])
        return Integers(offsets, self.limbs[sources])
