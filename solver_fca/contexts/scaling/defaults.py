"""Which scale a column gets when the user does not say."""

from collections.abc import Mapping, Sequence

from solver_fca.contexts import cells
from solver_fca.contexts.columns import CellError, Column

_NO_NAMES = "boolean", "dichotomic", "list"
_FEW_CATEGORIES = 20  # up to which a column is never taken for free text
_FEW_STRAYS = 2  # words among numbers, up to which they are taken for mistakes


def default_scale(column: Column) -> str:
    if column.order:
        return "interordinal"
    marks = cells.marks(column.present)
    if cells.OTHER not in marks:
        return "dichotomic" if len(set(marks)) == 2 else "boolean"
    if column.is_key and column.name and cells.labels_names(column.name):
        return "drop"
    if column.readings:
        if _may_list_codes(column.present):
            pair = next(text for text in column.present if "," in text)
            raise CellError(
                f"{pair!r} in the column {column.name!r} may be one number or a list of two; "
                "give the column the scale interordinal or list",
                column.codes.tolist().index(column.values.index(pair)),
            )
        return "interordinal"
    words = [value for value in column.present if not cells.is_quantity(value)]
    if len(words) <= _FEW_STRAYS and len(column.present) > 2 * len(words) + 1:
        return "interordinal"  # which refuses the stray value, where nominal would hide it
    if cells.are_lists(column.present):
        return "list"
    filled = len(column.codes) - column.missing
    return "drop" if len(column.present) > max(_FEW_CATEGORIES, filled // 2) else "nominal"


def _may_list_codes(texts: Sequence[str]) -> bool:
    """Listed codes ascend and change places, as the two parts of decimal numbers seldom all do."""
    pairs = (text.partition(",") for text in texts if "," in text)
    return cells.are_lists(texts) and all(
        first.isdecimal() and second.isdecimal() and int(first) < int(second) and len(second) < 3
        for first, _, second in pairs
    )


def name_column(columns: Sequence[Column], chosen: Mapping[int, str]) -> dict[int, str]:
    """The choice of a column to name the objects, if one can."""
    for at, column in enumerate(columns):
        if at in chosen or "" in column.values:
            continue
        labelled = cells.labels_names(column.name)
        if labelled and (column.is_key or (at == 0 and 2 * len(column.values) > len(column.codes))):
            return {at: "names"}
        if (
            at == 0
            and len(columns) > 1
            and column.is_key
            and default_scale(column) not in _NO_NAMES
        ):
            counts = [[str(n + first) for n in range(len(column.codes))] for first in (0, 1)]
            if not column.readings or column.values in counts:
                return {at: "names"}
    return {}
