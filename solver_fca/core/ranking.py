"""The best rows of a stream, with no more of them in memory than need be."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver_fca.core.listing import Stream, Table, joined
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget

Keys = Callable[[Table], Sequence[NDArray[Any]]]


def require_top(top: int | None) -> None:
    if top is not None and top < 1:
        raise InputError(f"--top must be at least 1, not {top}")


def best_of(
    batches: Iterable[Table], keys: Keys[Table], top: int | None, budget: Budget
) -> Stream[Table]:
    """One table, by descending keys. The first key decides, and full ties keep their order."""

    def cut(parts: Iterable[Table]) -> Table:
        table = joined(parts, budget, "the rows to be ranked")
        return table.take(np.lexsort([-key for key in reversed(keys(table))])[:top])

    if top is None:
        yield cut(batches)
        return
    kept: list[Table] = []
    least = -np.inf
    for batch in batches:
        kept.append(batch.take(keys(batch)[0] >= least))
        if sum(map(len, kept)) > 2 * top or len(kept) > 1000:
            kept = [cut(kept)]
            least = keys(kept[0])[0][-1] if len(kept[0]) == top else least
    yield cut(kept)
