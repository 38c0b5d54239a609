"""Hold the records of another program's file against our own answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver_fca.core.axis import Axis
from solver_fca.core.columns import Field, Names, NameSets, flattened, objects
from solver_fca.core.listing import Listing
from solver_fca.core.sets import Int64s, Sets
from solver_fca.formats.mined import BRACKETED
from solver_fca.formats.records import Records
from solver_fca.integers import to_decimal

Mask = NDArray[np.bool_]

_SHOWN = 5
_OF_ATTRIBUTES = "intent", "premise", "conclusion", "key"
# An answer may be endless beside the file, so the search stops once this many more are missing.
_MOST_MISSING = 1_000_000


@dataclass
class Ledger:
    """What has been found of each record, and what the file lacks.

    Attributes:
        partial: Whether the file may lack items.
        tolerance: How far a float may be off, absolutely or relatively.
        is_confirmed, is_wrong: For each record. One that is neither is unchecked.
        faults: The first few, each with its place.
    """

    records: Records
    partial: bool
    tolerance: float
    missing: int = 0
    faults: list[str] = field(default_factory=list)
    _converted: dict[str, NDArray[np.object_]] = field(default_factory=dict)
    is_confirmed: Mask = field(init=False)
    is_wrong: Mask = field(init=False)

    def __post_init__(self) -> None:
        self.is_confirmed, self.is_wrong = np.zeros((2, len(self.records)), np.bool_)

    def reject(self, rows: Sequence[int] | Int64s, cause: Callable[[int], str]) -> None:
        new = [row for row in np.asarray(rows, np.int64).tolist() if not self.is_wrong[row]]
        for row in new[: max(_SHOWN - len(self.faults), 0)]:
            self.faults.append(f"{self.records.place(row)}: {cause(row)}")
        self.is_wrong[new] = True

    def lacks(self, count: int, what: str) -> None:
        """Report items that are missing, unless the file may be partial."""
        if count and not self.partial:
            self.missing += count
            self.faults.append(
                f"{self.records.document.name} lacks {what}; if it is meant to, give the options "
                "that made it, such as --min-support, or --partial"
            )

    def first_rows(self, *sides: Sets) -> dict[Any, int]:
        """The row of each distinct item, by its sets. A repeated item is a fault."""
        items = list(_keys(*sides))
        rows = dict(zip(reversed(items), reversed(range(len(items))), strict=True))
        if len(rows) < len(items):
            again = [row for row, item in enumerate(items) if rows[item] != row]
            self.reject(
                again, lambda row: f"it repeats line {self.records.lines[rows[items[row]]]}"
            )
        return rows

    def match(
        self,
        batches: Iterable[Listing[Any]],
        identity: Callable[[Any], list[Field]] | None = None,
        compare: Callable[[Any, Int64s], None] | None = None,
        is_optional: Callable[[Any], Mask] | None = None,
    ) -> Int64s:
        """Find our rows among the records. Returns the records that our answer does not have.

        Args:
            identity: The fields that say which item a row is; by default all that hold names.
            compare: Gets our rows that are found, and their records' rows.
            is_optional: Which of our rows the file need not have.
        """
        identity, batches = identity or _named_fields, iter(batches)
        first = next(batches)
        rows = self.first_rows(*map(self._sets, identity(first[:0])))
        missing, example, is_complete = 0, "", True
        for batch in (chunk for whole in chain([first], batches) for chunk in whole.chunks()):
            ours: list[Any] = [one.column for one in identity(batch)]
            found = np.fromiter(map(rows.pop, _keys(*(c.sets for c in ours)), repeat(-1)), np.int64)
            (compare or self.compare_fields)(batch.take(found >= 0), found[found >= 0])
            is_lost = (found < 0) & ~is_optional(batch) if is_optional else found < 0
            missing += int(is_lost.sum())
            if is_lost.any() and not example:
                example = ", ".join(spelled(c.axis, c.sets[int(is_lost.argmax())]) for c in ours)
            if not self.partial and missing > _MOST_MISSING + len(self.records):
                is_complete = False
                break
            if self.partial and not rows:
                break
        self.lacks(
            missing, f"{'' if is_complete else 'over '}{missing:,} of the items, such as {example}"
        )
        return np.array(sorted(rows.values()) if is_complete else [], np.int64)

    def compare_fields(self, ours: Listing[Any], rows: Int64s) -> None:
        """Confirm these records, and compare each number that they and our rows both have."""
        self.is_confirmed[rows] = True
        for name, column, *_ in ours.fields():
            if isinstance(column, np.ndarray) and name in self.records.columns:
                check = self.compare_floats if column.dtype.kind == "f" else self.compare_integers
                check(name, rows, column.tolist())

    def compare_integers(self, name: str, rows: Int64s, ours: Sequence[int | None]) -> Mask:
        """Reject the records that differ. Returns for which of them both sides have a value."""
        theirs = self._column(name, self.records.integers)[rows].tolist()
        wrong = {
            row: mine
            for row, mine, given in zip(rows.tolist(), ours, theirs, strict=True)
            if mine != given and mine is not None and given is not None
        }
        self.reject(list(wrong), lambda row: f"{name} should be {to_decimal(wrong[row])[:200]}")
        return np.array([None not in pair for pair in zip(ours, theirs, strict=True)], np.bool_)

    def compare_floats(self, name: str, rows: Int64s, ours: Any, slack: Any = 0) -> Mask:
        """The same within the tolerance, and within `slack` more."""
        cells = self._column(name, self.records.numbers)[rows]
        is_given = np.array([cell is not None for cell in cells], np.bool_)
        theirs, ours = cells.astype(float), np.asarray(ours)
        is_close = np.isclose(theirs, ours, rtol=self.tolerance, atol=self.tolerance + slack)
        at = np.flatnonzero(is_given & ~is_close)
        wrong = dict(zip(rows[at].tolist(), at.tolist(), strict=True))
        self.reject(
            rows[at], lambda r: f"{name} is {theirs[wrong[r]]}, but should be {ours[wrong[r]]}"
        )
        return is_given

    def compare_supports(self, rows: Int64s, supports: Any, objects: int) -> None:
        """One in a miner's brackets is a count or a percentage, whichever fits more of them."""
        self.compare_integers("support", rows, supports.tolist())
        if BRACKETED in self.records.columns and len(rows):
            theirs = self._column(BRACKETED, self.records.numbers)[rows].astype(float)
            percentages = 100 * supports / max(objects, 1)
            readings = theirs == supports, np.isclose(theirs, percentages, rtol=0.006, atol=0.006)
            is_wrong = ~max(readings, key=np.count_nonzero) & ~np.isnan(theirs)
            right = dict(zip(rows[is_wrong].tolist(), supports[is_wrong].tolist(), strict=True))
            self.reject(list(right), lambda row: f"support should be {right[row]}")

    def _column(self, name: str, read: Callable[[str], list[Any]]) -> NDArray[np.object_]:
        if name not in self._converted:
            self._converted[name] = objects(read(name))
        return self._converted[name]

    def _sets(self, field: Field) -> Sets:
        assert isinstance(field.column, NameSets)
        return self.records.sets(
            field.name,
            field.column.axis,
            "attribute" if field.name in _OF_ATTRIBUTES else "element",
        )


def spelled(axis: Axis, positions: Iterable[int]) -> str:
    names = axis.names(positions)
    return f"{{{', '.join(names[:20])}{', …' * (len(names) > 20)}}}"


def _named_fields(listing: Listing[Any]) -> list[Field]:
    return [
        Field(name, column.as_sets() if isinstance(column, Names) else column)
        for name, column, *_ in flattened(listing.fields())
        if isinstance(column, Names | NameSets)
    ]


def _keys(*sides: Sets) -> Iterator[tuple[bytes, ...]]:
    """Something to hash for each row of these columns of ascending sets."""

    def pieces(sets: Sets) -> list[bytes]:
        data = sets.members.tobytes()
        return [data[start:stop] for start, stop in pairwise((4 * sets.offsets).tolist())]

    return zip(*map(pieces, sides), strict=True)
