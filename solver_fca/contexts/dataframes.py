"""Contexts from pandas DataFrames, and back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from solver_fca import extras
from solver_fca.budget import Budget
from solver_fca.contexts import cells, long_table
from solver_fca.contexts.axis import Axis
from solver_fca.contexts.columns import Column
from solver_fca.contexts.context import Context
from solver_fca.contexts.long_table import Reference, Where
from solver_fca.contexts.polyadic import AnyContext, context_of
from solver_fca.contexts.scaling import Scale, scaled
from solver_fca.errors import InputError
from solver_fca.sets import Sets


def from_dataframe(
    frame: Any, scale: Scale, axes: Sequence[Reference] | None, where: Where, budget: Budget
) -> AnyContext:
    extras.require("pandas")
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"expected a pandas DataFrame, not {type(frame).__name__}")
    headings = Axis(frame.columns)

    def column(at: int) -> Column:
        return _column(headings[at], frame.iloc[:, at])

    if axes is not None:
        if scale:
            raise InputError("with axes, each row is one cross, so nothing is scaled")
        names, tuples, facts = long_table.crosses(column, headings, axes, where)
        if any(name.startswith(cells.ITEM_MARK) for axis in names for name in axis[:100]):
            raise InputError("the cells of an axis hold lists; call the frame's explode() first")
        return replace(context_of(names, tuples), origin=facts)
    if where:
        frame = frame[long_table.kept_rows(column, headings, where)]
    objects, columns = Axis(frame.index), list(map(column, range(len(headings))))
    if scale is False:
        crosses = np.array(list(map(_crosses, columns)), np.bool_).reshape(frame.shape[::-1])
        return Context(objects, headings, Sets.of_matrix(crosses.T))
    choices = {
        name: "nominal"
        for name, kind in zip(headings, frame.dtypes, strict=True)
        if isinstance(kind, pd.CategoricalDtype) and not kind.ordered
    }
    if isinstance(scale, Mapping):
        choices |= {str(name): kind for name, kind in scale.items()}
    unnamed = frame.index.name is None and pd.api.types.is_integer_dtype(frame.index)
    return Context(*scaled(columns, objects, choices, budget, find_names=unnamed))


def to_dataframe(context: Context) -> Any:
    extras.require("pandas")
    import pandas as pd

    return pd.DataFrame(context.to_array(), list(context.objects), list(context.attributes))


def _texts(values: Any) -> list[str]:
    """An index's values. Python's floats would show digits that a float32 never had."""
    if values.dtype.kind in "iu":
        return list(map(str, values.tolist()))
    plain = np.asarray(values)
    plain = plain if plain.dtype.kind == "f" else values.tolist()
    return [cells.text_of(value).strip(" \t\n") for value in plain]


def _column(name: str, series: Any) -> Column:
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
