"""The parts of a context, from a pandas DataFrame."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from solver_fca.contexts import cells, long_table
from solver_fca.contexts.columns import Column
from solver_fca.contexts.long_table import Facts, Reference, Where
from solver_fca.contexts.scaling import Scale, scaled
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Indices, Sets
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget


def crosses_of(
    frame: Any, axes: Sequence[Reference], where: Where
) -> tuple[list[Axis], Indices, Facts]:
    """The axes, the tuples and the facts of a long table."""
    found = long_table.crosses(partial(_column_at, frame), _headings(frame), axes, where)
    if any(name.startswith(cells.ITEM_MARK) for axis in found[0] for name in axis[:100]):
        raise InputError("the cells of an axis hold lists; call the frame's explode() first")
    return found


def rows_of(
    frame: Any, scale: Scale, where: Where, budget: Budget
) -> tuple[Axis, Axis, Sets, Facts]:
    """The objects, attributes, rows and facts of a table that has a row for each object."""
    headings = _headings(frame)
    if where:
        frame = frame[long_table.kept_rows(partial(_column_at, frame), headings, where)]
    objects, columns = Axis(frame.index), [_column_at(frame, at) for at in range(len(headings))]
    if scale is False:
        crosses = np.array(list(map(_crosses, columns)), np.bool_).reshape(frame.shape[::-1])
        return objects, headings, Sets.of_matrix(crosses.T), {}
    choices = {
        name: "nominal"
        for name, kind in zip(headings, frame.dtypes, strict=True)
        if getattr(kind, "ordered", None) is False
    }
    if isinstance(scale, Mapping):
        choices |= {str(name): kind for name, kind in scale.items()}
    unnamed = frame.index.name is None and frame.index.dtype.kind in "iu"
    return scaled(columns, objects, choices, budget, find_names=unnamed)


def _headings(frame: Any) -> Axis:
    if not hasattr(frame, "iloc") or frame.ndim != 2:
        raise InputError(f"expected a pandas DataFrame, not {type(frame).__name__}")
    return Axis(frame.columns)


def _texts(values: Any) -> list[str]:
    """An index's values. Python's floats would show digits that a float32 never had."""
    if values.dtype.kind in "iu":
        return list(map(str, values.tolist()))
    plain = np.asarray(values)
    plain = plain if plain.dtype.kind == "f" else values.tolist()
    return [cells.text_of(value).strip(" \t\n") for value in plain]


def _column_at(frame: Any, at: int) -> Column:
    name, series = str(frame.columns[at]), frame.iloc[:, at]
    try:
        codes, values = series.factorize()
    except TypeError:  # its cells are lists
        return Column.of(name, map(cells.text_of, series))
    # A missing value has the code -1, which picks the empty text at the end.
    texts = Column.of(name, [*_texts(values), *[""] * bool((codes < 0).any())])
    order = _texts(series.dtype.categories) if getattr(series.dtype, "ordered", False) else ()
    return Column(name, texts.values, texts.codes[codes], tuple(order))


def _crosses(column: Column) -> Any:
    marks = cells.marks(column.values)
    if cells.OTHER in marks:
        column.fail(
            column.values[marks.index(cells.OTHER)],
            "is neither a cross nor a blank; pass scale=True, make names the index, or pass axes "
            "if each row is one cross",
        )
    return np.array(marks, np.bool_)[column.codes]
