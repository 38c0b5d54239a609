"""The attributes of ordered scales, and how several of them read as one interval."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple


class Threshold(NamedTuple):
    """What an attribute such as `age>=18` or `age<18` says of its column.

    Attributes:
        rank: Its place among the column's thresholds.
        nearest: Of the values that meet it, the one next to the threshold, if that is to be shown.
        is_sole: Whether no other value meets it.
    """

    column: str
    text: str
    is_lower: bool
    rank: int = 0
    nearest: str | None = None
    is_sole: bool = False

    @property
    def name(self) -> str:
        return f"{self.column}{'>=' if self.is_lower else '<'}{self.text}"


def interval(lower: Threshold | None, upper: Threshold | None) -> str:
    """One column's tightest bounds, for people.

    >>> interval(Threshold("Age", "20", True), Threshold("Age", "38", False, 1))
    '20 ≤ Age < 38'
    >>> interval(None, Threshold("Class", "2", False, nearest="1", is_sole=True))
    'Class = 1'
    """
    if lower and upper:
        is_one_value = lower.nearest is not None and lower.nearest == upper.nearest
        between = f"{lower.text} ≤ {lower.column} < {upper.text}"
        return f"{lower.column} = {lower.nearest}" if is_one_value else between
    bound = lower or upper
    assert bound
    if bound.is_sole and bound.nearest:
        return f"{bound.column} = {bound.nearest}"
    return f"{bound.column} {'≥' if lower else '<'} {bound.text}"


def as_intervals(names: Iterable[str], thresholds: Mapping[str, Threshold]) -> Iterator[str]:
    """Names in the order of their axis, with each column's thresholds as one interval."""
    for column, group in groupby(
        names, lambda name: name in thresholds and thresholds[name].column
    ):
        if column is False:
            yield from group
            continue
        bounds = [thresholds[name] for name in group]
        lower = next((bound for bound in reversed(bounds) if bound.is_lower), None)
        upper = next((bound for bound in bounds if not bound.is_lower), None)
        if lower and upper and lower.rank >= upper.rank:  # nothing meets both
            yield from (interval(lower, None), interval(None, upper))
        else:
            yield interval(lower, upper)
