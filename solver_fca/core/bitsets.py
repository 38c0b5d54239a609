"""Sets held as Python integers, for the methods that are written to be read."""

from collections.abc import Iterable, Iterator


def bitset(positions: Iterable[int]) -> int:
    """The integer in which just these bits are set.

    >>> bin(bitset([0, 3]))
    '0b1001'
    """
    positions = list(map(int, positions))
    packed = bytearray(max(positions, default=0) // 8 + 1)
    for position in positions:
        packed[position >> 3] |= 1 << (position & 7)
    return int.from_bytes(packed, "little")


def elements(bits: int) -> Iterator[int]:
    """The positions of the set bits, ascending.

    >>> list(elements(0b1001))
    [0, 3]
    """
    digits = f"{bits:b}"[::-1]
    position = digits.find("1")
    while position >= 0:
        yield position
        position = digits.find("1", position + 1)


def everything(size: int) -> int:
    return (1 << size) - 1
