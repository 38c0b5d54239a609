"""What the readers of files with a cross in each row share: --axis, --where and the header."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from solver_fca.contexts import AnyContext, context_of, long_table
from solver_fca.contexts.columns import Column
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Indices
from solver_fca.formats.document import Document
from solver_fca.formats.fields import NUMBER

_COLUMN_NAME = re.compile(
    r"#?(?:object|attribute|condition|subject|predicate|relation|property|feature|head|tail|source"
    r"|target|user|item|tag|resource|name|id|dimension|dim|axis|column|col)s?[ _.-]?(?:id|\d)?",
    re.IGNORECASE,
)
_FEW_LINES = 4  # among which a line that shares nothing is no surprise


def picked(
    document: Document, axes: Sequence[Axis], tuples: Indices, headings: Sequence[str] = ()
) -> AnyContext:
    """The context of these rows of positions, or of the part that the user has picked."""
    options = document.options
    if options.axes is not None or options.where:
        names = [*headings, *map(str, range(len(headings) + 1, len(axes) + 1))][: len(axes)]
        chosen = options.axes if options.axes is not None else range(1, len(axes) + 1)
        whole = axes
        axes, tuples, facts = long_table.crosses(
            lambda at: Column(names[at], list(whole[at]), tuples[:, at]),
            names,
            chosen,
            options.where or {},
            is_typed=False,
        )
        document.learn(facts)
    context = context_of(axes, tuples)
    document.dropped("repeated tuples", len(tuples) - context.crosses)
    return context


def has_names(references: Iterable[str | int]) -> bool:
    """Whether a column is asked for by its heading, which says that there is a header."""
    return not all(str(reference).strip().isdecimal() for reference in references)


def opens_with_header(columns: Sequence[tuple[Sequence[str], Indices]]) -> bool:
    """Whether the first line reads as column names. A column is positions in a list of names."""
    first = [names[column[0]] for names, column in columns]
    if all(map(_COLUMN_NAME.fullmatch, first)) and not any(n[-1].isdecimal() for n in first):
        return True
    alone = np.logical_and.reduce([np.bincount(column)[column] == 1 for _, column in columns])
    if len(alone) < 2 or not alone[0] or all(map(NUMBER.fullmatch, first)):
        return False
    if len(alone) > _FEW_LINES and not alone[1:].any():
        return True
    for name, (names, column) in zip(first, columns, strict=True):
        for kind, expected in (NUMBER, True), (_COLUMN_NAME, False):
            if bool(kind.fullmatch(name)) != expected and all(
                bool(kind.fullmatch(names[at])) == expected for at in np.unique(column[1:]).tolist()
            ):
                return True
    return False
