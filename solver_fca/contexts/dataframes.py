"""Contexts from pandas DataFrames, and back."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from solver_fca import extras
from solver_fca.budget import Budget
from solver_fca.contexts import cells
from solver_fca.contexts.axis import Axis
from solver_fca.contexts.context import Context
from solver_fca.contexts.scaling import Column, Scale, scaled
from solver_fca.errors import InputError
from solver_fca.sets import Sets


def from_dataframe(frame: Any, scale: Scale, budget: Budget) -> Context:
    extras.require("pandas")
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"expected a pandas DataFrame, not {type(frame).__name__}")
    objects, headings = Axis(frame.index), Axis(frame.columns)
    series = dict(zip(headings, (values for _, values in frame.items()), strict=True))
    columns = [_column(name, values) for name, values in series.items()]
    if scale is False:
        crosses = np.array(list(map(_crosses, columns)), np.bool_).reshape(frame.shape[::-1])
        return Context(objects, headings, Sets.of_matrix(crosses.T))
    choices = {}
    for name, values in series.items():
        if getattr(values.dtype, "ordered", False):
            steps = [_text(step) for step in values.dtype.categories]
            if not any(":" in step for step in steps):
                choices[name] = ":".join(["ordinal", *steps])
        elif isinstance(values.dtype, pd.CategoricalDtype):
            choices[name] = "nominal"
    if isinstance(scale, Mapping):
        choices |= {str(name): kind for name, kind in scale.items()}
    unnamed = frame.index.name is None and pd.api.types.is_integer_dtype(frame.index)
    return scaled(columns, objects, choices, budget, find_names=unnamed)


def to_dataframe(context: Context) -> Any:
    extras.require("pandas")
    import pandas as pd

    return pd.DataFrame(context.to_array(), list(context.objects), list(context.attributes))


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def _column(name: str, series: Any) -> Column:
    try:
        codes, values = series.factorize()
    except TypeError:
        raise InputError(f"column {name!r} holds collections; use Context.from_rows") from None
    # A missing value has the code -1, which picks the empty text at the end.
    texts = Column.of(name, [*map(_text, values), *[""] * bool((codes < 0).any())])
    return Column(name, texts.values, texts.codes[codes])


def _crosses(column: Column) -> Any:
    marks = cells.marks(column.values)
    if cells.OTHER in marks:
        column.fail(
            column.values[marks.index(cells.OTHER)],
            "is neither a cross nor a blank; pass scale=True, or make names the index",
        )
    return np.array(marks, np.bool_)[column.codes]
