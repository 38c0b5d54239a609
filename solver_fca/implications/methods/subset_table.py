"""Proper implications from the closure of every subset, for few attributes and many objects.

Intersecting the rows down the cube of subsets gives every closure, and adding them every support.
X properly implies what its closure has, and neither X nor the closure of X less one attribute has.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from solver_fca.contexts import Context
from solver_fca.core.bit_rows import packed
from solver_fca.core.sets import Indices, Sets
from solver_fca.errors import TooLargeError
from solver_fca.implications.request import Query, Rules
from solver_fca.kernels.common import incidence
from solver_fca.kernels.implications import cube
from solver_fca.runtime.budget import Budget
from solver_fca.runtime.executors import spread

MOST_ATTRIBUTES = 28
BYTES_PER_SUBSET = 12
_CONCLUSIONS_PER_PASS = 32


def passes(query: Query) -> int:
    return -(-len(query.conclusions) // _CONCLUSIONS_PER_PASS)


def rules(context: Context, query: Query, budget: Budget) -> Iterator[Rules]:
    if len(query.premises) > MOST_ATTRIBUTES:
        raise TooLargeError(f"the table takes premises from at most {MOST_ATTRIBUTES} attributes")
    budget.require_memory(BYTES_PER_SUBSET << len(query.premises), "the table of subsets")
    starts = range(0, len(query.conclusions), _CONCLUSIONS_PER_PASS)
    groups = [query.conclusions[start : start + _CONCLUSIONS_PER_PASS] for start in starts]
    if budget.scheduler:
        return chain.from_iterable(spread(_whole_pass, (context, query), groups, budget))
    return chain.from_iterable(_one_pass(context, query, group, budget) for group in groups)


def _whole_pass(job: tuple[Context, Query], conclusions: Indices, budget: Budget) -> list[Rules]:
    return list(_one_pass(*job, conclusions, budget))


def _one_pass(
    context: Context, query: Query, conclusions: Indices, budget: Budget
) -> Iterator[Rules]:
    rows, had = (
        packed(context.rows, side, len(context.attributes), budget)[:, 0].astype(np.uint32)
        for side in (query.premises, conclusions)
    )
    implied = np.full(1 << len(query.premises), np.iinfo(np.uint32).max, np.uint32)
    supports = np.zeros_like(implied)
    np.bitwise_and.at(implied, rows, had)
    np.add.at(supports, rows, np.uint32(1))
    cube.fold_supersets(implied, supports, budget)
    cube.keep_first_gains(implied, budget)
    implied &= (1 << len(conclusions)) - 1

    subsets = np.flatnonzero(implied).astype(np.uint64)
    subsets = subsets[np.bitwise_count(subsets) <= query.max_premise]
    subsets = subsets[supports[subsets] >= min(query.min_support, len(rows) + 1)]
    gains = implied[subsets]
    for bit, conclusion in enumerate(conclusions.tolist()):
        itself = sum(1 << place for place in np.flatnonzero(query.premises == conclusion).tolist())
        found = subsets[(gains & (1 << bit) != 0) & (subsets & itself == 0)]
        premises = Sets(*incidence.unpack(found, 1, query.premises))
        yield Rules(
            premises, np.full(len(found), conclusion, np.int32), supports[found].astype(np.int32)
        )
