"""The chance that a concept's intent is lost, 1 − stability, as an exact fraction."""

import math
from collections.abc import Iterable
from fractions import Fraction

HALF = Fraction(1, 2)


def evaluate(terms: Iterable[tuple[int, int]], q: Fraction) -> Fraction:
    """Σ coefficient · q^exponent, for terms by ascending exponent. Horner's rule, in integers.

    >>> evaluate([(1, 2), (3, -1)], HALF)
    Fraction(7, 8)
    """
    total, power, reached = 0, 1, 0
    is_half = q == HALF
    for exponent, coefficient in terms:
        if coefficient:
            gap, reached = exponent - reached, exponent
            power *= q.numerator**gap
            total = (total << gap if is_half else total * q.denominator**gap) + coefficient * power
    return Fraction(total, 1 << reached if is_half else q.denominator**reached)


def log_stability(chance: Fraction) -> float:
    """-log2(chance), for chances far below the range of a float, or very near 1."""
    if not chance:
        return math.inf
    if chance > HALF:
        return -math.log1p(-float(1 - chance)) / math.log(2)
    exponent = chance.denominator.bit_length() - chance.numerator.bit_length()
    return exponent - math.log2((chance.numerator << exponent) / chance.denominator)
