"""The chance that a concept's intent is lost, 1 − stability, as fractions."""

import decimal
import math
from collections.abc import Iterable
from fractions import Fraction

HALF = Fraction(1, 2)
# With more bits than this in q^exponent, reducing fractions would take seconds.
_MOST_EXACT_BITS = 20_000

Interval = tuple[Fraction, Fraction]


def evaluate(terms: Iterable[tuple[int, int]], q: Fraction) -> Interval:
    """Bounds on Σ coefficient · q^exponent, which are equal unless q's powers are very long.

    >>> evaluate([(1, 2), (3, -1)], HALF)
    (Fraction(7, 8), Fraction(7, 8))
    """
    terms = [(exponent, coefficient) for exponent, coefficient in terms if coefficient]
    last = max((exponent for exponent, _ in terms), default=0)
    if q == HALF:
        value = Fraction(sum(coefficient << (last - e) for e, coefficient in terms), 1 << last)
    elif last * q.denominator.bit_length() <= _MOST_EXACT_BITS:
        a, b = q.as_integer_ratio()
        value = Fraction(
            sum(coefficient * a**e * b ** (last - e) for e, coefficient in terms), b**last
        )
    else:
        return _rounded(terms, q)
    return value, value


def _rounded(terms: list[tuple[int, int]], q: Fraction) -> Interval:
    """With more digits for as long as the sum, or what it lacks of 1, is lost in the rounding."""
    for digits in 60, 400:
        with decimal.localcontext(prec=digits, Emin=decimal.MIN_EMIN):
            base = decimal.Decimal(q.numerator) / q.denominator
            rounded = [coefficient * base**exponent for exponent, coefficient in terms]
            value = Fraction(sum(rounded))
            error = Fraction(sum(map(abs, rounded))) / 10 ** (digits - 15)
        if error * 10**15 < min(abs(value), abs(1 - value)):
            break
    return value - error, value + error


def log_stability(chance: Fraction) -> float:
    """-log2(chance), for chances far below the range of a float, or very near 1."""
    if not chance:
        return math.inf
    if chance > HALF:
        return -math.log1p(-float(1 - chance)) / math.log(2)
    exponent = chance.denominator.bit_length() - chance.numerator.bit_length()
    return exponent - math.log2((chance.numerator << exponent) / chance.denominator)
