"""Integers of any size: packed in a column, and to and from decimal text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver_fca.sets import Counts, checked_positions, is_position, offsets_of

# Python refuses to convert longer integers to or from text, by a process-wide setting that a
# library must leave alone. The setting cannot go below 640 digits; `decimal` is exempt from it.
_ALWAYS_CONVERTIBLE_BITS = 2000


@dataclass(frozen=True, eq=False)
class Integers:
    """Non-negative integers. Number `i` is `limbs[offsets[i]:offsets[i + 1]]`, low limb first.

    >>> Integers.of([0, 2**64 + 1]).tolist()
    [0, 18446744073709551617]
    """

    offsets: Counts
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


def from_decimal(digits: str) -> int:
    """`int(digits)` without Python's limit of 4,300 digits."""
    half = len(digits) // 2
    if half <= 300:
        return int(digits)
    return from_decimal(digits[:-half]) * int(10**half) + from_decimal(digits[-half:])


def to_decimal(value: int) -> str:
    """`str(value)` without Python's limit of 4,300 digits.

    >>> len(to_decimal(2**88162))
    26540
    """
    if value.bit_length() <= _ALWAYS_CONVERTIBLE_BITS:
        return str(value)
    import decimal

    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)

    def convert(number: int) -> decimal.Decimal:
        # Halving puts the work into `decimal`'s fast multiplication; its conversion is quadratic.
        half = number.bit_length() // 2
        if half <= _ALWAYS_CONVERTIBLE_BITS:
            return decimal.Decimal(number)
        high = number >> half
        return exact.fma(convert(high), exact.power(2, half), convert(number - (high << half)))

    return str(convert(value))
