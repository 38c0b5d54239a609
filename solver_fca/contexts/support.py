"""Support thresholds, as users give them."""

import re

from solver_fca.errors import InputError

Support = int | str | float  # a float only to be told how to write it


def support_threshold(threshold: Support, objects: int) -> int:
    """The fewest objects that meet a count or a percentage. The arithmetic is exact.

    >>> support_threshold("28%", 25)
    7
    >>> support_threshold(0.3, 25)
    Traceback (most recent call last):
    solver_fca.errors.InputError: a minimum support of 0.3 is ambiguous: write 30% or a count
    """
    text = str(threshold).strip()
    if re.fullmatch(r"[0-9]{1,18}", text):
        return int(text)
    number = re.fullmatch(r"(?=[.,]?[0-9])([0-9]{0,18})(?:[.,]([0-9]{0,18}))?\s*(%?)", text)
    if not number:
        raise InputError(f"a minimum support is a count or a percentage like 30%, not {text!r}")
    whole, decimals, percent = number[1], number[2] or "", number[3]
    digits, scale = int(whole + decimals), int("1" + "0" * len(decimals))
    if not percent:
        share = f"{100 * digits / scale:g}%" if digits <= scale else "a percentage"
        raise InputError(f"a minimum support of {text} is ambiguous: write {share} or a count")
    if digits > 100 * scale:
        raise InputError(f"a minimum support of {text} is more than all the objects")
    return -(-digits * objects // (100 * scale))
