"""A context from many-valued records."""

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from solver_fca.contexts.cells import text_of
from solver_fca.contexts.columns import Column
from solver_fca.contexts.context import Context
from solver_fca.contexts.scaling import scaled
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget, Limits


@public
def scale_rows(
    rows: Mapping[Any, Mapping[str, object]] | Iterable[Mapping[str, object]],
    scale: Mapping[str, str] | None = None,
    **limits: Unpack[Limits],
) -> Context:
    """A context from records, such as those of `csv.DictReader`. A mapping's keys name them.

    Args:
        scale: The scales of some columns, such as "nominal" or "interordinal:18:65". Otherwise
            categories are nominal, and numbers and dates interordinal. `origin` tells each choice.

    >>> pets = {"Rex": {"kind": "dog", "age": 9}, "Tom": {"kind": "cat", "age": 2}}
    >>> list(scale_rows(pets).attributes)
    ['kind=dog', 'kind=cat', 'age>=9', 'age<9']
    """
    if hasattr(rows, "columns"):
        raise InputError("scale_rows takes records; for a DataFrame, use Context.from_dataframe")
    records = list(rows.values() if isinstance(rows, Mapping) else rows)
    columns = [
        Column.of(name, (text_of(record.get(name)).strip(" \t\n") for record in records))
        for name in dict.fromkeys(name for record in records for name in record)
    ]
    named = isinstance(rows, Mapping)
    objects = Axis(rows) if named else Axis.numbered(len(records))
    return Context(*scaled(columns, objects, scale or True, Budget(**limits), find_names=not named))
