"""What a family makes: something to count, and the way from the counts to one answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from solver_fca.contexts import AnyContext
from solver_fca.errors import TooLargeError
from solver_fca.experiments.monotone import MonotoneCNF

MOST_CELLS = 25_000_000


class WayBack(NamedTuple):
    """The answer is the sum of the signed counts, `constant`, and 2^`exponent` if there is one.

    >>> way = WayBack(signs=(1, -1), constant=1, exponent=3)
    >>> print(way, "=", way.answer([4, 8]))
    2^3 + 1 + count 1 - count 2 = 5
    """

    signs: tuple[int, ...] = (1,)
    constant: int = 0
    exponent: int | None = None

    def answer(self, counts: Sequence[int]) -> int:
        signed = sum(sign * count for sign, count in zip(self.signs, counts, strict=True))
        return signed + self.constant + (0 if self.exponent is None else 1 << self.exponent)

    def __str__(self) -> str:
        terms = [] if self.exponent is None else [f"2^{self.exponent}"]
        terms += [str(self.constant)] if self.constant else []
        for call, sign in enumerate(self.signs, 1):
            terms.append("-" * (sign < 0) + (f"count {call}" if self.signs[1:] else "count"))
        return " + ".join(terms).replace("+ -", "- ")


@dataclass(frozen=True)
class Instance:
    """One member of a family.

    Attributes:
        question: What to count: "concepts", "generators" of the top concept, "switching"
            generators, or the formula's "models".
        contexts: Where to count it. A reduction with two calls has two, and a bare formula none.
        solid: Whether only solid switching generators count.
        formula: If there is one, the answer is meant to be the number of its models.
        known: The answer by a closed form, if there is one.
    """

    question: str
    contexts: tuple[AnyContext, ...]
    solid: bool = False
    formula: MonotoneCNF | None = None
    way_back: WayBack = WayBack()  # noqa: RUF009 (a tuple)
    known: int | None = None

    @property
    def options(self) -> dict[str, bool]:
        """Those of the question."""
        return {"solid": True} if self.solid else {}


def require_cells(*shape: int) -> None:
    """Refuse a context before any of it is built."""
    if prod(shape) > MOST_CELLS:
        raise TooLargeError(
            f"a generated context may have {MOST_CELLS:,} cells, "
            f"not {' x '.join(f'{size:,}' for size in shape)}"
        )
