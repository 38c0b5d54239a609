"""Integers of any size, to and from decimal text."""

# Python refuses to convert longer integers to or from text, by a process-wide setting that a
# library must leave alone. The setting cannot go below 640 digits; `decimal` is exempt from it.
_ALWAYS_CONVERTIBLE_BITS = 2000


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
