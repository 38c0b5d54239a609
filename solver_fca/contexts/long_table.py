"""Long tables, which have a row for each cross: an order and an item, say, and other columns."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import cells
from solver_fca.contexts.columns import CellError, Column
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Indices
from solver_fca.errors import InputError, suggestion

# A column, by its heading or its position from 1.
Reference = str | int
Where = Mapping[Reference, object]
Facts = dict[str, str]

_DIGIT = re.compile(r"\d")


def position_of(reference: Reference, headings: Sequence[str]) -> int:
    """A heading wins over a position, and its case and spacing count only where it must."""
    name = str(reference).strip()
    for spelled in str, str.casefold, loosely:
        places = [at for at, heading in enumerate(headings) if spelled(heading) == spelled(name)]
        if len(places) > 1:
            raise InputError(f"several columns are headed {name!r}; give its position instead")
        if places:
            return places[0]
    if name.isdecimal() and len(name) < 10 and 1 <= int(name) <= len(headings):
        return int(name) - 1
    known = ", ".join(headings[:12]) + ", ..." * (len(headings) > 12)
    raise InputError(
        f"there is no column named {name!r}{suggestion(name, headings) or f' among {known}'}"
    )


def loosely(heading: str) -> str:
    return re.sub(r"[ _.-]", "", heading.casefold())


def axis_positions(axes: Iterable[Reference], headings: Sequence[str]) -> list[int]:
    positions = [position_of(axis, headings) for axis in axes]
    if len(positions) < 2 or len(set(positions)) < len(positions):
        raise InputError("give --axis for two or more different columns")
    return positions


def kept_rows(
    column: Callable[[int], Column], headings: Sequence[str], where: Where
) -> NDArray[np.bool_]:
    """The rows that have, in each of some columns, the given value or one of a list of them."""
    masks = []
    for reference, wanted in where.items():
        own = column(position_of(reference, headings))
        listed = (
            wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
        )
        masks.append(own.spread(dict.fromkeys(_matches(own, listed), 0)) == 0)
    kept: NDArray[np.bool_] = np.logical_and.reduce(masks)
    if not kept.any():
        raise InputError("no row meets all the conditions of --where")
    return kept


def _matches(column: Column, wanted: Iterable[object]) -> list[str]:
    found = []
    for text in map(cells.text_of, wanted):
        key = _key(text)
        if not (alike := [value for value in column.values if _key(value) == key]):
            advice = suggestion(text, column.values[:10_000])
            raise InputError(f"no row has {text!r} in column {column.name!r}{advice}")
        found += alike
    return found


def _key(text: str) -> str:
    return cells.folded(text.strip().removesuffix(".0").removesuffix(" 00:00:00"))


def crosses(
    column: Callable[[int], Column],
    headings: Sequence[str],
    axes: Iterable[Reference],
    where: Where,
    is_typed: bool = True,
) -> tuple[list[Axis], Indices, Facts]:
    """The axes that some columns make, each row's positions on them, and what was left out.

    A table that `is_typed` by people may lack values, and vary in letter case. Tuples do neither.
    """
    columns = [column(position) for position in axis_positions(axes, headings)]
    facts = {"axes": ", ".join(own.name for own in columns)}
    if is_typed:
        _refuse_merged_cells(columns[0])
    kept = kept_rows(column, headings, where) if where else np.ones(len(columns[0].codes), np.bool_)
    if not kept.all():
        facts["rows"] = f"{np.count_nonzero(kept):,} of {len(kept):,} kept by --where"
    for own in columns if is_typed else ():
        absent = list(map(own.values.index, own.absent))
        if absent and (lacking := kept & np.isin(own.codes, absent)).any():
            kept &= ~lacking
            said = f"rows without a value for {own.name!r} are left out: {lacking.sum():,}"
            facts["warning"] = "; ".join(filter(None, [facts.get("warning"), said]))
    if not kept.all():
        columns = [own.of_rows(kept) for own in columns]
    if is_typed:
        columns = [own.folded(_is_word) if _has_words(own) else own for own in columns]
    tuples = np.column_stack([own.codes for own in columns])
    return [Axis.of_distinct(own.values) for own in columns], tuples, facts


def _is_word(text: str) -> bool:
    """In an identifier such as a3F, case does count."""
    return not _DIGIT.search(text)


def _has_words(column: Column) -> bool:
    return any(map(_is_word, column.values[:100]))


def _refuse_merged_cells(column: Column) -> None:
    """A spreadsheet may name each order only in its first row."""
    if "" in column.absent and column.values[0]:
        empty = column.codes == column.values.index("")
        inside = empty[: len(empty) - int(empty[::-1].argmin())]
        is_repeated = (column.codes[1:] == column.codes[:-1])[~empty[1:]].any()
        is_distinct = len(column.values) - 1 == np.count_nonzero(~empty)
        if inside.any() and not is_repeated and (is_distinct or inside.mean() > 0.1):
            raise CellError(
                f"column {column.name!r} is empty here, as if it went on from the row above; "
                "repeat the value in each row",
                int(empty.argmax()),
            )
